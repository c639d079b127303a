/* A JSON Schema is a set of conditions, which "$ref", "allOf", "anyOf" and "oneOf" combine. *Facts*
 * are what is true of every value that one accepts, with a note of each condition that they lack.
 */
#ifndef CTD_SCHEMA_FACTS_H
#define CTD_SCHEMA_FACTS_H

#include "schema/formats/json_schema/references.h"

/* The keyword that gives ctdc's own word for a type that JSON lacks. */
#define CTD_OWN_TYPE_KEYWORD "x-ctdc-type"

/* In properties and values that are combined. A small file can ask for any number. */
#define CTD_MOST_WORK 5000000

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

/* The types that have each measure. */
extern const unsigned ctd_measured_types[CTD_MEASURE_COUNT];

/* Conditions that facts cannot hold. The bits after these are for whole keywords. */
enum ctd_lack {
    CTD_LACKS_CHOICE,
    CTD_LACKS_SECOND_PATTERN,
    CTD_LACKS_POSITIONS,
    CTD_LACKS_KEYWORD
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
    const struct ctd_facts *facts; /* once they are known */
    bool is_open;                  /* they are being worked out */

    /* The reader's own notes. */
    struct ctd_node *record;
    const void *collected_in;
};

/* One property; or, with no name, all other properties or all items. */
struct ctd_property {
    const char *name;
    struct ctd_term *term; /* NULL if it may be anything */
    bool is_required;
    bool is_tentative; /* that term holds only for some values, as in one branch of a choice */
};

/* The only values that are allowed, apart from null. */
struct ctd_listing {
    const json_t **values;
    uint32_t count;
    struct ctd_node *enumeration; /* the reader's own note */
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
    struct ctd_listing *listing;

    struct ctd_term *object; /* which states the properties and the others */
    bool is_record;          /* it names some properties, or allows none */
    struct ctd_property *properties;
    uint32_t property_count;
    struct ctd_property others;
    struct ctd_property items;

    uint32_t lacks; /* a bit for each enum ctd_lack */
};

struct ctd_terms {
    struct ctd_references references;
    struct ctd_map known;
    unsigned depth;
    uint64_t work;
};

struct ctd_term *ctd_term_of(struct ctd_terms *terms, const json_t *json);

/* Either may be NULL, and then the result is the other. */
struct ctd_term *ctd_combine_terms(struct ctd_terms *terms, struct ctd_term *left,
                                   struct ctd_term *right, bool is_choice);

/* The facts of values that both sides accept or, of a choice, that either does. */
struct ctd_facts ctd_combine_facts(struct ctd_terms *terms, const struct ctd_facts *left,
                                   const struct ctd_facts *right, bool is_choice);

/* Drops the listed values that break another fact, and the facts about types that are ruled out. */
void ctd_settle_facts(struct ctd_terms *terms, struct ctd_facts *facts);

/* False only if no value can suit both. */
bool ctd_may_overlap(struct ctd_terms *terms, const struct ctd_facts *left,
                     const struct ctd_facts *right);

/* `end` is 0 for the least and 1 for the most. */
bool ctd_is_tighter(struct ctd_bound left, struct ctd_bound right, unsigned end);

/* A schema with "properties" and no "type" is meant for objects, although it allows anything. */
static inline unsigned ctd_meant_types(const struct ctd_facts *facts)
{
    return facts->types == CTD_JSON_ANY && facts->likely_types ? facts->likely_types : facts->types;
}

/* From the keywords of a schema. A NULL term allows anything. */
const struct ctd_facts *ctd_facts_of(struct ctd_terms *terms, const struct ctd_trail *trail,
                                     struct ctd_term *term);

/* Records on `node` each condition that the facts lack, if values of `types` can break it. */
void ctd_record_lacks(const struct ctd_trail *trail, const struct ctd_facts *facts, unsigned types,
                      struct ctd_node *node);

/* A mark goes on a field, so where a value lies decides which of its rules a mark can state. */
enum ctd_position {
    CTD_AS_FIELD,
    CTD_IN_LIST,
    CTD_IN_MAP
};

/* Gives `node` the value rules that it can have, and warns of the rest. */
void ctd_read_value_rules(const struct ctd_trail *trail, const struct ctd_facts *facts,
                          enum ctd_position position, struct ctd_node *node);

/* Whether the compiler would accept the default of a field beside its rules. */
bool ctd_default_keeps_rules(struct ctd_arena *arena, const struct ctd_schema_field *field);

#endif
