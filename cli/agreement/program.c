/* Resolves symbols as the linker does: within a linked file first, and then to the first file that
 * exports them. */
#include "cli/agreement/program.h"

#include "cli/base/program.h"
#include "core/interface/symbols/binding.h"
#include "core/shape/spelling.h"

#include <string.h>

struct definition {
    const struct program_unit *unit;
    const struct ctd_declaration *declaration;
    uint32_t passed_type; /* in `passed_types` */
};

static const struct ctd_table *table_of(const struct program_unit *unit)
{
    return unit->compiled->part.interface->table;
}

/* The named type that a variable, a result (0) or a parameter holds or points to; or CTD_NONE. */
static uint32_t passed_type(const struct definition *definition, uint32_t position)
{
    const struct ctd_table *table = table_of(definition->unit);
    uint32_t type = definition->declaration->type;
    if (position)
        type = table->members[table->types[type].first + position - 1].type;
    while (table->types[type].target != CTD_NONE)
        type = table->types[type].target;
    const struct ctd_type *found = &table->types[type];
    return ctd_is_tagged(found) && found->name && !(found->flags & CTD_OPAQUE) ? type : CTD_NONE;
}

static uint32_t parameter_count(const struct definition *definition)
{
    const struct ctd_type *type = &table_of(definition->unit)->types[definition->declaration->type];
    return type->kind == CTD_FUNCTION ? type->count : 0;
}

static struct definition *keep(struct definition definition)
{
    return memcpy(ctd_alloc(program_arena, 1, sizeof definition), &definition, sizeof definition);
}

static void add_definition(struct linked_program *program, const struct program_unit *unit,
                           const struct ctd_declaration *declaration)
{
    struct definition *definition = keep((struct definition){unit, declaration, CTD_NONE});
    const char *const symbols[] = {ctd_symbol_of(declaration), declaration->name};
    ctd_map_add_name(&unit->component->definitions, *symbols, definition);
    for (size_t i = 0; i < CTD_COUNT_OF(symbols); i++)
        if (is_exported(&unit->component->linkage, symbols[i])) {
            ctd_map_add_name(&program->exports, symbols[i], definition);
            break;
        }
    for (uint32_t position = 0; position <= parameter_count(definition); position++) {
        const uint32_t type = passed_type(definition, position);
        if (type != CTD_NONE)
            ctd_map_add_name(&program->passed_types,
                             ctd_type_name(program_arena, table_of(unit), type),
                             keep((struct definition){unit, declaration, type}));
    }
}

static void add_component(void *context, const struct object *object)
{
    struct linked_program *program = context;
    const struct ctd_map empty = {.arena = program_arena};
    struct component *component = ctd_alloc(program_arena, 1, sizeof *component);
    *component = (struct component){object->name, object->is_linked,       object->linkage, empty,
                                    empty,        .exports.by_name = empty};
    for (CTD_EACH(symbol, object->linkage.table)) {
        if (!symbol->is_defined) {
            ctd_map_add_name(&component->imports, symbol->facts.name, symbol);
            continue;
        }
        if (object->linkage.table.is_library)
            ctd_exports_add(&component->exports, &symbol->facts, NULL);
        if (!symbol->facts.is_hidden)
            ctd_map_add_name(&program->suppliers, symbol->facts.name, component);
    }
    *(program->components ? &program->last_component->next : &program->components) = component;
    program->last_component = component;
}

static void add_unit(void *context, const struct object *object, const struct compiled *compiled)
{
    struct linked_program *program = context;
    struct program_unit *unit = ctd_alloc(program_arena, 1, sizeof *unit);
    *unit = (struct program_unit){
        object->is_linked ? formatted("%s(%s)", object->name, basename(compiled->source))
                          : object->name,
        compiled, program->last_component, program->count};
    program->units = ctd_grow(program_arena, (void *)program->units, sizeof(struct program_unit *),
                              program->count, 1, &program->capacity);
    program->units[program->count++] = unit;
    FOR_EACH (declaration, declarations_in(unit))
        if (is_linked_to(declaration) && origin_of(declaration)->is_defined)
            add_definition(program, unit, declaration);
}

void load_program(struct linked_program *program, const struct words *files)
{
    *program =
        (struct linked_program){.visitor = {program_arena, add_unit, program, add_component,
                                            .wants_local_externs = true, .wants_interface = true},
                                .suppliers = {.arena = program_arena},
                                .exports = {.arena = program_arena},
                                .passed_types = {.arena = program_arena}};
    visit_units(&program->visitor, files);
}

struct supply bind_import(const struct linked_program *program, const struct component *user,
                          const struct elf_symbol *import)
{
    struct ctd_symbol wanted = import->facts;
    const struct component *supplier = ctd_map_get_name(&program->suppliers, wanted.name);
    if (!user->is_linked || (supplier && !supplier->linkage.table.is_library))
        return (struct supply){supplier, wanted.name};
    for (const struct component *library = program->components; library; library = library->next) {
        wanted.library = library->linkage.table.library;
        const struct ctd_symbol *bound =
            ctd_bind_symbol((struct ctd_upgrade){&library->exports, &library->exports}, &wanted);
        if (bound)
            return (struct supply){library, bound->is_hidden
                                                ? ctd_symbol_spelling(program_arena, bound)
                                                : bound->name};
    }
    return (struct supply){NULL, wanted.name};
}

struct search {
    const struct linked_program *program;
    const struct program_unit *user;
    struct ctd_arena *arena;
    struct crossing **crossings;
    struct ctd_map declared; /* the symbols for which the user has a declaration */
};

static struct crossing *crossing_to(const struct search *search, const struct program_unit *definer)
{
    struct crossing **crossing = &search->crossings[definer->index];
    if (!*crossing)
        *crossing = start_crossing(search->arena, definer->compiled, search->user->compiled);
    return *crossing;
}

/* NULL if it is the user's own, or is defined in no file that was given. */
static const struct definition *resolve(const struct search *search, const char *symbol)
{
    const struct component *component = search->user->component;
    const struct definition *found =
        component->is_linked ? ctd_map_get_name(&component->definitions, symbol) : NULL;
    const struct elf_symbol *import = found ? NULL : ctd_map_get_name(&component->imports, symbol);
    if (import)
        symbol = bind_import(search->program, component, import).symbol;
    found = found ? found : ctd_map_get_name(&search->program->exports, symbol);
    return found && found->unit != search->user ? found : NULL;
}

static void cross_declared(struct search *search, const struct ctd_declaration *use)
{
    const struct definition *definition = resolve(search, ctd_symbol_of(use));
    ctd_map_add_name(&search->declared, ctd_symbol_of(use), search);
    /* Two definitions are one symbol if they are weak, inline or common. Two mains are not. */
    if (definition && !(origin_of(use)->is_defined && !strcmp(use->name, "main")))
        cross_symbol(crossing_to(search, definition->unit), definition->declaration, use);
}

static bool is_from_one_header(const struct source_place *left, const struct source_place *right)
{
    return left->file && right->file && !left->is_system &&
           !strcmp(basename(left->file), basename(right->file));
}

/* Without the user's prototype, its type of the same name is the one that it passes. */
static void cross_namesake(const struct search *search, const struct definition *definition,
                           uint32_t type, bool needs_header)
{
    const struct merge_part *defined = &definition->unit->compiled->part;
    const struct merge_part *used = &search->user->compiled->part;
    const uint32_t own = ctd_find_tagged(
        used->interface, ctd_type_name(search->arena, defined->interface->table, type));
    if (own != CTD_NONE &&
        (!needs_header || is_from_one_header(&used->type_places[own], &defined->type_places[type])))
        cross_types(crossing_to(search, definition->unit), definition->declaration->name, type,
                    own);
}

/* Returns whether there were none. */
static bool cross_undeclared_imports(const struct search *search)
{
    const struct symbol_table *table = &search->user->component->linkage.table;
    bool are_declared = true;
    for (CTD_EACH(entry, *table)) {
        const char *name = entry->facts.name;
        const struct definition *definition = entry->is_defined ? NULL : resolve(search, name);
        if (!definition || ctd_map_get_name(&search->declared, name))
            continue;
        are_declared = false;
        for (uint32_t position = 0; position <= parameter_count(definition); position++)
            if (passed_type(definition, position) != CTD_NONE)
                cross_namesake(search, definition, passed_type(definition, position), false);
    }
    return are_declared;
}

/* A linked file no longer says which of its units uses a symbol. */
static void cross_shared_headers(const struct search *search)
{
    FOR_EACH (declaration, declarations_in(search->user)) {
        const struct definition *definition =
            ctd_map_get_name(&search->program->passed_types, declaration->name);
        if (definition && definition->unit != search->user)
            cross_namesake(search, definition, definition->passed_type, true);
    }
}

struct crossing **find_crossings(const struct linked_program *program,
                                 const struct program_unit *user, struct ctd_arena *arena,
                                 bool *is_whole)
{
    struct search search = {program,
                            user,
                            arena,
                            ctd_alloc(arena, program->count, sizeof(struct crossing *)),
                            {.arena = arena}};
    FOR_EACH (declaration, declarations_in(user))
        if (is_linked_to(declaration))
            cross_declared(&search, declaration);
    *is_whole = user->compiled->declares_imports;
    if (!*is_whole && user->component->is_linked)
        cross_shared_headers(&search);
    else if (!*is_whole)
        *is_whole = cross_undeclared_imports(&search);
    return search.crossings;
}
