/* Each side has a unit and a scope, so that what follows need not ask where it came from. */
#include "cli/interface/comparison.h"

#include "cli/inputs/load.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/library.h"

#include <sys/stat.h>

static struct side side_of_table(const char *const *path, const struct ctd_table *table,
                                 const char *target)
{
    static const struct header_choice no_choice;
    struct unit *unit = new_unit(program_arena, table);
    unit->target = target;
    unit->type_places = ctd_alloc(program_arena, table->type_count, sizeof *unit->type_places);
    unit->member_places =
        ctd_alloc(program_arena, table->member_count, sizeof *unit->member_places);
    const struct words files = {(const char **)path, 1, 1};
    return (struct side){.name = *path,
                         .headers = {.unit = unit, .scope = new_scope(&files, &no_choice)}};
}

struct side side_of_lock(const struct stored_lock *lock, const struct stored_section *section)
{
    struct side side =
        side_of_table(&lock->path, section->locked->interface.table, section->target);
    side.locked = section->locked;
    demangle_symbols(&side.locked->interface);
    side.headers.unit->interface = section->locked->interface;
    if (!ctd_exports_are_known(&section->locked->interface.exports))
        side.lack_of_symbols = formatted("which '%s' does not hold", lock->path);
    return side;
}

struct side side_of_files(const struct compilation *compilation, const struct settings *settings,
                          const struct ctd_interface *locked)
{
    const struct words *files = compilation->files;
    const struct words flags = flags_under(settings, compilation->flags);
    struct compilation own = *compilation;
    if (!compilation->database && !(files->count && is_binary(files->items[0])))
        own.flags = &flags;
    struct side side = {
        .name = files->count ? files->items[0] : compilation->database,
        .headers = load_interface(&own, new_scope(files, &settings->headers), locked),
    };
    struct words libraries = {0};
    for (uint32_t i = 0; !settings->libraries.count && i < files->count; i++)
        if (is_shared_library(files->items[i]))
            add_word(&libraries, files->items[i]);
    /* An object that is read with them would seem to have lost all its symbols. */
    libraries.count = libraries.count == files->count ? libraries.count : 0;
    side.version_info = read_libraries(&libraries, NULL, &side.headers.unit->interface);
    if (!libraries.count && !is_from_binary(side.headers.unit))
        side.lack_of_symbols = "which --library FILE checks too";
    return side;
}

struct side side_of_binaries(struct words files, struct settings settings)
{
    settings.libraries.count = 0;
    return side_of_files(&(struct compilation){.files = &files, .flags = &(struct words){0}},
                         &settings, NULL);
}

struct side side_of_symbols(const struct words *libraries)
{
    struct ctd_builder *builder = ctd_alloc(program_arena, 1, sizeof *builder);
    ctd_builder_init(builder, program_arena);
    builder->table.lacks_marks = true;
    struct side side =
        side_of_table(libraries->items, &builder->table, target_of_library(libraries->items[0]));
    add_libraries(&side, libraries);
    return side;
}

void add_libraries(struct side *side, const struct words *libraries)
{
    struct unit *unit = side->headers.unit;
    if (!libraries->count)
        return;
    side->version_info = read_libraries(libraries, unit->target, &unit->interface);
    side->lack_of_symbols = NULL;
}

/* A library from before the headers were edited would vouch for symbols that are gone. */
static const char *why_unusable(const char *library, const struct words *headers)
{
    struct stat built;
    struct stat edited;
    if (stat(library, &built))
        return "is not there";
    for (uint32_t i = 0; i < headers->count; i++)
        if (!stat(headers->items[i], &edited) &&
            (edited.st_mtim.tv_sec != built.st_mtim.tv_sec
                 ? edited.st_mtim.tv_sec > built.st_mtim.tv_sec
                 : edited.st_mtim.tv_nsec > built.st_mtim.tv_nsec))
            return "is older than the headers";
    return NULL;
}

const char *add_recorded_libraries(struct side *side, const struct words *libraries)
{
    FOR_EACH (library, *libraries) {
        const char *cause = why_unusable(library, &side->headers.scope->taken);
        if (!cause)
            continue;
        const char *problem = formatted("'%s' %s", library, cause);
        side->lack_of_symbols = formatted("since %s", problem);
        return problem;
    }
    add_libraries(side, libraries);
    return NULL;
}
