/* Finds what a "$ref" refers to, among the files that were given. Nothing is fetched. */
#ifndef CTD_SCHEMA_REFERENCES_H
#define CTD_SCHEMA_REFERENCES_H

#include "schema/formats/reading.h"

struct ctd_references {
    const struct ctd_reading *reading;
    struct ctd_map targets; /* schemas, by URI */
    struct ctd_map origins; /* of the schemas that have a "$ref", by their addresses */
};

struct ctd_references ctd_index_references(const struct ctd_reading *reading);

/* `json` has a "$ref". Sets `name` to the target's, or to NULL. Returns NULL after refusing. */
const json_t *ctd_follow_reference(const struct ctd_references *references,
                                   const struct ctd_trail *trail, const json_t *json,
                                   const char **name);

#endif
