/* Reads the plugin's dump of a translation unit. */
#include "cli/sources/unit.h"

#include "cli/sources/compiler.h"
#include "cli/base/program.h"
#include "core/shape/blob.h"
#include "core/lock/dump.h"
#include "core/base/near_name.h"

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
    struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
    struct ctd_declaration declaration = {.kind = next_number(at), .origin = place};
    declaration.name = next_field(at);
    declaration.type = next_number(at);
    const uint32_t marks = next_number(at);
    declaration.is_const = marks & CTD_DUMP_IS_CONST;
    declaration.lacks_prototype = marks & CTD_DUMP_LACKS_PROTOTYPE;
    declaration.value = next_text(at);
    declaration.symbol = next_text(at);
    declaration.convention = next_text(at);
    declaration.uses = next_text(at);
    read_place(at, place);
    ctd_interface_add(&unit->interface, &declaration);
}

static void read_macro_value(const char **at, struct unit *unit)
{
    const char *name = next_field(at);
    ctd_map_add_name(&unit->macro_values, name, (void *)next_field(at));
}

/* Tags are filed as " a", apart from typedefs and whatever their keyword. */
static const char *key_of(const char *name)
{
    const char *space = strrchr(name, ' ');
    return space ? space : name;
}

static void read_name(const char **at, struct unit *unit)
{
    struct unit_name *name = ctd_alloc(program_arena, 1, sizeof *name);
    name->type = next_number(at);
    name->text = next_field(at);
    if (ctd_map_add_name(&unit->names, key_of(name->text), name))
        return;
    name->next = unit->names_of_type[name->type];
    unit->names_of_type[name->type] = name;
}

struct unit *read_unit(struct contents dump)
{
    struct unit *unit = ctd_alloc(program_arena, 1, sizeof *unit);
    struct ctd_shape whole;
    const size_t size = dump.bytes[dump.length - 1] == CTD_DUMP_END
                            ? ctd_blob_open(dump.bytes, &unit->table, &whole)
                            : 0;
    if (!size || size >= dump.length)
        fail("the plugin is of another release than this command; install both again");
    unit->names.arena = unit->macro_values.arena = program_arena;
    ctd_interface_init(&unit->interface, program_arena, &unit->table);
    unit->names_of_type =
        ctd_alloc(program_arena, unit->table.type_count, sizeof(const struct unit_name *));
    unit->type_places = ctd_alloc(program_arena, unit->table.type_count, sizeof *unit->type_places);
    unit->member_places =
        ctd_alloc(program_arena, unit->table.member_count, sizeof *unit->member_places);
    for (const char *at = dump.bytes + size; *at != CTD_DUMP_END;) {
        const char record = *at++;
        if (record == CTD_DUMP_TARGET)
            unit->target = next_field(&at);
        else if (record == CTD_DUMP_NAME)
            read_name(&at, unit);
        else if (record == CTD_DUMP_DECLARATION)
            read_declaration(&at, unit);
        else if (record == CTD_DUMP_MACRO_VALUE)
            read_macro_value(&at, unit);
        else
            read_place(&at, (record == CTD_DUMP_TYPE ? unit->type_places : unit->member_places) +
                                next_number(&at));
    }
    return unit;
}

const struct unit *load_unit(const struct words *files, const struct words *flags)
{
    return read_unit(dump_files(&(struct compilation){files, flags, NULL}, NULL));
}

uint32_t find_type(const struct unit *unit, const char *name)
{
    const struct unit_name *found = ctd_map_get_name(&unit->names, key_of(name));
    return found && !(unit->table.types[found->type].flags & CTD_OPAQUE) ? found->type : CTD_NONE;
}

static const char *suggest(const struct unit *unit, const char *name)
{
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        for (const struct unit_name *known = unit->names_of_type[type]; known; known = known->next)
            if (!unit->type_places[type].is_system && find_type(unit, known->text) != CTD_NONE &&
                ctd_name_nearness(key_of(known->text) + (*key_of(known->text) == ' '),
                                  key_of(name) + (*key_of(name) == ' ')) >= CTD_NEAR)
                return ctd_format(program_arena, "; did you mean '%s'?", known->text);
    return "";
}

struct ctd_shape require_type(const struct unit *unit, const char *name)
{
    const uint32_t as_given = find_type(unit, name);
    const uint32_t as_tag = find_type(unit, ctd_format(program_arena, " %s", name));
    if (as_given == CTD_NONE && as_tag == CTD_NONE)
        fail("no struct, union or enum '%s' is defined%s", name, suggest(unit, name));
    if (as_given != CTD_NONE && as_tag != CTD_NONE && as_given != as_tag)
        fail("'%s' is both a tag and a typedef of another type; for the tag, add its keyword",
             name);
    return (struct ctd_shape){&unit->table, as_given != CTD_NONE ? as_given : as_tag};
}

struct source_place locate(const struct unit *unit, struct ctd_place place)
{
    if (place.member != CTD_NONE && unit->member_places[place.member].file)
        return unit->member_places[place.member];
    return place.type == CTD_NONE ? (struct source_place){0} : unit->type_places[place.type];
}

bool unit_has_name(void *unit, uint32_t type, const char *name)
{
    const struct unit_name *found = ctd_map_get_name(&((struct unit *)unit)->names, key_of(name));
    return found && found->type == type;
}
