/* Walks the file scope and its namespaces. What is local to a function has no name outside it. */
#include "cli/sources/dwarf/reader.h"

#include "cli/sources/dwarf/classes.h"
#include "cli/sources/dwarf/types.h"
#include "cli/sources/dwarf/scopes.h"
#include "cli/sources/elf/demangle.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

struct walk {
    struct reader *reader;
    struct ctd_interface *interface;
    struct ctd_map imported; /* the partial units that have been walked */
    struct ctd_map linked;   /* declarations of functions and variables, by name */
    struct ctd_declaration *typedefs;
    uint32_t typedef_count;
    uint32_t typedef_capacity;
    enum detail detail;
};

static struct compiled_origin *new_origin(const struct reader *reader, struct source_place place)
{
    struct compiled_origin *origin = ctd_alloc(reader->arena, 1, sizeof *origin);
    origin->place = place;
    return origin;
}

static void note_typedef(struct walk *walk, Dwarf_Die *entry)
{
    struct reader *reader = walk->reader;
    const struct use use = read_type(reader, entry);
    const struct ctd_declaration declaration = {
        .kind = CTD_DECLARES_TYPEDEF,
        .name = typedef_name(reader, entry),
        .type = use.type,
        .spelling = use.spelling,
        .origin = new_origin(reader, place_of(reader, entry)),
    };
    if (declaration.name)
        CTD_PUSH(reader->arena, walk->typedefs, walk->typedef_count, walk->typedef_capacity,
                 declaration);
}

/* A definition has the last word, as on the length of an array. */
static void declare_linked(struct walk *walk, const struct ctd_declaration *declaration)
{
    struct ctd_declaration *known = ctd_map_get_name(&walk->linked, declaration->name);
    if (known && origin_of(declaration)->is_defined &&
        (!origin_of(declaration)->is_alias || !origin_of(known)->is_defined))
        *known = *declaration;
    else if (!known && (known = ctd_interface_add(walk->interface, declaration)))
        ctd_map_add_name(&walk->linked, known->name, known);
}

static bool find_address(Dwarf_Die *function, uint64_t *address)
{
    Dwarf_Addr base;
    Dwarf_Addr end;
    return !dwarf_lowpc(function, address) || dwarf_ranges(function, 0, &base, address, &end) > 0;
}

/* Rust's symbols are mangled as C++'s are, but are no part of an interface. */
static void name_by_symbol(const struct reader *reader, struct ctd_declaration *declaration,
                           const char *symbol)
{
    declaration->symbol = NULL;
    if (strchr(symbol, '@')) {
        declaration->name = symbol;
    } else if (reader->language == LANGUAGE_CXX && ctd_is_mangled(symbol)) {
        const char *whole = whole_object_symbol(reader->arena, symbol);
        const struct ctd_map *exports = &reader->object->linkage.exports;
        const bool is_only_one =
            !ctd_map_get_name(exports, whole) && ctd_map_get_name(exports, symbol);
        declaration->symbol = ctd_format(reader->arena, "%s", is_only_one ? symbol : whole);
        declaration->name = demangled(reader->arena, declaration->symbol);
    } else {
        declaration->name = plain_name(reader, symbol);
    }
}

static void declare_aliases(struct walk *walk, const struct words *names,
                            struct ctd_declaration declaration)
{
    struct compiled_origin *origin = new_origin(walk->reader, origin_of(&declaration)->place);
    origin->is_defined = origin->is_alias = true;
    origin->owner = origin_of(&declaration)->owner;
    declaration.origin = origin;
    for (uint32_t i = 0; i < names->count; i++) {
        name_by_symbol(walk->reader, &declaration, names->items[i]);
        declare_linked(walk, &declaration);
    }
}

/* Under -flto, only the symbol says so. */
static bool is_thread_local(const struct reader *reader, Dwarf_Die *variable, const char *symbol)
{
    const struct ctd_symbol *exported = ctd_map_get_name(&reader->object->linkage.exports, symbol);
    if (exported)
        return exported->kind == CTD_SYMBOL_THREAD_LOCAL;
    const Dwarf_Op *step = last_step_of(variable, DW_AT_location, false);
    return step &&
           (step->atom == DW_OP_form_tls_address || step->atom == DW_OP_GNU_push_tls_address);
}

/* An entry for compiled code may leave all else to an abstract one, and that to a declaration. */
struct linked_entries {
    Dwarf_Die typed;
    Dwarf_Die named;
    Dwarf_Die written; /* it has the names of the parameters */
    const char *symbol;
};

static struct linked_entries trace(const struct reader *reader, Dwarf_Die *entry)
{
    struct linked_entries found = {*entry, *entry, *entry, NULL};
    if (follow(reader, entry, DW_AT_abstract_origin, &found.typed))
        found.named = found.written = found.typed;
    if (follow(reader, &found.typed, DW_AT_specification, &found.named) &&
        (dwarf_tag(entry) == DW_TAG_subprogram || !dwarf_hasattr(&found.typed, DW_AT_type)))
        found.typed = found.named;
    Dwarf_Die *const entries[] = {entry, &found.written, &found.named};
    for (size_t i = 0; i < CTD_COUNT_OF(entries) && !found.symbol; i++)
        found.symbol = linkage_name(reader, entries[i]);
    return found;
}

/* Nothing says whether the headers' own code calls a private method. */
static uint32_t traits_of(struct reader *reader, Dwarf_Die *member)
{
    Dwarf_Die holder;
    const uint32_t access = find_holder(reader, member, &holder) ? access_of(member, &holder) : 0;

    return CTD_IS_USED | (access == CTD_PRIVATE ? CTD_IS_PRIVATE : 0) |
           (access == CTD_PROTECTED ? CTD_IS_PROTECTED : 0) |
           (is_virtual(member) ? CTD_IS_VIRTUAL : 0) |
           (has_flag(member, DW_AT_explicit) ? CTD_IS_EXPLICIT : 0);
}

/* A class declares all its methods in each unit, and most of those are never called there. */
static bool is_worth_reading(struct reader *reader, Dwarf_Die *entry, const char *symbol)
{
    if (reader->language != LANGUAGE_CXX || !has_flag(entry, DW_AT_declaration))
        return true;
    if (!reader->wants_local_externs)
        return false;
    /* Clang gives the declaration of a constructor no symbol. */
    if (!symbol)
        return read_owner(reader, entry) == CTD_NONE;
    return !starts_with(symbol, "_ZNSt") && !starts_with(symbol, "_ZNKSt");
}

/* GCC's -g1 shows only among the flags, unless those were not recorded. */
static bool may_be_minimal(const struct reader *reader)
{
    return strstr(reader->producer, " -g1") ||
           (starts_with(reader->producer, "GNU ") && !strstr(reader->producer, " -g"));
}

/* GCC gives the declaration of a template's method the place of its body, so the class must tell.
 */
static bool hides_body(struct reader *reader, struct linked_entries *found)
{
    Dwarf_Die holder;
    const char *declared = place_of(reader, &found->named).file;
    const char *body = place_of(reader, &found->written).file;
    const char *heading =
        find_holder(reader, &found->named, &holder) ? place_of(reader, &holder).file : declared;
    body = body ? body : declared;
    return body && heading && is_source_file(body) && !is_source_file(heading);
}

static void note_linked(struct walk *walk, Dwarf_Die *entry)
{
    struct reader *reader = walk->reader;
    const bool is_function = dwarf_tag(entry) == DW_TAG_subprogram;
    struct linked_entries found = trace(reader, entry);
    const char *name = text_of(reader, &found.named, DW_AT_name);
    const bool is_external = has_flag(&found.named, DW_AT_external);
    const bool is_prototyped = has_flag(&found.typed, DW_AT_prototyped);
    const bool is_defined = !has_flag(entry, DW_AT_declaration);
    const struct ctd_map *exported = &reader->object->linkage.functions_at;
    uint64_t address;
    const struct words *aliases = is_function && exported->count && find_address(entry, &address)
                                      ? ctd_map_get(exported, &address, sizeof address)
                                      : NULL;
    /* C++ has no such flag. Where Clang gives only lines, it does not say what is external. */
    const bool is_described =
        reader->language == LANGUAGE_CXX ? is_external && !may_be_minimal(reader) : is_prototyped;
    const enum detail detail = is_described ? DESCRIBES_TYPES : DESCRIBES_ONLY_NAMES;
    walk->detail = detail > walk->detail ? detail : walk->detail;
    /* GCC gives no type to a built-in function, and Fortran's arguments are not as they look. */
    if (!name || !(is_external || aliases) || !is_worth_reading(reader, entry, found.symbol) ||
        starts_with(name, "__builtin_") ||
        (is_function ? reader->language == LANGUAGE_FORTRAN
                     : !dwarf_hasattr(&found.typed, DW_AT_type)))
        return;
    const bool is_mangled = starts_with(found.symbol, "_Z") || starts_with(found.symbol, "_R");
    const struct use use =
        is_function ? (struct use){.type = read_function(reader, &found.typed, &found.written)}
                    : read_type_of(reader, &found.typed);
    struct compiled_origin *origin = new_origin(reader, place_of(reader, &found.named));
    origin->is_defined = is_defined;
    if (is_function && reader->wants_interface)
        name_parameters(reader, use.type, &found.written);
    if (is_function && reader->language == LANGUAGE_CXX)
        origin->owner = ctd_link_to(read_owner(reader, &found.written));
    origin->hides_body = is_defined && is_mangled && hides_body(reader, &found);
    struct ctd_declaration declaration = {
        .kind = is_function ? CTD_DECLARES_FUNCTION : CTD_DECLARES_VARIABLE,
        .name = plain_name(reader, name),
        .symbol = found.symbol && !is_mangled && strcmp(found.symbol, name) != 0
                      ? ctd_format(reader->arena, "%s", found.symbol + (*found.symbol == '*'))
                      : NULL,
        .type = use.type,
        .spelling = use.spelling,
        .traits = traits_of(reader, &found.named),
        .convention =
            !is_function && is_thread_local(reader, entry, found.symbol ? found.symbol : name)
                ? "thread_local"
                : NULL,
        .is_const = use.marks & CTD_CONST,
        .origin = origin,
    };
    if (is_mangled)
        name_by_symbol(reader, &declaration, found.symbol);
    if (is_external)
        declare_linked(walk, &declaration);
    if (aliases)
        declare_aliases(walk, aliases, declaration);
}

/* GCC describes a function that a block declares at file scope, but a variable only there. */
static void note_local_externs(struct walk *walk, Dwarf_Die *block)
{
    descend(walk->reader);
    for (Dwarf_Die child = {0}; next_child(walk->reader, block, &child);)
        if (dwarf_tag(&child) == DW_TAG_lexical_block)
            note_local_externs(walk, &child);
        else if (dwarf_tag(&child) == DW_TAG_variable && has_flag(&child, DW_AT_declaration))
            note_linked(walk, &child);
    ascend(walk->reader);
}

static void walk_scope(struct walk *walk, Dwarf_Die *scope, bool is_file_scope);

static void walk_entry(struct walk *walk, Dwarf_Die *entry, bool is_file_scope)
{
    struct reader *reader = walk->reader;
    Dwarf_Die imported;
    if (reader->language == LANGUAGE_GO) {
        read_go_entry(reader, entry, walk->interface);
        walk->detail = DESCRIBES_TYPES;
        return;
    }
    switch (dwarf_tag(entry)) {
    case DW_TAG_imported_unit:
        if (follow(reader, entry, DW_AT_import, &imported) &&
            remember(&walk->imported, imported.addr, walk))
            walk_scope(walk, &imported, true);
        break;
    case DW_TAG_namespace:
    case DW_TAG_module:
        walk_scope(walk, entry, true);
        break;
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type:
    case DW_TAG_enumeration_type:
        read_type(reader, entry);
        if (reader->language == LANGUAGE_CXX)
            walk_scope(walk, entry, false);
        walk->detail = DESCRIBES_TYPES;
        break;
    case DW_TAG_base_type:
    case DW_TAG_pointer_type:
        /* Even under -g1, GCC gives a type to a variable that was declared before. */
        if (walk->detail != DESCRIBES_TYPES && !strstr(reader->producer, " -g1"))
            walk->detail = DESCRIBES_TYPES;
        break;
    case DW_TAG_typedef:
        if (is_file_scope)
            note_typedef(walk, entry);
        break;
    case DW_TAG_subprogram:
    case DW_TAG_variable:
        note_linked(walk, entry);
        /* Fortran repeats a module's type in each procedure that uses it, and nowhere else. */
        if (reader->language == LANGUAGE_FORTRAN)
            walk_scope(walk, entry, false);
        else if (reader->wants_local_externs)
            note_local_externs(walk, entry);
        break;
    default:
        break;
    }
}

static void walk_scope(struct walk *walk, Dwarf_Die *scope, bool is_file_scope)
{
    descend(walk->reader);
    for (Dwarf_Die child = {0}; next_child(walk->reader, scope, &child);)
        walk_entry(walk, &child, is_file_scope);
    ascend(walk->reader);
}

static void declare_type(const struct walk *walk, const char *name, uint32_t type)
{
    const struct reader *reader = walk->reader;
    const struct ctd_type *tagged = &reader->builder.types[type];
    const char *alias = tagged->name && tagged->alias
                            ? ctd_format(reader->arena, "%s %s", ctd_keyword(tagged),
                                         ctd_string(&reader->builder.table, tagged->alias))
                            : NULL;
    ctd_interface_add(
        walk->interface,
        &(struct ctd_declaration){.kind = CTD_DECLARES_TYPE,
                                  .name = name,
                                  .alias = alias,
                                  .type = type,
                                  .origin = new_origin(reader, reader->facts[type].place)});
}

/* In `typedef struct { ... } state[1];` or `*handle`, the struct goes by "state[1]" or "handle*".
 */
static void declare_indirect(const struct walk *walk, const struct ctd_declaration *alias)
{
    const struct reader *reader = walk->reader;
    const struct ctd_type *types = reader->builder.types;
    struct ctd_text name = {.arena = reader->arena};
    uint32_t type = alias->type;
    ctd_text_puts(&name, alias->name);
    for (; types[type].kind == CTD_POINTER || types[type].kind == CTD_ARRAY;
         type = types[type].target) {
        if (types[type].kind == CTD_POINTER || !types[type].length)
            ctd_text_puts(&name, types[type].kind == CTD_POINTER ? "*" : "[]");
        else
            ctd_text_printf(&name, "[%" PRIu64 "]", types[type].length);
    }
    if (ctd_is_tagged(&types[type]) && !types[type].name)
        declare_type(walk, name.bytes, type);
}

static void declare_types(struct walk *walk)
{
    const struct reader *reader = walk->reader;
    const struct ctd_table *table = &reader->builder.table;
    /* A unit may have an entry that declares a tag as well as one that defines it. */
    for (unsigned opacity = 0; opacity <= CTD_OPAQUE; opacity += CTD_OPAQUE)
        for (uint32_t type = 0; type < table->type_count; type++)
            if (reader->facts[type].tag && (table->types[type].flags & CTD_OPAQUE) == opacity)
                declare_type(walk, reader->facts[type].tag, type);
    for (uint32_t i = 0; i < walk->typedef_count; i++) {
        const struct ctd_declaration *alias = &walk->typedefs[i];
        const struct ctd_type *type = &table->types[alias->type];
        if ((type->flags & CTD_TYPEDEF_NAME) && !strcmp(ctd_string(table, type->name), alias->name))
            declare_type(walk, alias->name, alias->type);
        else
            ctd_interface_add(walk->interface, alias);
        if (type->kind == CTD_POINTER || type->kind == CTD_ARRAY)
            declare_indirect(walk, alias);
    }
}

enum detail read_declarations(struct reader *reader, Dwarf_Die *root, struct compiled *unit)
{
    struct ctd_arena *arena = reader->arena;
    struct walk walk = {.reader = reader,
                        .interface = ctd_alloc(arena, 1, sizeof *walk.interface),
                        .imported = {.arena = arena},
                        .linked = {.arena = arena}};
    ctd_interface_init(walk.interface, arena, &reader->builder.table);
    walk.interface->is_partial = true;
    walk_scope(&walk, root, true);
    read_bodies(reader);
    declare_types(&walk);

    const uint32_t count = reader->builder.table.type_count;
    struct source_place *places = ctd_alloc_raw(arena, count, sizeof *places);
    bool *is_unlockable = ctd_alloc_raw(arena, count, sizeof *is_unlockable);
    for (uint32_t type = 0; type < count; type++) {
        places[type] = reader->facts[type].place;
        is_unlockable[type] = reader->facts[type].is_unlockable;
    }
    unit->part = (struct merge_part){walk.interface, places, reader->member_places};
    unit->is_unlockable = is_unlockable;
    return walk.detail;
}
