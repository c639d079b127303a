/* Decides which enumerator of one enum goes with which of another. */
#ifndef CTD_ENUM_PAIRING_H
#define CTD_ENUM_PAIRING_H

#include "core/compare/common/comparer.h"

struct ctd_enumerator {
    const struct ctd_member *member;
    const char *name;
    struct ctd_enumerator *partner;
    /* Of a producer's, if the check wants a plan: its partner under another choice of prefixes. */
    const struct ctd_enumerator *rival;
    bool is_ignored;
    bool is_renamed;
};

struct ctd_enumerators {
    struct ctd_enumerator *items;
    uint32_t count;
};

struct ctd_enum_pairing {
    struct ctd_comparer *comparer;
    const struct ctd_site *site;
    struct ctd_enumerators sides[2];
    bool crosses_languages;
};

/* Fills in the sides. */
void ctd_pair_enumerators(struct ctd_enum_pairing *enums, const uint32_t types[2]);

bool ctd_same_enum_value(const struct ctd_member *left, const struct ctd_member *right);

/* For a column of strings that feeds the enum `type`: any text may be renamed to an enumerator. */
void ctd_use_renamed_symbols(struct ctd_comparer *comparer, uint32_t type);

#endif
