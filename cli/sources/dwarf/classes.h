/* What follows for a C++ class from its bases, members and methods. */
#ifndef CLI_DWARF_CLASSES_H
#define CLI_DWARF_CLASSES_H

#include "cli/sources/dwarf/reader.h"

struct class_facts {
    uint32_t flags; /* CTD_IRREGULAR and CTD_BY_ADDRESS */
    bool is_dynamic;
    bool has_fields; /* its own, or those of a base that is not virtual */
    bool lends_tail; /* it is surely no POD, so a class that derives from it may use its padding */
    bool is_partial; /* the base that it shares its virtual table with is not described */
    const struct class_facts *primary; /* that base, or NULL */
    /* The signature in each slot of that table; NULL where it is not known. */
    const char **slots;
    uint32_t slot_count;
    uint32_t slot_capacity;
    /* The entries that bring in its virtual bases, direct or not, in the order of the layout. */
    Dwarf_Die *virtual_bases;
    uint32_t virtual_count;
    uint32_t virtual_capacity;
};

const struct class_facts *facts_of_class(struct reader *reader, Dwarf_Die *body);

/* CTD_PRIVATE, CTD_PROTECTED or 0, for an entry in `holder`. */
uint32_t access_of(Dwarf_Die *entry, Dwarf_Die *holder);

static inline bool is_virtual(Dwarf_Die *entry)
{
    return number_or(entry, DW_AT_virtuality, DW_VIRTUALITY_none);
}

/* Gives the type its slots, if it has any. */
void add_slots(struct reader *reader, uint32_t type, const struct class_facts *facts);

#endif
