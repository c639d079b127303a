/* A binary has its private types as well as its public ones, and may have several of one name. What
 * tells them apart is where each is defined, and whether an exported symbol leads to it. */
#include "cli/sources/dwarf/binaries.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "cli/sources/dwarf/visitor.h"
#include "core/shape/spelling.h"

#include <string.h>

enum way {
    ANY_WAY,
    PUBLIC_WAY, /* through no type that a source file defines, as callers cannot see into those */
};

/* Of a merged type. */
struct standing {
    bool is_reached[2]; /* from an exported symbol, by enum way */
    bool has_methods;   /* that are exported */
    bool may_be_public; /* though a source file defines it */
    bool is_unlockable;
};

struct loading {
    struct merge *merge;
    struct standing *standings;
    uint32_t count;
    uint32_t capacity;
    bool ignores_case;
};

static bool is_in_source(const struct source_place *place)
{
    return place->file && is_source_file(place->file);
}

/* An instance comes and goes with the optimiser, unless its users cannot make their own. Rust's own
 * names change with each build. */
static bool is_promised(const struct linkage *linkage, const struct ctd_declaration *declaration)
{
    const struct ctd_symbol *symbol =
        ctd_map_get_name(&linkage->exports, ctd_symbol_of(declaration));
    const bool is_needed =
        origin_of(declaration)->hides_body && !(declaration->traits & CTD_IS_PRIVATE);
    return (is_needed || !(symbol && symbol->is_instance)) && !ctd_is_mangled(declaration->name) &&
           strncmp(declaration->name, "_R", 2) != 0;
}

struct trail {
    struct loading *loading;
    const struct compiled *unit;
    const uint32_t *merged;
    bool *is_seen;
    uint32_t *stack;
    enum way way;
};

static void follow_symbol(const struct trail *trail, uint32_t root)
{
    const struct ctd_table *table = trail->unit->part.interface->table;
    trail->stack[0] = root;
    for (uint32_t count = 1; count;) {
        const uint32_t index = trail->stack[--count];
        if (index == CTD_NONE || trail->is_seen[index] ||
            (trail->way == PUBLIC_WAY && is_in_source(&trail->unit->part.type_places[index])))
            continue;
        const struct ctd_type *type = &table->types[index];
        trail->is_seen[index] = true;
        trail->loading->standings[trail->merged[index]].is_reached[trail->way] = true;
        trail->stack[count++] = type->target;
        for (uint32_t i = 0; i < type->count; i++)
            trail->stack[count++] = table->members[type->first + i].type;
    }
}

/* False if it is not exported. A library may give a function a label for its own calls only. */
static bool as_exported(const struct linkage *linkage, struct ctd_declaration *declaration)
{
    if (!origin_of(declaration)->is_defined)
        return false;
    if (!is_exported(linkage, ctd_symbol_of(declaration)))
        declaration->symbol = NULL;
    return is_exported(linkage, ctd_symbol_of(declaration));
}

/* A unit that has none may be an amalgamation, with the text of its headers in it. */
static bool has_own_headers(const struct ctd_interface *interface)
{
    FOR_EACH (declaration, declarations_of(interface)) {
        const struct source_place *place = &origin_of(declaration)->place;
        if (place->file && !place->is_system && !is_in_source(place))
            return true;
    }
    return false;
}

static void add_unit(void *context, const struct object *object, const struct compiled *unit)
{
    struct loading *loading = context;
    const struct ctd_interface *interface = unit->part.interface;
    struct ctd_arena *scratch = interface->names.arena;
    const struct ctd_table *table = interface->table;
    const uint32_t *merged = merge_types(loading->merge, &unit->part);
    uint32_t *stack =
        ctd_alloc_raw(scratch, (size_t)table->type_count + table->member_count + 1, sizeof *stack);
    const struct trail trails[] = {
        {loading, unit, merged, ctd_alloc(scratch, table->type_count, 1), stack, ANY_WAY},
        {loading, unit, merged, ctd_alloc(scratch, table->type_count, 1), stack, PUBLIC_WAY},
    };
    while (loading->count < loading->merge->builder.table.type_count)
        CTD_PUSH(program_arena, loading->standings, loading->count, loading->capacity,
                 (struct standing){0});
    FOR_EACH (own, declarations_of(interface)) {
        struct ctd_declaration declaration = *own;
        if (is_linked_to(&declaration) && !as_exported(&object->linkage, &declaration))
            continue;
        const bool is_kept =
            !is_linked_to(&declaration) || is_promised(&object->linkage, &declaration);
        if (is_kept)
            merge_declaration(loading->merge, &declaration, merged);
        if (is_kept && is_linked_to(&declaration) && origin_of(&declaration)->owner)
            loading->standings[merged[origin_of(&declaration)->owner - 1]].has_methods = true;
        for (size_t way = 0; is_linked_to(&declaration) && way < CTD_COUNT_OF(trails); way++) {
            follow_symbol(&trails[way], declaration.type);
            follow_symbol(&trails[way], origin_of(&declaration)->owner - 1);
        }
    }
    const bool has_headers = has_own_headers(interface);
    for (uint32_t type = 0; type < table->type_count; type++) {
        struct standing *standing = &loading->standings[merged[type]];
        standing->is_unlockable |= unit->is_unlockable[type];
        standing->may_be_public |=
            !has_headers && (trails[ANY_WAY].is_seen[type] || !object->linkage.table.is_library);
    }
    loading->ignores_case |= unit->ignores_case;
}

static unsigned rank_of(const struct loading *loading, const struct variant *variant)
{
    const struct standing *standing = &loading->standings[variant->declaration.type];
    if (is_linked_to(&variant->declaration))
        return 16;
    if (!is_definition(loading->merge, variant))
        return !is_in_source(&variant->place);
    return 8 + 4 * standing->is_reached[PUBLIC_WAY] + 2 * !is_in_source(&variant->place) +
           standing->is_reached[ANY_WAY];
}

static const struct variant *choose(void *context, const struct variant *first)
{
    struct loading *loading = context;
    const struct variant *best = first;
    for (const struct variant *other = first->next; other; other = other->next)
        best = rank_of(loading, other) > rank_of(loading, best) ? other : best;
    for (const struct variant *other = best->next; other; other = other->next) {
        if (is_definition(loading->merge, best) &&
            rank_of(loading, other) == rank_of(loading, best) &&
            variants_differ(loading->merge, other, best)) {
            note_ambiguity(loading->merge, best, other, !is_in_source(&best->place));
            return NULL;
        }
    }
    return best;
}

static void judge_types(const struct loading *loading, struct unit *unit)
{
    struct words unlockable = {0};
    unit->lockabilities =
        ctd_alloc(program_arena, unit->table.type_count, sizeof(enum lockability));
    for (uint32_t type = 0; type < unit->table.type_count; type++) {
        const struct source_place *place = &unit->type_places[type];
        const struct standing *standing = &loading->standings[type];
        const bool is_private = is_in_source(place) && !standing->may_be_public;
        unit->lockabilities[type] = standing->is_unlockable ? UNLOCKABLE
                                    : is_private            ? PRIVATE
                                                            : LOCKABLE;
        if (standing->is_unlockable && unit->names_of_type[type] && place->file &&
            !place->is_system && !is_private)
            add_word(&unlockable, unit->names_of_type[type]->text);
    }
    if (unlockable.count)
        add_word(&unit->caveats,
                 formatted("%s, to which a compile could not be held", names_text(&unlockable)));
}

/* A compiler describes a class with a virtual table only where it makes that table. */
static void note_undescribed_classes(const struct loading *loading, struct unit *unit)
{
    struct words classes = {0};
    for (uint32_t type = 0; type < unit->table.type_count; type++) {
        if (!loading->standings[type].has_methods || !(unit->table.types[type].flags & CTD_OPAQUE))
            continue;
        const char *name = ctd_type_name(program_arena, &unit->table, type);
        if (find_type(unit, name) == CTD_NONE &&
            !ctd_map_get_name(&unit->ambiguities, name_key(name)))
            add_word(&classes, name);
    }
    if (classes.count)
        add_word(&unit->caveats, undescribed_classes_text(&classes));
}

/* Such a type is compared only where the interface holds it. */
static bool is_of_standard_library(const struct ctd_declaration *declaration)
{
    const char *name = ctd_without_keyword(declaration->name);
    return !strncmp(name, "std::", strlen("std::")) ||
           (!strncmp(name, "__", 2) && strstr(name, "::"));
}

/* Of the system's types, only those count that an exported symbol leads to. */
static bool is_wanted(const struct loading *loading, const struct scope *scope,
                      const struct ctd_declaration *declaration)
{
    const struct source_place *place = declaration->origin;
    return !place->is_system || scope->choice->takes_system_headers ||
           scope->choice->patterns.count ||
           (declaration->kind != CTD_DECLARES_TYPEDEF &&
            loading->standings[declaration->type].is_reached[PUBLIC_WAY]);
}

static bool is_public(const struct unit *unit, const struct ctd_declaration *declaration)
{
    const uint32_t type = declaration->type;
    return unit->lockabilities[type] == LOCKABLE && !is_of_standard_library(declaration) &&
           (!is_in_source(declaration->origin) ||
            (ctd_is_tagged(&unit->table.types[type]) && is_in_source(&unit->type_places[type])));
}

/* The folders of the headers say nothing here, so all are in scope unless the options choose. A
 * function is known only by the file that defines it, so all are. */
static void add_headers(const struct loading *loading, struct unit *unit, struct scope *scope)
{
    add_word(&scope->folders, "/");
    /* Named enums first: a unit that uses only an enumerator has the enum without its typedef. */
    for (int takes_any = 0; takes_any < 2; takes_any++)
        for (uint32_t type = 0; type < unit->table.type_count; type++)
            if (unit->type_places[type].file && unit->lockabilities[type] == LOCKABLE &&
                (takes_any || unit->names_of_type[type]))
                declare_enumerators(&unit->interface, type, &unit->type_places[type]);
    FOR_EACH (declaration, declarations_of(&unit->interface)) {
        const struct source_place *place = declaration->origin;
        if (is_linked_to(declaration)
                ? strcmp(declaration->name, "main") != 0 && !strchr(declaration->name, '@')
                : is_public(unit, declaration) && is_wanted(loading, scope, declaration) &&
                      header_of(scope, place))
            declaration->header = place->file ? basename(place->file) : "?";
    }
}

bool is_binary(const char *path)
{
    return kind_of_file(path).is_compiled;
}

struct unit *load_binaries(const struct words *files, struct scope *scope)
{
    struct loading loading = {.merge = new_merge()};
    struct compiled_visitor visitor = {.visit = add_unit, &loading, .wants_interface = scope};
    visit_units(&visitor, files);

    struct unit *unit = finish_merge(loading.merge, choose, &loading);
    unit->target = visitor.target;
    unit->ignores_case = loading.ignores_case;
    unit->undescribed_symbols = visitor.undescribed_symbols;
    const struct words gaps = gaps_of(&visitor, &unit->undescribed_symbols);
    add_words(&unit->caveats, &gaps);
    judge_types(&loading, unit);
    if (scope) {
        note_undescribed_classes(&loading, unit);
        add_headers(&loading, unit, scope);
    }
    return unit;
}
