/* A binary is read here rather than by load_binaries, which keeps only what is exported. A binding
 * also has the functions that it calls, and every type of one name. */
#include "cli/bindings/binding.h"

#include "cli/base/paths.h"
#include "cli/base/program.h"
#include "cli/bindings/btf/btf.h"
#include "cli/inputs/load.h"
#include "cli/sources/dwarf/binaries.h"
#include "cli/sources/dwarf/visitor.h"
#include "core/shape/spelling.h"

#include <string.h>

/* A mangled symbol is not C's, and a language's own library binds nobody's header. */
static bool is_of_its_language(const char *name)
{
    return matches_pattern(ctd_without_keyword(name), "@(_Z|_R|core::|std::|alloc::|_cgo|x_cgo)*");
}

static void add_variants(struct binding *binding, const struct merge *merge,
                         const struct variant *first)
{
    for (const struct variant *variant = first; variant; variant = variant->next) {
        struct ctd_declaration declaration = variant->declaration;
        bool is_known = is_of_its_language(declaration.name) || ctd_is_mangled(declaration.symbol);
        for (const struct variant *other = first; !is_known && other != variant;
             other = other->next)
            is_known = is_definition(merge, other) == is_definition(merge, variant) &&
                       (ctd_is_constant(&declaration) || !variants_differ(merge, other, variant));
        declaration.origin = &variant->place;
        if (!is_known)
            CTD_APPEND(program_arena, binding, declaration);
    }
}

static struct binding load_compiled(const char *path)
{
    struct binding binding = {.is_compiled = true, .keeps_names = is_bpf(path)};
    struct merge *merge = new_merge();
    struct compiled_visitor visitor = {.context = merge, .wants_local_externs = true};
    binding.advice =
        is_btf(path)
            ? "; BTF has only the types of maps, variables and parameters, so name the object that "
              "clang wrote, or give an event a variable, as in 'const struct event *unused;'"
            : "; debug information has only the types that the code uses";
    if (is_btf(path))
        visitor.target = merge_btf(merge, path);
    else
        visit_units(&visitor, &(struct words){&path, 1, 1});
    struct unit *unit = finish_merge(merge, first_definition, merge);
    unit->target = visitor.target;
    unit->caveats = gaps_of(&visitor, &(struct words){0});
    binding.unit = unit;
    for (const struct variant *first = merge->first; first; first = first->next_name)
        add_variants(&binding, merge, first);
    if (visitor.lacks_imports && !binding.keeps_names)
        binding.gap = "the prototypes by which it calls C, which its compiler does not record";
    return binding;
}

static struct binding load_header(const char *path, const struct words *flags)
{
    const struct words files = {&path, 1, 1};
    const struct header_choice choice = {0};
    struct unit *unit = load_interface(&(struct compilation){.files = &files, .flags = flags},
                                       new_scope(&files, &choice), NULL)
                            .unit;
    struct binding binding = {.unit = unit, .advice = ""};
    FOR_EACH (declaration, declarations_of(&unit->interface))
        if (declaration->header)
            CTD_APPEND(program_arena, &binding, *declaration);
    return binding;
}

static struct binding load_fortran(const char *path)
{
    struct binding binding = load_header(header_of_fortran(path), &(struct words){0});
    const struct unit *unit = binding.unit;
    struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
    place->file = path;
    for (uint32_t i = 0; i < unit->table.type_count; i++)
        unit->type_places[i] = *place;
    for (uint32_t i = 0; i < unit->table.member_count; i++)
        unit->member_places[i] = *place;
    for (CTD_EACH(declaration, binding))
        declaration->origin = place;
    binding.advice = "; only what has bind(c) can be seen";
    binding.is_fortran = true;
    return binding;
}

/* A module, or the folder of a package. */
static bool is_python(const char *path)
{
    return matches_pattern(path, "*.py") || is_file(join_path(path, "__init__.py"));
}

static bool is_fortran_source(const char *path)
{
    return matches_pattern(path, "*.[fF]?(90|95|03|08)");
}

struct binding load_binding(const char *path, const struct words *flags)
{
    if (is_python(path))
        return load_ctypes(path);
    if (is_btf(path) || is_binary(path))
        return load_compiled(path);
    if (is_fortran_source(path))
        return load_fortran(path);
    if (matches_pattern(path, "*.@(rs|go)"))
        fail("'%s' is source; compile it with debug information, and name the result", path);
    return load_header(path, flags);
}

bool needs_translation(const char *path)
{
    return is_python(path) || is_fortran_source(path) || kind_of_file(path).is_go;
}

bool is_bpf(const char *path)
{
    return is_btf(path) || kind_of_file(path).is_bpf;
}
