/* The limits that a value rule sets, and whether it suits its field. */
#include "core/shape/value_rules.h"

#include "core/base/pattern.h"
#include "core/base/utf8.h"
#include "core/shape/defaults.h"
#include "core/shape/spelling.h"

#include <float.h>
#include <string.h>

const struct ctd_note *ctd_value_note(const struct ctd_table *table, const struct ctd_value *value,
                                      enum ctd_note_kind kind)
{
    const struct ctd_note *note = NULL;
    for (uint32_t i = 0; table->note_count && !note && i < value->step_count; i++)
        note = ctd_find_note(table, value->steps[i].member, kind);
    return note;
}

struct ctd_value ctd_innermost(const struct ctd_table *table, const struct ctd_value *value)
{
    struct ctd_value inner = *value;
    /* Shape text can make a list of itself. */
    for (unsigned depth = 0; inner.form == CTD_FORM_LIST && depth < CTD_MAX_DEPTH; depth++)
        inner = ctd_element_value(table, &inner);
    return inner;
}

bool ctd_can_have_range(const struct ctd_table *table, const struct ctd_value *value)
{
    if (value->form == CTD_FORM_FLOAT)
        return ctd_floats[table->types[value->slot.type].detail].precision;
    return value->form == CTD_FORM_LOGICAL ||
           (value->form == CTD_FORM_INT && ctd_slot_range(table, &value->slot).bits <= 64);
}

/* To the nearest value of the type, and to an even one on a tie. */
static double rounded(const struct ctd_type *type, double real)
{
    const unsigned precision = ctd_floats[type->detail].precision;
    uint64_t bits;
    if (precision >= DBL_MANT_DIG || real != real)
        return real;
    const uint64_t unit = UINT64_C(1) << (DBL_MANT_DIG - precision);
    memcpy(&bits, &real, sizeof bits);
    bits = (bits + unit / 2 - !(bits & unit)) & ~(unit - 1);
    memcpy(&real, &bits, sizeof bits);
    return real;
}

static const char *end_of(const struct ctd_table *table, const struct ctd_note *note, unsigned end)
{
    return note ? ctd_note_text(table, note, end) : end ? "inf" : "-inf";
}

static void narrow(struct ctd_limits *limits, struct ctd_int128 least, struct ctd_int128 most)
{
    if (ctd_is_less(limits->whole[0], least))
        limits->whole[0] = least;
    if (ctd_is_less(most, limits->whole[1]))
        limits->whole[1] = most;
}

static struct ctd_limits whole_limits(const struct ctd_table *table, const struct ctd_note *note,
                                      unsigned scale)
{
    return (struct ctd_limits){.whole = {ctd_scaled(end_of(table, note, 0), scale, true),
                                         ctd_scaled(end_of(table, note, 1), scale, false)}};
}

struct ctd_limits ctd_range_limits(struct ctd_arena *arena, const struct ctd_table *owner,
                                   const struct ctd_note *range, const struct ctd_table *table,
                                   const struct ctd_value *number)
{
    const struct ctd_type *type = &table->types[number->slot.type];
    const bool is_logical = number->form == CTD_FORM_LOGICAL;
    const bool is_decimal = is_logical && type->detail == CTD_DECIMAL;
    struct ctd_limits limits = whole_limits(owner, range, is_decimal ? CTD_DECIMAL_SCALE(type) : 0);
    limits.is_real = number->form == CTD_FORM_FLOAT;
    if (limits.is_real) {
        for (unsigned end = 0; end <= 1; end++)
            limits.real[end] = rounded(type, ctd_real_parse(arena, end_of(owner, range, end)));
    } else if (is_decimal) {
        struct ctd_int128 most = ctd_power_of_ten(CTD_DECIMAL_PRECISION(type));
        most.high -= !most.low--;
        narrow(&limits, ctd_negated(most), most);
    } else {
        const struct ctd_int_range held = ctd_slot_range(table, &number->slot);
        const bool is_signed = held.is_signed || is_logical;
        const unsigned bits = (held.bits < 64 ? held.bits : 64) - is_signed;
        const uint64_t most = bits ? UINT64_MAX >> (64 - bits) : 0;
        narrow(&limits, ctd_int128_of(is_signed ? ~most : 0, true), ctd_int128_of(most, false));
    }
    return limits;
}

/* No object is larger, so SIZE_MAX and INT64_MAX both leave the end open. */
struct ctd_limits ctd_length_limits(const struct ctd_table *owner, const struct ctd_note *length)
{
    struct ctd_limits limits = whole_limits(owner, length, 0);
    narrow(&limits, ctd_int128_of(0, false), ctd_int128_of(INT64_MAX, false));
    return limits;
}

struct ctd_limits ctd_possible_lengths(const struct ctd_table *table,
                                       const struct ctd_value *sequence,
                                       const struct ctd_note *length)
{
    struct ctd_limits limits = ctd_length_limits(table, length);
    const uint64_t bound = ctd_value_bound(table, sequence);
    const bool is_counted = ctd_value_is_counted(sequence);
    const bool is_string = sequence->form == CTD_FORM_STRING;
    if (bound)
        narrow(&limits, ctd_int128_of(is_counted || is_string ? 0 : bound, false),
               ctd_int128_of(bound - (is_string && !is_counted), false));
    return limits;
}

bool ctd_limits_enclose(const struct ctd_limits *outer, const struct ctd_limits *inner)
{
    if (outer->is_real)
        return ctd_limits_hold_real(outer, inner->real[0]) &&
               ctd_limits_hold_real(outer, inner->real[1]);
    return ctd_limits_hold(outer, inner->whole[0]) && ctd_limits_hold(outer, inner->whole[1]);
}

const char *ctd_limits_text(struct ctd_arena *arena, const struct ctd_table *table,
                            const struct ctd_note *note)
{
    const char *least = ctd_note_text(table, note, 0);
    const char *most = ctd_note_text(table, note, 1);
    return strcmp(least, most) != 0 ? ctd_format(arena, "%s to %s", least, most) : least;
}

/* A field whose rules are being judged. */
struct field {
    struct ctd_arena *arena;
    const struct ctd_table *table;
    struct ctd_value value;
    struct ctd_value innermost;
    const char *default_text; /* NULL if it has none, or if that is a null pointer */
};

static const char *unsuited(const struct field *field, const char *rule)
{
    return ctd_format(field->arena, "is %s, so it cannot %s",
                      ctd_value_text(field->arena, field->table, &field->value), rule);
}

static const char *emptiness(const struct field *field, const struct ctd_note *note,
                             const struct ctd_limits *limits)
{
    return ctd_limits_enclose(limits, limits)
               ? NULL
               : ctd_format(field->arena, "has the %s %s, which leaves it no value",
                            ctd_note_kinds[note->kind].word,
                            ctd_limits_text(field->arena, field->table, note));
}

static const char *range_problem(const struct field *field, const struct ctd_note *note)
{
    const struct ctd_table *table = field->table;
    const struct ctd_type *type = &table->types[field->innermost.slot.type];
    const char *text = field->default_text;
    if (!ctd_can_have_range(table, &field->innermost))
        return unsuited(field, "have a range");
    const struct ctd_limits limits =
        ctd_range_limits(field->arena, table, note, table, &field->innermost);
    const char *problem = emptiness(field, note, &limits);
    if (problem || !text ||
        (field->value.form == CTD_FORM_LIST && !ctd_is_fixed_list(table, &field->value)))
        return problem;
    if (limits.is_real
            ? ctd_limits_hold_real(&limits, rounded(type, ctd_real_parse(field->arena, text)))
            : ctd_limits_hold(&limits, ctd_scaled(text, 0, false)))
        return NULL;
    if (type->kind == CTD_LOGICAL && type->detail == CTD_DECIMAL)
        text = ctd_scaled_text(field->arena, ctd_scaled(text, 0, false), CTD_DECIMAL_SCALE(type));
    return ctd_format(field->arena, "has the default %s, which is outside its range of %s", text,
                      ctd_limits_text(field->arena, table, note));
}

static const char *length_problem(const struct field *field, const struct ctd_note *note)
{
    const char *text = field->default_text;
    if (!ctd_is_sequence(&field->value))
        return unsuited(field, "have a length");
    for (unsigned end = 0; end <= 1; end++)
        if (strpbrk(ctd_note_text(field->table, note, end), "-."))
            return "has a length that is negative, or is not a whole number";
    const struct ctd_limits limits = ctd_possible_lengths(field->table, &field->value, note);
    const char *problem = emptiness(field, note, &limits);
    const size_t length =
        text && field->value.form == CTD_FORM_STRING ? ctd_utf8_length(text, strlen(text)) : 0;
    if (problem || !text || ctd_is_fixed_list(field->table, &field->value) ||
        ctd_limits_hold(&limits, ctd_int128_of(length, false)))
        return problem;
    return ctd_format(field->arena, "has a default of length %zu, but its length must be %s",
                      length, ctd_limits_text(field->arena, field->table, note));
}

static const char *pattern_problem(const struct field *field, const struct ctd_note *note)
{
    if (field->innermost.form != CTD_FORM_STRING)
        return unsuited(field, "have a pattern");
    const char *pattern = ctd_note_text(field->table, note, 0);
    const char *problem = ctd_pattern_problem(field->arena, pattern);
    if (problem)
        return ctd_format(field->arena, "has a pattern that %s", problem);
    if (!field->default_text || field->value.form != CTD_FORM_STRING ||
        ctd_pattern_matches(field->arena, pattern, field->default_text))
        return NULL;
    return ctd_format(field->arena, "has the default \"%s\", which does not match its pattern '%s'",
                      field->default_text, pattern);
}

const char *const ctd_json_words[] = {"required", "optional", "nullable", "closed", NULL};

/* 0 also if a word is unknown. */
unsigned ctd_json_of_member(const struct ctd_table *table, uint32_t member)
{
    const struct ctd_note *note = ctd_find_note(table, member, CTD_NOTE_JSON);
    unsigned words = 0;
    for (const char *at = note ? ctd_note_text(table, note, 0) : ""; *at; at += strspn(at, ", ")) {
        const size_t length = strcspn(at, ", ");
        unsigned i = 0;
        while (ctd_json_words[i] &&
               (strncmp(ctd_json_words[i], at, length) != 0 || ctd_json_words[i][length]))
            i++;
        if (!ctd_json_words[i])
            return 0;
        words |= 1U << i;
        at += length;
    }
    return words;
}

unsigned ctd_json_of_record(const struct ctd_table *table, const struct ctd_type *record)
{
    unsigned words = 0;
    for (uint32_t i = 0; table->note_count && i < record->count; i++)
        words |= ctd_json_of_member(table, record->first + i);
    return words;
}

static const char *json_problem(const struct field *field, uint32_t member)
{
    const struct ctd_member *own = &field->table->members[member];
    const unsigned words = ctd_json_of_member(field->table, member);
    if (own->marks & (CTD_IGNORE | CTD_RESERVED)
            ? !words
            : !(words & CTD_KEY_REQUIRED) == !(words & CTD_KEY_OPTIONAL))
        return "has a CTDC_JSON that is not 'required' or 'optional', with perhaps 'nullable' and "
               "'closed'";
    return (words & (CTD_KEY_OPTIONAL | CTD_KEY_NULLABLE)) && !field->value.optional &&
                   !(own->marks & CTD_IGNORE)
               ? "is not optional, so its CTDC_JSON cannot be 'optional' or 'nullable'"
               : NULL;
}

static const char *unique_problem(const struct field *field)
{
    if (field->value.form <= CTD_FORM_STRING)
        return NULL;
    if (field->value.form == CTD_FORM_LIST) {
        const struct ctd_slot slot = ctd_slot_of_element(field->table, &field->value.slot);
        const struct ctd_value element = ctd_element_value(field->table, &field->value);
        const struct ctd_int_range range = ctd_slot_range(field->table, &slot);
        if (element.form == CTD_FORM_INT && !element.optional && range.bits == 8 &&
            !range.is_signed)
            return NULL;
    }
    return unsuited(field, "be unique; only a scalar, an enum, a string or bytes can");
}

static const char *default_of(const struct ctd_table *table, const struct ctd_member *member,
                              const struct ctd_value *value)
{
    const char *text = ctd_string(table, member->default_text);
    const bool is_pointer =
        value->form == CTD_FORM_STRING || value->nullable ||
        (value->step_count && value->steps[value->step_count - 1].member == CTD_NONE);
    const bool is_null = member->default_kind == CTD_DEFAULT_INTEGER && !strcmp(text, "0");
    return member->default_kind && !(is_pointer && is_null) ? text : NULL;
}

const char *ctd_value_rule_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                   uint32_t member)
{
    const struct ctd_notes notes = ctd_notes_of(table, member);
    const char *problem = NULL;
    if (!notes.count)
        return NULL;
    struct field field = {.arena = arena, .table = table, .value = ctd_member_value(table, member)};
    field.innermost = ctd_innermost(table, &field.value);
    field.default_text = default_of(table, &table->members[member], &field.value);
    for (const struct ctd_note *note = notes.items; !problem && note < notes.items + notes.count;
         note++)
        problem = note->kind == CTD_NOTE_RANGE     ? range_problem(&field, note)
                  : note->kind == CTD_NOTE_LENGTH  ? length_problem(&field, note)
                  : note->kind == CTD_NOTE_PATTERN ? pattern_problem(&field, note)
                  : note->kind == CTD_NOTE_UNIQUE  ? unique_problem(&field)
                  : note->kind == CTD_NOTE_JSON    ? json_problem(&field, member)
                                                   : NULL;
    return problem;
}
