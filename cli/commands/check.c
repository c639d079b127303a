/* ctdc check: one check, without editing any source. */
#include "cli/commands/commands.h"
#include "cli/report/output.h"
#include "core/compare/compare.h"
#include "core/shape/spelling.h"

static int run(const struct command *command, int argc, char **argv)
{
    const char *rule_text = NULL;
    const struct option_spec options[] = {{"policy", 0, .value = &rule_text}, {0}};
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *const *operands = arguments.operands.items;
    struct ctd_rule rule;
    if (!rule_text)
        fail("name a policy, as in --policy backward");
    const char *problem = ctd_rule_parse(program_arena, rule_text, &rule);
    if (problem)
        fail("%s", problem);

    const struct unit *unit =
        load_unit(&(struct words){arguments.operands.items, 1, 1}, &arguments.compiler_flags);
    const struct ctd_shape producer = require_type(unit, operands[1]);
    const struct ctd_shape contract = require_type(unit, operands[2]);
    const struct ctd_subject subject = {ctd_type_name(program_arena, &unit->table, producer.type),
                                        ctd_type_name(program_arena, &unit->table, contract.type),
                                        rule.policy, false};
    const bool warns = rule.flags & CTD_WARN;
    struct ctd_result result;
    ctd_compare(program_arena, &(struct ctd_check){.shapes = {producer, contract}, .rule = &rule},
                &result);
    print_report(&subject, (struct origin[]){{.unit = unit}, {.unit = unit}}, &result.report,
                 warns);
    return conclude(exit_code_of(&result.report, warns),
                    ctd_report_passes(&result.report)
                        ? ctd_format(program_arena, "'%s' conforms to '%s' (%s)", subject.producer,
                                     subject.contract, rule.policy)
                        : NULL);
}

const struct command check_command = {
    .name = "check",
    .summary = "check one type against another",
    .help = "Usage: ctdc check FILE PRODUCER CONTRACT --policy RULE [-- FLAG...]\n"
            "Checks one type of FILE against another. Each is a tag or a typedef's name.\n\n"
            "  --policy RULE         a policy and its options, such as 'backward, widen'\n",
    .least_operands = 3,
    .most_operands = 3,
    .runs_compiler = true,
    .reports = true,
    .run = run,
};
