/* The input is a rule, a producer's text and a contract's text, with NUL bytes between them. */
#include "fuzz.h"

#include <string.h>

/* Whatever passes the first rule must pass the second. */
static const char *const implications[][2] = {
    {"layout", "layout_prefix"},
    {"layout, no_padding", "fits"},
    {"layout, any_names", "layout_prefix, any_names"},
    {"exact, case_sensitive", "backward, widen"},
    {"exact_ordered", "exact_ordered_ci"},
    {"forward, strict_optional", "forward"},
    {"exact_by_position", "full"},
    {"overlay", "fits"},
    {"layout, any_types", "layout_prefix, any_types"},
};

static void check_implications(struct ctd_shape producer, struct ctd_shape contract)
{
    for (size_t i = 0; i < CTD_COUNT_OF(implications); i++) {
        const struct ctd_report strict = compare_under(producer, contract, implications[i][0]);
        const struct ctd_report lenient = compare_under(producer, contract, implications[i][1]);
        require(!ctd_report_passes(&strict) || !lenient.has_drift, "'%s' passes, but not '%s': %s",
                implications[i][0], implications[i][1],
                lenient.count ? lenient.findings[0].message : "");
    }
}

static void check_round_trip(struct ctd_shape shape)
{
    struct ctd_shape again;
    const char *problem = NULL;
    const char *text = ctd_shape_to_text(&fuzz_arena, &shape, &problem);
    if (!text) {
        require(problem, "a refusal gives no cause");
        return;
    }
    require(read_shape(text, &again), "the written shape is refused:\n%s", text);
    const char *second = ctd_shape_to_text(&fuzz_arena, &again, &problem);
    require(second && !strcmp(text, second), "a second writing differs from the first:\n%s", text);
    require(compare_under(again, shape, "layout").has_drift ==
                compare_under(shape, shape, "layout").has_drift,
            "writing changed the layout:\n%s", text);
}

void fuzz(struct input input)
{
    struct ctd_rule rule;
    struct ctd_shape producer;
    struct ctd_shape contract;
    const bool has_rule = !ctd_rule_parse(&fuzz_arena, next_part(&input), &rule);
    if (!read_shape(next_part(&input), &producer))
        return;
    compare_with_itself(producer);
    check_round_trip(producer);
    if (!read_shape(next_part(&input), &contract))
        return;
    check_implications(producer, contract);
    if (has_rule)
        compare(producer, contract, &rule);
}
