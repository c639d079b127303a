/* A lock file on disk, with every entry parsed. */
#include "cli/locks/stored_lock.h"

#include "cli/base/files.h"

#include <inttypes.h>
#include <string.h>

static void load_entry(const char *path, const struct ctd_lock_file_section *read,
                       struct stored_section *section, uint32_t index)
{
    struct stored_entry *entry = &section->entries[index];
    const struct ctd_lock_entry *text = &read->section.entries[index];
    struct ctd_lock_error error;
    entry->name = text->name;
    entry->is_in_interface = ctd_locks_interface(&read->section);
    entry->place =
        (struct source_place){.file = path, .line = ctd_lock_file_line(read, text->start)};
    if (ctd_lock_open_entry(program_arena, &read->section, text, &entry->locked, &error) &&
        ctd_map_add_name(&section->by_name, text->name, entry))
        error.message = "the type has two entries";
    if (error.message)
        fail("%s:%" PRIu32 ": damaged lock entry '%s': %s", path,
             ctd_lock_file_line(read, error.at), text->name, error.message);
}

static bool load_versions(struct stored_section *section, struct ctd_lock_error *error)
{
    const struct ctd_lock_section *text = &section->read->section;
    bool is_whole = ctd_versions_read(program_arena, text, &section->versions, error);
    for (uint32_t i = 0; is_whole && i < section->versions.count; i++) {
        struct ctd_builder builder;
        ctd_builder_init(&builder, program_arena);
        is_whole = ctd_open_version(&builder, text, &section->versions.items[i],
                                    &(struct ctd_locked_type){0}, error);
    }
    return is_whole;
}

static void load_blocks(const char *path, struct stored_section *section)
{
    const struct ctd_lock_section *text = &section->read->section;
    struct ctd_lock_error error;
    if (ctd_locks_interface(text))
        section->locked = ctd_alloc(program_arena, 1, sizeof *section->locked);
    if (!ctd_statements_read(program_arena, &text->blocks[CTD_ORIGINS], &(struct ctd_statements){0},
                             &error) ||
        !ctd_statements_read(program_arena, &text->blocks[CTD_SETTINGS], &section->settings,
                             &error) ||
        !ctd_statements_read(program_arena, &text->blocks[CTD_HISTORY], &section->history,
                             &error) ||
        !load_versions(section, &error) ||
        (section->locked &&
         !ctd_locked_interface_read(program_arena, text, section->locked, &error)))
        fail("%s:%" PRIu32 ": damaged lock: %s", path, ctd_lock_file_line(section->read, error.at),
             error.message);
    for (uint32_t i = 0; section->locked && i < section->locked->interface.count; i++) {
        struct ctd_declaration *declaration = section->locked->interface.declarations[i];
        struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
        place->file = path;
        place->line = ctd_lock_file_line(section->read, declaration->origin);
        declaration->origin = place;
    }
}

static struct stored_lock *parse_lock(const char *path, struct contents contents)
{
    struct stored_lock *lock = ctd_alloc(program_arena, 1, sizeof *lock);
    struct ctd_lock_file_error error;
    if (!ctd_lock_file_read(program_arena, contents.bytes, contents.length, &lock->file, &error))
        fail("%s:%" PRIu32 ": %s", path, error.line, error.message);
    lock->path = path;
    lock->sections = ctd_alloc(program_arena, lock->file.count, sizeof *lock->sections);
    for (uint32_t i = 0; i < lock->file.count; i++) {
        const struct ctd_lock_file_section *read = &lock->file.sections[i];
        struct stored_section *section = &lock->sections[i];
        section->path = path;
        section->target = read->section.target;
        section->count = read->section.count;
        section->entries = ctd_alloc(program_arena, section->count, sizeof *section->entries);
        section->by_name.arena = program_arena;
        for (uint32_t entry = 0; entry < section->count; entry++)
            load_entry(path, read, section, entry);
        section->read = read;
        load_blocks(path, section);
    }
    return lock;
}

struct stored_lock *load_lock(const char *path)
{
    return parse_lock(path, read_file(path));
}

struct stored_lock *reread_lock(const char *path, const struct ctd_lock_section *section)
{
    struct ctd_lock_file_section alone = {.section = *section};
    const char *text =
        ctd_lock_file_write(program_arena, &(struct ctd_lock_file){.sections = &alone, .count = 1});
    return parse_lock(path, (struct contents){text, strlen(text)});
}

struct ctd_lock_section section_of(const char *target, const char *text)
{
    struct ctd_lock_section section;
    struct ctd_lock_error error;
    if (!ctd_lock_index(
            program_arena,
            formatted("ctdc lock version %d, target %s;%s", CTD_LOCK_VERSION, target, text),
            &section, &error))
        fail("a lock cannot hold this: %s", error.message);
    return section;
}

struct ctd_lock_section reread_section(const struct ctd_lock_section *section)
{
    struct ctd_text text = {.arena = program_arena};
    for (uint32_t i = 0; i < section->count + CTD_BLOCK_COUNT; i++) {
        const struct ctd_lock_entry *part =
            i < section->count ? &section->entries[i] : &section->blocks[i - section->count];
        if (part->start)
            ctd_text_add(&text, part->start, (size_t)(part->end - part->start));
    }
    return section_of(section->target, ctd_text_string(&text));
}

bool has_statement(const struct ctd_statements *all, const char *word, const char *name)
{
    for (uint32_t i = 0; i < all->count; i++)
        if (!strcmp(all->items[i].word, word) && all->items[i].texts[0] &&
            !strcmp(all->items[i].texts[0], name))
            return true;
    return false;
}

bool has_history(const struct stored_section *section, const char *word, const char *name)
{
    return section && has_statement(&section->history, word, name);
}

struct source_place place_of_version(const struct stored_section *section,
                                     const struct ctd_version *version)
{
    const struct ctd_versions own = section
                                        ? ctd_versions_of(&section->versions, version->entry.name)
                                        : (struct ctd_versions){0};
    const struct ctd_version *read = ctd_find_version(&own, version->number);
    if (!section || !read || read->entry.start != version->entry.start)
        return (struct source_place){0};
    return (struct source_place){.file = section->path,
                                 .line = ctd_lock_file_line(section->read, read->entry.start)};
}

bool is_of_binary(const struct stored_section *section)
{
    return section && section->read->section.blocks[CTD_ORIGINS].start;
}

void note_unseen(const struct words *names)
{
    if (names->count)
        add_unchecked(formatted(
            "%s, which only the older side has; a binary lacks unused types, and has private ones",
            names_text(names)));
}

struct stored_section *find_section(const struct stored_lock *lock, const char *target)
{
    for (uint32_t i = 0; lock && i < lock->file.count; i++)
        if (!strcmp(lock->sections[i].target, target))
            return &lock->sections[i];
    return NULL;
}

const struct stored_entry *find_entry(const struct stored_section *section, const char *name)
{
    return section ? ctd_map_get_name(&section->by_name, name) : NULL;
}

bool has_own_rule(const struct stored_entry *entry)
{
    if (entry->is_in_interface)
        return !entry->locked.is_reviewed;
    return strcmp(ctd_rule_text(program_arena, &entry->locked.rule, NULL), "layout") != 0;
}

struct ctd_report check_entry(const struct stored_entry *entry, const struct ctd_shape *producer,
                              bool (*has_name)(void *context, uint32_t type, const char *name),
                              void *context)
{
    struct ctd_report report = {0};
    if (producer)
        return ctd_lock_check(program_arena, &entry->locked, producer, has_name, context).report;
    ctd_report_add(program_arena, &report, CTD_FINDING_MISSING)->message =
        "the type was removed or renamed";
    return report;
}

void print_entry_report(const struct stored_entry *entry, struct origin producer,
                        const struct ctd_report *report, bool warns)
{
    const struct ctd_subject subject = {entry->name, NULL, entry->locked.rule.policy, false};
    print_report(&subject, (struct origin[]){producer, {.place = entry->place}}, report, warns);
}

bool same_entry_text(const struct ctd_lock_entry *left, const struct ctd_lock_entry *right)
{
    const char *sides[2] = {left->start, right->start};
    for (bool is_quoted = false;; sides[0]++, sides[1]++) {
        for (int side = 0; side < 2; side++)
            while (!is_quoted && ctd_is_space(*sides[side]))
                sides[side]++;
        if (sides[0] >= left->end || sides[1] >= right->end || *sides[0] != *sides[1])
            return sides[0] >= left->end && sides[1] >= right->end;
        is_quoted ^= *sides[0] == '\'';
    }
}
