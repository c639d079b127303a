/* Spark and Iceberg both write a table's schema as nameless structs, lists and maps. Only their
 * words differ, so one reader takes each as a *dialect*. */
#ifndef CTD_SCHEMA_STRUCT_TYPE_H
#define CTD_SCHEMA_STRUCT_TYPE_H

#include "schema/formats/format.h"

/* The keys of a type, and of the flag that says whether it may be null. */
struct ctd_type_keys {
    const char *type;
    const char *flag;
};

struct ctd_dialect_keys {
    const char *list; /* the "type" of one */
    struct ctd_type_keys field;
    struct ctd_type_keys element;
    struct ctd_type_keys value;
    const char *key;
    bool flags_say_required;
};

extern const struct ctd_dialect_keys ctd_spark_keys;
extern const struct ctd_atom ctd_spark_atoms[];

struct ctd_dialect {
    const struct ctd_dialect_keys *keys;
    bool has_any_keys; /* so a map that C cannot key is left unchecked, and not refused */
    const struct ctd_atom *atoms;
    /* For a type that is no atom. */
    struct ctd_node *(*read_other)(const struct ctd_trail *trail, const char *word);
    /* Fills in the rest of a field, once it has its type. */
    ctd_field_reader *finish_field;
};

/* In decimal; NULL unless `json` is a number that CTDC_FIELD_ID takes. */
const char *ctd_field_id(struct ctd_arena *arena, const json_t *json);

/* `context` is for the dialect's `finish_field`. */
struct ctd_node *ctd_read_struct_type(const struct ctd_reading *reading,
                                      const struct ctd_dialect *dialect, void *context,
                                      const json_t *json, const char *name);

#endif
