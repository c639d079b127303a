/* Runs the checks of a translation unit. */
#include "plugin/checks/checks.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/shapes.h"
#include "plugin/gcc/ledger.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

enum entry_item {
    KIND,
    PRODUCER,
    CONTRACT,
    RULE,
    LOCATION,
    FUNCTION,
};

void note_check(check_kind kind, tree producer, tree contract, tree rule, location_t location)
{
    ledger_add(ledger::checks, {size_int(static_cast<int>(kind)), producer, contract, rule,
                                pack_location(location), current_function_decl});
}

bool has_checks()
{
    return ledger_newest(ledger::checks) != NULL_TREE;
}

bool parse_rule(ctd_arena *arena, const char *text, location_t location, ctd_rule *rule)
{
    const char *problem = ctd_rule_parse(arena, text, rule);
    if (problem)
        report_misuse(location, "%s", problem);
    return !problem;
}

bool is_checkable(tree type, const char *role, location_t location)
{
    if (is_tagged_type(type) && COMPLETE_TYPE_P(type))
        return true;
    scratch arena;
    /* The file that uses a precompiled header may yet define it, and checks again. */
    if (!is_tagged_type(type))
        report_misuse(location, "%s '%s' is not a struct, union or enum", role,
                      display_name(arena, type));
    else if (!is_precompiling() && is_template_instance(type))
        report_misuse(location,
                      "%s '%s' is an instance of a template that nothing instantiates; use the "
                      "type somewhere, as in a sizeof",
                      role, display_name(arena, type));
    else if (!is_precompiling())
        report_misuse(location, "%s '%s' is never defined", role, display_name(arena, type));
    return false;
}

static tree producer_of(tree entry)
{
    tree producer = TREE_VEC_ELT(entry, PRODUCER);
    return DECL_P(producer) ? TREE_TYPE(producer) : producer;
}

static tree contract_of(tree entry, type_finder *finder, location_t location)
{
    tree contract = TREE_VEC_ELT(entry, CONTRACT);
    if (TYPE_P(contract))
        return contract;
    const char *problem;
    tree found = finder->find(TREE_STRING_POINTER(contract), TREE_VEC_ELT(entry, FUNCTION),
                              producer_of(entry), &problem);
    if (!found && !is_precompiling())
        report_misuse(location, "%s", problem);
    return found;
}

static void run_check(tree entry, shapes *all, type_finder *finder)
{
    const auto kind = static_cast<check_kind>(tree_to_uhwi(TREE_VEC_ELT(entry, KIND)));
    const location_t location = unpack_location(TREE_VEC_ELT(entry, LOCATION));
    scratch arena;
    ctd_rule rule;
    if (!parse_rule(arena, TREE_STRING_POINTER(TREE_VEC_ELT(entry, RULE)), location, &rule))
        return;
    tree producer = producer_of(entry);
    tree contract = contract_of(entry, finder, location);
    /* A handle that is only passed along may be incomplete here, and is its own contract. */
    if (kind == check_kind::call && !COMPLETE_TYPE_P(producer) &&
        TYPE_MAIN_VARIANT(producer) == TYPE_MAIN_VARIANT(contract))
        return;
    if (!contract || is_in_template(producer) || is_in_template(contract) ||
        !is_checkable(contract, "contract", location) ||
        !is_checkable(producer, "producer", location))
        return;

    ctd_check check = {};
    ctd_result result;
    check.shapes[CTD_PRODUCER] = all->add(producer);
    check.shapes[CTD_CONTRACT] = all->add(contract);
    check.rule = &rule;
    ctd_compare(arena, &check, &result);
    if (!result.report.count && kind != check_kind::expects_drift)
        return;

    presentation how = {};
    how.subject = {display_name(arena, producer), display_name(arena, contract), rule.policy,
                   false};
    how.producer_shapes = how.contract_shapes = all;
    how.check_location = location;
    how.points_at_check = kind == check_kind::call;
    how.only_faults = kind == check_kind::expects_drift;
    how.warns = drift_only_warns || (rule.flags & CTD_WARN);
    report_findings(how, result.report);
    if (kind == check_kind::expects_drift && ctd_report_passes(&result.report))
        report_misuse(location, "expected drift, but '%s' conforms to contract '%s' (%s)",
                      how.subject.producer, how.subject.contract, rule.policy);
}

void run_checks(shapes *all, type_finder *finder)
{
    auto_vec<tree> entries;
    ledger_read(ledger::checks, &entries);
    for (tree entry : entries)
        run_check(entry, all, finder);
}
