/* ctdc diff: whether a new lock keeps the promises of an old one. */
#include "cli/commands/commands.h"
#include "cli/idioms/idioms.h"
#include "cli/interface/binary_lock.h"
#include "cli/interface/gate.h"
#include "cli/sources/dwarf/binaries.h"
#include "core/base/near_name.h"
#include "core/shape/spelling.h"

#include <string.h>

/* One section of each lock. */
struct sections {
    const struct stored_section *old;
    const struct stored_section *new;
    struct ctd_map tags;   /* from a typedef's name to the new entry that gives its type a tag */
    struct ctd_map tagged; /* those entries, by name */
    const struct ctd_table *checked;
    struct words unseen;
};

/* What the new lock calls a type that the old one knew by its typedef. */
static bool has_name(void *context, uint32_t type, const char *name)
{
    const struct sections *sections = context;
    const struct stored_entry *tagged = ctd_map_get_name(&sections->tags, name);
    return tagged && !strcmp(tagged->name, ctd_type_name(program_arena, sections->checked, type));
}

static struct ctd_report check_pair(struct sections *sections, const struct stored_entry *old,
                                    const struct stored_entry *new)
{
    sections->checked = new ? new->locked.shape.table : NULL;
    return check_entry(old, new ? &new->locked.shape : NULL, has_name, sections);
}

/* A lock of types does not say which typedefs a tag has. So a tag that is new is taken for the
 * typedef that is gone if it conforms; of several, the one whose name is nearest. */
static void find_tag(struct sections *sections, const struct stored_entry *old)
{
    const struct stored_entry *best = NULL;
    enum ctd_nearness best_nearness = CTD_FAR;
    for (uint32_t i = 0; i < sections->new->count; i++) {
        const struct stored_entry *new = &sections->new->entries[i];
        const char *space = strchr(new->name, ' ');
        if (!space || find_entry(sections->old, new->name) ||
            ctd_map_get_name(&sections->tagged, new->name))
            continue;
        const enum ctd_nearness nearness = ctd_name_nearness(space + 1, old->name);
        const struct ctd_report report = check_pair(sections, old, new);
        if (ctd_report_passes(&report) && (!best || nearness > best_nearness)) {
            best = new;
            best_nearness = nearness;
        }
    }
    if (best) {
        ctd_map_add_name(&sections->tags, old->name, (void *)best);
        ctd_map_add_name(&sections->tagged, best->name, (void *)best);
    }
}

/* One type may hold another that gained a tag too, so the search goes on while it finds any. */
static void find_tags(struct sections *sections)
{
    for (uint32_t known = UINT32_MAX; sections->new &&known != sections->tags.count;) {
        known = sections->tags.count;
        for (uint32_t i = 0; i < sections->old->count; i++) {
            const struct stored_entry *old = &sections->old->entries[i];
            if (!strchr(old->name, ' ') && !find_entry(sections->new, old->name) &&
                !ctd_map_get_name(&sections->tags, old->name))
                find_tag(sections, old);
        }
    }
}

static enum exit_code compare_entry(struct sections *sections, const struct stored_entry *old)
{
    const struct stored_entry *tagged = ctd_map_get_name(&sections->tags, old->name);
    const struct stored_entry *new = tagged ? tagged : find_entry(sections->new, old->name);
    if (!new && (is_of_binary(sections->old) || is_of_binary(sections->new))) {
        add_word(&sections->unseen, old->name);
        return EXIT_CONFORMS;
    }
    if (new &&same_entry_text(old->locked.text, new->locked.text))
        return EXIT_CONFORMS;
    const struct ctd_report report = check_pair(sections, old, new);
    const bool warns = old->locked.rule.flags & CTD_WARN;
    print_entry_report(old, new ? (struct origin){.place = new->place} : (struct origin){0},
                       &report, warns);
    if (tagged)
        print_note(tagged->place, ctd_format(program_arena, "'%s' is taken to be '%s' with a tag",
                                             tagged->name, old->name));
    print_change(!new                         ? "removed"
                 : ctd_report_passes(&report) ? "changed"
                                              : "broken",
                 old->name, sections->old->target);
    return exit_code_of(&report, warns);
}

/* Either section may be NULL. */
static enum exit_code compare_sections(const struct stored_section *old,
                                       const struct stored_section *new)
{
    struct sections sections = {old, new, .tags.arena = program_arena,
                                .tagged.arena = program_arena};
    enum exit_code worst = EXIT_CONFORMS;
    if (old)
        find_tags(&sections);
    for (uint32_t i = 0; old && i < old->count; i++) {
        const enum exit_code code = compare_entry(&sections, &old->entries[i]);
        worst = code > worst ? code : worst;
    }
    for (uint32_t i = 0; new &&i < new->count; i++) {
        const char *name = new->entries[i].name;
        if (!find_entry(old, name) && !ctd_map_get_name(&sections.tagged, name))
            print_change("added", name, new->target);
    }
    note_unseen(&sections.unseen);
    return worst;
}

/* A lock holds no value for a constant that its own idioms let vary. */
static enum exit_code compare_interfaces(const struct settings *given,
                                         const struct stored_lock *locks[2],
                                         const struct stored_section *old,
                                         const struct stored_section *new)
{
    if (!new || !new->locked)
        fail("'%s' holds an interface for %s, but '%s' does not", locks[CTD_CONTRACT]->path,
             old->target, locks[CTD_PRODUCER]->path);
    const struct settings settings = settings_with(given, locks[CTD_CONTRACT], old);
    require_idioms(&given->idioms, &new->locked->interface, &old->locked->interface);
    struct gate gate = {
        .settings = &settings,
        .locked = old->locked,
        .current = &new->locked->interface,
        .accepted = &(struct words){0},
    };
    for (uint32_t i = 0; i < new->locked->idioms.count; i++) {
        const struct ctd_idiom idiom = new->locked->idioms.items[i];
        if (1U << idiom.kind & (CTD_IDIOM(VERSION) | CTD_IDIOM(VARIES)))
            ctd_idioms_add(&old->locked->idioms, idiom);
    }
    review_release(&gate);
    compare_declarations(&gate, gate.current, true);
    add_to_summary(ctd_format(program_arena, "%s: %s", old->target, count_breaks(&gate)), NULL,
                   NULL);
    advise_release(&gate.release);
    return gate.code;
}

static int run(const struct command *command, int argc, char **argv)
{
    struct settings given = {0};
    const struct option_spec options[] = {{"except", 0, .values = &given.except},
                                          {"idiom", 0, .values = &given.idioms},
                                          {"level", 0, .value = &given.level},
                                          {0}};
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *interface_option = given.except.count ? "except" : interface_option_in(&given);
    const char *const *paths = arguments.operands.items;
    const struct stored_lock *old = is_binary(paths[0]) ? NULL : load_lock(paths[0]);
    const struct stored_lock *new = is_binary(paths[1]) ? NULL : load_lock(paths[1]);
    /* A binary gives as much as the other side can be compared with. */
    const bool has_binary = !old || !new;
    old = old ? old : lock_binary(paths[0], !new || first_interface(new), &given.except);
    new = new ? new : lock_binary(paths[1], first_interface(old), &given.except);
    if (interface_option && !first_interface(old))
        fail("--%s needs an interface, and '%s' locks only types", interface_option, old->path);
    if (has_binary && !find_section(old, new->sections->target) &&
        !find_section(new, old->sections->target))
        fail("'%s' is for the target %s, and '%s' for %s", old->path, old->sections->target,
             new->path, new->sections->target);
    enum exit_code worst = EXIT_CONFORMS;
    for (uint32_t i = 0; i < old->file.count; i++) {
        const struct stored_section *was = &old->sections[i];
        const struct stored_section *now = find_section(new, was->target);
        if (has_binary && !now)
            continue;
        const enum exit_code code =
            was->locked
                ? compare_interfaces(&given, (const struct stored_lock *[]){new, old}, was, now)
                : compare_sections(was, now);
        worst = code > worst ? code : worst;
    }
    for (uint32_t i = 0; i < new->file.count; i++)
        if (!find_section(old, new->sections[i].target))
            compare_sections(NULL, &new->sections[i]);
    return conclude(worst, NULL);
}

const struct command diff_command = {
    .name = "diff",
    .summary = "compare two locks or binaries",
    .help =
        "Usage: ctdc diff [OPTIONS] OLD NEW\n"
        "Checks each type of the lock NEW against its entry in OLD, under OLD's rule, and lists\n"
        "what was added, changed, broken or removed. If OLD holds an interface, it is\n"
        "reviewed as by 'ctdc lock --verify'. Either may be a binary that was compiled with "
        "-g.\n\n"
        "For an interface:\n"
        "  --except NAME         leave these out; it may have wildcards, and be repeated\n"
        "  --idiom LINE          say what cannot be inferred, as in 'grows struct acme_info'\n"
        "  --level LEVEL         binary (the default), or source to fail on source breaks too\n",
    .least_operands = 2,
    .most_operands = 2,
    .reports = true,
    .serves_reviews = true,
    .run = run,
};
