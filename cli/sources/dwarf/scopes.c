/* An entry has no link to its parent, so each scope tells its children. */
#include "cli/sources/dwarf/scopes.h"

#include "cli/base/program.h"
#include "cli/sources/elf/demangle.h"

#include "core/interface/model/name_words.h"

#include <string.h>

struct scope_names {
    const char *namespaces; /* "acme::" */
    const char *whole;      /* "acme::Pool<int>::" */
    Dwarf_Die entry;        /* of the innermost class or namespace */
    bool is_local;          /* to its unit */
};

static const struct scope_names file_scope = {.namespaces = "", .whole = ""};

static const char *own_name(const struct reader *reader, const char *name)
{
    return strchr(name + 1, '<') ? respelled(reader->arena, name) : plain_name(reader, name);
}

static const struct scope_names *enter(struct reader *reader, Dwarf_Die *entry,
                                       const struct scope_names *outer)
{
    const char *name = text_of(reader, entry, DW_AT_name);
    const bool is_namespace = dwarf_tag(entry) == DW_TAG_namespace;
    Dwarf_Die named;
    /* With -fdebug-types-section, a scope may be only a stub for its class. */
    if (!name && (follow(reader, entry, DW_AT_signature, &named) ||
                  follow(reader, entry, DW_AT_specification, &named)))
        name = text_of(reader, &named, DW_AT_name);
    struct scope_names *inner = ctd_alloc_raw(reader->arena, 1, sizeof *inner);
    *inner = *outer;
    inner->entry = *entry;
    inner->is_local |= !name && is_namespace;
    if (name && is_namespace)
        inner->namespaces =
            ctd_format(reader->arena, "%s%s::", outer->namespaces, plain_name(reader, name));
    if (name && reader->language == LANGUAGE_CXX)
        inner->whole = ctd_format(reader->arena, "%s%s::", outer->whole, own_name(reader, name));
    return inner;
}

static void note_definition(struct ctd_map *definitions, const char *name, const Dwarf_Die *entry)
{
    const size_t length = strlen(name) - strlen("::");
    if (ctd_map_get(definitions, name, length))
        return;
    Dwarf_Die *kept = ctd_alloc_raw(program_arena, 1, sizeof *kept);
    *kept = *entry;
    ctd_map_add(definitions, ctd_copy_text(program_arena, name, length), length, kept);
}

/* `definitions` may be NULL. A nested class may be defined after the one that declares it. */
static void note_scopes(struct reader *reader, Dwarf_Die *scope, const struct scope_names *names,
                        struct ctd_map *definitions)
{
    Dwarf_Die declaration;
    descend(reader);
    for (Dwarf_Die child = {0}; next_child(reader, scope, &child);) {
        const int tag = dwarf_tag(&child);
        const bool is_type =
            is_record_tag(tag) || tag == DW_TAG_enumeration_type || tag == DW_TAG_typedef;
        const struct scope_names *outer =
            is_type && follow(reader, &child, DW_AT_specification, &declaration)
                ? recall(&reader->scopes, declaration.addr)
                : NULL;
        outer = outer ? outer : names;
        if (outer != &file_scope && (is_type || (!definitions && has_flag(&child, DW_AT_external))))
            remember(&reader->scopes, child.addr, (void *)outer);
        if ((!is_record_tag(tag) && tag != DW_TAG_namespace) || !dwarf_haschildren(&child))
            continue;
        const struct scope_names *inner = enter(reader, &child, outer);
        if (definitions && is_type && inner->whole != outer->whole && !inner->is_local &&
            dwarf_hasattr(&child, DW_AT_byte_size) && !has_flag(&child, DW_AT_declaration))
            note_definition(definitions, inner->whole, &child);
        note_scopes(reader, &child, inner, definitions);
    }
    ascend(reader);
}

static const struct scope_names *scope_of(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die root;
    Dwarf_Die declaration;
    if (reader->language != LANGUAGE_CXX && reader->language != LANGUAGE_RUST)
        return &file_scope;
    if (follow(reader, entry, DW_AT_specification, &declaration))
        entry = &declaration;
    if (!recall(&reader->scopes, entry->cu) && dwarf_diecu(entry, &root, NULL, NULL)) {
        remember(&reader->scopes, entry->cu, reader);
        note_scopes(reader, &root, &file_scope, NULL);
    }
    const struct scope_names *names = recall(&reader->scopes, entry->addr);
    return names ? names : &file_scope;
}

static const char *name_of(const struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die declaration;
    const char *name = text_of(reader, entry, DW_AT_name);
    return !name && follow(reader, entry, DW_AT_specification, &declaration)
               ? text_of(reader, &declaration, DW_AT_name)
               : name;
}

/* "example.com/acme/ffi.Options" is "ffi::Options". Generic types, and Go's own, get no name. */
static const char *go_name(const struct reader *reader, const char *name)
{
    static const char library[] =
        "archive bufio bytes cmp compress container context crypto database debug embed encoding "
        "errors expvar flag fmt go hash html image index internal io iter log maps math mime net "
        "noalg os path plugin reflect regexp runtime slices sort strconv strings structs sync "
        "syscall testing text time unicode unique unsafe vendor weak";
    const char *package = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    const char *dot = strrchr(package, '.');
    const size_t first = strcspn(name, package == name ? "." : "/");
    if (!dot || !dot[1] || dot == package || strpbrk(name, "[<{ *") ||
        ctd_word_is_in(ctd_copy_text(reader->arena, name, first), library))
        return NULL;
    package = ctd_copy_text(reader->arena, package, (size_t)(dot - package));
    return ctd_format(reader->arena, "%s::%s", plain_name(reader, package),
                      plain_name(reader, dot + 1));
}

const char *scoped_name(struct reader *reader, Dwarf_Die *entry)
{
    const char *name = name_of(reader, entry);
    if (name && reader->language == LANGUAGE_GO)
        return go_name(reader, name);
    const char *scope = name ? scope_of(reader, entry)->namespaces : "";
    if (*scope)
        return ctd_format(reader->arena, "%s%s", scope, plain_name(reader, name));
    return name ? plain_name(reader, name) : NULL;
}

const char *full_scope(struct reader *reader, Dwarf_Die *entry)
{
    return scope_of(reader, entry)->whole;
}

bool find_holder(struct reader *reader, Dwarf_Die *member, Dwarf_Die *holder)
{
    *holder = scope_of(reader, member)->entry;
    return holder->addr && is_record_tag(dwarf_tag(holder));
}

const char *full_name(struct reader *reader, Dwarf_Die *entry)
{
    const char *name = name_of(reader, entry);
    if (!name || reader->language != LANGUAGE_CXX)
        return scoped_name(reader, entry);
    return ctd_format(reader->arena, "%s%s", full_scope(reader, entry), own_name(reader, name));
}

/* Only the names of the definitions outlast each unit. */
static void index_definitions(const struct reader *reader, Dwarf *dwarf)
{
    struct ctd_arena arena;
    Dwarf_Die root;
    Dwarf_Die split;
    uint8_t kind;
    ctd_arena_init(&arena, NULL, 0, reader->arena->out_of_memory);
    for (Dwarf_CU *unit = NULL;
         dwarf && !dwarf_get_units(dwarf, unit, &unit, NULL, &kind, &root, &split);) {
        struct reader scanner = {.arena = &arena,
                                 .object = reader->object,
                                 .language = LANGUAGE_CXX,
                                 .scopes = {.arena = &arena}};
        Dwarf_Die *top = kind == DW_UT_skeleton ? &split : &root;
        if (top->addr)
            note_scopes(&scanner, top, &file_scope, reader->definitions);
        ctd_arena_release(&arena);
    }
}

bool find_definition(struct reader *reader, Dwarf_Die *declaration, Dwarf_Die *definition)
{
    if (reader->language != LANGUAGE_CXX)
        return false;
    if (!reader->definitions->arena) {
        reader->definitions->arena = program_arena;
        index_definitions(reader, reader->object->dwarf);
        index_definitions(reader, reader->object->shared_dwarf);
    }
    const char *name = full_name(reader, declaration);
    const Dwarf_Die *found = name ? ctd_map_get_name(reader->definitions, name) : NULL;
    if (found)
        *definition = *found;
    return found;
}
