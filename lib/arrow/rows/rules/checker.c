/* Finds each value in its struct, and tests it against the rules of its field. */
#include "arrow/rows/rules/checker.h"

#include "arrow/rows/rules/keys.h"
#include "arrow/rows/rules/matcher.h"
#include "runtime/report.h"

#include <math.h>
#include <stdlib.h>

enum {
    KEYS_AT_ONCE = 32, /* whose slots arrive from memory together */
    INTEGERS_AT_ONCE = 256,
};

ctdc_status ctd_checker_open(struct ctd_checker *checker, struct ctd_rule_list list,
                             const char *folder, ctdc_report **report)
{
    ctdc_status status = CTDC_OK;
    if (!list.count)
        return status;
    checker->matchers = (struct ctd_matcher **)calloc(list.count, sizeof(struct ctd_matcher *));
    if (!checker->matchers)
        return ctd_tell_no_memory(report);
    checker->list = list;
    for (const struct ctd_field_rules *rules = list.first; rules && !status; rules = rules->next) {
        const struct ctd_field *field = rules->field;
        if (rules->pattern)
            status = ctd_matcher_new(ctd_note_text(field->table, rules->pattern, 0), field->path,
                                     &checker->matchers[rules->index], report);
        if (!status && rules->unique && !checker->own_keys)
            status = ctdc_keys_new(folder, &checker->own_keys, report);
    }
    checker->keys = checker->own_keys;
    return status;
}

void ctd_checker_close(struct ctd_checker *checker)
{
    for (uint32_t i = 0; i < checker->list.count; i++)
        ctd_matcher_free(checker->matchers[i]);
    free((void *)checker->matchers);
    ctdc_keys_free(checker->own_keys);
    *checker = (struct ctd_checker){0};
}

CTD_SPECIALISED bool find_sequence(const struct ctd_field *field, const char *base,
                                   struct ctd_held *held)
{
    const char *at = base + field->spot.offset;
    held->items = field->is_array ? at : ctd_load_pointer(at);
    if (!held->items && (field->is_nullable || !field->is_counted))
        return false;
    held->items = held->items ? held->items : "";
    held->length = field->is_counted                ? (size_t)ctd_spot_load(&field->count, base)
                   : field->form == CTD_FORM_STRING ? strlen(held->items)
                                                    : (size_t)field->type->length;
    return true;
}

/* False if the value is absent. */
CTD_SPECIALISED bool find_value(const struct ctd_field *field, const char *base,
                                struct ctd_held *held)
{
    if (ctd_follow_hops(field, &base))
        return false;
    *held = (struct ctd_held){0};
    if (field->form >= CTD_FORM_STRING)
        return find_sequence(field, base, held);
    if (ctd_is_decimal(&field->format)) {
        held->items = base + field->spot.offset;
        held->length = sizeof held->whole;
        memcpy(&held->whole, held->items, sizeof held->whole);
    } else {
        held->whole = ctd_int128_of(ctd_spot_load(&field->spot, base), field->spot.is_signed);
    }
    if (field->form == CTD_FORM_FLOAT)
        held->real = ctd_real_of_bits(held->whole.low, field->format.width);
    return true;
}

static bool check_pattern(struct ctd_movement *movement, const struct ctd_field *field,
                          const struct ctd_held *held)
{
    if (!ctd_is_ascii(held->items, held->length) && !ctd_is_utf8(held->items, held->length))
        return ctd_refuse_value(movement, field, "is not valid UTF-8");
    const ctdc_status status =
        ctd_match(movement->checker->matchers[field->rules->index], held->items, held->length);
    if (status == CTDC_BAD_VALUE)
        return ctd_refuse_breach(movement, field, held, CTD_FINDING_PATTERN);
    if (status)
        movement->status = status;
    return !status;
}

CTD_SPECIALISED bool check_value(struct ctd_movement *movement, const struct ctd_field *field,
                                 const struct ctd_held *held)
{
    const struct ctd_field_rules *rules = field->rules;
    if (rules->range)
        return (rules->range_limits.is_real ? ctd_limits_hold_real(&rules->range_limits, held->real)
                                            : ctd_limits_hold(&rules->range_limits, held->whole)) ||
               ctd_refuse_breach(movement, field, held, CTD_FINDING_RANGE);
    const bool has_length = !rules->length ||
                            ctd_limits_hold(&rules->length_limits,
                                            ctd_int128_of(ctd_held_length(field, held), false)) ||
                            ctd_refuse_breach(movement, field, held, CTD_FINDING_LENGTH);
    if (!rules->pattern || !(has_length || ctd_goes_on(movement)))
        return has_length;
    return check_pattern(movement, field, held) && has_length;
}

/* As in SQL, both zeros are one value, and so is every NaN. */
static uint64_t key_number(const struct ctd_field *field, const struct ctd_held *held)
{
    const uint64_t number = held->whole.low;
    if (field->form == CTD_FORM_FLOAT)
        return isnan(held->real) ? UINT64_MAX : held->real == 0 ? 0 : number;
    return field->form == CTD_FORM_BOOL ? number != 0 : number;
}

static bool add_key(struct ctd_movement *movement, const struct ctd_field *field,
                    const struct ctd_key *key, const struct ctd_held *held)
{
    const ctdc_status status = ctd_keys_add(movement->checker->keys, key, movement->report);
    if (status == CTDC_BAD_VALUE)
        return ctd_refuse_breach(movement, field, held, CTD_FINDING_UNIQUE);
    if (status)
        movement->status = status;
    return !status;
}

/* A tight loop for the commonest rules. False leaves each value to be checked. */
static bool are_sound_integers(ctdc_keys *keys, const struct ctd_field *field, const char *first,
                               size_t stride, size_t count)
{
    const struct ctd_spot spot = field->spot;
    const struct ctd_int128 *ends = field->rules->range_limits.whole;
    const uint64_t least = ends[0].low;
    const uint64_t width = field->rules->range ? ends[1].low - least : UINT64_MAX;
    uint64_t numbers[INTEGERS_AT_ONCE];
    size_t present = 0;
    if (field->form != CTD_FORM_INT || !spot.plain_size || ctd_is_less(ends[1], ends[0]))
        return false;
    for (; count--; first += stride) {
        const char *base = first;
        if (ctd_follow_hops(field, &base))
            continue;
        const uint64_t bits = ctd_load_plain(base + spot.offset, spot.plain_size);
        const uint64_t value = spot.is_signed ? ctd_extend_sign(bits, spot.bits) : bits;
        if (value - least > width)
            return false;
        numbers[present++] = value;
    }
    return !keys || ctd_keys_add_serials(keys, field->path, numbers, present);
}

bool ctd_are_sound_strings(const struct ctd_movement *movement, const struct ctd_field *field,
                           const struct ctd_column *column, int64_t index, size_t count)
{
    const struct ctd_field_rules *rules = field->rules;
    if (field->form != CTD_FORM_STRING || rules->unique)
        return false;
    struct ctd_matcher *matcher = movement->checker->matchers[rules->index];
    const unsigned width = column->format.width;
    const char *offsets = column->values + (column->offset + index) * width;
    int64_t start = ctd_offset_at(offsets, width, 0);
    if (!ctd_is_ascii(column->extra + start,
                      (size_t)(ctd_offset_at(offsets, width, (int64_t)count) - start)))
        return false;
    for (size_t i = 1; i <= count; i++) {
        const int64_t end = ctd_offset_at(offsets, width, (int64_t)i);
        const size_t length = (size_t)(end - start);
        if ((rules->length &&
             !ctd_limits_hold(&rules->length_limits, ctd_int128_of(length, false))) ||
            (matcher && ctd_match(matcher, column->extra + start, length)))
            return false;
        start = end;
    }
    return true;
}

static bool check_unique_values(struct ctd_movement *movement, const struct ctd_field *field,
                                const char *first, size_t stride, size_t count)
{
    const ctdc_keys *set = movement->checker->keys;
    const uint64_t id = ctd_keys_field(set, field->path);
    struct ctd_held held[KEYS_AT_ONCE];
    struct ctd_key keys[KEYS_AT_ONCE];
    bool is_sound = true;
    for (size_t next = 0; next < count && (is_sound || ctd_goes_on(movement));) {
        size_t kept = 0;
        for (; next < count && kept < KEYS_AT_ONCE && (is_sound || ctd_goes_on(movement)); next++) {
            struct ctd_held *value = &held[kept];
            if (!find_value(field, first + next * stride, value))
                continue;
            if (!check_value(movement, field, value)) {
                is_sound = false;
                continue;
            }
            keys[kept] =
                (struct ctd_key){id, 0, value->items, value->length, key_number(field, value)};
            ctd_key_prepare(set, &keys[kept++]);
        }
        for (size_t i = 0; i < kept && (is_sound || ctd_goes_on(movement)); i++)
            is_sound &= add_key(movement, field, &keys[i], &held[i]);
    }
    return is_sound;
}

bool ctd_check_values(struct ctd_movement *movement, const struct ctd_field *field,
                      const char *first, size_t stride, size_t count)
{
    ctdc_keys *keys = field->rules->unique ? movement->checker->keys : NULL;
    for (size_t size; count; first += size * stride, count -= size) {
        size = count < INTEGERS_AT_ONCE ? count : INTEGERS_AT_ONCE;
        if (!are_sound_integers(keys, field, first, stride, size))
            break;
    }
    if (keys && count)
        return check_unique_values(movement, field, first, stride, count);
    bool is_sound = true;
    for (size_t i = 0; i < count && (is_sound || ctd_goes_on(movement)); i++) {
        struct ctd_held held;
        is_sound &=
            !find_value(field, first + i * stride, &held) || check_value(movement, field, &held);
    }
    return is_sound;
}
