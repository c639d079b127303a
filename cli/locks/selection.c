/* Which types of a unit a lock holds, and by which names. */
#include "cli/locks/selection.h"

#include "core/shape/spelling.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* `state` matches the entry `state[1]` too, and `open` the C++ function `open(int)`. */
static bool matches_bare(const char *pattern, const char *name)
{
    return !strcmp(pattern, name) ||
           !fnmatch(pattern, ctd_copy_text(program_arena, name, strcspn(name, "*[")), 0) ||
           !fnmatch(pattern, ctd_copy_text(program_arena, name, strcspn(name, "(")), 0);
}

/* Only a pattern with a keyword sees the keyword, or `s*` would match every struct. */
bool matches_name(const struct words *patterns, const char *name)
{
    for (uint32_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        if (!strncmp(pattern, "class ", strlen("class ")))
            pattern = formatted("struct %s", pattern + strlen("class "));
        if (matches_bare(pattern, ctd_tag_in(pattern) ? name : ctd_without_keyword(name)))
            return true;
    }
    return false;
}

bool matches_type(const struct words *patterns, const struct unit *unit, const char *name)
{
    const uint32_t type = patterns->count ? find_type(unit, name) : CTD_NONE;
    for (const struct unit_name *other = type == CTD_NONE ? NULL : unit->names_of_type[type]; other;
         other = other->next)
        if (matches_name(patterns, other->text))
            return true;
    return matches_name(patterns, name);
}

bool is_passed_over(const struct settings *settings, const struct unit *unit, const char *name)
{
    return settings->only.count && !matches_type(&settings->only, unit, name);
}

bool is_left_out(const struct settings *settings, const struct unit *unit, const char *name)
{
    const bool is_asked_for = matches_type(&settings->given->only, unit, name);
    return matches_type(is_asked_for ? &settings->given->except : &settings->except, unit, name);
}

void refuse_unmatched(const char *option, const struct words *patterns, const char *what)
{
    struct ctd_text list = {.arena = program_arena};
    for (uint32_t i = 0; i < patterns->count; i++)
        ctd_text_printf(&list, "%s'%s'",
                        !i                         ? ""
                        : i + 1 == patterns->count ? " and "
                                                   : ", ",
                        patterns->items[i]);
    if (patterns->count)
        fail("--%s %s match%s no %s", option, list.bytes, patterns->count == 1 ? "es" : "", what);
}

struct words unmatched_patterns(const struct words *patterns, const struct unit *unit,
                                const struct stored_section *old)
{
    struct words unmatched = {0};
    for (uint32_t i = 0; i < patterns->count; i++) {
        const struct words pattern = {&patterns->items[i], 1, 1};
        bool matches = false;
        for (uint32_t type = 0; type < unit->table.type_count && !matches; type++)
            matches = unit->names_of_type[type] &&
                      matches_type(&pattern, unit, unit->names_of_type[type]->text);
        for (uint32_t entry = 0; old && entry < old->count && !matches; entry++)
            matches = matches_name(&pattern, old->entries[entry].name);
        for (uint32_t version = 0; old && version < old->versions.count && !matches; version++)
            matches = matches_name(&pattern, old->versions.items[version].entry.name);
        if (!matches)
            add_word(&unmatched, patterns->items[i]);
    }
    return unmatched;
}

void require_matches(const char *option, const struct words *patterns, const struct unit *unit,
                     const struct stored_section *old)
{
    const struct words unmatched = unmatched_patterns(patterns, unit, old);
    refuse_unmatched(option, &unmatched, "type");
}

bool is_left_to_version(const enum holding *holdings, uint32_t type, const struct stored_entry *old)
{
    return holdings && (holdings[type] == HAS_VERSION ||
                        (holdings[type] == EMBEDDED_IN_VERSION && !(old && has_own_rule(old))));
}

struct file_id {
    uint64_t device;
    uint64_t inode;
};

static struct file_id *identify(const char *path)
{
    struct file_id *id = ctd_alloc(program_arena, 1, sizeof *id);
    struct stat status;
    if (!stat(path, &status))
        *id = (struct file_id){status.st_dev, status.st_ino};
    return id;
}

/* A file that was named counts as the user's, even if another reached it as a system header. */
static bool is_users(const struct source_place *place, const struct settings *settings,
                     const struct ctd_map *named_files)
{
    return place->file && (!place->is_system || settings->headers.takes_system_headers ||
                           ctd_map_get(named_files, identify(place->file), sizeof(struct file_id)));
}

static bool is_withheld(const struct unit *unit, const struct settings *settings, uint32_t type,
                        const char *name)
{
    const enum lockability lockability = unit->lockabilities ? unit->lockabilities[type] : LOCKABLE;
    return lockability == UNLOCKABLE ||
           (lockability == PRIVATE && !(name && matches_type(&settings->only, unit, name)));
}

/* The type's own name; but a typedef that changes the alignment of a tag has only the typedef's. */
static const char *first_name(const struct unit *unit, uint32_t type)
{
    const char *own = ctd_type_name(program_arena, &unit->table, type);
    const struct unit_name *name = unit->names_of_type[type];
    const char *least = name->text;
    for (; name && strcmp(name->text, own) != 0; name = name->next)
        least = strcmp(name->text, least) < 0 ? name->text : least;
    return name ? own : least;
}

static int by_name(const void *left_item, const void *right_item)
{
    const struct selected_type *left = left_item;
    const struct selected_type *right = right_item;
    const int order = strcmp(ctd_without_keyword(left->name), ctd_without_keyword(right->name));
    return order ? order : strcmp(left->name, right->name);
}

struct selection start_selection(const struct unit *unit, size_t most)
{
    const uint32_t type_count = unit->table.type_count;
    return (struct selection){
        .types = ctd_alloc(program_arena, most, sizeof(struct selected_type)),
        .names = ctd_alloc(program_arena, type_count, sizeof(const char *)),
        .references = ctd_alloc(program_arena, type_count, sizeof(enum ctd_reference)),
    };
}

void sort_selection(struct selection *selection)
{
    qsort(selection->types, selection->count, sizeof *selection->types, by_name);
}

struct selected_type *select_type(struct selection *selection, uint32_t type, const char *name)
{
    selection->types[selection->count] = (struct selected_type){name, type, false};
    selection->names[type] = selection->names[type] ? selection->names[type] : name;
    /* A field's type has no way to spell a name such as `handle*`. */
    if (!strpbrk(name, "*["))
        selection->references[type] = CTD_BY_NAME;
    return &selection->types[selection->count++];
}

struct selection select_types(const struct unit *unit, const struct words *files,
                              const struct settings *settings, const enum holding *holdings,
                              const struct stored_section *old)
{
    const uint32_t type_count = unit->table.type_count;
    struct ctd_map named_files = {.arena = program_arena};
    struct selection selection = start_selection(unit, (size_t)type_count + (old ? old->count : 0));
    selection.only = &settings->only;
    selection.old = old;
    for (uint32_t i = 0; i < files->count; i++) {
        struct file_id *id = identify(files->items[i]);
        ctd_map_add(&named_files, id, sizeof *id, id);
    }
    for (uint32_t i = 0; old && i < old->count; i++) {
        const char *name = old->entries[i].name;
        const uint32_t type = find_type(unit, name);
        if (type != CTD_NONE && !matches_type(&settings->given->except, unit, name) &&
            !is_left_to_version(holdings, type, &old->entries[i]))
            select_type(&selection, type,
                        ctd_tag_in(name) ? ctd_type_name(program_arena, &unit->table, type) : name);
    }
    for (uint32_t type = 0; type < type_count; type++) {
        const struct ctd_type *tagged = &unit->table.types[type];
        if (selection.names[type] || tagged->kind == CTD_LOGICAL ||
            (!tagged->name && !unit->names_of_type[type]))
            continue;
        const char *name = unit->names_of_type[type] ? first_name(unit, type) : NULL;
        /* What --only passes over is written out where it is embedded, so that it is still held. */
        if (!is_users(&unit->type_places[type], settings, &named_files) ||
            is_withheld(unit, settings, type, name) || (name && is_left_out(settings, unit, name)))
            selection.references[type] = tagged->name ? CTD_BY_EXTENT : CTD_IN_FULL;
        else if (name && !(tagged->flags & CTD_OPAQUE) && !settings->takes_only_versions &&
                 !is_left_to_version(holdings, type, NULL) && !is_passed_over(settings, unit, name))
            select_type(&selection, type, name);
    }
    sort_selection(&selection);
    return selection;
}
