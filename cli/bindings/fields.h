/* Lines up the fields of a binding's struct with those of its header. */
#ifndef CLI_BINDINGS_FIELDS_H
#define CLI_BINDINGS_FIELDS_H

#include "cli/sources/unit.h"
#include "core/rule/rule.h"

struct lined_field {
    struct ctd_member member; /* with its offset from the start of the struct */
    const char *name;         /* its partner's, if it has one */
    struct source_place place;
    uint32_t partner; /* a member of the header, or CTD_NONE */
    bool is_borrowed; /* it is that member, for which the binding has only bytes */
};

struct lined_fields {
    struct lined_field *items;
    uint32_t count;
    uint32_t capacity;
};

/* Both arrays are by enum ctd_side. A field that the rule renames keeps its name. */
struct lined_fields line_up_fields(const struct unit *const units[2], const uint32_t types[2],
                                   const struct ctd_rule *rule);

#endif
