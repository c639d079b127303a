/* Finds the compilation units of an object, and tells which of them describe their types. */
#include "cli/sources/dwarf/visitor.h"

#include "cli/base/program.h"
#include "cli/sources/dwarf/reader.h"
#include "cli/sources/elf/demangle.h"

#include <stdlib.h>
#include <string.h>

static enum language language_of(uint64_t code)
{
    enum {
        CXX_17 = 0x2a,
        CXX_20 = 0x2b,
        FORTRAN_18 = 0x2d,
    };
    switch (code) {
    case DW_LANG_C_plus_plus:
    case DW_LANG_C_plus_plus_03:
    case DW_LANG_C_plus_plus_11:
    case DW_LANG_C_plus_plus_14:
    case CXX_17:
    case CXX_20:
        return LANGUAGE_CXX;
    case DW_LANG_Go:
        return LANGUAGE_GO;
    case DW_LANG_Rust:
        return LANGUAGE_RUST;
    case DW_LANG_Fortran77:
    case DW_LANG_Fortran90:
    case DW_LANG_Fortran95:
    case DW_LANG_Fortran03:
    case DW_LANG_Fortran08:
    case FORTRAN_18:
        return LANGUAGE_FORTRAN;
    default:
        return LANGUAGE_C;
    }
}

/* GCC does so since version 11. Clang describes only some calls, and only when it optimises. */
static bool declares_imports(const char *producer)
{
    const char *version = starts_with(producer, "GNU C") ? strchr(producer + 4, ' ') : NULL;
    return version && strtol(version, NULL, 10) >= 11;
}

static void note_described(struct compiled_visitor *visitor, const struct object *object,
                           const struct ctd_interface *interface)
{
    FOR_EACH (declaration, declarations_of(interface)) {
        if (!is_linked_to(declaration) || !origin_of(declaration)->is_defined)
            continue;
        const char *const names[] = {declaration->name, ctd_symbol_of(declaration)};
        for (size_t n = 0; n < CTD_COUNT_OF(names); n++) {
            const struct ctd_symbol *exported =
                ctd_map_get_name(&object->linkage.exports, names[n]);
            if (exported)
                ctd_map_add_name(&visitor->described_symbols, exported->name, visitor);
        }
    }
}

static void visit_unit(struct compiled_visitor *visitor, struct ctd_arena *arena,
                       const struct object *object, Dwarf_Die *root, uint8_t address_size)
{
    struct reader *reader = ctd_alloc(arena, 1, sizeof *reader);
    const uint64_t code = number_or(root, DW_AT_language, 0);
    *reader = (struct reader){.arena = arena,
                              .object = object,
                              .language = language_of(code),
                              .address_size = address_size,
                              .wants_local_externs = visitor->wants_local_externs,
                              .wants_interface = visitor->wants_interface,
                              .definitions = &visitor->definitions,
                              .classes = {.arena = arena},
                              .paths = &visitor->paths,
                              .uses = {.arena = arena},
                              .scopes = {.arena = arena}};
    const char *producer = text_of(reader, root, DW_AT_producer);
    const char *source = text_of(reader, root, DW_AT_name);
    /* What GCC's link-time optimiser adds only points into the units of the sources. */
    if (code == DW_LANG_Mips_Assembler || (source && !strcmp(source, "<artificial>")))
        return;
    const char *folder = text_of(reader, root, DW_AT_comp_dir);
    reader->producer = producer ? producer : "";
    reader->folder = folder ? folder : "";
    ctd_builder_init(&reader->builder, arena);
    reader->builder.table.big_endian = object->target.is_big_endian;
    reader->builder.table.lacks_marks = true;
    add_type(reader, (struct ctd_type){.kind = CTD_VOID});

    struct compiled *unit = ctd_alloc(arena, 1, sizeof *unit);
    unit->source = formatted("%s", source ? source : object->name);
    unit->ignores_case = reader->language == LANGUAGE_FORTRAN;
    unit->declares_imports = declares_imports(reader->producer);
    const enum detail detail = read_declarations(reader, root, unit);
    if (detail == DESCRIBES_ONLY_NAMES)
        add_word(&visitor->undescribed, object->is_linked ? unit->source : object->name);
    if (detail != DESCRIBES_TYPES)
        return;
    if (strstr(reader->producer, " -femit-struct-debug-"))
        add_word(&visitor->abridged, object->is_linked ? unit->source : object->name);
    note_described(visitor, object, unit->part.interface);
    visitor->count++;
    visitor->lacks_imports |= !unit->declares_imports;
    if (visitor->visit)
        visitor->visit(visitor->context, object, unit);
    else
        merge_all(visitor->context, &unit->part);
}

static _Noreturn void fail_without_split_file(const struct reader *reader, Dwarf_Die *skeleton)
{
    const char *name = text_of(reader, skeleton, DW_AT_dwo_name);
    name = name ? name : text_of(reader, skeleton, DW_AT_GNU_dwo_name);
    fail("'%s' was compiled with -gsplit-dwarf, and its '%s' is missing or of another build, or is "
         "not a .dwo file beside it or in the folder of the compile; build it again, or without "
         "that flag",
         reader->object->name, name ? name : ".dwo");
}

void visit_units_of(struct compiled_visitor *visitor, const struct object *object)
{
    const struct reader bare = {.object = object};
    struct ctd_arena scratch;
    ctd_arena_init(&scratch, NULL, 0, program_arena->out_of_memory);
    visitor->definitions = (struct ctd_map){0};
    if (visitor->target && strcmp(visitor->target, object->target.name) != 0)
        fail("'%s' is for the target %s, and the files before it are for %s", object->name,
             object->target.name, visitor->target);
    visitor->target = object->target.name;
    visitor->paths.arena = visitor->described_symbols.arena = program_arena;
    for (Dwarf_CU *unit = NULL;;) {
        Dwarf_Die root;
        Dwarf_Die split;
        uint8_t kind;
        uint8_t address_size;
        const int status = dwarf_get_units(object->dwarf, unit, &unit, NULL, &kind, &root, &split);
        if (status > 0)
            return;
        if (status || !root.addr || dwarf_tag(&root) == DW_TAG_invalid ||
            dwarf_cu_info(unit, NULL, NULL, NULL, NULL, NULL, &address_size, NULL))
            fail_as_damaged(&bare, status ? NULL : "a unit is of no known kind");
        if (kind == DW_UT_skeleton && !split.addr)
            fail_without_split_file(&bare, &root);
        /* A partial unit is read as a part of each unit that imports it. */
        if (dwarf_tag(&root) != DW_TAG_partial_unit)
            visit_unit(visitor, visitor->arena ? visitor->arena : &scratch, object,
                       kind == DW_UT_skeleton ? &split : &root, address_size);
        ctd_arena_release(&scratch);
    }
}

struct file_visit {
    struct compiled_visitor *visitor;
    const char *lack;  /* of the first object that has no DWARF */
    bool lacks_matter; /* one of those has code for others to use */
};

/* A constructor or destructor has several symbols, and is described by one. */
static void note_undescribed(struct compiled_visitor *visitor, const char *symbol)
{
    if (!ctd_map_add_name(&visitor->described_symbols, whole_object_symbol(program_arena, symbol),
                          visitor))
        add_word(&visitor->undescribed_symbols, demangled(program_arena, symbol));
}

static void visit_object(void *context, const struct object *object)
{
    struct file_visit *visit = context;
    if (visit->visitor->meet && object->file.elf)
        visit->visitor->meet(visit->visitor->context, object);
    if (object->dwarf) {
        struct compiled_visitor *visitor = visit->visitor;
        const struct words *offered = &object->linkage.offered;
        const uint32_t before = visitor->count;
        visitor->described_symbols = (struct ctd_map){.arena = program_arena};
        visit_units_of(visitor, object);
        for (uint32_t i = 0; visitor->count > before && i < offered->count; i++)
            if (!ctd_map_get_name(&visitor->described_symbols, offered->items[i]))
                note_undescribed(visitor, offered->items[i]);
        return;
    }
    /* A source file whose whole text is under an #if gets no DWARF, even with -g. */
    const bool matters = object->is_linked || object->linkage.is_unknown ||
                         object->linkage.exports.count || !(object->file.elf || object->is_member);
    if (matters)
        add_word(&visit->visitor->undescribed, object->name);
    if (!visit->lack || (matters && !visit->lacks_matter))
        visit->lack = formatted("'%s': %s", object->name, object->lack);
    visit->lacks_matter |= matters;
}

void visit_units(struct compiled_visitor *visitor, const struct words *files)
{
    for (uint32_t i = 0; i < files->count; i++) {
        struct file_visit visit = {visitor, NULL, false};
        const uint32_t described = visitor->count;
        const uint32_t undescribed = visitor->undescribed.count;
        visit_objects(files->items[i], visit_object, &visit);
        const bool is_all_empty = !visitor->count && i + 1 == files->count;
        if (visitor->count > described)
            continue;
        if (visit.lacks_matter || (is_all_empty && visit.lack))
            fail("cannot read types from %s", visit.lack);
        if (visitor->undescribed.count > undescribed)
            fail("cannot read types from '%s': its debug information has none; compile it with -g, "
                 "not -g1 or -gline-tables-only",
                 files->items[i]);
        if (is_all_empty)
            fail("cannot read types from '%s': it holds no compiled source", files->items[i]);
    }
}

struct words gaps_of(const struct compiled_visitor *visitor, const struct words *symbols)
{
    struct words gaps = {0};
    if (visitor->undescribed.count)
        add_word(&gaps, formatted("%s, for lack of debug information; compile with -g",
                                  names_text(&visitor->undescribed)));
    if (visitor->abridged.count)
        add_word(&gaps, formatted("the structs that -femit-struct-debug left out of %s",
                                  names_text(&visitor->abridged)));
    if (symbols->count)
        add_word(&gaps, formatted("%s, which the debug information does not describe",
                                  names_text(symbols)));
    return gaps;
}

const char *undescribed_classes_text(const struct words *classes)
{
    return formatted("the layout of %s, which the debug information only declares; compile with "
                     "GCC's -femit-class-debug-always or Clang's -fstandalone-debug",
                     names_text(classes));
}
