/* The bounds, patterns and listed values of a JSON Schema, as value rules. */
#ifndef CTD_SCHEMA_JSON_RULES_H
#define CTD_SCHEMA_JSON_RULES_H

#include "schema/formats/json_schema/facts.h"

/* A mark goes on a field, so where a value lies decides which of its rules a mark can state. */
enum ctd_position {
    CTD_AS_FIELD,
    CTD_IN_LIST,
    CTD_IN_MAP
};

/* Gives `node` the rules that it can have, and warns of the rest. */
void ctd_read_value_rules(const struct ctd_trail *trail, const struct ctd_facts *facts,
                          enum ctd_position position, struct ctd_node *node);

/* Whether the compiler would accept the default of a field beside its rules. */
bool ctd_default_keeps_rules(struct ctd_arena *arena, const struct ctd_schema_field *field);

#endif
