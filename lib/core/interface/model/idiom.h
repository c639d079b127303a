/* Idioms: the habits by which a C library changes without breaking its callers. A lock has one line
 * for each, such as `count ACME_KIND_COUNT` or `reserved struct acme_options.spare`. */
#ifndef CTD_IDIOM_H
#define CTD_IDIOM_H

#include "core/interface/model/interface.h"

enum ctd_idiom_kind {
    /* Of a constant. */
    CTD_IDIOM_COUNT,
    CTD_IDIOM_VERSION,
    CTD_IDIOM_PLACEHOLDER, /* it may also go */
    CTD_IDIOM_VARIES,
    CTD_IDIOM_PROTOCOL, /* a rise is an open finding */
    /* Of a field, whose bytes may then be put to any use. */
    CTD_IDIOM_RESERVED,
    CTD_IDIOM_PRIVATE, /* of a type, every field */
    /* Of a type. */
    CTD_IDIOM_GROWS,
    CTD_IDIOM_OPAQUE, /* neither its fields nor its size are compared */
    CTD_IDIOM_KIND_COUNT
};

#define CTD_IDIOM(kind) (1U << CTD_IDIOM_##kind)
#define CTD_CONSTANT_IDIOMS (CTD_IDIOM(RESERVED) - 1)

struct ctd_idiom {
    enum ctd_idiom_kind kind;
    const char *name;
    /* Then it excuses only a change that agrees with it, and that is listed as assumed. */
    bool is_inferred;
};

/* Start one as `{.by_name = {.arena = arena}}`. */
struct ctd_idioms {
    struct ctd_idiom *items;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map by_name; /* the index of each kind's item, plus one */
};

const char *ctd_idiom_word(enum ctd_idiom_kind kind);

/* Returns NULL, or what is wrong with the line. */
const char *ctd_idiom_parse(struct ctd_arena *arena, const char *line, struct ctd_idiom *idiom);

/* Whether the interface has what the idiom names. If so, a type that was given by a typedef or a
 * bare tag gets the name that its declaration has. */
bool ctd_idiom_resolve(const struct ctd_interface *interface, struct ctd_idiom *idiom);

/* Adding one twice does nothing, except that a stated one takes the place of an inferred one. */
void ctd_idioms_add(struct ctd_idioms *idioms, struct ctd_idiom idiom);

/* The one of these kinds that a name has, a stated one first; or NULL. */
const struct ctd_idiom *ctd_find_idiom(const struct ctd_idioms *idioms, const char *name,
                                       unsigned kinds);

/* "count ACME_KIND_COUNT". */
const char *ctd_idiom_text(struct ctd_arena *arena, const struct ctd_idiom *idiom);

#endif
