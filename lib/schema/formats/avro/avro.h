/* Avro schemas, to and from the model. */
#ifndef CTD_SCHEMA_AVRO_H
#define CTD_SCHEMA_AVRO_H

#include "schema/formats/format.h"

struct ctd_avro_logical {
    const char *logical_type;
    const char *type;
};

extern const struct ctd_avro_logical ctd_avro_logical_types[CTD_LOGICAL_COUNT];

extern const struct ctd_atom ctd_avro_primitives[];

/* Gives `field`, which has its type, the default `value`. */
void ctd_read_avro_default(const struct ctd_trail *trail, const json_t *value,
                           struct ctd_schema_field *field);

/* The default of a field that has one. */
json_t *ctd_write_avro_default(const struct ctd_trail *trail, const struct ctd_schema_field *field);

/* A type, and where it is written. */
struct ctd_avro_place {
    const json_t *json;
    const struct ctd_document *document;
    const char *space; /* the namespace around it, or NULL */
};

/* Every definition is found before any is read, so files may come in any order and refer to each
 * other. */
struct ctd_avro_names {
    struct ctd_map definitions;  /* by full name */
    struct ctd_avro_place *tops; /* the outermost types of the files */
    uint32_t top_count;
    uint32_t top_capacity;
    struct ctd_avro_copy *copies;
};

struct ctd_avro_names ctd_index_avro_names(const struct ctd_reading *reading);

/* Whether this is a record, an enum or a fixed. */
bool ctd_is_avro_definition(const json_t *json, enum ctd_node_kind *kind);

const char *ctd_avro_full_name(struct ctd_arena *arena, const char *space, const char *name);

/* NULL if no file defines it. */
const struct ctd_avro_place *ctd_find_avro_name(const struct ctd_avro_names *names,
                                                const char *space, const char *name);

/* Names the blank `node`, and returns the one node that stands for that name. If `needs_reading` is
 * set, the caller must fill in `node`, even if it is a copy. */
struct ctd_node *ctd_define_avro_name(struct ctd_avro_names *names, const struct ctd_trail *trail,
                                      const struct ctd_avro_place *place, struct ctd_node *node,
                                      bool *needs_reading);

/* Generated files each repeat the types that they use. This refuses two that differ. */
void ctd_compare_avro_copies(const struct ctd_avro_names *names, struct ctd_outcome *outcome);

#endif
