/* Holds values to their rules. It looks at them in their structs, just after they are read or
 * written, so both directions share it and neither pays for rules that a field does not have. */
#ifndef CTD_CHECKER_H
#define CTD_CHECKER_H

#include "arrow/rows/columns.h"
#include "arrow/rows/movement.h"
#include "arrow/schema/field_rules.h"
#include "core/base/utf8.h"

/* Of one reader or writer. One that is all zeros checks nothing. */
struct ctd_checker {
    struct ctd_rule_list list;
    struct ctd_matcher **matchers; /* by the index of a field's rules */
    ctdc_keys *keys;               /* NULL if uniqueness is not checked */
    ctdc_keys *own_keys;
};

/* `folder` is as for ctdc_keys_new. Close the checker even if this fails. */
ctdc_status ctd_checker_open(struct ctd_checker *checker, struct ctd_rule_list list,
                             const char *folder, ctdc_report **report);
void ctd_checker_close(struct ctd_checker *checker);

/* Moves `count` rows of the batch, from `first` on. */
typedef bool ctd_move_fn(void *context, size_t first, size_t count);

/* The keys of rows that move again, or that fail to move, are taken back. */
ctdc_status ctd_move_rows(struct ctd_movement *movement, ctd_move_fn *move, void *context,
                          size_t count, size_t row_size, ctdc_report **report);

static inline bool ctd_has_rules(const struct ctd_movement *movement, const struct ctd_field *field)
{
    return field->rules && movement->checker->list.count;
}

/* Checks that field in each of `count` structs or elements. */
bool ctd_check_values(struct ctd_movement *movement, const struct ctd_field *field,
                      const char *first, size_t stride, size_t count);

/* A tight loop for strings that ctd_read_run has read, whose column knows their lengths. False
 * leaves each to be checked. */
bool ctd_are_sound_strings(const struct ctd_movement *movement, const struct ctd_field *field,
                           const struct ctd_column *column, int64_t index, size_t count);

/* A value, as its struct holds it. */
struct ctd_held {
    struct ctd_int128 whole; /* of a float, its bits */
    double real;
    const char *items; /* of a string, list or map; or a decimal's bytes */
    size_t length;
};

/* As CTDC_LENGTH counts it. */
static inline size_t ctd_held_length(const struct ctd_field *field, const struct ctd_held *held)
{
    return field->form == CTD_FORM_STRING ? ctd_utf8_length(held->items, held->length)
                                          : held->length;
}

/* Words the finding for a value that breaks a rule. Returns false, for the caller to pass on. */
bool ctd_refuse_breach(struct ctd_movement *movement, const struct ctd_field *field,
                       const struct ctd_held *held, enum ctd_finding_kind kind);

#endif
