/* Checks each type of the new lock under the old one's rule for it. */
#include "cli/interface/type_diff.h"

#include "cli/inputs/load.h"
#include "cli/locks/freeze.h"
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
    if (!new &&has_history(sections->new, "versioned", old->name))
        return EXIT_CONFORMS;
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
        print_note(tagged->place,
                   formatted("'%s' is taken to be '%s' with a tag", tagged->name, old->name));
    print_change(!new                         ? "removed"
                 : ctd_report_passes(&report) ? "changed"
                                              : "broken",
                 old->name, sections->old->target);
    return exit_code_of(&report, warns);
}

enum exit_code compare_sections(const struct stored_section *old, const struct stored_section *new)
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

const struct stored_lock *lock_types_of(const char *path)
{
    const struct unit *unit = load_file(path, &(struct words){0});
    const struct settings none = {.given = &none};
    const struct selection types =
        select_types(unit, &(struct words){&path, 1, 1}, &none, NULL, NULL);
    struct ctd_lock_section section;
    if (!types.count ||
        freeze(&(struct freezing){.unit = unit, .target = unit->target}, &types, &section))
        fail("'%s' has no types that a lock can hold", path);
    for (uint32_t i = 0; i < unit->caveats.count; i++)
        add_unchecked(formatted("in '%s', %s", path, unit->caveats.items[i]));
    const struct stored_lock *lock = reread_lock(path, &section);
    for (uint32_t i = 0; i < lock->sections->count; i++) {
        struct stored_entry *entry = &lock->sections->entries[i];
        entry->place = unit->type_places[find_type(unit, entry->name)];
    }
    return lock;
}
