/* Finds what a "$ref" refers to, among the files that were given. Nothing is fetched. */
#ifndef CTD_SCHEMA_REFERENCES_H
#define CTD_SCHEMA_REFERENCES_H

#include "schema/formats/format.h"

/* Where drafts differ in what a keyword means. A schema that names none is read as the latest. */
enum ctd_draft {
    CTD_DRAFT_4, /* or an earlier one */
    CTD_DRAFT_7, /* or 6 */
    CTD_DRAFT_2019,
    CTD_DRAFT_2020,
    CTD_NO_DRAFT,
};

struct ctd_references {
    const struct ctd_reading *reading;
    struct ctd_map targets; /* schemas, by URI */
    struct ctd_map origins; /* of the objects, by their addresses */
};

struct ctd_references ctd_index_references(const struct ctd_reading *reading);

enum ctd_draft ctd_draft_of(const struct ctd_references *references, const json_t *json);

/* `json` has a "$ref". Sets `name` to the target's, or to NULL. */
const json_t *ctd_follow_reference(const struct ctd_references *references,
                                   const struct ctd_trail *trail, const json_t *json,
                                   const char **name);

#endif
