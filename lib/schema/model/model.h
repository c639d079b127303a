/* The model of an outside schema. Each format and a shape are read into it, and each format and a
 * header are written from it. */
#ifndef CTD_SCHEMA_MODEL_H
#define CTD_SCHEMA_MODEL_H

#include "core/base/map.h"
#include "core/shape/value.h"
#include "schema/model/trail.h"

/* The field that says which arm of a union is set. */
#define CTD_TAG_FIELD "arm"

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
    CTD_NODE_UNCHECKED, /* it has no C form, so its field takes no part; never inside another */
};

/* Numbers as text. NULL is an open end. */
struct ctd_ends {
    const char *least;
    const char *most;
};

static inline bool ctd_has_ends(struct ctd_ends ends)
{
    return ends.least || ends.most;
}

/* A field of a record, or a symbol of an enum, which has only a name. */
struct ctd_schema_field {
    const char *name;
    const char *doc;    /* may be NULL */
    const char *remark; /* what the header cannot say in C; may be NULL */
    struct ctd_node *type;
    /* As in a shape, but an enum's default is its symbol, and a default of null is no default. */
    enum ctd_default_kind default_kind;
    const char *default_text;
    const char *id; /* by which it pairs, or NULL */
    const char **former_names;
    uint32_t former_count;
    unsigned json; /* enum ctd_json_word, or 0 */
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
    const char *encoding;   /* how Avro stores a decimal, or NULL */
    const char *remark;     /* may be NULL */
    const char **unchecked; /* the conditions that no mark can state */
    uint32_t unchecked_count;
    uint32_t unchecked_capacity;

    /* Value rules. */
    struct ctd_ends values;
    struct ctd_ends length;
    const char *pattern; /* POSIX extended, on the whole value; may be NULL */

    /* Only for a record, an enum or a fixed. Records may be cyclic. */
    const char *name;
    const char *space; /* Avro's namespace; may be NULL */
    const char *doc;
    struct ctd_schema_field *fields;
    uint32_t count;
    bool is_closed;         /* its JSON has no other keys */
    struct ctd_map symbols; /* of an imported enum, by name */
    struct ctd_node *tag;   /* the enum of a union, which is a record whose fields are its arms */

    /* A writer's own notes. */
    const char *written_name;
    uint64_t rough_size;
    bool is_open;
    bool is_written;
};

struct ctd_schema {
    const char *format; /* its title */
    bool is_draft;      /* a guess, which its user is to edit */
    struct ctd_node *root;
    /* The records and enums. Each follows those that it holds, except where they form a cycle. */
    struct ctd_node **named;
    uint32_t count;
    uint32_t capacity;
};

/* `name` may be NULL. */
struct ctd_node *ctd_new_node(struct ctd_arena *arena, enum ctd_node_kind kind, const char *name);

/* A list of `element`, or an optional one. If `element` is unchecked, so is the result. */
struct ctd_node *ctd_wrap_node(struct ctd_arena *arena, enum ctd_node_kind kind,
                               struct ctd_node *element);

/* Adds a finished record or enum to the schema, and returns it. */
struct ctd_node *ctd_list_named(struct ctd_arena *arena, struct ctd_schema *schema,
                                struct ctd_node *node);

static inline bool ctd_can_be_key(const struct ctd_node *node)
{
    return node->kind == CTD_NODE_STRING || node->kind == CTD_NODE_INT ||
           node->kind == CTD_NODE_BOOL;
}

/* A map of `value`, which is treated as an element is. */
struct ctd_node *ctd_map_node(const struct ctd_trail *trail, struct ctd_node *key,
                              struct ctd_node *value);

/* What is inside every optional, list and map. */
struct ctd_node *ctd_innermost_node(struct ctd_node *node);

/* Makes a union of a record whose fields have their types and names, and lists it. */
struct ctd_node *ctd_finish_union(struct ctd_arena *arena, struct ctd_schema *schema,
                                  struct ctd_node *record);

/* Says in a warning, and in the header, that `what` is not checked. */
void ctd_leave_unchecked(const struct ctd_trail *trail, struct ctd_node *node, const char *what);

/* The same for a value with no C form. `what` follows "is". */
struct ctd_node *ctd_unchecked_node(const struct ctd_trail *trail, const char *what);

/* Stands in for the name of a root that has none, and is known by its address. */
extern const char ctd_no_name[];

/* The first of the two that is not NULL, or else ctd_no_name. */
const char *ctd_root_name(const char *first, const char *second);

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
