/* A JSON Schema is a set of conditions, which "$ref", "allOf", "anyOf" and "oneOf" combine. This
 * boils one down to *facts*: what is true of every value that it accepts. */
#ifndef CTD_SCHEMA_FACTS_H
#define CTD_SCHEMA_FACTS_H

#include "schema/formats/json_schema/references.h"

enum ctd_json_type {
    CTD_JSON_NULL = 1 << 0,
    CTD_JSON_BOOLEAN = 1 << 1,
    CTD_JSON_INTEGER = 1 << 2,
    CTD_JSON_FRACTION = 1 << 3, /* any other number */
    CTD_JSON_STRING = 1 << 4,
    CTD_JSON_ARRAY = 1 << 5,
    CTD_JSON_OBJECT = 1 << 6,
    CTD_JSON_NUMBER = CTD_JSON_INTEGER | CTD_JSON_FRACTION,
    CTD_JSON_ANY = (1 << 7) - 1
};

enum ctd_measure {
    CTD_OF_VALUE,
    CTD_OF_CHARACTERS,
    CTD_OF_ITEMS,
    CTD_OF_PROPERTIES,
    CTD_MEASURE_COUNT
};

struct ctd_bound {
    const json_t *number; /* NULL if this end is open */
    bool is_exclusive;
};

/* A schema, or two that are combined. Equal terms have one address. */
struct ctd_term {
    struct ctd_term_key {
        const json_t *json;
        struct ctd_term *parts[2];
        uintptr_t is_choice;
    } key;
    unsigned depth;
    const struct ctd_facts *facts; /* once they are known */
    bool is_open;                  /* they are being worked out */

    /* The reader's own notes. */
    struct ctd_node *record;
    struct ctd_node *enumeration;
    const void *collected_in;
};

struct ctd_property {
    const char *name;
    struct ctd_term *term; /* NULL if it may be anything */
    bool is_required;
    bool is_tentative; /* only some branches of a choice have that term */
};

/* What is not stated is NULL. */
struct ctd_facts {
    unsigned types;
    unsigned likely_types; /* that its keywords are about */
    const char *name;
    const char *doc;
    const char *format;
    const char *own_type;
    const char *pattern;
    const json_t *default_value;
    struct ctd_bound bounds[CTD_MEASURE_COUNT][2];

    struct ctd_term *listing; /* which lists the values */
    const json_t **values;
    uint32_t value_count;

    struct ctd_term *object; /* which states the properties */
    struct ctd_property *properties;
    uint32_t property_count;
    struct ctd_term *other_properties;
    struct ctd_term *items;

    uint32_t unchecked; /* a bit for each keyword that it has and that these facts leave out */
};

struct ctd_terms {
    struct ctd_references references;
    struct ctd_map known;
    unsigned depth;
    uint64_t work;
};

struct ctd_term *ctd_term_of(struct ctd_terms *terms, const json_t *json);

/* NULL after refusing. */
const struct ctd_facts *ctd_facts_of(struct ctd_terms *terms, const struct ctd_trail *trail,
                                     struct ctd_term *term);

/* The keywords that are left out, quoted, or NULL if there are none. */
const char *ctd_unchecked_keywords(struct ctd_arena *arena, const struct ctd_facts *facts);

#endif
