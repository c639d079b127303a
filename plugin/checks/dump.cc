/* Writes what lib/core/shape/dump.h describes. */
#include "plugin/checks/checks.h"

#include "plugin/checks/versions.h"
#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/interface/declarations.h"
#include "plugin/interface/macros.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/shapes.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

extern "C" {
#include "core/shape/blob.h"
#include "core/shape/dump.h"
}

static void write_location(ctd_text *records, ctd_dump_record record, uint32_t index,
                           location_t location)
{
    ctd_text_printf(records, "%c%u%c", record, index, 0);
    write_place(records, location);
}

static void write_declarations(ctd_text *records, shapes *all)
{
    ctd_interface interface;
    ctd_interface_init(&interface, records->arena, all->table());
    read_declarations(all, nullptr, &interface, records);
    for (uint32_t i = 0; i < interface.count; i++) {
        const ctd_declaration &found = *interface.declarations[i];
        ctd_text_printf(records, "%c%d%c%s%c%u%c%u%c%u%c%d%c", CTD_DUMP_DECLARATION, found.kind, 0,
                        found.name, 0, found.type, 0, found.spelling, 0, found.traits, 0,
                        found.is_const, 0);
        for (const char *text :
             {found.value, found.symbol, found.convention, found.alias, found.attributes})
            ctd_text_printf(records, "%s%c", text ? text : "", 0);
        write_place(records, location_of_declaration(found));
    }
    write_probed_macros(records);
}

static void write_version_marks(ctd_text *records)
{
    auto_vec<version_mark> marks;
    list_version_marks(&marks);
    for (const version_mark &mark : marks) {
        ctd_text_printf(records, "%c%s%c" HOST_WIDE_INT_PRINT_UNSIGNED "%c%s%c", CTD_DUMP_VERSION,
                        display_name(records->arena, mark.type), 0, mark.number, 0, mark.spelling,
                        0);
        write_place(records, mark.location);
    }
}

void dump_types(const char *path)
{
    scratch arena;
    shapes all(macros_were_probed() ? depth::passing : depth::layouts);
    auto_vec<type_name> names;
    ctd_text records = {arena, nullptr, 0, 0};
    if (macros_were_probed())
        write_declarations(&records, &all);
    list_type_names(&names);
    for (const type_name &name : names)
        if (!is_in_template(name.type))
            ctd_text_printf(&records, "%c%u%c%s%c", CTD_DUMP_NAME, all.add(name.type).type, 0,
                            name.is_tag ? display_name(arena, name.type) : name.name, 0);
    const ctd_table *table = all.table();
    ctd_text_printf(&records, "%c%s%c", CTD_DUMP_TARGET, target_name(), 0);
    for (uint32_t type = 0; type < table->type_count; type++)
        if (all.type_tree(type) && is_tagged_type(all.type_tree(type)))
            write_location(&records, CTD_DUMP_TYPE, type, all.location({type, CTD_NONE}));
    for (uint32_t member = 0; member < table->member_count; member++)
        write_location(&records, CTD_DUMP_MEMBER, member, all.location({CTD_NONE, member}));
    write_version_marks(&records);
    ctd_text_printf(&records, "%c", CTD_DUMP_END);

    const ctd_shape whole = {table, 0};
    const ctd_blob blob = ctd_blob_encode(arena, &whole, false);
    FILE *out = fopen(path, "wb");
    if (!out || fwrite(blob.bytes, 1, blob.size, out) < blob.size ||
        fwrite(records.bytes, 1, records.length, out) < records.length || fclose(out))
        fatal_error(UNKNOWN_LOCATION, "cannot write %s: %m", path);
}
