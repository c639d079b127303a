/* Runs one check, then makes sure that every option of its rule did something. */
#include "core/compare/compare.h"

#include "core/compare/layout/layout.h"
#include "core/compare/structural/structural.h"

#include <string.h>

static const struct ctd_plan *run(struct ctd_comparer *comparer, const struct ctd_site *root)
{
    const uint32_t types[2] = {root->places[0].type, root->places[1].type};
    if (comparer->flags & CTD_STRUCTURAL)
        return ctd_compare_structure(comparer, root, types);
    ctd_compare_layout(comparer, root, types);
    return NULL;
}

/* The check itself does not look inside what it ignores, or inside a field without a partner. */
static void survey(const struct ctd_comparer *comparer, enum ctd_side side)
{
    const struct ctd_shape *shape = &comparer->check->shapes[side];
    const struct ctd_place place = {shape->type, CTD_NONE};
    struct ctd_comparer surveyor = *comparer;
    surveyor.tables[CTD_PRODUCER] = surveyor.tables[CTD_CONTRACT] = shape->table;
    surveyor.flags = comparer->flags & CTD_STRUCTURAL ? comparer->flags : CTD_SAME_LAYOUT;
    surveyor.pairs = (struct ctd_map){.arena = comparer->arena};
    surveyor.walk.muted = UINT32_MAX;
    surveyor.is_survey = true;
    surveyor.surveyed = side;
    run(&surveyor, &(struct ctd_site){.places = {place, place}, .state = comparer->root_state});
}

static bool needs_a_field(const struct ctd_comparer *comparer, uint32_t index)
{
    return !comparer->uses[index].applied && !strchr(comparer->check->rule->paths[index].path, '*');
}

static const char *option_problem(const struct ctd_comparer *comparer, uint32_t index)
{
    const struct ctd_rule_path *path = &comparer->check->rule->paths[index];
    const struct ctd_path_use *use = &comparer->uses[index];
    const char *option = ctd_option_name(path->option);
    const bool is_rename = path->option == CTD_OPTION_RENAME;
    if (needs_a_field(comparer, index) && use->named)
        return ctd_format(comparer->arena, "in option '%s', '%s' %s", option, path->path,
                          use->refusal);
    if (needs_a_field(comparer, index))
        return ctd_format(comparer->arena, "in option '%s', '%s' names no field of %s", option,
                          path->path,
                          !is_rename               ? "either type"
                          : path->is_rename_target ? "the contract"
                                                   : "the producer");
    if (is_rename && !path->is_rename_target && use[1].applied && !use->paired &&
        (use->stranded || ctd_report_passes(comparer->walk.report)))
        return ctd_format(comparer->arena,
                          "rename(%s=%s) names fields of structs that do not pair with each other",
                          path->path, path[1].path);
    return NULL;
}

/* Drift that was found under a rule with a mistake in it may not be real, so it is dropped. */
static void report_misuse(struct ctd_comparer *comparer, const char *problem, bool *is_first)
{
    if (*is_first)
        *comparer->walk.report = (struct ctd_report){0};
    *is_first = false;
    struct ctd_finding *finding =
        ctd_report_add(comparer->arena, comparer->walk.report, CTD_FINDING_USAGE);
    if (finding)
        finding->message = problem;
}

static void check_options(struct ctd_comparer *comparer, struct ctd_result *result)
{
    const struct ctd_rule *rule = comparer->check->rule;
    bool *used = ctd_alloc(comparer->arena, rule->path_count, sizeof *used);
    const char **problems = ctd_alloc(comparer->arena, rule->path_count, sizeof(const char *));
    bool is_first = true;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        uint32_t index = 0;
        while (index < rule->path_count && !needs_a_field(comparer, index))
            index++;
        if (index < rule->path_count)
            survey(comparer, side);
    }
    for (uint32_t i = 0; i < rule->path_count; i++) {
        problems[i] = option_problem(comparer, i);
        used[i] = !needs_a_field(comparer, i);
    }
    result->paths_used = used;
    for (uint32_t i = 0; i < rule->path_count; i++)
        if (problems[i])
            report_misuse(comparer, problems[i], &is_first);
    result->compared_nothing = comparer->excluded_a_field && !comparer->compared_a_field;
    if (result->compared_nothing && is_first && !comparer->walk.report->has_drift &&
        !(comparer->flags & CTD_ACCEPTS_ALL))
        report_misuse(comparer, "the options leave no field to compare", &is_first);
}

void ctd_compare(struct ctd_arena *arena, const struct ctd_check *check, struct ctd_result *result)
{
    const struct ctd_rule *rule = check->rule;
    const struct ctd_shape *shapes = check->shapes;
    struct ctd_comparer comparer = {
        .arena = arena,
        .check = check,
        .tables = {shapes[CTD_PRODUCER].table, shapes[CTD_CONTRACT].table},
        .flags = rule->flags,
        .walk = {.arena = arena,
                 .report = &result->report,
                 .muted = rule->flags & CTD_ACCEPTS_ALL ? ~(UINT32_C(1) << CTD_FINDING_USAGE) : 0},
        .pairs = {.arena = arena},
        .twin_budget = ctd_may_have_twins(check) ? CTD_TWIN_BUDGET : 0,
    };
    *result = (struct ctd_result){.report.more_room = check->more_findings};
    if (rule->path_count) {
        comparer.uses = ctd_alloc(arena, rule->path_count, sizeof *comparer.uses);
        comparer.root_state = ctd_path_matcher_init(&comparer.matcher, arena, rule);
    }
    const struct ctd_site root = {
        .places = {{shapes[CTD_PRODUCER].type, CTD_NONE}, {shapes[CTD_CONTRACT].type, CTD_NONE}},
        .state = comparer.root_state,
    };
    result->plan = run(&comparer, &root);
    if (rule->path_count && !comparer.walk.gave_up && !check->trusts_paths)
        check_options(&comparer, result);
}

struct ctd_report ctd_listen(struct ctd_arena *arena, const struct ctd_table *const tables[2],
                             const struct ctd_listening *listening, struct ctd_listener *listener)
{
    static const struct ctd_rule layout = {.policy = "layout", .flags = CTD_SAME_LAYOUT};
    const struct ctd_slot *slots = listening->slots;
    struct ctd_report report = {.more_room = UINT32_MAX / 2};
    const struct ctd_check check = {.rule = &layout, .is_lock = true, .listener = listener};
    struct ctd_comparer comparer = {
        .arena = arena,
        .check = &check,
        .tables = {tables[CTD_PRODUCER], tables[CTD_CONTRACT]},
        .flags = layout.flags,
        .walk = {.arena = arena, .report = &report},
        .pairs = {.arena = arena},
    };
    ctd_walk_layout(
        &comparer,
        &(struct ctd_site){.places = {{slots[0].type, CTD_NONE}, {slots[1].type, CTD_NONE}}},
        listening);
    return report;
}
