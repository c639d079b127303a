/* Writes each selected type under its rule, less the options that name nothing in it. */
#include "cli/locks/freeze.h"

#include <string.h>

/* NULL for a type that is reviewed. */
static const struct ctd_rule *rule_for(const struct freezing *freezing,
                                       const struct selected_type *selected)
{
    const char *name = selected->name;
    static struct ctd_rule layout;
    const struct stored_entry *entry =
        find_entry(find_section(freezing->old, freezing->target), name);
    const bool copies_rules = freezing->old && (!freezing->new_rule || freezing->is_rule_recorded);
    for (uint32_t i = 0; !entry && copies_rules && i < freezing->old->file.count; i++)
        entry = find_entry(&freezing->old->sections[i], name);
    if (entry && (!freezing->left_out || selected->keeps_rule || has_own_rule(entry)))
        return &entry->locked.rule;
    if (!entry && freezing->new_rule)
        return freezing->new_rule;
    if (freezing->left_out)
        return NULL;
    if (!layout.policy)
        ctd_rule_parse(program_arena, "layout", &layout);
    return &layout;
}

/* Checks a type against the entry that was just written for it, as a compile will. */
static struct ctd_result check_written(const struct freezing *freezing, uint32_t type,
                                       const char *text, const struct ctd_rule *rule)
{
    const struct unit *unit = freezing->unit;
    const struct ctd_lock_section section = section_of(freezing->target, text);
    struct ctd_locked_type locked;
    struct ctd_lock_error error;
    if (!ctd_lock_open_entry(program_arena, &section, section.entries, &locked, &error))
        fail("a lock cannot hold this type: %s", error.message);
    locked.rule = *rule;
    return ctd_lock_check(program_arena, &locked, &(struct ctd_shape){&unit->table, type},
                          unit_has_name, (void *)unit);
}

struct ctd_lock_writer lock_writer(const struct freezing *freezing,
                                   const struct selection *selection)
{
    return (struct ctd_lock_writer){program_arena, &freezing->unit->table,
                                    ctd_target_is(freezing->target, CTD_PORTABLE_TARGET),
                                    selection->references, selection->names};
}

static void add_entry(struct ctd_lock_section *section, const char *name, const char *text)
{
    section->entries[section->count++] =
        (struct ctd_lock_entry){name, text, strrchr(text, '}') + 1};
}

static void add_reviewed_entry(const struct freezing *freezing, const struct selection *selection,
                               const struct selected_type *selected,
                               struct ctd_lock_section *section)
{
    const struct ctd_lock_writer writer = lock_writer(freezing, selection);
    const char *problem;
    const char *text =
        ctd_lock_write_entry(&writer, selected->type, selected->name, CTD_INTERFACE_RULE, &problem);
    if (text)
        add_entry(section, selected->name, text);
    else
        add_word(freezing->left_out,
                 formatted("the fields of '%s', as %s", selected->name, problem));
}

static const char *write_entry(const struct freezing *freezing, const struct selection *selection,
                               const struct selected_type *selected, const char *rule)
{
    const struct ctd_lock_writer writer = lock_writer(freezing, selection);
    const char *problem;
    const char *text =
        ctd_lock_write_entry(&writer, selected->type, selected->name, rule, &problem);
    if (!text)
        fail("cannot lock '%s': %s; leave it out with --except", selected->name, problem);
    return text;
}

/* Returns the rule without the paths that are not kept. */
static const struct ctd_rule *narrow(const struct ctd_rule *rule, const bool *kept)
{
    struct ctd_rule *narrowed = ctd_alloc(program_arena, 1, sizeof *narrowed);
    ctd_rule_parse(program_arena, ctd_rule_text(program_arena, rule, kept), narrowed);
    return narrowed;
}

/* A rename has done its work once both sides are the same. */
static const struct ctd_rule *prune(const struct freezing *freezing, uint32_t type,
                                    const char *text, const struct ctd_rule *rule,
                                    struct ctd_map *used_paths)
{
    bool *kept = ctd_alloc(program_arena, rule->path_count, sizeof *kept);
    for (uint32_t i = 0; i < rule->path_count; i++)
        kept[i] = rule->paths[i].option != CTD_OPTION_RENAME;
    rule = narrow(rule, kept);
    const struct ctd_result result = check_written(freezing, type, text, rule);
    for (uint32_t i = 0; result.paths_used && i < rule->path_count; i++) {
        kept[i] = result.paths_used[i] && !result.compared_nothing;
        if (result.paths_used[i])
            ctd_map_add_name(used_paths, rule->paths[i].path, kept);
    }
    return result.paths_used ? narrow(rule, kept) : rule;
}

enum exit_code freeze(const struct freezing *freezing, const struct selection *selection,
                      struct ctd_lock_section *section)
{
    struct ctd_map used_paths = {.arena = program_arena};
    enum exit_code worst = EXIT_CONFORMS;
    bool uses_new_rule = false;
    *section = (struct ctd_lock_section){
        .version = CTD_LOCK_VERSION,
        .target = freezing->target,
        .is_portable = ctd_target_is(freezing->target, CTD_PORTABLE_TARGET),
        .entries = ctd_alloc(program_arena, selection->count, sizeof *section->entries),
    };
    for (uint32_t i = 0; i < selection->count; i++) {
        const struct selected_type *selected = &selection->types[i];
        const struct ctd_rule *rule = rule_for(freezing, selected);
        if (!rule) {
            add_reviewed_entry(freezing, selection, selected, section);
            continue;
        }
        uses_new_rule |= rule == freezing->new_rule && !freezing->is_rule_recorded;
        if (rule->path_count)
            rule =
                prune(freezing, selected->type,
                      write_entry(freezing, selection, selected, rule->policy), rule, &used_paths);
        const char *text =
            write_entry(freezing, selection, selected, ctd_rule_text(program_arena, rule, NULL));
        add_entry(section, selected->name, text);

        const struct ctd_report report = check_written(freezing, selected->type, text, rule).report;
        const enum exit_code code = exit_code_of(&report, rule->flags & CTD_WARN);
        print_report(&(struct ctd_subject){selected->name, NULL, rule->policy, false},
                     (struct origin[]){{.unit = freezing->unit}, {0}}, &report,
                     rule->flags & CTD_WARN);
        worst = code > worst ? code : worst;
    }
    for (uint32_t i = 0; uses_new_rule && i < freezing->new_rule->path_count; i++)
        if (!ctd_map_get_name(&used_paths, freezing->new_rule->paths[i].path))
            fail("in --policy, %s(%s) applies to no type",
                 ctd_option_name(freezing->new_rule->paths[i].option),
                 freezing->new_rule->paths[i].path);
    if (is_from_binary(freezing->unit))
        section->blocks[CTD_ORIGINS] = origins_block(freezing->unit, selection);
    return worst;
}
