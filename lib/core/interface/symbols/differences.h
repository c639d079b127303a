/* How the exports of a release differ from those that built programs were linked to. */
#ifndef CTD_EXPORT_DIFFERENCES_H
#define CTD_EXPORT_DIFFERENCES_H

#include "core/interface/symbols/binding.h"

enum ctd_export_change {
    CTD_EXPORT_KEPT,
    CTD_EXPORT_GONE,
    CTD_EXPORT_INSTANCE_GONE, /* it hurts only programs that were told to make no copy */
    CTD_EXPORT_NOW_CONSTANT,  /* it hurts only programs that could write to it */
    CTD_EXPORT_NOW_PURE,      /* it hurts only programs that made an object of the class */
    CTD_EXPORT_LIBRARY_GONE,
    CTD_EXPORT_ALTERED, /* in any other way */
};

struct ctd_export_difference {
    enum ctd_export_change change;
    const char *message;      /* of which "it" is the symbol or the library */
    const char *shared_cause; /* the same text for all that one edit changed; or NULL */
};

/* Each gives the gravest difference, or CTD_EXPORT_KEPT if there is none or the new exports are
 * unknown. A symbol of a library that is gone has no difference of its own. */
struct ctd_export_difference ctd_compare_symbol(struct ctd_arena *arena, struct ctd_upgrade upgrade,
                                                const struct ctd_symbol *was);
struct ctd_export_difference ctd_compare_library(struct ctd_arena *arena,
                                                 struct ctd_upgrade upgrade,
                                                 const struct ctd_library *was);

/* What findings call a library: its SONAME, if it has one. */
static inline const char *ctd_library_title(const struct ctd_library *library)
{
    return library->soname ? library->soname : library->name;
}

#endif
