/* A section of a lock becomes a unit like any other, with one version of each type that has some.
 */
#include "cli/inputs/named_type.h"

#include "cli/inputs/load.h"
#include "cli/locks/configuration.h"
#include "cli/locks/versions.h"
#include "core/lock/parser/reader.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <sys/stat.h>

const char *title_of(const struct named_type *type)
{
    return type->version ? formatted("%s, version %" PRIu64, type->name, type->version->number)
                         : type->name;
}

bool is_lock_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return false;
    char start[1 << 16] = "";
    FILE *file = fopen(path, "rb");
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, "#ifndef __ASSEMBLER__") && strstr(start, "\"ctdc lock version ");
}

static const struct stored_section *choose_section(const struct stored_lock *lock,
                                                   const struct type_source *source)
{
    const char *wanted = source->target;
    const struct stored_section *found = NULL;
    struct words all = {0};
    uint32_t matches = 0;
    if (!wanted && lock->file.count == 1)
        return lock->sections;
    if (!wanted) {
        const struct words macros = macros_of_lock(lock);
        const struct compilation nothing = {.files = &(struct words){0}, .flags = source->flags};
        wanted = formatted("%s%s",
                           lock->file.sections->section.is_portable ? CTD_PORTABLE_TARGET
                                                                    : load_unit(&nothing)->target,
                           read_configuration(&macros, &nothing));
    }
    if (find_section(lock, wanted))
        return find_section(lock, wanted);
    for (uint32_t i = 0; i < lock->file.count; i++) {
        add_word(&all, lock->sections[i].target);
        if (source->target && strstr(lock->sections[i].target, wanted)) {
            found = &lock->sections[i];
            matches++;
        }
    }
    if (matches != 1)
        fail("'%s' has %s section for '%s'; pick one of %s with --target", lock->path,
             matches ? "more than one" : "no", wanted, names_text(&all));
    return found;
}

/* A type that lacks the number has its newest version, so that the caller can say what it has. */
static const struct ctd_version *choose_version(const struct ctd_versions *own,
                                                const uint64_t *number)
{
    const struct ctd_version *found = number ? ctd_find_version(own, *number) : NULL;
    return found ? found : &own->items[own->count - 1];
}

static void name_type(struct unit *unit, const char *name, uint32_t type, struct source_place place)
{
    add_unit_name(unit, name, type);
    unit->type_places[type] = place;
}

/* load_lock has parsed all of this once, so it has no errors. */
static const struct unit *unit_of_section(const struct stored_section *section,
                                          const uint64_t *number)
{
    const struct ctd_lock_section *text = &section->read->section;
    const struct ctd_versions *all = &section->versions;
    struct ctd_builder *builder = ctd_alloc(program_arena, 1, sizeof *builder);
    uint32_t *types = ctd_alloc(program_arena, all->count, sizeof *types);
    struct version_marks marks = {0};
    struct ctd_lock_error error;
    ctd_builder_init(builder, program_arena);
    struct ctd_lock_reader reader = ctd_start_reader(builder, text, &error);
    const struct ctd_read_entry *entries = ctd_read_all_entries(&reader);
    if (reader.scanner.failed)
        fail("%s:%" PRIu32 ": damaged lock: %s", section->path,
             ctd_lock_file_line(section->read, error.at), error.message);
    for (uint32_t next = 0; next < all->count;) {
        const struct ctd_versions own = ctd_versions_of(all, all->items[next].entry.name);
        const struct ctd_version *version = choose_version(&own, number);
        const struct version_mark mark = {version->entry.name, version->number, "",
                                          place_of_version(section, version)};
        struct ctd_locked_type locked;
        ctd_open_version(builder, text, version, &locked, &error);
        types[marks.count] = locked.shape.type;
        CTD_APPEND(program_arena, &marks, mark);
        next += own.count;
    }
    struct unit *unit = new_unit(program_arena, &builder->table);
    unit->target = section->target;
    unit->versions = marks;
    unit->type_places = ctd_alloc(program_arena, unit->table.type_count, sizeof *unit->type_places);
    unit->member_places =
        ctd_alloc(program_arena, unit->table.member_count, sizeof *unit->member_places);
    for (uint32_t i = 0; i < marks.count; i++)
        name_type(unit, marks.items[i].name, types[i], marks.items[i].place);
    for (uint32_t i = 0; i < section->count; i++)
        name_type(unit, section->entries[i].name, entries[i].type, section->entries[i].place);
    return unit;
}

struct named_type load_named_type(struct type_source *source, const char *name)
{
    const struct stored_section *section = NULL;
    const char *at = source->at;
    uint64_t number = 0;
    if (at && (!ctd_read_number(&at, &number) || *at))
        fail("a version is a whole number, and '%s' is not", source->at);
    if (is_lock_file(source->path))
        section = choose_section(load_lock(source->path), source);
    else if (source->at || source->target)
        fail("'%s' is not a lock, so it has no versions or sections to pick from", source->path);
    else if (!source->unit)
        source->unit = load_file(source->path, source->flags);

    struct named_type found = {.unit = section ? unit_of_section(section, at ? &number : NULL)
                                               : source->unit};
    found.shape = require_type(found.unit, name);
    found.name = ctd_type_name(program_arena, found.shape.table, found.shape.type);
    found.version = find_version_mark(found.unit, name, found.shape.type);
    if (found.version)
        found.name = found.version->name;
    if (at && section && (!found.version || found.version->number != number)) {
        const struct ctd_versions own = ctd_versions_of(&section->versions, found.name);
        fail("'%s' has no version %" PRIu64 " of '%s'; it has %s", source->path, number, found.name,
             own.count ? ctd_version_numbers(program_arena, &own) : "none");
    }
    return found;
}
