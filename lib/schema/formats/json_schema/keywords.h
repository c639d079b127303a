/* Reads the keywords of a schema, and gives its facts. */
#ifndef CTD_SCHEMA_KEYWORDS_H
#define CTD_SCHEMA_KEYWORDS_H

#include "schema/formats/json_schema/facts.h"

/* NULL after refusing. */
const struct ctd_facts *ctd_facts_of(struct ctd_terms *terms, const struct ctd_trail *trail,
                                     struct ctd_term *term);

/* Records on `node` each condition that the facts lack, if values of `types` can break it. */
void ctd_record_lacks(const struct ctd_trail *trail, const struct ctd_facts *facts, unsigned types,
                      struct ctd_node *node);

#endif
