/* The core judges each version. This pairs a unit's marks with the records, and prints. */
#include "cli/locks/versions.h"

#include <inttypes.h>

const char *version_name(const struct ctd_version *version)
{
    return formatted("%s@%" PRIu64, version->entry.name, version->number);
}

const struct version_mark *find_version_mark(const struct unit *unit, const char *name,
                                             uint32_t type)
{
    const struct version_mark *found = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->versions.count; i++) {
        const struct version_mark *mark = &unit->versions.items[i];
        if (!strcmp(mark->name, name))
            return mark;
        if (find_type(unit, mark->name) == type) {
            found = mark;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static const struct ctd_version *counterpart(const struct ctd_versions *versions,
                                             const struct ctd_version *version)
{
    const struct ctd_versions own = ctd_versions_of(versions, version->entry.name);
    return ctd_find_version(&own, version->number);
}

/* The mark's own name, or else any of its type's that no other mark has. NULL if it has no record.
 */
static const char *name_on_record(const struct version_keeper *keeper, const struct ctd_map *marks,
                                  const char *own_name, uint32_t type)
{
    struct ctd_versions own = ctd_versions_of(&keeper->versions, own_name);
    for (const struct unit_name *name = type == CTD_NONE ? NULL : keeper->unit->names_of_type[type];
         name && !own.count; name = name->next)
        if (!ctd_map_get_name(marks, name->text))
            own = ctd_versions_of(&keeper->versions, name->text);
    return own.count ? own.items->entry.name : NULL;
}

static void hold(struct version_keeper *keeper, uint32_t root)
{
    const struct ctd_table *table = &keeper->unit->table;
    uint32_t *stack = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    CTD_PUSH(program_arena, stack, count, capacity, root);
    while (count) {
        const uint32_t index = stack[--count];
        const struct ctd_type *type = &table->types[index];
        if (keeper->holdings[index])
            continue;
        keeper->holdings[index] = EMBEDDED_IN_VERSION;
        if (type->kind == CTD_ARRAY)
            CTD_PUSH(program_arena, stack, count, capacity, type->target);
        for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++)
            if (!(table->members[type->first + i].marks & CTD_IGNORE))
                CTD_PUSH(program_arena, stack, count, capacity,
                         table->members[type->first + i].type);
    }
    keeper->holdings[root] = HAS_VERSION;
}

/* `rival` has the same name and another number; or it is NULL. */
static void take_mark(struct version_keeper *keeper, const struct ctd_map *marks,
                      const struct version_mark *mark, const struct version_mark *rival)
{
    const struct unit *unit = keeper->unit;
    const struct settings *settings = keeper->settings;
    const uint32_t type = find_type(unit, mark->name);
    const char *recorded = name_on_record(keeper, marks, mark->name, type);
    if (recorded
            ? matches_type(&settings->given->except, unit, mark->name)
            : is_left_out(settings, unit, mark->name) || is_passed_over(settings, unit, mark->name))
        return;
    if (type == CTD_NONE)
        fail("%s:%" PRIu32
             ": '%s' has a version, but the files have no one type of that name at file scope",
             mark->place.file, mark->place.line, mark->name);
    if (!rival) {
        keeper->types[keeper->count++] =
            (struct versioned){recorded ? recorded : mark->name, type, mark};
        hold(keeper, type);
        return;
    }
    const char *problem = formatted("'%s', which has both %" PRIu64 " and %" PRIu64
                                    "; give each CTDC_VERSIONED a typedef of its own",
                                    mark->name, mark->number, rival->number);
    if (recorded)
        fail("cannot check the version of %s", problem);
    add_unchecked(formatted("the versions of %s", problem));
}

/* Each file of a build that sees a mark has brought it along. */
static void take_marks(struct version_keeper *keeper)
{
    const struct version_marks *all = &keeper->unit->versions;
    struct ctd_map marks = {.arena = program_arena};
    struct ctd_map rivals = {.arena = program_arena};
    for (uint32_t i = 0; i < all->count; i++) {
        const struct version_mark *first =
            ctd_map_add_name(&marks, all->items[i].name, &all->items[i]);
        if (first && first->number != all->items[i].number)
            ctd_map_add_name(&rivals, first->name, &all->items[i]);
    }
    for (uint32_t i = 0; i < all->count; i++)
        if (ctd_map_get_name(&marks, all->items[i].name) == &all->items[i])
            take_mark(keeper, &marks, &all->items[i],
                      ctd_map_get_name(&rivals, all->items[i].name));
}

struct version_keeper start_keeper(const struct unit *unit, const char *target,
                                   const struct settings *settings,
                                   const struct stored_section *old,
                                   const struct ctd_versions *versions)
{
    const uint32_t type_count = unit->table.type_count;
    struct version_keeper keeper = {
        .unit = unit,
        .settings = settings,
        .heading = section_of(target, ""),
        .old = old,
        .types = ctd_alloc(program_arena, unit->versions.count, sizeof *keeper.types),
        .holdings = ctd_alloc(program_arena, type_count, sizeof *keeper.holdings),
    };
    for (uint32_t i = 0; versions && i < versions->count; i++)
        ctd_put_version(program_arena, &keeper.versions, versions->items[i]);
    take_marks(&keeper);
    for (uint32_t i = 0; is_from_binary(unit) && i < keeper.versions.count; i++) {
        const uint32_t type = find_type(unit, keeper.versions.items[i].entry.name);
        if (type != CTD_NONE)
            hold(&keeper, type);
    }
    return keeper;
}

static struct ctd_locked_type open_version(const struct version_keeper *keeper,
                                           const struct ctd_version *version)
{
    struct ctd_builder *builder = ctd_alloc(program_arena, 1, sizeof *builder);
    struct ctd_locked_type locked;
    struct ctd_lock_error error;
    ctd_builder_init(builder, program_arena);
    if (!ctd_open_version(builder, &keeper->heading, version, &locked, &error))
        fail("a lock cannot hold '%s': %s", version->entry.name, error.message);
    return locked;
}

/* That of its newest version, or of the entry that it had before it had any. */
static struct ctd_rule rule_of_type(const struct version_keeper *keeper, const char *name)
{
    const uint32_t type = find_type(keeper->unit, name);
    const struct ctd_versions own =
        keeper->old ? ctd_versions_of(&keeper->old->versions, name) : (struct ctd_versions){0};
    struct ctd_rule rule;
    ctd_rule_parse(program_arena, CTD_VERSION_RULE, &rule);
    const struct ctd_rule usual = rule;
    for (const struct unit_name *other = type == CTD_NONE ? NULL
                                                          : keeper->unit->names_of_type[type];
         other; other = other->next) {
        const struct stored_entry *entry = find_entry(keeper->old, other->text);
        if (entry && has_own_rule(entry) && (entry->locked.rule.flags & CTD_SAME_LAYOUT))
            rule = entry->locked.rule;
    }
    if (own.count)
        rule = open_version(keeper, &own.items[own.count - 1]).rule;
    rule.flags |= usual.flags;
    rule.bare_options |= usual.bare_options;
    return rule;
}

struct ctd_version capture_version(const struct version_keeper *keeper, const struct unit *unit,
                                   const struct versioned *type)
{
    const struct ctd_rule rule = rule_of_type(keeper, type->name);
    const struct freezing freezing = {.unit = unit,
                                      .target = keeper->heading.target,
                                      .new_rule = &rule,
                                      .is_rule_recorded = true};
    struct selection alone = start_selection(unit, 1);
    struct ctd_lock_section section;
    alone.types[alone.count++] = (struct selected_type){type->name, type->type, false};
    if (freeze(&freezing, &alone, &section) != EXIT_CONFORMS)
        fail("nothing was written, because '%s' breaks its own rule", type->name);
    return (struct ctd_version){type->mark->number, section.entries[0]};
}

static struct ctd_verdict judge(const struct version_keeper *keeper,
                                const struct ctd_version *newest,
                                const struct ctd_versioned_type *now)
{
    struct ctd_verdict verdict;
    struct ctd_lock_error error;
    if (!ctd_judge_version(program_arena, &keeper->heading, newest, now, &verdict, &error))
        fail("a lock cannot hold '%s': %s", newest->entry.name, error.message);
    return verdict;
}

struct ctd_verdict judge_layouts(const struct version_keeper *keeper,
                                 const struct ctd_version *earlier, const struct ctd_version *later)
{
    return judge(keeper, earlier,
                 &(struct ctd_versioned_type){.shape = open_version(keeper, later).shape,
                                              .number = later->number});
}

static enum exit_code print_loss(const struct stored_section *section,
                                 const struct ctd_version *version, const char *message)
{
    struct ctd_report report = {0};
    ctd_report_add(program_arena, &report, CTD_FINDING_VERSION)->message = message;
    print_report(&(struct ctd_subject){version->entry.name, NULL,
                                       formatted("version %" PRIu64, version->number), false},
                 (struct origin[]){{0}, {.place = place_of_version(section, version)}}, &report,
                 false);
    return EXIT_DRIFT;
}

static enum exit_code check_newest(const struct version_keeper *keeper,
                                   const struct ctd_version *newest, const struct versioned *type,
                                   bool may_warn)
{
    const struct unit *unit = keeper->unit;
    if (!type)
        return print_loss(
            keeper->old, newest,
            "the type was removed or renamed, or these files lack its CTDC_VERSIONED");
    const struct ctd_verdict verdict =
        judge(keeper, newest,
              &(struct ctd_versioned_type){
                  {&unit->table, type->type}, type->mark->number, unit_has_name, (void *)unit});
    const struct origin now = type->mark->number < newest->number
                                  ? (struct origin){.place = type->mark->place}
                                  : (struct origin){.unit = unit};
    print_report(&verdict.subject,
                 (struct origin[]){now, {.place = place_of_version(keeper->old, newest)}},
                 &verdict.report, may_warn && verdict.warns);
    return exit_code_of(&verdict.report, may_warn && verdict.warns);
}

enum exit_code check_versions(const struct version_keeper *keeper, bool may_warn)
{
    const struct settings *given = keeper->settings->given;
    struct ctd_map types = {.arena = program_arena};
    enum exit_code worst = EXIT_CONFORMS;
    for (uint32_t i = 0; i < keeper->count; i++)
        ctd_map_add_name(&types, keeper->types[i].name, &keeper->types[i]);
    for (uint32_t end = 0; end < keeper->versions.count;) {
        const char *name = keeper->versions.items[end].entry.name;
        const struct versioned *type = ctd_map_get_name(&types, name);
        end += ctd_versions_of(&keeper->versions, name).count;
        if (matches_type(&given->except, keeper->unit, name) ||
            ((may_warn || !type) && is_passed_over(given, keeper->unit, name)))
            continue;
        if (is_from_binary(keeper->unit)) {
            add_unchecked(formatted("'%s', since a binary does not say its version", name));
            continue;
        }
        const enum exit_code code =
            check_newest(keeper, &keeper->versions.items[end - 1], type, may_warn);
        worst = code > worst ? code : worst;
    }
    return worst;
}

struct words record_versions(struct version_keeper *keeper)
{
    struct words added = {0};
    for (uint32_t i = 0; i < keeper->count; i++) {
        const struct ctd_version version = capture_version(keeper, keeper->unit, &keeper->types[i]);
        if (!counterpart(&keeper->versions, &version))
            add_word(&added, version_name(&version));
        ctd_put_version(program_arena, &keeper->versions, version);
    }
    return added;
}

void print_version_changes(const struct stored_section *old, const struct ctd_versions *now,
                           const char *target)
{
    for (uint32_t i = 0; i < now->count; i++) {
        const struct ctd_version *before = old ? counterpart(&old->versions, &now->items[i]) : NULL;
        if (!before || !same_entry_text(&before->entry, &now->items[i].entry))
            print_change(before ? "changed" : "added", version_name(&now->items[i]), target);
    }
    for (uint32_t i = 0; old && i < old->versions.count; i++)
        if (!counterpart(now, &old->versions.items[i]))
            print_change("removed", version_name(&old->versions.items[i]), target);
}

enum exit_code compare_versions(const struct ctd_lock_section *was, const struct unit *now,
                                const struct settings *settings, bool *have_changed)
{
    struct ctd_versions versions;
    ctd_versions_read(program_arena, was, &versions, &(struct ctd_lock_error){0});
    struct version_keeper keeper = start_keeper(now, was->target, settings, NULL, &versions);
    const enum exit_code code = check_versions(&keeper, true);
    const struct words added = record_versions(&keeper);
    for (uint32_t i = 0; code == EXIT_CONFORMS && i < added.count; i++)
        print_change("added", added.items[i], was->target);
    *have_changed = code != EXIT_CONFORMS || added.count;
    return code;
}

enum exit_code diff_versions(const struct stored_section *was, const struct stored_section *now)
{
    const struct version_keeper keeper = {.heading = was->read->section};
    const struct ctd_versions next = now ? now->versions : (struct ctd_versions){0};
    enum exit_code worst = EXIT_CONFORMS;
    for (const struct ctd_version *old = was->versions.items;
         old && old < was->versions.items + was->versions.count; old++) {
        const struct ctd_version *new = counterpart(&next, old);
        enum exit_code code = EXIT_CONFORMS;
        if (has_history(now, "retired", version_name(old)) &&
            (!new || !has_history(was, "retired", version_name(old))))
            continue;
        if (!new) {
            code = print_loss(was, old, "this version is gone, and was not retired");
        } else if (!same_entry_text(&old->entry, &new->entry)) {
            const struct ctd_verdict verdict = judge_layouts(&keeper, old, new);
            print_report(&verdict.subject,
                         (struct origin[]){{.place = place_of_version(now, new)},
                                           {.place = place_of_version(was, old)}},
                         &verdict.report, verdict.warns);
            code = exit_code_of(&verdict.report, verdict.warns);
        }
        worst = code > worst ? code : worst;
    }
    print_version_changes(was, &next, was->target);
    return worst;
}
