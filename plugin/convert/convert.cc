/* CTDC_CONVERT: from the marker call to a planned copy. */
#include "plugin/convert/convert.h"

#include "plugin/shapes/attributes.h"
#include "plugin/checks/checks.h"
#include "plugin/convert/copy-code.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/findings.h"
#include "plugin/shapes/type-facts.h"

#include "tree-dfa.h"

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

static bool plainly_overlap(tree destination, tree source)
{
    HOST_WIDE_INT to;
    HOST_WIDE_INT from;
    return operand_equal_p(base_of(destination, &to), base_of(source, &from), 0) &&
           to < from + int_size_in_bytes(type_argument(source)) &&
           from < to + int_size_in_bytes(type_argument(destination));
}

static const char *misuse_of(const ctd_rule &rule, tree destination, tree source)
{
    if (TYPE_READONLY(type_argument(destination)))
        return "the destination of CTDC_CONVERT is const; the destination comes first";
    if (plainly_overlap(destination, source))
        return "the source and destination of CTDC_CONVERT overlap; convert from a copy";
    return ctd_conversion_rule_problem(&rule);
}

static tree try_to_expand(tree call, location_t location)
{
    scratch arena;
    ctd_rule rule;
    const char *rule_text =
        call_expr_nargs(call) == 3 ? string_argument(CALL_EXPR_ARG(call, 0)) : nullptr;
    if (!parse_rule(arena, rule_text ? rule_text : "", location, &rule))
        return NULL_TREE;
    tree destination = CALL_EXPR_ARG(call, 1);
    tree source = CALL_EXPR_ARG(call, 2);
    tree to = object_type(destination, "destination", location);
    tree from = to ? object_type(source, "source", location) : NULL_TREE;
    if (!from)
        return NULL_TREE;
    if (const char *misuse = misuse_of(rule, destination, source)) {
        report_misuse(location, "%s", misuse);
        return NULL_TREE;
    }

    shapes both;
    ctd_conversion conversion = {{}, qualifier_marks(from), qualifier_marks(to)};
    ctd_report report;
    conversion.check.shapes[CTD_PRODUCER] = both.add(from);
    conversion.check.shapes[CTD_CONTRACT] = both.add(to);
    conversion.check.rule = &rule;
    const ctd_conversion_plan *plan = ctd_plan_conversion(arena, &conversion, &report);

    presentation how = {};
    how.subject = {display_name(arena, from), display_name(arena, to), rule.policy, true};
    how.producer_shapes = how.contract_shapes = &both;
    how.check_location = location;
    how.points_at_check = true;
    report_findings(how, report);
    return plan ? copy_code(both, location).write(*plan, destination, source) : NULL_TREE;
}

tree expand_conversion(tree call)
{
    tree code = try_to_expand(call, user_location(EXPR_LOC_OR_LOC(call, input_location)));
    return fold_convert(TREE_TYPE(call), code ? code : boolean_false_node);
}
