/* For tests of the core: one arena, shapes from lock text, and reports as text. */
#ifndef TESTSUITE_CORE_H
#define TESTSUITE_CORE_H

#include "core/compare/compare.h"
#include "core/lock/section.h"
#include "core/base/text.h"
#include "support/check.h"

#include <stdlib.h>

static inline void stop_for_lack_of_memory(struct ctd_arena *full)
{
    (void)full;
    abort();
}

static struct ctd_arena test_arena = {.block_size = 4096, .out_of_memory = stop_for_lack_of_memory};

/* Returns NULL, or the error. */
static inline const char *try_shape(const char *text, struct ctd_shape *shape)
{
    struct ctd_builder *builder = ctd_alloc(&test_arena, 1, sizeof *builder);
    struct ctd_lock_error error;
    ctd_builder_init(builder, &test_arena);
    return ctd_shape_from_text(builder, text, shape, &error) ? NULL : error.message;
}

static inline const char *shape_text(const char *entries)
{
    return ctd_format(&test_arena, "ctdc shape version 3, target 64-little;\n\n%s\nend;\n",
                      entries);
}

static inline struct ctd_shape shape_of(const char *entries)
{
    struct ctd_shape shape;
    const char *error = try_shape(shape_text(entries), &shape);
    if (error) {
        printf("%s\n%s\n", entries, error);
        exit(1);
    }
    return shape;
}

static inline struct ctd_result compare_shapes(struct ctd_shape producer, struct ctd_shape contract,
                                               const char *rule_text)
{
    struct ctd_rule *rule = ctd_alloc(&test_arena, 1, sizeof *rule);
    struct ctd_result result;
    const char *problem = ctd_rule_parse(&test_arena, rule_text, rule);
    if (problem) {
        printf("%s: %s\n", rule_text, problem);
        exit(1);
    }
    ctd_compare(
        &test_arena,
        &(struct ctd_check){.shapes = {producer, contract}, .rule = rule, .wants_plan = true},
        &result);
    return result;
}

/* "type a.b; missing c" */
static inline const char *summary(const struct ctd_report *report)
{
    struct ctd_text text = {.arena = &test_arena};
    for (uint32_t i = 0; i < report->count; i++)
        ctd_text_printf(&text, "%s%s%s%s", i ? "; " : "", ctd_finding_tag(report->findings[i].kind),
                        *report->findings[i].path ? " " : "", report->findings[i].path);
    return ctd_text_string(&text);
}

#endif
