/* Avro's named types, across several files. Every definition is found before any is read, so files
 * may come in any order and refer to each other. */
#ifndef CTD_SCHEMA_AVRO_NAMED_H
#define CTD_SCHEMA_AVRO_NAMED_H

#include "schema/formats/reading.h"

/* A type, and where it is written. */
struct ctd_avro_place {
    const json_t *json;
    const struct ctd_document *document;
    const char *space; /* the namespace around it, or NULL */
};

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

/* Names the blank `node`, and returns the one node that stands for that name, or NULL after
 * refusing. If `needs_reading` is set, the caller must fill in `node`, even if it is a copy. */
struct ctd_node *ctd_define_avro_name(struct ctd_avro_names *names, const struct ctd_trail *trail,
                                      const struct ctd_avro_place *place, struct ctd_node *node,
                                      bool *needs_reading);

/* Generated files each repeat the types that they use. False after refusing two that differ. */
bool ctd_avro_copies_agree(const struct ctd_avro_names *names, struct ctd_outcome *outcome);

#endif
