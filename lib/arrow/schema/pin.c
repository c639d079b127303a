/* Pins: a contract and a rule, prepared once and then shared. */
#include "arrow/schema/pin.h"

#include "arrow/schema/passed.h"
#include "arrow/schema/schema_shape.h"
#include "core/shape/spelling.h"
#include "runtime/report.h"
#include "runtime/shapes.h"

#include <stdlib.h>

/* The arguments of whichever call is being guarded. */
struct request {
    const ctdc_pin *pin;
    const struct ArrowSchema *schema;
    struct ArrowSchema *derived;
};

ctdc_status ctd_pin_compare(struct ctd_arena *arena, const ctdc_pin *pin,
                            const struct ArrowSchema *schema, struct ctd_check *check,
                            struct ctd_result *result, ctdc_report **report)
{
    const ctdc_status status =
        ctd_shape_of_schema(arena, schema, &check->shapes[CTD_PRODUCER], report);
    check->shapes[CTD_CONTRACT] = pin->contract;
    check->rule = &pin->rule;
    check->is_data = true;
    check->more_findings += pin->settings.more_findings;
    check->ignores_optional = pin->settings.flags & CTDC_PIN_LOOSE_NULLS;
    check->trusts_paths = pin->settings.trusts_paths;
    *result = (struct ctd_result){0};
    if (!status)
        ctd_compare(arena, check, result);
    return status;
}

ctdc_status ctd_pin_tell(struct ctd_arena *arena, const ctdc_pin *pin,
                         const struct ctd_result *result, ctdc_report **report)
{
    return ctd_tell_findings(arena, report, &result->report, &pin->rule, pin->settings.producer,
                             &pin->contract);
}

struct ctd_rule ctd_rule_of_marks(struct ctd_arena *arena, const struct ctd_rule *rule,
                                  uint32_t flags)
{
    struct ctd_rule_path *paths = ctd_alloc(arena, rule->path_count, sizeof *paths);
    struct ctd_rule marks = {.policy = rule->policy,
                             .flags = flags | CTD_STRUCTURAL | (rule->flags & CTD_IGNORES_CASE),
                             .paths = paths};
    for (uint32_t i = 0; i < rule->path_count; i++)
        if (rule->paths[i].option != CTD_OPTION_RENAME)
            paths[marks.path_count++] = rule->paths[i];
    return marks;
}

/* The contract against itself gives its fields as the rule's options mark them. */
static struct ctd_result compare_with_itself(struct ctd_arena *arena, ctdc_pin *pin)
{
    const struct ctd_rule marks = ctd_rule_of_marks(
        arena, &pin->rule, pin->rule.flags & CTD_BY_POSITION ? CTD_BY_POSITION : CTD_ORDERED);
    struct ctd_result result;
    ctd_compare(arena,
                &(struct ctd_check){
                    .shapes = {pin->contract, pin->contract}, .rule = &marks, .wants_plan = true},
                &result);
    for (uint32_t i = 0; result.paths_used && i < marks.path_count; i++)
        if (!result.paths_used[i])
            pin->stray_path = marks.paths[i].path;
    return result;
}

/* The plan leaves out the second of two fields that have one id, and its values would be lost. */
static ctdc_status require_distinct(const struct ctd_report *found, ctdc_report **report)
{
    for (uint32_t i = 0; i < found->count; i++)
        if (found->findings[i].kind == CTD_FINDING_DUPLICATE)
            return ctd_tell(report, CTDC_INVALID, "duplicate", found->findings[i].path,
                            "has the same id as an earlier field");
    return CTDC_OK;
}

struct preparation {
    ctdc_pin *pin;
    const ctdc_shape *contract;
    const char *rule;
};

static ctdc_status prepare(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct preparation *preparation = context;
    ctdc_pin *pin = preparation->pin;
    const char *rule = ctd_copy_text(arena, preparation->rule, strlen(preparation->rule));
    ctdc_status status =
        ctd_open_shape(arena, preparation->contract, &pin->table, &pin->contract, report);
    if (!status)
        status = ctd_open_rule(arena, rule, &pin->rule, report);
    if (status)
        return status;
    if (!(pin->rule.flags & CTD_STRUCTURAL))
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "'%s' is about bytes in memory; data needs a structural policy",
                               pin->rule.policy);
    const struct ctd_result itself = compare_with_itself(arena, pin);
    const struct ctd_plan *plan = itself.plan;
    if (plan->values[CTD_CONTRACT].form != CTD_FORM_STRUCT || plan->values[CTD_CONTRACT].step_count)
        return ctd_tell(report, CTDC_INVALID, "unsupported", NULL,
                        "'%s' is not a struct of fields, so it cannot be a row",
                        ctd_type_name(arena, &pin->table, pin->contract.type));
    status = require_distinct(&itself.report, report);
    if (!status)
        status = ctd_fields_of_plan(arena, &pin->contract, &pin->table, plan, &pin->root, report);
    return status ? status : ctd_attach_rules(arena, &pin->root, &pin->rules, report);
}

ctdc_status ctd_pin_new(const ctdc_shape *contract, const char *rule,
                        const struct ctd_pin_settings *settings, ctdc_pin **result,
                        ctdc_report **report)
{
    *result = NULL;
    if (settings->flags & ~CTDC_PIN_LOOSE_NULLS)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "this libctdc does not know the pin flags 0x%x",
                               settings->flags & ~CTDC_PIN_LOOSE_NULLS);
    ctdc_pin *pin = calloc(1, sizeof *pin);
    if (!pin)
        return ctd_tell_no_memory(report);
    struct preparation preparation = {
        .pin = pin, .contract = contract, .rule = rule ? rule : "exact"};
    ctd_guard_init(&pin->guard);
    pin->settings = *settings;
    pin->passed = settings->remembers ? ctd_passed_new() : NULL;
    const ctdc_status status = settings->remembers && !pin->passed
                                   ? ctd_tell_no_memory(report)
                                   : ctd_guard_run(&pin->guard, prepare, &preparation, report);
    if (status)
        ctdc_pin_free(pin);
    else
        *result = pin;
    return status;
}

ctdc_status ctdc_pin_new(const ctdc_shape *contract, const char *rule, unsigned flags,
                         ctdc_pin **pin, ctdc_report **report)
{
    if (!pin)
        return ctd_tell_null_argument(report, __func__);
    const struct ctd_pin_settings settings = {
        .producer = "Arrow schema", .flags = flags, .remembers = true};
    return ctd_pin_new(contract, rule, &settings, pin, report);
}

void ctdc_pin_free(ctdc_pin *pin)
{
    if (!pin)
        return;
    ctd_passed_free(pin->passed);
    ctd_arena_release(&pin->guard.arena);
    free(pin);
}

static ctdc_status check(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct request *request = context;
    const ctdc_pin *pin = request->pin;
    struct ctd_check asked = {0};
    struct ctd_result result;
    const ctdc_status status =
        ctd_pin_compare(arena, pin, request->schema, &asked, &result, report);
    if (status)
        return status;
    if (pin->passed && !result.report.count && ctd_report_passes(&result.report))
        ctd_passed_add(pin->passed, request->schema);
    return ctd_pin_tell(arena, pin, &result, report);
}

/* A hundred or so columns need no malloc. Out of line, so that a repeat makes no such frame. */
static __attribute__((noinline)) ctdc_status check_anew(struct request request,
                                                        ctdc_report **report)
{
    uint64_t buffer[7168];
    return ctd_with_buffer(buffer, sizeof buffer, check, &request, report);
}

ctdc_status ctdc_pin_check(const ctdc_pin *pin, const struct ArrowSchema *schema,
                           ctdc_report **report)
{
    if (!pin || !schema)
        return ctd_tell_null_argument(report, __func__);
    if (pin->passed && ctd_has_passed(pin->passed, schema))
        return CTDC_OK;
    return check_anew((struct request){.pin = pin, .schema = schema}, report);
}

static ctdc_status derive(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct request *request = context;
    (void)report;
    ctd_derive_schema(arena, &request->pin->root, request->derived);
    return CTDC_OK;
}

ctdc_status ctdc_pin_schema(const ctdc_pin *pin, struct ArrowSchema *schema, ctdc_report **report)
{
    if (schema)
        schema->release = NULL;
    if (!pin || !schema)
        return ctd_tell_null_argument(report, __func__);
    const ctdc_status status =
        ctd_with_scratch(derive, &(struct request){.pin = pin, .derived = schema}, report);
    if (status && schema->release)
        schema->release(schema);
    return status;
}

const char *ctdc_pin_unique(const ctdc_pin *pin, size_t index)
{
    for (const struct ctd_field_rules *rules = pin ? pin->rules.first : NULL; rules;
         rules = rules->next)
        if (rules->unique && !index--)
            return rules->field->path;
    return NULL;
}
