/* Reads the plugin's dump of a translation unit. */
#include "cli/sources/unit.h"

#include "cli/base/program.h"
#include "core/shape/blob.h"
#include "core/shape/spelling.h"
#include "core/shape/dump.h"

#include <stdlib.h>
#include <string.h>

static const char *next_field(const char **at)
{
    const char *field = *at;
    *at += strlen(field) + 1;
    return field;
}

static uint32_t next_number(const char **at)
{
    return (uint32_t)strtoul(next_field(at), NULL, 10);
}

static const char *next_text(const char **at)
{
    const char *field = next_field(at);
    return *field ? field : NULL;
}

static void read_place(const char **at, struct source_place *place)
{
    place->file = next_text(at);
    place->line = next_number(at);
    place->column = next_number(at);
    place->is_system = next_number(at);
}

static void read_declaration(const char **at, struct unit *unit)
{
    struct source_place *place = ctd_alloc(unit->names.arena, 1, sizeof *place);
    struct ctd_declaration declaration = {.kind = next_number(at), .origin = place};
    declaration.name = next_field(at);
    declaration.type = next_number(at);
    declaration.spelling = next_number(at);
    declaration.traits = next_number(at);
    declaration.is_const = next_number(at);
    declaration.value = next_text(at);
    declaration.symbol = next_text(at);
    declaration.convention = next_text(at);
    declaration.alias = next_text(at);
    declaration.attributes = next_text(at);
    read_place(at, place);
    ctd_interface_add(&unit->interface, &declaration);
    if (declaration.kind == CTD_DECLARES_TYPE && declaration.alias)
        add_unit_name(unit, declaration.name, declaration.type);
}

static void read_code(const char **at, struct unit *unit, bool is_body)
{
    struct unit_code code = {.is_body = is_body};
    code.name = next_field(at);
    code.parameters = next_field(at);
    code.locals = next_field(at);
    read_place(at, &code.place);
    CTD_PUSH(unit->names.arena, unit->code, unit->code_count, unit->code_capacity, code);
}

static void read_macro_value(const char **at, struct unit *unit)
{
    const char *name = next_field(at);
    ctd_map_add_name(&unit->macro_values, name, (void *)next_field(at));
}

const char *name_key(const char *name)
{
    const char *tag = ctd_tag_in(name);
    return tag ? tag - 1 : name;
}

void add_unit_name(struct unit *unit, const char *text, uint32_t type)
{
    struct unit_name *name = ctd_alloc(unit->names.arena, 1, sizeof *name);
    *name = (struct unit_name){text, type, NULL};
    if (ctd_map_add_name(&unit->names, name_key(name->text), name))
        return;
    name->next = unit->names_of_type[name->type];
    unit->names_of_type[name->type] = name;
}

static void read_name(const char **at, struct unit *unit)
{
    const uint32_t type = next_number(at);
    add_unit_name(unit, next_field(at), type);
}

static void read_version(const char **at, struct unit *unit)
{
    struct version_marks *marks = &unit->versions;
    struct version_mark mark = {.name = next_field(at)};
    mark.number = strtoull(next_field(at), NULL, 10);
    mark.spelling = next_field(at);
    read_place(at, &mark.place);
    CTD_APPEND(unit->names.arena, marks, mark);
}

struct unit *new_unit(struct ctd_arena *arena, const struct ctd_table *table)
{
    struct unit *unit = ctd_alloc(arena, 1, sizeof *unit);
    unit->table = *table;
    unit->names.arena = unit->macro_values.arena = arena;
    unit->names_of_type = ctd_alloc(arena, table->type_count, sizeof(const struct unit_name *));
    ctd_interface_init(&unit->interface, arena, &unit->table);
    return unit;
}

struct unit *read_unit(struct ctd_arena *arena, struct contents dump)
{
    struct ctd_table table;
    struct ctd_shape whole;
    const size_t size = dump.bytes[dump.length - 1] == CTD_DUMP_END
                            ? ctd_blob_open(arena, dump.bytes, &table, &whole)
                            : 0;
    if (!size || size >= dump.length)
        fail("the plugin is of another release than this command; install both again");
    struct unit *unit = new_unit(arena, &table);
    unit->type_places = ctd_alloc(arena, table.type_count, sizeof *unit->type_places);
    unit->member_places = ctd_alloc(arena, table.member_count, sizeof *unit->member_places);
    for (const char *at = dump.bytes + size; *at != CTD_DUMP_END;) {
        const char record = *at++;
        if (record == CTD_DUMP_TARGET)
            unit->target = next_field(&at);
        else if (record == CTD_DUMP_NAME)
            read_name(&at, unit);
        else if (record == CTD_DUMP_DECLARATION)
            read_declaration(&at, unit);
        else if (record == CTD_DUMP_BODY || record == CTD_DUMP_STATEMENT)
            read_code(&at, unit, record == CTD_DUMP_BODY);
        else if (record == CTD_DUMP_VERSION)
            read_version(&at, unit);
        else if (record == CTD_DUMP_MACRO_VALUE)
            read_macro_value(&at, unit);
        else
            read_place(&at, (record == CTD_DUMP_TYPE ? unit->type_places : unit->member_places) +
                                next_number(&at));
    }
    return unit;
}

uint32_t find_type(const struct unit *unit, const char *name)
{
    const struct unit_name *found = ctd_map_get_name(&unit->names, name_key(name));
    return found && !(unit->table.types[found->type].flags & CTD_OPAQUE) ? found->type : CTD_NONE;
}

struct source_place locate(const struct unit *unit, struct ctd_place place)
{
    if (place.member != CTD_NONE && unit->member_places[place.member].file)
        return unit->member_places[place.member];
    return place.type == CTD_NONE ? (struct source_place){0} : unit->type_places[place.type];
}

bool unit_has_name(void *unit, uint32_t type, const char *name)
{
    const struct unit_name *found = ctd_map_get_name(&((struct unit *)unit)->names, name_key(name));
    return found && found->type == type;
}
