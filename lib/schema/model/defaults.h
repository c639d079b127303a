/* Defaults in JSON, to and from the constants that CTDC_DEFAULT takes. */
#ifndef CTD_SCHEMA_DEFAULTS_H
#define CTD_SCHEMA_DEFAULTS_H

#include "schema/model/json.h"

enum ctd_default_verdict {
    CTD_DEFAULT_KEPT,
    CTD_DEFAULT_HAS_NO_CONSTANT, /* valid, but beyond CTDC_DEFAULT */
    CTD_DEFAULT_INVALID,
};

enum ctd_default_verdict ctd_keep_default(struct ctd_schema_field *field,
                                          enum ctd_default_kind kind, const char *text);

/* Gives `field`, which has its type, the default `value`. A logical type takes its stored count. */
enum ctd_default_verdict ctd_read_default(struct ctd_arena *arena, const json_t *value,
                                          struct ctd_schema_field *field);

/* The same, but a date or a time is as ISO 8601 writes it, a decimal has its point, and so may an
 * integer. */
enum ctd_default_verdict ctd_read_spelled_default(struct ctd_arena *arena, const json_t *value,
                                                  struct ctd_schema_field *field);

/* Warns of a default that was not kept, or refuses it and returns false. */
bool ctd_settle_default(const struct ctd_trail *trail, enum ctd_default_verdict verdict,
                        const json_t *value, struct ctd_schema_field *field);

/* The reverse of ctd_read_default. NULL if JSON cannot hold it. */
json_t *ctd_write_default(const struct ctd_schema_field *field);

#endif
