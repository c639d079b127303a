/* ctdc lock: freezes types, verifies a lock, or brings one up to date. */
#include "cli/commands/commands.h"
#include "cli/base/files.h"
#include "cli/locks/freeze.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

struct request {
    const char *output;
    struct filters filters;
    struct words accepted;
    bool is_portable;
    bool verifies;
    struct freezing freezing;
    struct stored_section *old_section;
};

static const char *types_text(uint32_t count)
{
    return ctd_format(program_arena, "%" PRIu32 " type%s", count, count == 1 ? "" : "s");
}

/* `warn` does not let an update record a break: that takes --accept. */
static enum exit_code check_old_entry(const struct request *request,
                                      const struct stored_entry *entry)
{
    const struct unit *unit = request->freezing.unit;
    const struct ctd_shape current = {&unit->table, find_type(unit, entry->name)};
    const struct ctd_report report =
        check_entry(entry, current.type == CTD_NONE ? NULL : &current, unit_has_name, (void *)unit);
    const bool warns = request->verifies && (entry->locked.rule.flags & CTD_WARN);
    print_entry_report(entry, (struct origin){.unit = unit}, &report, warns);
    return exit_code_of(&report, warns);
}

static enum exit_code check_old_entries(const struct request *request, uint32_t *checked,
                                        uint32_t *broken)
{
    const struct unit *unit = request->freezing.unit;
    const struct filters *filters = &request->filters;
    enum exit_code worst = EXIT_CONFORMS;
    for (uint32_t i = 0; request->old_section && i < request->old_section->count; i++) {
        const struct stored_entry *entry = &request->old_section->entries[i];
        const char *name = entry->name;
        if (matches_type(&filters->except, unit, name) ||
            matches_type(&request->accepted, unit, name) ||
            (request->verifies && filters->only.count && !matches_type(&filters->only, unit, name)))
            continue;
        const enum exit_code code = check_old_entry(request, entry);
        ++*checked;
        *broken += code != EXIT_CONFORMS;
        worst = code > worst ? code : worst;
    }
    return worst;
}

static int verify(const struct request *request)
{
    uint32_t checked = 0;
    uint32_t broken = 0;
    if (!request->old_section)
        fail("'%s' has no section for the target %s; run 'ctdc lock' without --verify to add one",
             request->output, request->freezing.target);
    const enum exit_code code = check_old_entries(request, &checked, &broken);
    if (!checked)
        fail("--only and --except leave no type to verify");
    return conclude(code, ctd_format(program_arena, "%s: %s verified for %s, %" PRIu32 " broken",
                                     request->output, types_text(checked), request->freezing.target,
                                     broken));
}

/* Puts `section` in place of its target's, or among the others in order. */
static struct ctd_lock_file with_section(const struct stored_lock *old,
                                         const struct ctd_lock_section *section)
{
    const uint32_t old_count = old ? old->file.count : 0;
    struct ctd_lock_file file = {
        .head = old ? old->file.head : NULL,
        .sections = ctd_alloc(program_arena, old_count + 1, sizeof *file.sections),
    };
    for (uint32_t i = 0; i < old_count; i++)
        if (strcmp(old->sections[i].target, section->target) < 0)
            file.sections[file.count++] = old->file.sections[i];
    file.sections[file.count++].section = *section;
    for (uint32_t i = 0; i < old_count; i++)
        if (strcmp(old->sections[i].target, section->target) > 0)
            file.sections[file.count++] = old->file.sections[i];
    return file;
}

static void print_changes(const struct stored_section *old, const struct ctd_lock_section *section)
{
    struct ctd_map kept = {.arena = program_arena};
    for (uint32_t i = 0; i < section->count; i++) {
        struct ctd_lock_entry *entry = &section->entries[i];
        const struct stored_entry *before = find_entry(old, entry->name);
        ctd_map_add_name(&kept, entry->name, entry);
        if (before ? !same_entry_text(before->locked.text, entry) : old || prints_json)
            print_change(before ? "changed" : "added", entry->name, section->target);
    }
    for (uint32_t i = 0; old && i < old->count; i++)
        if (!ctd_map_get_name(&kept, old->entries[i].name))
            print_change("removed", old->entries[i].name, section->target);
}

static int update(const struct request *request)
{
    const struct freezing *freezing = &request->freezing;
    const struct stored_lock *old = freezing->old;
    uint32_t checked = 0;
    uint32_t broken = 0;
    enum exit_code code = check_old_entries(request, &checked, &broken);
    if (code != EXIT_CONFORMS)
        return conclude(code, ctd_format(program_arena,
                                         "%s was not changed: %s broke. To record a break, pass "
                                         "--accept NAME.",
                                         request->output, types_text(broken)));

    const struct selection selection =
        select_types(freezing->unit, &request->filters, request->old_section);
    struct ctd_lock_section section;
    if (!selection.count)
        fail("the lock would hold no types. It takes the named structs, unions and enums of these "
             "files, and of the headers that they include; those in system headers need --system");
    code = freeze(freezing, &selection, &section);
    if (code != EXIT_CONFORMS)
        return conclude(code, "Nothing was written, because a type breaks its own rule.");

    const struct ctd_lock_file file = with_section(old, &section);
    const char *text = ctd_lock_file_write(program_arena, &file);
    const bool is_same = old && !strcmp(text, ctd_lock_file_write(program_arena, &old->file));
    if (!is_same && old && old->file.lost_comment_line)
        fail("%s:%" PRIu32 ": this comment would be lost; move it to the top of the lock",
             old->path, old->file.lost_comment_line);
    if (!is_same)
        write_file(request->output, text);
    if (!request->output)
        return finish(EXIT_CONFORMS);
    print_changes(request->old_section, &section);
    return conclude(EXIT_CONFORMS, ctd_format(program_arena, "%s: %s locked for %s%s",
                                              request->output, types_text(section.count),
                                              section.target, is_same ? ", as before" : ""));
}

static void read_old_lock(struct request *request)
{
    if (request->output && is_standard_output(request->output))
        request->output = NULL;
    if (!request->output && (request->verifies || prints_json))
        fail("name the lock with -o");
    if (request->verifies && (request->accepted.count || request->freezing.new_rule))
        fail("--verify writes nothing, so it takes neither --accept nor --policy");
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
    struct filters *filters = &request.filters;
    const char *rule_text = NULL;
    struct ctd_rule rule;
    const struct option_spec options[] = {
        {"output", 'o', .value = &request.output},
        {"policy", 0, .value = &rule_text},
        {"only", 0, .values = &filters->only},
        {"except", 0, .values = &filters->except},
        {"system", 0, .flag = &filters->takes_system_headers},
        {"portable", 0, .flag = &request.is_portable},
        {"accept", 0, .values = &request.accepted},
        {"verify", 0, .flag = &request.verifies},
        {0},
    };
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *problem = rule_text ? ctd_rule_parse(program_arena, rule_text, &rule) : NULL;
    if (problem)
        fail("%s", problem);
    request.freezing.new_rule = rule_text ? &rule : NULL;
    filters->files = arguments.operands;
    read_old_lock(&request);

    const struct unit *unit = load_unit(&filters->files, &arguments.compiler_flags);
    request.freezing.unit = unit;
    request.freezing.target = request.is_portable ? CTD_PORTABLE_TARGET : unit->target;
    request.old_section = find_section(request.freezing.old, request.freezing.target);
    require_matches("only", &filters->only, unit, request.old_section);
    require_matches("accept", &request.accepted, unit, request.old_section);
    return request.verifies ? verify(&request) : update(&request);
}

const struct command lock_command = {
    .name = "lock",
    .summary = "freeze the layouts of types in a header that the plugin enforces",
    .help =
        "Usage: ctdc lock [-o LOCK] [OPTION...] FILE... [-- FLAG...]\n"
        "Freezes every named struct, union and enum in the files, and in the non-system headers\n"
        "that they reach. Enforce the lock with: -fplugin=ctdc -include LOCK\n"
        "If LOCK exists, this records compatible changes and refuses a break.\n\n"
        "  -o, --output LOCK     the lock; without it, a new one goes to standard output\n"
        "  --policy RULE         the rule of types that are new to the lock (default: layout)\n"
        "  --only NAME           lock only these types\n"
        "  --except NAME         leave these out\n"
        "  --accept NAME         record a break in these\n"
        "                        (each NAME may have wildcards, and each option may be repeated)\n"
        "  --system              take types from system headers too\n"
        "  --portable            one section that binds all targets, for wire formats\n"
        "  --verify              check LOCK, also for types that are gone, and write nothing\n",
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .runs_compiler = true,
    .reports = true,
    .run = run,
};
