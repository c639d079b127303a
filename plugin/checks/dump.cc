/* Writes what lib/core/lock/dump.h describes. */
#include "plugin/checks/dump.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/shapes.h"
#include "plugin/shapes/type-facts.h"
#include "plugin/shapes/type-names.h"

extern "C" {
#include "core/shape/blob.h"
#include "core/lock/dump.h"
}

static void write_location(FILE *out, ctd_dump_record record, uint32_t index, location_t location)
{
    /* A struct belongs to the file that expands the macro which defines it. */
    location = linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);
    const expanded_location place = expand_location(location);
    if (location > BUILTINS_LOCATION && place.file)
        fprintf(out, "%c%u%c%s%c%d%c%d%c%d%c", record, index, 0, place.file, 0, place.line, 0,
                place.column, 0, place.sysp, 0);
}

void dump_types(const char *path)
{
    scratch arena;
    shapes all;
    auto_vec<type_name> names;
    ctd_text records = {arena, nullptr, 0, 0};
    list_type_names(&names);
    for (const type_name &name : names)
        if (!is_in_template(name.type))
            ctd_text_printf(&records, "%c%u%c%s%c", CTD_DUMP_NAME, all.add(name.type).type, 0,
                            name.is_tag ? display_name(arena, name.type) : name.name, 0);

    const ctd_table *table = all.table();
    const ctd_shape whole = {table, 0};
    const ctd_blob blob = ctd_blob_encode(arena, &whole, false);
    FILE *out = fopen(path, "wb");
    if (!out)
        fatal_error(UNKNOWN_LOCATION, "cannot write %s: %m", path);
    fwrite(blob.bytes, 1, blob.size, out);
    fwrite(ctd_text_string(&records), 1, records.length, out);
    fprintf(out, "%c%s%c", CTD_DUMP_TARGET, target_name(), 0);
    for (uint32_t type = 0; type < table->type_count; type++)
        if (all.type_tree(type) && is_tagged_type(all.type_tree(type)))
            write_location(out, CTD_DUMP_TYPE, type, all.location({type, CTD_NONE}));
    for (uint32_t member = 0; member < table->member_count; member++)
        write_location(out, CTD_DUMP_MEMBER, member, all.location({CTD_NONE, member}));
    fputc(CTD_DUMP_END, out);
    if (ferror(out) || fclose(out))
        fatal_error(UNKNOWN_LOCATION, "cannot write %s: %m", path);
}
