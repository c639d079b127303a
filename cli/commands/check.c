/* ctdc check: one type against another, or a whole binding against its header. */
#include "cli/commands/commands.h"
#include "cli/bindings/btf/btf.h"
#include "cli/bindings/binding.h"
#include "cli/bindings/whole.h"
#include "cli/inputs/load.h"
#include "cli/inputs/named_type.h"
#include "cli/report/output.h"
#include "cli/sources/dwarf/binaries.h"
#include "core/compare/compare.h"
#include "core/lock/section.h"

#include <string.h>

struct request {
    struct arguments arguments;
    struct words contract_files;
    struct words except;
    struct ctd_rule rule;
    struct type_source choice; /* of a version and a section */
    const char *contract_at;
};

static bool is_compiled(const char *path)
{
    return is_binary(path) || is_btf(path);
}

/* The flags are for whichever of the two files is compiled, and --at for the first that is a lock.
 */
static void load_sides(const struct request *request, struct named_type types[2])
{
    const char *const *operands = request->arguments.operands.items;
    const bool is_one_file = !request->contract_files.count;
    const char *paths[2] = {operands[0],
                            is_one_file ? operands[0] : *request->contract_files.items};
    const bool are_locks[2] = {is_lock_file(paths[0]), is_lock_file(paths[1])};
    const bool is_at_contract =
        are_locks[CTD_CONTRACT] && !are_locks[CTD_PRODUCER] && !request->contract_at;
    const char *numbers[2] = {is_at_contract ? NULL : request->choice.at,
                              is_at_contract ? request->choice.at : request->contract_at};
    const struct words none = {0};
    struct type_source source = {0};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const bool leaves_flags = is_compiled(paths[side]) && !is_compiled(paths[!side]);
        source = (struct type_source){
            paths[side], leaves_flags ? &none : &request->arguments.compiler_flags, numbers[side],
            are_locks[side] || !are_locks[!side] ? request->choice.target : NULL,
            is_one_file ? source.unit : NULL};
        types[side] = load_named_type(&source, operands[1 + side]);
    }
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        if (ctd_target_is(types[side].unit->target, CTD_PORTABLE_TARGET)) {
            struct ctd_table *table = ctd_alloc(program_arena, 1, sizeof *table);
            *table = *types[side].shape.table;
            table->big_endian = types[!side].shape.table->big_endian;
            types[side].shape.table = table;
            return;
        }
    }
    if (!ctd_target_is(types[0].unit->target, types[1].unit->target))
        print_note((struct source_place){0},
                   formatted("'%s' is for the target %s, and '%s' for %s", paths[0],
                             types[0].unit->target, paths[1], types[1].unit->target));
}

static int check_types(const struct request *request)
{
    struct ctd_rule rule = request->rule;
    struct named_type types[2];
    load_sides(request, types);
    const struct unit *units[2] = {types[0].unit, types[1].unit};
    const struct ctd_shape producer = types[CTD_PRODUCER].shape;
    const struct ctd_shape contract = types[CTD_CONTRACT].shape;
    const struct ctd_subject subject = {title_of(&types[CTD_PRODUCER]),
                                        title_of(&types[CTD_CONTRACT]), rule.policy, false};
    if (units[CTD_PRODUCER]->ignores_case || units[CTD_CONTRACT]->ignores_case)
        rule.flags |= CTD_IGNORES_CASE;
    const bool warns = rule.flags & CTD_WARN;
    struct ctd_result result;
    ctd_compare(program_arena, &(struct ctd_check){.shapes = {producer, contract}, .rule = &rule},
                &result);
    print_report(&subject, (struct origin[]){{.unit = units[0]}, {.unit = units[1]}},
                 &result.report, warns);
    explain_order(producer.table, &result.report);
    return conclude(exit_code_of(&result.report, warns),
                    ctd_report_passes(&result.report)
                        ? formatted("'%s' conforms to '%s' (%s)", subject.producer,
                                    subject.contract, rule.policy)
                        : NULL);
}

static const char *compared_text(const struct binding_result *result)
{
    const uint32_t counts[] = {result->structs, result->enums, result->functions,
                               result->constants};
    const char *const nouns[] = {"struct", "enum", "function", "constant"};
    struct ctd_text text = {.arena = program_arena};
    for (size_t i = 0; i < CTD_COUNT_OF(counts); i++)
        if (counts[i])
            ctd_text_printf(&text, "%s%s", text.length ? ", " : "", counted(counts[i], nouns[i]));
    return text.bytes;
}

static void summarise_lone(const struct words *names, const char *where, const char *key)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < names->count; i++)
        json_array_append_new(list, text_json(names->items[i]));
    add_to_summary(names->count ? formatted("No partner for %s of the %s: %s.",
                                            counted(names->count, "name"), where, names_text(names))
                                : NULL,
                   key, list);
}

static int check_whole(const struct request *request)
{
    const char *const *operands = request->arguments.operands.items;
    const struct words *files = &request->contract_files;
    const struct header_choice choice = {0};
    const struct compilation compilation = {.files = files,
                                            .flags = &request->arguments.compiler_flags};
    if (!files->count)
        fail("too few arguments; name the header of '%s' with --contract-file, or name two of its "
             "types",
             operands[0]);
    const struct binding binding = load_binding(operands[0], compilation.flags);
    const struct headers headers = load_interface(&compilation, new_scope(files, &choice), NULL);
    const struct binding_result result = check_binding(&(struct binding_check){
        &binding, headers.unit, headers.scope, &request->rule, &request->except,
        request->arguments.operands.count > 1 ? operands + 1 : NULL});
    if (!count_compared_parts(&result))
        fail("nothing in '%s' pairs with a struct, enum or function of %s%s", operands[0],
             names_text(files), binding.advice);
    add_to_summary(NULL, "compared",
                   json_pack("{s:i, s:i, s:i, s:i}", "structs", (int)result.structs, "enums",
                             (int)result.enums, "functions", (int)result.functions, "constants",
                             (int)result.constants));
    summarise_lone(&result.lone[CTD_PRODUCER], "binding", "only_in_binding");
    summarise_lone(&result.lone[CTD_CONTRACT], "header", "only_in_header");
    if (binding.gap && result.lacks_functions && !(binding.is_ctypes && result.functions))
        add_unchecked(binding.gap);
    return conclude(
        result.code,
        formatted("Compared %s: %s", compared_text(&result),
                  result.differences ? counted(result.differences, "difference") : "all conform"));
}

static int run(const struct command *command, int argc, char **argv)
{
    struct request request = {0};
    const char *rule_text = NULL;
    const struct option_spec options[] = {
        {"policy", 0, .value = &rule_text},
        {"contract-file", 0, .values = &request.contract_files},
        {"except", 0, .values = &request.except},
        TYPE_SOURCE_OPTIONS(request.choice),
        {"contract-at", 0, .value = &request.contract_at},
        {0},
    };
    request.arguments = parse_arguments(command, options, argc, argv);
    const struct words *operands = &request.arguments.operands;
    const bool is_whole = operands->count == 1 || needs_translation(*operands->items);
    if (operands->count == 2)
        fail("too few arguments. %.*s", (int)strcspn(command->help, "\n"), command->help);
    if (!is_whole && (request.except.count || request.contract_files.count > 1))
        fail("--except, and a second --contract-file, are for a whole binding; name no types");
    if (is_whole && (request.choice.at || request.choice.target || request.contract_at))
        fail("--at, --contract-at and --target pick from a lock; name two types");
    if (!rule_text && !is_whole)
        fail("name a policy, as in --policy backward");
    const char *problem =
        ctd_rule_parse(program_arena, rule_text ? rule_text : "layout", &request.rule);
    if (problem)
        fail("%s", problem);
    return is_whole ? check_whole(&request) : check_types(&request);
}

const struct command check_command = {
    .name = "check",
    .summary = "check one type against another, or a binding against its header",
    .help =
        "Usage: ctdc check FILE PRODUCER CONTRACT --policy RULE [OPTION...] [-- FLAG...]\n"
        "       ctdc check BINDING --contract-file HEADER [OPTION...] [-- FLAG...]\n"
        "Checks one type of FILE against another. Each is a tag or a typedef's name. With no\n"
        "types, checks each struct, enum and function of BINDING against its namesake.\n"
        "A file may be a header, a lock, BTF, or a binary with debug information from C, C++,\n"
        "Rust, Go or Fortran. BINDING may also be a Python module or package that uses ctypes.\n"
        "$PYTHON then imports it, which runs its code.\n\n"
        "  --policy RULE         a policy and its options, such as 'backward, widen'\n"
        "                        (for a binding, the default is layout)\n"
        "  --contract-file OTHER take the contract from this file; a binding may have several\n"
        "  --except NAME         leave out this part of a binding; it may have "
        "wildcards\n" TYPE_SOURCE_HELP
        "  --contract-at NUMBER  the version of CONTRACT, if --at gives that of PRODUCER\n",
    .least_operands = 1,
    .most_operands = 3,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
