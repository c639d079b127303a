/* Enumerators are declared only where they are compared, as most enums of a binary never are. */
#include "cli/sources/dwarf/compiled.h"

#include "core/shape/spelling.h"

#include <string.h>

void declare_enumerators(struct ctd_interface *interface, uint32_t type,
                         const struct source_place *place)
{
    const struct ctd_table *table = interface->table;
    const struct ctd_type *holder = &table->types[type];
    struct ctd_arena *arena = interface->names.arena;
    for (uint32_t i = holder->first; holder->kind == CTD_ENUM && i < holder->first + holder->count;
         i++) {
        const char *bare = ctd_string(table, table->members[i].name);
        const char *name = holder->name
                               ? ctd_enumerator_name(arena, table, type, bare)
                               : ctd_format(arena, "%s%s", ctd_string(table, holder->alias), bare);
        ctd_interface_add(interface, &(struct ctd_declaration){
                                         .kind = CTD_DECLARES_ENUMERATOR,
                                         .name = name,
                                         .alias = strcmp(name, bare) != 0 ? bare : NULL,
                                         .type = type,
                                         .value = ctd_enumerator_value(arena, &table->members[i]),
                                         .origin = place,
                                     });
    }
}
