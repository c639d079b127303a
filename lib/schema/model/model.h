/* The model of an outside schema. Avro, Spark and a shape are each read into it, and a header,
 * Avro and Spark are each written from it. */
#ifndef CLI_SCHEMA_MODEL_H
#define CLI_SCHEMA_MODEL_H

#include "core/base/map.h"
#include "core/shape/value.h"
#include "schema/model/trail.h"

enum ctd_node_kind {
    CTD_NODE_BOOL,
    CTD_NODE_INT,
    CTD_NODE_FLOAT,
    CTD_NODE_DOUBLE,
    CTD_NODE_LOGICAL,
    CTD_NODE_STRING,
    CTD_NODE_BYTES,
    CTD_NODE_FIXED,
    CTD_NODE_ENUM,
    CTD_NODE_RECORD,
    CTD_NODE_OPTIONAL, /* never directly inside another */
    CTD_NODE_LIST,
    CTD_NODE_MAP,
};

/* A field of a record, or a symbol of an enum, which has only a name. */
struct ctd_schema_field {
    const char *name;
    const char *doc;    /* may be NULL */
    const char *remark; /* what the header cannot say in C; may be NULL */
    struct ctd_node *type;
    /* As in a shape, but an enum's default is its symbol, and a default of null is no default. */
    enum ctd_default_kind default_kind;
    const char *default_text;
};

struct ctd_node {
    enum ctd_node_kind kind;
    struct ctd_int_range range;
    enum ctd_logical logical;
    unsigned precision; /* of a decimal */
    unsigned scale;
    uint64_t size; /* of a fixed */
    struct ctd_node *key;
    struct ctd_node *element;
    const char *logical_type; /* one of Avro's that ctdc lacks, or NULL */

    /* Only for a record, an enum or a fixed. Records may be cyclic. */
    const char *name;
    const char *space; /* Avro's namespace; may be NULL */
    const char *doc;
    struct ctd_schema_field *fields;
    uint32_t count;
    struct ctd_map symbols; /* of an imported enum, by name */

    /* A writer's own notes. */
    const char *written_name;
    uint64_t rough_size;
    bool is_open;
    bool is_written;
};

struct ctd_schema {
    const char *format; /* "Avro" or "Spark" */
    struct ctd_node *root;
    /* The records and enums. Each follows those that it holds, except where they form a cycle. */
    struct ctd_node **named;
    uint32_t count;
    uint32_t capacity;
};

struct ctd_node *ctd_new_node(struct ctd_arena *arena, struct ctd_node blank);

/* A list of `element`, or an optional one. NULL if `element` is, so that a refusal passes up. */
struct ctd_node *ctd_wrap_node(struct ctd_arena *arena, enum ctd_node_kind kind,
                               struct ctd_node *element);

/* Adds a finished record or enum to the schema, and returns it. */
struct ctd_node *ctd_list_named(struct ctd_arena *arena, struct ctd_schema *schema,
                                struct ctd_node *node);

/* For a type that has no name: that of the record around it, then that of its field. */
const char *ctd_name_for_place(const struct ctd_trail *trail, const char *outer_name);

/* Leaves out a default that CTDC_DEFAULT cannot hold, and says so. That makes a check stricter. */
void ctd_drop_default(const struct ctd_trail *trail, const char *spelling,
                      struct ctd_schema_field *field);

/* The width of the narrowest signed integer that holds this one. */
static inline uint32_t ctd_signed_bits(const struct ctd_node *node)
{
    return node->range.bits + !node->range.is_signed;
}

static inline struct ctd_node *ctd_required(struct ctd_node *node)
{
    return node->kind == CTD_NODE_OPTIONAL ? node->element : node;
}

#endif
