/* ctdc diff: whether a new lock keeps the promises of an old one. */
#include "cli/commands/commands.h"
#include "cli/locks/stored_lock.h"

static enum exit_code compare_entry(const struct stored_entry *old, const struct stored_entry *new,
                                    const char *target)
{
    if (new &&same_entry_text(old->text, new->text))
        return EXIT_CONFORMS;
    const struct ctd_report report = check_entry(old, new ? &new->shape : NULL, NULL);
    const bool warns = old->rule.flags & CTD_WARN;
    print_entry_report(old, new ? (struct origin){.place = new->place} : (struct origin){0},
                       &report, warns);
    print_change(!new                         ? "removed"
                 : ctd_report_passes(&report) ? "changed"
                                              : "broken",
                 old->text->name, target);
    return exit_code_of(&report, warns);
}

static int run(const struct command *command, int argc, char **argv)
{
    const struct arguments arguments =
        parse_arguments(command, (const struct option_spec[]){{0}}, argc, argv);
    const struct stored_lock *old = load_lock(arguments.operands.items[0]);
    const struct stored_lock *new = load_lock(arguments.operands.items[1]);
    enum exit_code worst = EXIT_CONFORMS;
    for (const struct stored_section *section = old->sections;
         section < old->sections + old->file.count; section++) {
        const struct stored_section *successor = find_section(new, section->target);
        for (uint32_t i = 0; i < section->count; i++) {
            const struct stored_entry *entry = &section->entries[i];
            const enum exit_code code =
                compare_entry(entry, find_entry(successor, entry->text->name), section->target);
            worst = code > worst ? code : worst;
        }
    }
    for (const struct stored_section *section = new->sections;
         section < new->sections + new->file.count; section++) {
        const struct stored_section *predecessor = find_section(old, section->target);
        for (uint32_t i = 0; i < section->count; i++)
            if (!find_entry(predecessor, section->entries[i].text->name))
                print_change("added", section->entries[i].text->name, section->target);
    }
    return conclude(worst, NULL);
}

const struct command diff_command = {
    .name = "diff",
    .summary = "compare two locks",
    .help =
        "Usage: ctdc diff OLD NEW\n"
        "Checks each type of the lock NEW against its entry in OLD, under OLD's rule, and lists\n"
        "what was added, changed, broken or removed.\n\n",
    .least_operands = 2,
    .most_operands = 2,
    .reports = true,
    .run = run,
};
