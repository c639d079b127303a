/* ctdc lock: makes a lock, verifies one, or brings one up to date. */
#include "cli/commands/commands.h"
#include "cli/inputs/load.h"
#include "cli/interface/interface_lock.h"
#include "cli/locks/configuration.h"
#include "cli/locks/history.h"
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
    if (request->verifies && (request->retiring.count || request->revisions.count))
        fail("--verify writes nothing, so it takes neither --retire nor --from");
    if (request->revisions.count && request->compilation.database)
        fail("--from compiles the files as a revision has them, so give their flags after '--', "
             "and not with -p");
    if (request->reason && !request->accepted.count && !request->retiring.count)
        fail("--reason says why a break is accepted, so it needs --accept NAME");
    if (request->requires_current && !request->verifies)
        fail("--current needs --verify");
}

/* Returns NULL if there is none. */
static struct stored_lock *read_old_lock(struct request *request)
{
    if (!request->verifies && is_stream(request->output))
        return NULL;
    if (!request->verifies)
        take_turn_at(request->output);
    if (!request->verifies && access(request->output, F_OK))
        return NULL;
    struct stored_lock *old = load_lock(request->output);
    const bool was_portable = old->file.sections->section.is_portable;
    if (request->is_portable && !was_portable)
        fail("'%s' has a section for each target; write the portable lock to another file",
             request->output);
    request->is_portable = was_portable;
    for (uint32_t i = 0; i < old->sections->settings.count; i++)
        request->filters.takes_only_versions |=
            !strcmp(old->sections->settings.items[i].word, "versioned");
    request->freezing.old = old;
    return old;
}

static void configure(struct request *request, struct stored_lock *old, const struct words *named)
{
    struct words macros = macros_of_lock(old);
    add_words(&macros, named);
    request->configuration = read_configuration(&macros, &request->compilation);
    if (old)
        adopt_macros(old, request->configuration);
    if (old && old->is_renamed && request->verifies)
        fail("--config names a macro that '%s' lacks; run 'ctdc lock' without --verify to add it",
             old->path);
}

static int run(const struct command *command, int argc, char **argv)
{
    struct request request = {0};
    struct settings settings = {0};
    struct words macros = {0};
    bool takes_only_versions = false;
    const struct option_spec options[] = {
        {"output", 'o', .value = &request.output},
        {"compile-commands", 'p', .value = &request.compilation.database},
        {"interface", 0, .flag = &settings.is_interface},
        {"policy", 0, .value = &settings.policy},
        SETTING_OPTIONS(settings),
        {"no-library", 0, .flag = &settings.drops_library},
        {"portable", 0, .flag = &request.is_portable},
        {"accept", 0, .values = &request.accepted},
        {"config", 0, .values = &macros},
        {"versioned", 0, .flag = &takes_only_versions},
        {"retire", 0, .values = &request.retiring},
        {"from", 0, .values = &request.revisions},
        {"reason", 0, .value = &request.reason},
        {"verify", 0, .flag = &request.verifies},
        {"current", 0, .flag = &request.requires_current},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    request.freezing.new_rule = rule_of(&settings);
    request.filters = (struct filters){arguments.operands,  settings.only,
                                       settings.except,     settings.headers.takes_system_headers,
                                       takes_only_versions, NULL};
    request.compilation.files = &arguments.operands;
    request.compilation.flags = &arguments.compiler_flags;
    if (request.output && is_standard_output(request.output))
        request.output = NULL;
    require_sense(&request);
    configure(&request, read_old_lock(&request), &macros);
    const bool is_interface = settings.is_interface || first_interface(request.freezing.old);
    if (is_interface && takes_only_versions)
        fail("--versioned takes only some types, so it does not suit the lock of an interface");
    if (is_interface)
        return run_interface_lock(&request, &settings);
    if (interface_option_in(&settings))
        fail("--%s needs --interface", interface_option_in(&settings));

    const struct unit *unit = load_unit(&request.compilation);
    /* What an eBPF program shares, it shares with another target. */
    request.is_portable |= !request.freezing.old && !strncmp(unit->target, "bpf-", strlen("bpf-"));
    aim_request(&request, unit);
    const enum exit_code code = settle_history(&request, &request.filters);
    return code == EXIT_CONFORMS ? run_type_lock(&request) : (int)code;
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
        "  --config MACRO        keep a section for each value of this macro; repeatable\n"
        "  --portable            one section that binds all targets, for wire "
        "formats\n" NAME_OPTIONS_HELP
        "\nFor types that have CTDC_VERSIONED. LOCK keeps each of their versions:\n"
        "  --versioned           take only such types, in later runs too\n"
        "  --from REV[=NUMBER]   also record the versions in this git revision, or in the tags\n"
        "                        that match it; NUMBER is for one that does not say its own\n"
        "  --retire NAME[@NUMBER]\n"
        "                        forget this version, or all of the type's\n"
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
