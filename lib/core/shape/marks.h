/* Whether a mark makes sense where it was put, by an attribute, an option or a lock. */
#ifndef CTD_MARKS_H
#define CTD_MARKS_H

#include "core/shape/value.h"

/* Each returns NULL, or what is wrong, worded to follow the field's name. */

/* `mark` is CTD_BOOLEAN, CTD_KEYED or CTD_COUNTED. */
const char *ctd_mark_problem(const struct ctd_table *table, const struct ctd_slot *slot,
                             enum ctd_mark mark);

/* Whether `sibling`, which a search for `name` gave, can be the count or else the flag of `member`.
 */
const char *ctd_sibling_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, uint32_t sibling, const char *name, bool is_count);

const char *ctd_map_key_problem(const struct ctd_value *key);

/* Checks all the marks of a field. `default_spelling` is its default's source text, or NULL. */
const char *ctd_field_problem(struct ctd_arena *arena, const struct ctd_table *table,
                              uint32_t member, const char *default_spelling);

/* A quick test that most maps pass: a counted pointer to a struct of two unmarked fields, whose key
 * is an integer or a string. Such a map has no problem. */
bool ctd_is_plain_map(const struct ctd_table *table, uint32_t type, uint32_t marks);

#endif
