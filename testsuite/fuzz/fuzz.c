/* libFuzzer's entry point, and what must hold of every comparison. */
#include "fuzz.h"

#include "core/base/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct ctd_arena fuzz_arena;

static void stop_for_lack_of_memory(struct ctd_arena *arena)
{
    (void)arena;
    require(false, "a small input took all memory");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ctd_arena_init(&fuzz_arena, NULL, 0, stop_for_lack_of_memory);
    fuzz((struct input){ctd_copy_text(&fuzz_arena, (const char *)bytes, length), length});
    ctd_arena_release(&fuzz_arena);
    return 0;
}

const char *next_part(struct input *input)
{
    const size_t length = strlen(input->at);
    const char *part = ctd_copy_text(&fuzz_arena, input->at, length);
    const size_t taken = length + (length < input->length);
    input->at += taken;
    input->length -= taken;
    return part;
}

void require(bool holds, const char *format, ...)
{
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("BROKEN: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputs("\n", stderr);
    va_end(arguments);
    abort();
}

bool read_shape(const char *text, struct ctd_shape *shape)
{
    struct ctd_builder *builder = ctd_alloc(&fuzz_arena, 1, sizeof *builder);
    struct ctd_lock_error error = {0};
    ctd_builder_init(builder, &fuzz_arena);
    if (ctd_shape_from_text(builder, text, shape, &error))
        return true;
    require(error.message && *error.message && error.at, "a refusal gives no cause");
    return false;
}

static void check_finding(const struct ctd_check *check, const struct ctd_finding *finding)
{
    const struct ctd_subject subject = {"p", "c", check->rule->policy, false};
    require(finding->message && *finding->message, "a finding has no message");
    require(strstr(ctd_finding_text(&fuzz_arena, &subject, finding), "[ctdc-"), "no tag");
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_table *table = check->shapes[side].table;
        const struct ctd_place place = finding->places[side];
        require((place.type == CTD_NONE || place.type < table->type_count) &&
                    (place.member == CTD_NONE || place.member < table->member_count),
                "this points outside its table: %s", finding->message);
    }
}

static void check_plan(const struct ctd_plan *plan, struct ctd_map *seen)
{
    const bool has_elements =
        plan->values[0].form == CTD_FORM_LIST || plan->values[0].form == CTD_FORM_MAP;
    require(plan->matches, "a check passed, but its plan holds a mismatch");
    require(!has_elements || plan->element, "the plan of a list has no element");
    if (plan->element)
        check_plan(plan->element, seen);
    if (!plan->record || ctd_map_add(seen, &plan->record, sizeof(void *), seen))
        return;
    for (uint32_t i = 0; i < plan->record->count; i++)
        if (plan->record->feeds[i].plan)
            check_plan(plan->record->feeds[i].plan, seen);
}

/* A note turns the short cut for twins off, and one that is on no member does nothing else. */
static void check_short_cut(struct ctd_shape producer, struct ctd_shape contract,
                            const struct ctd_rule *rule)
{
    static const struct ctd_note idle = {.member = CTD_NONE - 1};
    struct ctd_table noted = *contract.table;
    struct ctd_result results[2];
    if (noted.note_count)
        return;
    noted.notes = &idle;
    noted.note_count = 1;
    for (int i = 0; i < 2; i++) {
        const struct ctd_shape expected = {i ? &noted : contract.table, contract.type};
        ctd_compare(&fuzz_arena, &(struct ctd_check){.shapes = {producer, expected}, .rule = rule},
                    &results[i]);
    }
    require(ctd_report_passes(&results[0].report) == ctd_report_passes(&results[1].report) &&
                results[0].report.count == results[1].report.count,
            "the short cut for twins changes the findings");
}

struct ctd_report compare(struct ctd_shape producer, struct ctd_shape contract,
                          const struct ctd_rule *rule)
{
    const struct ctd_check check = {
        .shapes = {producer, contract}, .rule = rule, .wants_plan = true};
    struct ctd_result result;
    ctd_compare(&fuzz_arena, &check, &result);
    const bool passes = ctd_report_passes(&result.report);
    require(passes || result.report.count, "a check failed without a finding");
    for (uint32_t i = 0; i < result.report.count; i++)
        check_finding(&check, &result.report.findings[i]);
    if (passes && (rule->flags & CTD_STRUCTURAL) && !(rule->flags & CTD_ACCEPTS_ALL))
        check_plan(result.plan, &(struct ctd_map){.arena = &fuzz_arena});
    check_short_cut(producer, contract, rule);
    return result.report;
}

struct ctd_report compare_under(struct ctd_shape producer, struct ctd_shape contract,
                                const char *rule)
{
    struct ctd_rule parsed;
    require(!ctd_rule_parse(&fuzz_arena, rule, &parsed), "'%s' is no rule", rule);
    return compare(producer, contract, &parsed);
}

void compare_with_itself(struct ctd_shape shape)
{
    static const char *const rules[] = {"exact_ordered", "backward", "layout"};
    for (size_t i = 0; i < CTD_COUNT_OF(rules); i++) {
        const struct ctd_report report = compare_under(shape, shape, rules[i]);
        for (uint32_t j = 0; j < report.count; j++) {
            const struct ctd_finding *finding = &report.findings[j];
            /* Names that collide are an error on any side, and leave a field without a partner. */
            if (finding->kind == CTD_FINDING_DUPLICATE)
                break;
            require(ctd_is_fault(finding->kind), "a type drifts from itself (%s): %s", rules[i],
                    finding->message);
        }
    }
}
