/* The files that were named may be only a part of the program, and never include the C library. So
 * a symbol is a finding only if something says which of the named libraries was to have it. */
#include "cli/agreement/program.h"

#include "cli/base/program.h"
#include "cli/sources/elf/demangle.h"

#include <string.h>

/* What is known of the symbols that one object or linked file wants. */
struct wants {
    const struct linked_program *program;
    const struct component *user;
    struct ctd_map declarations; /* by symbol */
    /* A library, by the file that declares, or the prefix of, what it gives. */
    struct ctd_map suppliers;
    const struct component *only_supplier; /* of all that has no version; or NULL */
};

static const struct component *library_called(const struct linked_program *program,
                                              const char *needed)
{
    for (const struct component *file = program->components; file; file = file->next) {
        const char *soname = file->linkage.table.library->soname;
        if (file->linkage.table.is_library &&
            !strcmp(soname ? soname : basename(file->name), basename(needed)))
            return file;
    }
    return NULL;
}

/* In glibc and GCC's own libraries every symbol has a version. */
static bool has_only_versions(const char *needed)
{
    return matches_pattern(needed, "@(lib@(c|m|dl|pthread|rt).so.|libgcc_s.|libstdc++.|ld-linux)*");
}

/* If all that a program loads was named, a symbol that none has is lost for sure. A library may
 * expect one of the program that loads it. */
static const struct component *find_only_supplier(const struct wants *wants)
{
    const struct component *first = NULL;
    if (!wants->user->is_linked || wants->user->linkage.table.is_library)
        return NULL;
    for (const struct component *file = wants->program->components; file; file = file->next) {
        const struct ctd_names *needs = &file->linkage.table.library->needs;
        for (uint32_t j = 0; j < needs->count; j++) {
            const struct component *library = library_called(wants->program, needs->items[j]);
            if (!library && !has_only_versions(needs->items[j]))
                return NULL;
            first = first || file != wants->user ? first : library;
        }
    }
    return first;
}

static struct source_place declared_at(const struct wants *wants, const char *symbol)
{
    const struct ctd_declaration *found = ctd_map_get_name(&wants->declarations, symbol);
    return found ? origin_of(found)->place : (struct source_place){0};
}

/* Its file. If the compiler did not record that, the "acme_" of "acme_open", or a method's class.
 * Else NULL. */
static const char *family_of(const struct wants *wants, const char *symbol)
{
    const char *file = declared_at(wants, symbol).file;
    if (file)
        return file;
    const char *name = demangled(program_arena, symbol);
    const size_t length = name == symbol ? strcspn(name, "_") + 1 : ctd_scope_length(name);
    return length > 2 && length < strlen(name) ? ctd_copy_text(program_arena, name, length) : NULL;
}

static void note_suppliers(struct wants *wants)
{
    const struct symbol_table *table = &wants->user->linkage.table;
    for (CTD_EACH(symbol, *table)) {
        const struct component *supplier =
            symbol->is_defined ? NULL : bind_import(wants->program, wants->user, symbol).component;
        const char *family = supplier && supplier->linkage.table.is_library
                                 ? family_of(wants, symbol->facts.name)
                                 : NULL;
        if (family)
            ctd_map_add_name(&wants->suppliers, family, (void *)supplier);
    }
}

static const struct component *expected_supplier(const struct wants *wants,
                                                 const struct elf_symbol *symbol)
{
    if (symbol->source)
        return library_called(wants->program, symbol->source);
    const char *family = family_of(wants, symbol->facts.name);
    const struct component *supplier = family ? ctd_map_get_name(&wants->suppliers, family) : NULL;
    return supplier ? supplier : wants->only_supplier;
}

static void note_lack(const struct wants *wants, const struct elf_symbol *symbol,
                      struct missing *missing)
{
    const char *name = symbol->facts.name;
    const struct component *library = expected_supplier(wants, symbol);
    const struct source_place place = declared_at(wants, name);
    if (!library) {
        if (place.file && !place.is_system && !symbol->source)
            add_word(&missing->unplaced, demangled(program_arena, name));
        return;
    }
    const struct disagreement lack = {
        .name = demangled(program_arena, name),
        .kind = CTD_FINDING_SYMBOL,
        .message = symbol->facts.version
                       ? formatted("the library does not export it in the version %s",
                                   symbol->facts.version)
                   : wants->only_supplier
                       ? "the library does not export it"
                       : "the library does not export it; if another file does, name that too",
        .files = {library->name, wants->user->name},
        .places = {place, place},
    };
    CTD_APPEND(program_arena, &missing->lacked, lack);
}

struct missing find_missing(const struct linked_program *program)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct missing missing = {0};
    uint32_t unit = 0;
    for (const struct component *file = program->components; file; file = file->next) {
        struct wants wants = {program, file, empty, empty, NULL};
        const struct symbol_table *table = &wants.user->linkage.table;
        for (; unit < program->count && program->units[unit]->component == wants.user; unit++)
            FOR_EACH (declaration, declarations_in(program->units[unit]))
                if (is_linked_to(declaration))
                    ctd_map_add_name(&wants.declarations, ctd_symbol_of(declaration), declaration);
        wants.only_supplier = find_only_supplier(&wants);
        note_suppliers(&wants);
        for (CTD_EACH(symbol, *table)) {
            if (!symbol->is_defined && !symbol->is_weak &&
                !bind_import(program, wants.user, symbol).component)
                note_lack(&wants, symbol, &missing);
        }
    }
    return missing;
}
