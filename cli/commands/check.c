/* ctdc check: one check, without editing any source. */
#include "cli/commands/commands.h"
#include "cli/inputs/load.h"
#include "cli/inputs/lookup.h"
#include "cli/report/output.h"
#include "cli/sources/dwarf/binaries.h"
#include "core/compare/compare.h"
#include "core/shape/spelling.h"

#include <string.h>

/* The flags are for whichever of the two files is compiled. The second path may be NULL. */
static void load_sides(const char *const paths[2], const struct words *flags,
                       const struct unit *units[2])
{
    const struct words none = {0};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT && paths[side]; side++) {
        const bool leaves_flags =
            paths[!side] && is_binary(paths[side]) && !is_binary(paths[!side]);
        units[side] = units[CTD_CONTRACT] = load_file(paths[side], leaves_flags ? &none : flags);
    }
    if (strcmp(units[0]->target, units[1]->target) != 0)
        print_note((struct source_place){0},
                   ctd_format(program_arena, "'%s' is for the target %s, and '%s' for %s", paths[0],
                              units[0]->target, paths[1], units[1]->target));
}

static void explain_order(const struct ctd_shape *producer, const struct ctd_report *report)
{
    for (uint32_t i = 0; i < report->count; i++) {
        const uint32_t type = report->findings[i].places[CTD_PRODUCER].type;
        if (type != CTD_NONE && (producer->table->types[type].flags & CTD_REORDERED)) {
            print_note((struct source_place){0},
                       ctd_format(program_arena,
                                  "Rust has reordered the fields of '%s'; give it #[repr(C)]",
                                  ctd_type_name(program_arena, producer->table, type)));
            return;
        }
    }
}

static int run(const struct command *command, int argc, char **argv)
{
    const char *rule_text = NULL;
    const char *contract_file = NULL;
    const struct option_spec options[] = {
        {"policy", 0, .value = &rule_text},
        {"contract-file", 0, .value = &contract_file},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *const *operands = arguments.operands.items;
    struct ctd_rule rule;
    if (!rule_text)
        fail("name a policy, as in --policy backward");
    const char *problem = ctd_rule_parse(program_arena, rule_text, &rule);
    if (problem)
        fail("%s", problem);

    const struct unit *units[2];
    load_sides((const char *[]){operands[0], contract_file}, &arguments.compiler_flags, units);
    const struct ctd_shape producer = require_type(units[CTD_PRODUCER], operands[1]);
    const struct ctd_shape contract = require_type(units[CTD_CONTRACT], operands[2]);
    const struct ctd_subject subject = {ctd_type_name(program_arena, producer.table, producer.type),
                                        ctd_type_name(program_arena, contract.table, contract.type),
                                        rule.policy, false};
    if (units[CTD_PRODUCER]->ignores_case || units[CTD_CONTRACT]->ignores_case)
        rule.flags |= CTD_IGNORES_CASE;
    const bool warns = rule.flags & CTD_WARN;
    struct ctd_result result;
    ctd_compare(program_arena, &(struct ctd_check){.shapes = {producer, contract}, .rule = &rule},
                &result);
    print_report(&subject, (struct origin[]){{.unit = units[0]}, {.unit = units[1]}},
                 &result.report, warns);
    explain_order(&producer, &result.report);
    return conclude(exit_code_of(&result.report, warns),
                    ctd_report_passes(&result.report)
                        ? ctd_format(program_arena, "'%s' conforms to '%s' (%s)", subject.producer,
                                     subject.contract, rule.policy)
                        : NULL);
}

const struct command check_command = {
    .name = "check",
    .summary = "check one type against another",
    .help = "Usage: ctdc check FILE PRODUCER CONTRACT --policy RULE [OPTION...] [-- FLAG...]\n"
            "Checks one type of FILE against another. Each is a tag or a typedef's name.\n"
            "A file may be a header, or a binary that was compiled with -g from C, C++, Rust or "
            "Fortran.\n\n"
            "  --policy RULE         a policy and its options, such as 'backward, widen'\n"
            "  --contract-file OTHER take CONTRACT from this file\n",
    .least_operands = 3,
    .most_operands = 3,
    .runs_compiler = true,
    .reports = true,
    .run = run,
};
