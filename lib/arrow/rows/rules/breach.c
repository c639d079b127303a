/* Each message quotes the value, and then the rule. */
#include "arrow/rows/rules/checker.h"

#include "runtime/guard.h"
#include "runtime/report.h"

struct breach {
    const struct ctd_field *field;
    const struct ctd_held *held;
    enum ctd_finding_kind kind;
    uint64_t row;
};

static const char *value_text(struct ctd_arena *arena, const struct ctd_field *field,
                              const struct ctd_held *held)
{
    switch (field->form) {
    case CTD_FORM_FLOAT:
        return ctd_real_text(arena, held->real);
    case CTD_FORM_ENUM:
        return ctd_format(
            arena, "'%s'",
            ctd_enumerator_symbol(field, ctd_integer_of(held->whole.low, field->spot.is_signed)));
    case CTD_FORM_STRING:
        return ctd_format(arena, "'%s'", ctd_excerpt(arena, held->items, held->length));
    case CTD_FORM_LIST:
        return "a list";
    case CTD_FORM_MAP:
        return "a map";
    default:
        return ctd_scaled_text(arena, held->whole,
                               ctd_is_decimal(&field->format) ? CTD_DECIMAL_SCALE(field->type) : 0);
    }
}

static const char *side_of(const struct ctd_limits *limits, const struct ctd_held *held)
{
    if (!limits->is_real)
        return ctd_is_less(held->whole, limits->whole[0]) ? "below" : "above";
    return held->real < limits->real[0]   ? "below"
           : held->real > limits->real[1] ? "above"
                                          : "outside";
}

static const char *rule_text(struct ctd_arena *arena, const struct breach *breach)
{
    const struct ctd_table *table = breach->field->table;
    const struct ctd_field_rules *rules = breach->field->rules;
    if (breach->kind == CTD_FINDING_RANGE)
        return ctd_format(arena, "is %s its range of %s",
                          side_of(&rules->range_limits, breach->held),
                          ctd_limits_text(arena, table, rules->range));
    if (breach->kind == CTD_FINDING_PATTERN)
        return ctd_format(arena, "does not match its pattern '%s'",
                          ctd_note_text(table, rules->pattern, 0));
    if (breach->kind == CTD_FINDING_UNIQUE)
        return "repeats an earlier value";
    const size_t length = ctd_held_length(breach->field, breach->held);
    return ctd_format(arena, "is too %s: its length is %zu, and must be %s",
                      length < rules->length_limits.whole[0].low ? "short" : "long", length,
                      ctd_limits_text(arena, table, rules->length));
}

CTD_PRINTF(3, 4)
static ctdc_status tell(ctdc_report **report, const ctdc_finding *about, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const ctdc_status status = ctd_vtell(report, about, format, arguments);
    va_end(arguments);
    return status;
}

static ctdc_status word(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct breach *breach = context;
    const ctdc_finding about = {CTDC_BAD_VALUE, ctd_finding_tag(breach->kind), breach->field->path,
                                breach->row, NULL};
    return tell(report, &about, "is %s, which %s", value_text(arena, breach->field, breach->held),
                rule_text(arena, breach));
}

bool ctd_refuse_breach(struct ctd_movement *movement, const struct ctd_field *field,
                       const struct ctd_held *held, enum ctd_finding_kind kind)
{
    movement->status =
        movement->row && movement->report
            ? ctd_with_scratch(word, &(struct breach){field, held, kind, movement->row},
                               movement->report)
            : CTDC_BAD_VALUE;
    return false;
}
