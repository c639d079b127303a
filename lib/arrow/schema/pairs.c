/* Tells a source which field each of its columns feeds, by following the comparer's plan. */
#include "arrow/schema/pin.h"
#include "runtime/report.h"

#include <ctdc/connector.h>

struct question {
    const ctdc_pin *pin;
    const struct ArrowSchema *schema;
    const struct ArrowSchema *inner;
    int64_t *fields;
    bool marks_refused;
    struct ctd_shape data;
    struct ctd_report found;
};

static void mark_refused(const struct question *question, uint32_t first)
{
    for (uint32_t i = 0; i < question->found.count; i++) {
        const struct ctd_finding *finding = &question->found.findings[i];
        const uint32_t column = finding->places[CTD_PRODUCER].member - first;
        if ((finding->kind == CTD_FINDING_EXTRA || finding->kind == CTD_FINDING_DUPLICATE) &&
            column < question->inner->n_children)
            question->fields[column] = CTDC_REFUSED_;
    }
}

static void follow(const struct question *question, const struct ArrowSchema *schema,
                   const struct ctd_plan *plan, const struct ctd_field *parent)
{
    if (plan->element && schema->n_children && parent->child_count)
        follow(question, schema->children[0], plan->element, parent->children);
    if (!plan->record)
        return;
    const uint32_t first = question->data.table->types[plan->values[CTD_PRODUCER].slot.type].first;
    if (schema == question->inner && question->marks_refused &&
        !(question->pin->rule.flags & CTD_WARN))
        mark_refused(question, first);
    /* The feeds are the derived fields in order, less any that the data made drop out. */
    for (uint32_t i = 0, field = 0; i < plan->record->count; i++) {
        const struct ctd_feed *feed = &plan->record->feeds[i];
        const struct ctd_member *member = &parent->table->members[feed->value.steps[0].member];
        while (field < parent->child_count && parent->children[field].member != member)
            field++;
        if (!feed->plan || field == parent->child_count)
            continue;
        const uint32_t column = feed->plan->values[CTD_PRODUCER].steps[0].member - first;
        if (schema == question->inner)
            question->fields[column] = field;
        else if (column < schema->n_children)
            follow(question, schema->children[column], feed->plan, &parent->children[field]);
    }
}

static ctdc_status answer(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct question *question = context;
    struct ctd_check check = {.wants_plan = true,
                              .more_findings = question->marks_refused ? INT32_MAX : 0};
    struct ctd_result result;
    const ctdc_status status =
        ctd_pin_compare(arena, question->pin, question->schema, &check, &result, report);
    /* The findings are only passed on if they are why there is no plan. */
    if (!result.plan)
        return status ? status : ctd_pin_tell(arena, question->pin, &result, report);
    question->data = check.shapes[CTD_PRODUCER];
    question->found = result.report;
    for (int64_t i = 0; i < question->inner->n_children; i++)
        question->fields[i] = -1;
    follow(question, question->schema, result.plan, &question->pin->root);
    return CTDC_OK;
}

static ctdc_status ask(struct question question, ctdc_report **report)
{
    if (!question.pin || !question.schema || !question.inner ||
        (!question.fields && question.inner->n_children))
        return ctd_tell_null_argument(report, "ctdc_pin_pair");
    return ctd_with_scratch(answer, &question, report);
}

ctdc_status ctdc_pin_pair_inside_(const ctdc_pin *pin, const struct ArrowSchema *schema,
                                  const struct ArrowSchema *inner, int64_t *fields,
                                  ctdc_report **report)
{
    return ask((struct question){pin, schema, inner, fields, .marks_refused = true}, report);
}

ctdc_status ctdc_pin_pair(const ctdc_pin *pin, const struct ArrowSchema *schema, int64_t *fields,
                          ctdc_report **report)
{
    return ask((struct question){pin, schema, schema, .fields = fields}, report);
}
