/* Tells the kinds of file apart by their first bytes. */
#include "cli/inputs/load.h"

#include "cli/base/program.h"
#include "cli/bindings/btf/btf.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/database/database.h"

static bool are_binaries(const struct compilation *compilation)
{
    const struct words *files = compilation->files;
    const char *kinds[2] = {NULL, NULL};
    for (uint32_t i = 0; i < files->count; i++)
        kinds[is_binary(files->items[i]) || is_btf(files->items[i])] = files->items[i];
    if (kinds[true] && kinds[false]) {
        read_file(kinds[false]);
        fail("'%s' is compiled and '%s' is not; name files of one kind", kinds[true], kinds[false]);
    }
    if (kinds[true] && (compilation->flags->count || compilation->database))
        fail("'%s' is already compiled, so no compiler's flags apply to it", kinds[true]);
    return kinds[true];
}

static struct unit *load_compiled(const struct words *files, struct scope *scope)
{
    return is_btf(files->items[0]) ? load_btf(files) : load_binaries(files, scope);
}

const struct unit *load_unit(const struct compilation *compilation)
{
    if (are_binaries(compilation))
        return load_compiled(compilation->files, NULL);
    if (compilation->database)
        return load_database(compilation, NULL, NULL).unit;
    return read_unit(program_arena, dump_files(compilation, NULL));
}

const struct unit *load_file(const char *path, const struct words *flags)
{
    return load_unit(&(struct compilation){.files = &(struct words){&path, 1, 1}, .flags = flags});
}

struct headers load_interface(const struct compilation *compilation, struct scope *scope,
                              const struct ctd_interface *locked)
{
    if (are_binaries(compilation))
        return (struct headers){.unit = load_compiled(compilation->files, scope), .scope = scope};
    return (compilation->database ? load_database : load_headers)(compilation, scope, locked);
}
