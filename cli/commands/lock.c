/* ctdc lock: makes a lock, verifies one, or brings one up to date. */
#include "cli/commands/commands.h"
#include "cli/inputs/load.h"
#include "cli/interface/interface_lock.h"
#include "cli/locks/merged.h"
#include "cli/locks/type_lock.h"

#include <string.h>
#include <unistd.h>

static void require_sense(const struct request *request)
{
    if (!request->filters.files.count && !request->compilation.database)
        fail("too few arguments; name the files, or a build's compile_commands.json with -p");
    if (!request->output && (request->verifies || output_format != FORMAT_TEXT))
        fail("name the lock with -o");
    if (request->verifies && (request->accepted.count || request->freezing.new_rule))
        fail("--verify writes nothing, so it takes neither --accept nor --policy");
    if (request->reason && !request->accepted.count)
        fail("--reason says why a break is accepted, so it needs --accept NAME");
    if (request->requires_current && !request->verifies)
        fail("--current needs --verify");
}

static void read_old_lock(struct request *request)
{
    if (!request->verifies && is_stream(request->output))
        return;
    if (!request->verifies)
        take_turn_at(request->output);
    if (!request->verifies && access(request->output, F_OK))
        return;
    const struct stored_lock *old = request->freezing.old = load_lock(request->output);
    const bool was_portable = find_section(old, CTD_PORTABLE_TARGET);
    if (request->is_portable && !was_portable)
        fail("'%s' has a section for each target; write the portable lock to another file",
             request->output);
    request->is_portable = was_portable;
}

static int run(const struct command *command, int argc, char **argv)
{
    struct request request = {0};
    struct settings settings = {0};
    const struct option_spec options[] = {
        {"output", 'o', .value = &request.output},
        {"compile-commands", 'p', .value = &request.compilation.database},
        {"interface", 0, .flag = &settings.is_interface},
        {"policy", 0, .value = &settings.policy},
        SETTING_OPTIONS(settings),
        {"no-library", 0, .flag = &settings.drops_library},
        {"portable", 0, .flag = &request.is_portable},
        {"accept", 0, .values = &request.accepted},
        {"reason", 0, .value = &request.reason},
        {"verify", 0, .flag = &request.verifies},
        {"current", 0, .flag = &request.requires_current},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    request.freezing.new_rule = rule_of(&settings);
    request.filters = (struct filters){arguments.operands, settings.only, settings.except,
                                       settings.headers.takes_system_headers};
    request.compilation.files = &arguments.operands;
    request.compilation.flags = &arguments.compiler_flags;
    if (request.output && is_standard_output(request.output))
        request.output = NULL;
    require_sense(&request);
    read_old_lock(&request);
    if (settings.is_interface || first_interface(request.freezing.old))
        return run_interface_lock(&request, &settings);
    if (interface_option_in(&settings))
        fail("--%s needs --interface", interface_option_in(&settings));

    const struct unit *unit = load_unit(&request.compilation);
    /* What an eBPF program shares, it shares with another target. */
    request.is_portable |= !request.freezing.old && !strncmp(unit->target, "bpf-", strlen("bpf-"));
    request.freezing.unit = unit;
    request.freezing.target = request.is_portable ? CTD_PORTABLE_TARGET : unit->target;
    request.old_section = find_section(request.freezing.old, request.freezing.target);
    return accept_merged(&request, &request.filters) ? run_type_lock(&request) : EXIT_DRIFT;
}

const struct command lock_command = {
    .name = "lock",
    .summary = "freeze types, or a whole interface, in a header that the plugin enforces",
    .help =
        "Usage: ctdc lock [-o LOCK] [OPTION...] FILE... [-- FLAG...]\n"
        "Freezes every named struct, union and enum in the files, and in the non-system headers\n"
        "that they reach. Enforce the lock with: -fplugin=ctdc -include LOCK\n"
        "If LOCK exists, this records compatible changes and refuses a break.\n"
        "The files may instead be objects, archives or libraries that were compiled with -g.\n\n"
        "  -o, --output LOCK     the lock; without it, a new one goes to standard output\n"
        "  -p, --compile-commands PATH\n"
        "                        take compilers and flags from this compile_commands.json, or its\n"
        "                        folder; with no FILE, lock all the files there\n"
        "  --verify              check LOCK, also for what is gone, and write nothing\n"
        "  --current             with --verify, also fail if LOCK is out of date\n"
        "  --accept NAME         record a break in these\n"
        "  --reason TEXT         why it is accepted; LOCK keeps this\n"
        "  --policy RULE         the rule of types that are new to the lock (default: layout)\n"
        "  --portable            one section that binds all targets, for wire "
        "formats\n" NAME_OPTIONS_HELP
        "\nFor a library's releases. LOCK then records the settings, so later runs need none:\n"
        "  --interface           also lock functions, variables, typedefs and "
        "macros\n" SETTING_OPTIONS_HELP
        "  --no-library          stop locking the library that LOCK records\n\n",
    .least_operands = 0,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
