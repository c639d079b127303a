/* Opens the libraries of a release, and picks what they export. */
#include "cli/sources/library.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "cli/sources/elf/demangle.h"
#include "cli/sources/elf/object.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static struct elf_file open_library(const char *path)
{
    const int descriptor = try_to_open(path);
    struct elf_file file;
    if (descriptor < 0)
        fail("cannot read the library '%s': %s", path, strerror(errno));
    if (!open_elf_file(&file, path, descriptor) || file.header.e_type != ET_DYN)
        fail("'%s' is not an ELF shared library%s", path,
             kind_of_file(path).is_archive ? "; an archive has neither exports nor a SONAME"
                                           : "; if libtool built it, look in .libs");
    return file;
}

bool is_shared_library(const char *path)
{
    struct elf_file file;
    struct symbol_table table = {0};
    if (open_elf_file(&file, path, try_to_open(path)) && file.header.e_type == ET_DYN)
        table = read_symbol_table(&file);
    close_elf_file(&file);
    return table.is_library && table.is_dynamic;
}

const char *target_of_library(const char *path)
{
    struct elf_file file = open_library(path);
    const char *target = target_of(&file).name;
    close_elf_file(&file);
    return target;
}

const char *lack_of_types(const char *path)
{
    struct object object = {.name = path};
    open_object(&object, open_or_fail(path));
    close_object(&object);
    return object.lack;
}

/* The compiler may know more of the system than the file says, and of a machine that is new. */
static void require_target(const struct elf_file *file, const char *target)
{
    const char *own = target_of(file).name;
    const char *layout = strchr(strchr(own, '-') + 1, '-');
    const bool is_known = strncmp(own, "elf", strlen("elf")) != 0;
    if (!strstr(target, layout) || (is_known && strncmp(own, target, strcspn(own, "-") + 1) != 0))
        fail("'%s' is built for another target than the headers, which are compiled for %s; set CC "
             "or the flags to the library's",
             file->path, target);
}

static bool is_offered(const struct elf_symbol *symbol)
{
    static const char linkers_own[] = " _init _fini _edata _end _etext __bss_start __bss_start__ "
                                      "__bss_end__ _bss_end__ __end__ ";
    const struct ctd_symbol *facts = &symbol->facts;
    return symbol->is_defined &&
           !(symbol->is_absolute && facts->version && !strcmp(facts->name, facts->version)) &&
           !(strstr(linkers_own, facts->name) &&
             strstr(linkers_own, formatted(" %s ", facts->name)));
}

/* libtool calls the file SONAME.AGE.REVISION, where the SONAME ends in CURRENT - AGE. */
static const char *version_info_of(const char *path, const char *soname)
{
    const char *file = basename(real_path(path));
    const char *at = strstr(file, ".so.");
    uint64_t numbers[3];
    if (!at || !soname || strncmp(file, soname, strlen(soname)) != 0 ||
        file + strlen(soname) != strchr(at + strlen(".so."), '.'))
        return NULL;
    at += strlen(".so");
    for (size_t i = 0; i < CTD_COUNT_OF(numbers); i++)
        if (*at++ != '.' || !ctd_read_number(&at, &numbers[i]))
            return NULL;
    return *at ? NULL
               : formatted("%" PRIu64 ":%" PRIu64 ":%" PRIu64, numbers[0] + numbers[1], numbers[2],
                           numbers[1]);
}

/* A class's tables are weak symbols even where its library alone can make them. That is so if one
 * of its virtual functions is not inline, for which any such method must stand in here. */
static void settle_tables(const struct symbol_table *table)
{
    struct ctd_map classes = {.arena = program_arena};
    for (int is_known = 0; is_known <= 1; is_known++) {
        for (CTD_EACH(entry, *table)) {
            struct ctd_symbol *symbol = &entry->facts;
            if (!entry->is_defined || symbol->is_instance != is_known ||
                strncmp(symbol->name, is_known ? "_ZT" : "_ZN", strlen("_ZN")) != 0)
                continue;
            const char *name = demangled(program_arena, symbol->name);
            const char *owner = strstr(name, " for ");
            if (is_known && owner)
                symbol->is_instance = !ctd_map_get_name(&classes, owner + strlen(" for "));
            else if (!is_known && ctd_scope_length(name))
                ctd_map_add(&classes, name, ctd_scope_length(name) - strlen("::"), symbol);
        }
    }
}

static bool may_be_explicit(const char *instance)
{
    return !matches_pattern(instance, "_Z?(N?(K))@(S|9__gnu_cxx)*") &&
           strchr(demangled(program_arena, instance), '<');
}

/* A compiler makes an instance where it is called, or where it is told to. A library calls what it
 * exports through a relocation, unless -Bsymbolic has done away with them all. */
static void find_explicit_instances(const struct symbol_table *table)
{
    struct ctd_map used = {.arena = program_arena};
    bool has_implicit = false;
    for (CTD_EACH(symbol, *table)) {
        if (!symbol->is_defined || symbol->facts.kind != CTD_SYMBOL_FUNCTION)
            continue;
        if (symbol->is_used)
            ctd_map_add_name(&used, whole_object_symbol(program_arena, symbol->facts.name), &used);
        has_implicit =
            has_implicit || (symbol->facts.is_instance && !may_be_explicit(symbol->facts.name));
    }
    for (uint32_t i = 0; (used.count || !has_implicit) && i < table->count; i++) {
        struct ctd_symbol *symbol = &table->items[i].facts;
        symbol->is_explicit =
            symbol->is_instance && symbol->kind == CTD_SYMBOL_FUNCTION &&
            !ctd_map_get_name(&used, whole_object_symbol(program_arena, symbol->name)) &&
            may_be_explicit(symbol->name);
    }
}

void demangle_symbols(const struct ctd_interface *interface)
{
    for (uint32_t i = 0; i < interface->count; i++) {
        struct ctd_declaration *declaration = interface->declarations[i];
        if (!declaration->exported || !ctd_is_mangled(declaration->name))
            continue;
        struct ctd_symbol plain = *declaration->exported;
        plain.name = demangled(program_arena, plain.name);
        declaration->alias = declaration->exported->name;
        declaration->name = ctd_symbol_spelling(program_arena, &plain);
    }
}

static struct ctd_library *read_library(const char *path, const char *target,
                                        struct ctd_interface *interface)
{
    struct elf_file file = open_library(path);
    if (target)
        require_target(&file, target);
    const struct symbol_table table = read_symbol_table(&file);
    close_elf_file(&file);
    if (!table.is_present || (table.is_library && !table.is_dynamic))
        fail("'%s' has no table of dynamic symbols. It is cut short, or stripped of its section "
             "headers, or holds only debug information; give the library as it was linked",
             path);
    if (!table.is_library)
        fail("'%s' is a program, and not an ELF shared library", path);
    settle_tables(&table);
    find_explicit_instances(&table);
    ctd_exports_add_library(&interface->exports, table.library);
    for (CTD_EACH(entry, table))
        if (is_offered(entry))
            ctd_interface_export(interface, &entry->facts);
    return table.library;
}

/* Adds those of the release that are loaded with library `index`, and are not yet seen. */
static void follow_needs(const struct ctd_exports *exports, uint32_t index, bool *is_seen,
                         struct ctd_names *loaded)
{
    const struct ctd_names *needs = &exports->libraries[index]->needs;
    is_seen[index] = true;
    for (uint32_t other = 0; other < exports->library_count; other++) {
        const struct ctd_library *library = exports->libraries[other];
        for (uint32_t i = 0; !is_seen[other] && i < needs->count; i++) {
            if (library->soname
                    ? strcmp(library->soname, needs->items[i]) != 0
                    : strcmp(library->name,
                             ctd_library_name(program_arena, basename(needs->items[i]))) != 0)
                continue;
            ctd_names_add(program_arena, loaded, library->name);
            follow_needs(exports, other, is_seen, loaded);
        }
    }
}

const char *read_libraries(const struct words *paths, const char *target,
                           struct ctd_interface *interface)
{
    struct ctd_library **libraries =
        ctd_alloc(program_arena, paths->count, sizeof(struct ctd_library *));
    struct ctd_names *loaded = ctd_alloc(program_arena, paths->count, sizeof *loaded);
    struct words files = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        /* A wildcard names a library once for each link to it. */
        if (!access(paths->items[i], F_OK) && has_word(&files, real_path(paths->items[i])))
            continue;
        libraries[files.count] = read_library(paths->items[i], target, interface);
        add_word(&files, real_path(paths->items[i]));
    }
    for (uint32_t i = 0; i < files.count; i++)
        follow_needs(&interface->exports, i, ctd_alloc(program_arena, files.count, sizeof(bool)),
                     &loaded[i]);
    for (uint32_t i = 0; i < files.count; i++)
        libraries[i]->needs = loaded[i];
    demangle_symbols(interface);
    return files.count == 1 ? version_info_of(files.items[0], libraries[0]->soname) : NULL;
}
