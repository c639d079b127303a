/* ctdc lock: makes a lock, verifies one, or brings one up to date. */
#include "cli/commands/commands.h"
#include "cli/locking/request.h"

static void require_sense(const struct request *request)
{
    if (!request->compilation.files->count && !request->compilation.database)
        fail("too few arguments; name the files, or a build's compile_commands.json with -p");
    if (!request->output && (request->verifies || output_format != FORMAT_TEXT))
        fail("name the lock with -o");
    if (request->verifies && (request->accepted.count || request->given.policy))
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

static int run(const struct command *command, int argc, char **argv)
{
    struct request request = {0};
    const struct option_spec options[] = {
        {"output", 'o', .value = &request.output},
        {"compile-commands", 'p', .value = &request.compilation.database},
        {"interface", 0, .flag = &request.given.is_interface},
        {"policy", 0, .value = &request.given.policy},
        SETTING_OPTIONS(request.given),
        {"no-library", 0, .flag = &request.given.drops_library},
        {"portable", 0, .flag = &request.is_portable},
        {"accept", 0, .values = &request.accepted},
        {"config", 0, .values = &request.macros},
        {"versioned", 0, .flag = &request.given.takes_only_versions},
        {"retire", 0, .values = &request.retiring},
        {"from", 0, .values = &request.revisions},
        {"reason", 0, .value = &request.reason},
        {"verify", 0, .flag = &request.verifies},
        {"current", 0, .flag = &request.requires_current},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    rule_of(&request.given); /* fails now, and not after the compile */
    request.compilation.files = &arguments.operands;
    request.compilation.flags = &arguments.compiler_flags;
    if (request.output && is_standard_output(request.output))
        request.output = NULL;
    require_sense(&request);
    return run_lock(&request);
}

const struct command lock_command = {
    .name = "lock",
    .summary = "freeze types, or a whole interface, in a header that the plugin enforces",
    .help =
        "Usage: ctdc lock [-o LOCK] [OPTION...] FILE... [-- FLAG...]\n"
        "Freezes every named struct, union and enum in the files, and in the non-system headers\n"
        "that they reach. Enforce the lock with: -fplugin=ctdc -include LOCK\n"
        "If LOCK exists, this records compatible changes and refuses a break.\n"
        "LOCK remembers what to take, and under which rule, so later runs need only the files.\n"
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
        "  --versioned           take only such types\n"
        "  --from REV[=NUMBER]   also record the versions in this git revision, or in the tags\n"
        "                        that match it; NUMBER is for one that does not say its own\n"
        "  --retire NAME[@NUMBER]\n"
        "                        forget this version, or all of the type's\n"
        "\nFor a library's releases:\n"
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
