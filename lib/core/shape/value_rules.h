/* Value rules: what CTDC_RANGE, CTDC_LENGTH, CTDC_PATTERN and CTDC_UNIQUE mean for a field. */
#ifndef CTD_VALUE_RULES_H
#define CTD_VALUE_RULES_H

#include "core/base/json_words.h"
#include "core/shape/notes.h"
#include "core/shape/value.h"

/* The note on the field that holds `value`, or NULL. */
const struct ctd_note *ctd_value_note(const struct ctd_table *table, const struct ctd_value *value,
                                      enum ctd_note_kind kind);

/* The value itself or, of a list, its innermost element: what a range or a pattern is about. */
struct ctd_value ctd_innermost(const struct ctd_table *table, const struct ctd_value *value);

bool ctd_can_have_range(const struct ctd_table *table, const struct ctd_value *value);

/* The least and the most that a number or a length may be. */
struct ctd_limits {
    bool is_real;
    double real[2];
    struct ctd_int128 whole[2]; /* of a decimal, unscaled */
};

/* A range as the type of `number` holds it. A float's ends are rounded as its values are, and any
 * other's lie within its type. `range` is a note of `owner`, or NULL for the type's own range. */
struct ctd_limits ctd_range_limits(struct ctd_arena *arena, const struct ctd_table *owner,
                                   const struct ctd_note *range, const struct ctd_table *table,
                                   const struct ctd_value *number);

/* `length` may be NULL too. */
struct ctd_limits ctd_length_limits(const struct ctd_table *owner, const struct ctd_note *length);

/* The lengths that the type of a string, list or map allows, within those. */
struct ctd_limits ctd_possible_lengths(const struct ctd_table *table,
                                       const struct ctd_value *sequence,
                                       const struct ctd_note *length);

static inline bool ctd_limits_hold(const struct ctd_limits *limits, struct ctd_int128 whole)
{
    return !ctd_is_less(whole, limits->whole[0]) && !ctd_is_less(limits->whole[1], whole);
}

/* False for a NaN. */
static inline bool ctd_limits_hold_real(const struct ctd_limits *limits, double real)
{
    return real >= limits->real[0] && real <= limits->real[1];
}

bool ctd_limits_enclose(const struct ctd_limits *outer, const struct ctd_limits *inner);

/* "1 to 999", as it was written; or "2" if both ends are the same. */
const char *ctd_limits_text(struct ctd_arena *arena, const struct ctd_table *table,
                            const struct ctd_note *note);

/* By the bits of enum ctd_json_word, and then NULL. */
extern const char *const ctd_json_words[];

/* The words of a field's CTDC_JSON, or those of all the fields of a struct. 0 if there are none. */
unsigned ctd_json_of_member(const struct ctd_table *table, uint32_t member);
unsigned ctd_json_of_record(const struct ctd_table *table, const struct ctd_type *record);

/* NULL, or why a value rule of `member` does not suit it or its default, worded to follow the
 * field's name. */
const char *ctd_value_rule_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                   uint32_t member);

#endif
