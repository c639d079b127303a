/* Each version's shape joins today's in one table, and is planned like any other source. */
#include "plugin/convert/convert.h"

#include "plugin/checks/locks.h"
#include "plugin/checks/versions.h"
#include "plugin/convert/copy-code.h"
#include "plugin/convert/stored.h"
#include "plugin/convert/upgraders.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/type-facts.h"

extern "C" {
#include "core/history/upgrade.h"
}

namespace
{

enum argument {
    RULE,
    RECORD,
    BYTES,
    SIZE,
    NUMBER,
    ARGUMENT_COUNT
};

struct step {
    uint64_t number;
    uint32_t stored;                 /* its type in the table */
    const upgrader *own;             /* the user's function, or null */
    const ctd_conversion_plan *plan; /* to today's type, or else to that which the function takes */
};

class upgrade
{
  public:
    upgrade(tree call, location_t location)
        : m_call(call), m_location(location), m_type(type_argument(CALL_EXPR_ARG(call, RECORD)))
    {
    }

    /* Each reports what is wrong, and then returns false. */
    bool find_steps();
    bool plan_steps(const ctd_rule &rule);

    tree write();

  private:
    bool add_recorded_steps(const version_mark &mark);
    bool plan_step(ctd_upgrade_rule *whole, step *next);
    void write_step(statements *code, const step &next, const tree *arguments, tree result,
                    tree end);

    tree m_call;
    location_t m_location;
    tree m_type;
    scratch m_arena;
    shapes m_shapes;
    ctd_shape m_today = {};
    auto_vec<upgrader> m_upgraders;
    auto_vec<step> m_steps;
};

bool upgrade::add_recorded_steps(const version_mark &mark)
{
    auto_vec<ctd_lock_section> sections;
    list_locks(m_arena, &sections);
    for (const ctd_lock_section &section : sections) {
        ctd_versions all;
        ctd_lock_error error = {};
        const ctd_versions own = ctd_versions_read(m_arena, &section, &all, &error)
                                     ? versions_of_mark(m_arena, all, mark)
                                     : ctd_versions{};
        for (uint32_t i = 0; !error.message && i < own.count && own.items[i].number < mark.number;
             i++) {
            ctd_locked_type locked;
            if (ctd_open_version(m_shapes.builder(), &section, &own.items[i], &locked, &error))
                m_steps.safe_push({own.items[i].number, locked.shape.type, nullptr, nullptr});
        }
        if (error.message)
            report_misuse(m_location, "damaged lock: %s", error.message);
        if (own.count || error.message)
            return !error.message;
    }
    report_misuse(m_location,
                  "CTDC_UPGRADE finds no versions of '%s'; record it with 'ctdc lock', and compile "
                  "with -include of that lock",
                  display_name(m_arena, m_type));
    return false;
}

bool upgrade::find_steps()
{
    version_mark mark;
    if (!find_version_mark(m_type, "CTDC_UPGRADE", m_location, &mark))
        return false;
    /* Types without trees come last, since `shapes` can add none after them. */
    take_upgraders(mark.type, &m_upgraders);
    for (upgrader &own : m_upgraders)
        own.old_index = m_shapes.add(own.old_type).type;
    m_today = m_shapes.add(m_type);
    if (const char *problem = ctd_unstorable_field(m_arena, m_today)) {
        report_misuse(m_location, "cannot upgrade '%s': %s", display_name(m_arena, m_type),
                      problem);
        return false;
    }
    if (!add_recorded_steps(mark))
        return false;
    m_steps.safe_push({mark.number, m_today.type, nullptr, nullptr});
    for (const upgrader &own : m_upgraders) {
        step *found = m_steps.begin();
        while (found != m_steps.end() && found->number != own.number)
            found++;
        if (found == m_steps.end()) {
            report_misuse(m_location,
                          "CTDC_UPGRADE_WITH names version " HOST_WIDE_INT_PRINT_UNSIGNED
                          " of '%s', which the lock does not have",
                          own.number, display_name(m_arena, m_type));
            return false;
        }
        found->own = &own;
    }
    return true;
}

bool upgrade::plan_step(ctd_upgrade_rule *whole, step *next)
{
    const ctd_shape stored = {m_shapes.table(), next->stored};
    const char *name = ctd_format(m_arena, "%s, version " HOST_WIDE_INT_PRINT_UNSIGNED,
                                  display_name(m_arena, m_type), next->number);
    ctd_rule rule;
    const char *problem = ctd_rule_for_version(whole, stored, &rule);
    if (next->own)
        problem = ctd_rule_parse(m_arena, "exact, case_sensitive", &rule);
    if (problem) {
        report_misuse(m_location, "cannot convert '%s': %s", name, problem);
        return false;
    }
    ctd_conversion conversion = {{}, 0, next->own ? 0 : qualifier_marks(m_type), CTD_PRODUCER};
    ctd_report report;
    conversion.check.shapes[CTD_PRODUCER] = stored;
    conversion.check.shapes[CTD_CONTRACT] = {stored.table,
                                             next->own ? next->own->old_index : m_today.type};
    conversion.check.rule = &rule;
    next->plan = ctd_plan_conversion(m_arena, &conversion, &report);
    tree destination = next->own ? next->own->old_type : m_type;
    report_conversion({name, display_name(m_arena, destination), rule.policy, true}, nullptr,
                      m_shapes, m_location, report);
    return next->plan;
}

bool upgrade::plan_steps(const ctd_rule &rule)
{
    ctd_upgrade_rule whole = ctd_start_upgrade_rule(m_arena, &rule, m_today);
    bool are_planned = true;
    for (step &next : m_steps)
        are_planned &= plan_step(&whole, &next);
    const char *problem = ctd_unused_option(&whole);
    if (problem)
        report_misuse(m_location, "%s", problem);
    return are_planned && !problem;
}

/* The size keeps its own type, so that the -1 of a failed read is too few bytes. */
void upgrade::write_step(statements *code, const step &next, const tree *arguments, tree result,
                         tree end)
{
    tree size =
        build_int_cstu(long_long_unsigned_type_node, m_shapes.table()->types[next.stored].size);
    tree record = statements::dereference(arguments[RECORD]);
    code->when(int_fits_type_p(size, TREE_TYPE(arguments[SIZE]))
                   ? statements::compare(LT_EXPR, arguments[SIZE], size)
                   : boolean_true_node,
               [&] { code->go_to(end); });
    if (next.own) {
        record = code->variable(next.own->old_type);
        TREE_ADDRESSABLE(record) = true;
        if (next.plan->copy.kind != CTD_COPY_BYTES)
            code->clear(record);
    }
    copy_code(m_shapes, code)
        .write_all_or_nothing(*next.plan, record,
                              stored_record(m_shapes.table(), next.stored, arguments[BYTES]), end);
    tree parameters = next.own ? TYPE_ARG_TYPES(TREE_TYPE(next.own->function)) : NULL_TREE;
    code->assign(result, next.own ? build_call_expr_loc(
                                        m_location, next.own->function, 2,
                                        fold_convert(TREE_VALUE(parameters), arguments[RECORD]),
                                        fold_convert(TREE_VALUE(TREE_CHAIN(parameters)),
                                                     build_fold_addr_expr(record)))
                                  : boolean_true_node);
    code->go_to(end);
}

tree upgrade::write()
{
    statements code(m_location);
    tree result = code.result_variable(boolean_type_node);
    tree end = code.new_label();
    return code.finish(result, code.capture([&] {
        tree arguments[ARGUMENT_COUNT] = {};
        for (int i = RECORD; i < ARGUMENT_COUNT; i++) {
            tree given = CALL_EXPR_ARG(m_call, i);
            arguments[i] =
                code.variable(i == BYTES ? const_ptr_type_node : TREE_TYPE(given), given);
        }
        code.assign(result, boolean_false_node);
        code.choose(arguments[NUMBER], [&] {
            for (const step &next : m_steps) {
                tree number = build_int_cstu(long_long_unsigned_type_node, next.number);
                if (!int_fits_type_p(number, TREE_TYPE(arguments[NUMBER])))
                    continue;
                code.start_case(number);
                write_step(&code, next, arguments, result, end);
            }
            code.start_case(NULL_TREE);
        });
        code.place_label(end);
    }));
}

bool is_whole_number(tree value)
{
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) <= 64;
}

const char *misuse_of(tree call)
{
    tree type = type_argument(CALL_EXPR_ARG(call, RECORD));
    if (!type || !RECORD_OR_UNION_TYPE_P(type) || TYPE_READONLY(type))
        return "the record of CTDC_UPGRADE must be a pointer to a struct that is not const";
    if (!type_argument(CALL_EXPR_ARG(call, BYTES)) || !is_whole_number(CALL_EXPR_ARG(call, SIZE)) ||
        !is_whole_number(CALL_EXPR_ARG(call, NUMBER)))
        return "after the record, CTDC_UPGRADE takes a pointer to the bytes, their size and their "
               "version";
    if (plainly_overlap(CALL_EXPR_ARG(call, RECORD), CALL_EXPR_ARG(call, BYTES), 1))
        return "the record and the bytes of CTDC_UPGRADE overlap; read the bytes into a buffer";
    return nullptr;
}

tree try_to_expand(tree call, location_t location, const ctd_rule &rule)
{
    if (const char *misuse = misuse_of(call)) {
        report_misuse(location, "%s", misuse);
        return NULL_TREE;
    }
    upgrade work(call, location);
    return work.find_steps() && work.plan_steps(rule) ? work.write() : NULL_TREE;
}

} // namespace

tree expand_upgrade(tree call)
{
    return expand_marker(call, ARGUMENT_COUNT, "CTDC_UPGRADE", try_to_expand);
}
