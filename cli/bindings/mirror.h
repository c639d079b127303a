/* A mirror is a binding's type said again in the words of its header, so that the comparer finds
 * only real differences. Its offsets and sizes are always the binding's own. */
#ifndef CLI_BINDINGS_MIRROR_H
#define CLI_BINDINGS_MIRROR_H

#include "cli/bindings/binding.h"
#include "core/rule/rule.h"

/* A type or a function of the binding, and its partner in the header. */
struct couple {
    uint32_t types[2];    /* by enum ctd_side; first, as they are its key */
    const char *names[2]; /* NULL if it is only a part of another */
    struct source_place places[2];
    bool lacks_prototype;
    uint32_t mirror; /* CTD_NONE until it is made */
};

struct mirrors {
    const struct binding *binding;
    const struct unit *header;
    const bool *is_own; /* for each type of the header: it is not the system's */
    const struct ctd_rule *rule;
    uint32_t *namesakes; /* for each type of the binding, its partner by name; or CTD_NONE */

    struct ctd_builder builder;
    struct source_place *type_places;
    struct source_place *member_places;
    uint32_t type_places_capacity;
    uint32_t member_places_capacity;
    struct ctd_map known;    /* couples, by their types */
    struct couple **couples; /* those with names. Making a mirror adds the ones that it leads to */
    uint32_t count;
    uint32_t capacity;
    struct words blobs; /* the unions and bit-fields that the binding holds as plain bytes */
};

/* `mirrors` has its first four fields. */
void start_mirrors(struct mirrors *mirrors);

/* Returns the couple that is kept. Two types make only one, but each function makes its own. */
struct couple *add_couple(struct mirrors *mirrors, struct couple couple);

/* Makes the mirror of every couple, and returns the unit that holds them. */
const struct unit *finish_mirrors(struct mirrors *mirrors);

/* Whether a struct, union or enum says nothing of what is inside. */
bool is_handle(const struct ctd_type *type);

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

/* Lines up the fields of a binding's struct with those of its header. Both arrays are by enum
 * ctd_side. A field that the rule renames keeps its name. */
struct lined_fields line_up_fields(const struct unit *const units[2], const uint32_t types[2],
                                   const struct ctd_rule *rule);

#endif
