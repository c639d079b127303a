/* CTDC_CONVERT: from the marker call to a planned copy. */
#include "plugin/convert/convert.h"

#include "plugin/shapes/attributes.h"
#include "plugin/checks/checks.h"
#include "plugin/convert/copy-code.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/type-facts.h"

#include "tree-dfa.h"

extern "C" {
#include "core/base/near_name.h"
}

static tree object_type(tree pointer, const char *role, location_t location)
{
    tree type = type_argument(pointer);
    if (type && is_tagged_type(type) && COMPLETE_TYPE_P(type))
        return type;
    report_misuse(location, "the %s of CTDC_CONVERT must be a pointer to a struct that is defined",
                  role);
    return NULL_TREE;
}

/* The object that a pointer leads into, and how far. */
static tree base_of(tree pointer, HOST_WIDE_INT *offset)
{
    poly_int64 inner = 0;
    *offset = 0;
    for (;;) {
        STRIP_ANY_LOCATION_WRAPPER(pointer);
        STRIP_NOPS(pointer);
        if (TREE_CODE(pointer) != ADDR_EXPR)
            return pointer;
        tree object = get_addr_base_and_unit_offset(TREE_OPERAND(pointer, 0), &inner);
        if (!object || !inner.is_constant())
            return pointer;
        *offset += inner.to_constant();
        if (TREE_CODE(object) != INDIRECT_REF)
            return build_fold_addr_expr(object);
        pointer = TREE_OPERAND(object, 0);
    }
}

bool plainly_overlap(tree destination, tree source, HOST_WIDE_INT source_size)
{
    HOST_WIDE_INT to;
    HOST_WIDE_INT from;
    return operand_equal_p(base_of(destination, &to), base_of(source, &from), 0) &&
           to < from + source_size && from < to + int_size_in_bytes(type_argument(destination));
}

static const char *misuse_of(tree destination, tree source)
{
    if (TYPE_READONLY(type_argument(destination)))
        return "the destination of CTDC_CONVERT is const; the destination comes first";
    if (plainly_overlap(destination, source, int_size_in_bytes(type_argument(source))))
        return "the source and destination of CTDC_CONVERT overlap; convert from a copy";
    return nullptr;
}

/* For the comparer's findings. The planner's own give theirs after a semicolon. */
static const char *remedy_for(const ctd_finding &finding)
{
    const char *dot = strrchr(finding.path, '.');
    if (ctd_is_fault(finding.kind) || finding.kind == CTD_FINDING_RENAME ||
        strchr(finding.message, ';'))
        return nullptr;
    if (ctd_is_spare_name(dot ? dot + 1 : finding.path))
        return "if a field only holds room for later, mark it CTDC_RESERVED";
    if (finding.kind == CTD_FINDING_MISSING)
        return "give a new field a CTDC_DEFAULT, or add the option 'keep' to leave it as it is; "
               "give a renamed one its CTDC_FORMER_NAME";
    if (finding.kind == CTD_FINDING_ENUM && strstr(finding.message, "extra enumerator"))
        return "pair an enumerator with its new name by the option 'rename(OLD=NEW)', or make it a "
               "bad value by 'ignore(OLD)'";
    return nullptr;
}

void report_conversion(const ctd_subject &subject, const shapes *source, const shapes &destination,
                       location_t location, const ctd_report &report)
{
    presentation how = {};
    how.subject = subject;
    how.producer_shapes = source;
    how.contract_shapes = &destination;
    how.check_location = location;
    how.points_at_check = true;
    report_findings(how, report);
    auto_vec<const char *> told;
    for (uint32_t i = 0; i < report.count; i++) {
        const char *remedy = remedy_for(report.findings[i]);
        if (remedy && !told.contains(remedy))
            inform(location, "%s", *told.safe_push(remedy));
    }
}

tree expand_marker(tree call, int argument_count, const char *macro, expander *expand)
{
    const location_t location = user_location(EXPR_LOC_OR_LOC(call, input_location));
    const char *text =
        call_expr_nargs(call) == argument_count ? string_argument(CALL_EXPR_ARG(call, 0)) : nullptr;
    scratch arena;
    ctd_rule rule;
    tree code = NULL_TREE;
    if (parse_rule(arena, text ? text : "", location, &rule)) {
        if (const char *problem = ctd_conversion_rule_problem(&rule))
            report_misuse(location, "%s %s", macro, problem);
        else
            code = expand(call, location, rule);
    }
    return fold_convert(TREE_TYPE(call), code ? code : boolean_false_node);
}

static tree try_to_expand(tree call, location_t location, const ctd_rule &rule)
{
    scratch arena;
    tree destination = CALL_EXPR_ARG(call, 1);
    tree source = CALL_EXPR_ARG(call, 2);
    tree to = object_type(destination, "destination", location);
    tree from = to ? object_type(source, "source", location) : NULL_TREE;
    if (!from)
        return NULL_TREE;
    if (const char *misuse = misuse_of(destination, source)) {
        report_misuse(location, "%s", misuse);
        return NULL_TREE;
    }

    shapes both;
    ctd_conversion conversion = {{}, qualifier_marks(from), qualifier_marks(to), CTD_CONTRACT};
    ctd_report report;
    conversion.check.shapes[CTD_PRODUCER] = both.add(from);
    conversion.check.shapes[CTD_CONTRACT] = both.add(to);
    conversion.check.rule = &rule;
    const ctd_conversion_plan *plan = ctd_plan_conversion(arena, &conversion, &report);

    report_conversion({display_name(arena, from), display_name(arena, to), rule.policy, true},
                      &both, both, location, report);
    if (!plan)
        return NULL_TREE;

    statements code(location);
    tree is_valid = code.result_variable(boolean_type_node);
    return code.finish(is_valid, code.capture([&] {
        tree to_object =
            statements::dereference(code.variable(TREE_TYPE(destination), destination));
        tree from_object = statements::dereference(code.variable(TREE_TYPE(source), source));
        code.assign(is_valid, boolean_true_node);
        copy_code(both, &code).write(*plan, to_object, from_object, is_valid);
    }));
}

tree expand_conversion(tree call)
{
    return expand_marker(call, 3, "CTDC_CONVERT", try_to_expand);
}
