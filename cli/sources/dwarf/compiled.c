/* Enumerators are declared only where they are compared, as most enums of a binary never are. */
#include "cli/sources/dwarf/compiled.h"

#include "core/shape/spelling.h"

void declare_enumerators(struct ctd_interface *interface, uint32_t type,
                         const struct source_place *place)
{
    const struct ctd_table *table = interface->table;
    const struct ctd_type *holder = &table->types[type];
    for (uint32_t i = holder->first; holder->kind == CTD_ENUM && i < holder->first + holder->count;
         i++)
        ctd_interface_add(interface, &(struct ctd_declaration){
                                         .kind = CTD_DECLARES_ENUMERATOR,
                                         .name = ctd_string(table, table->members[i].name),
                                         .type = type,
                                         .value = ctd_enumerator_value(interface->names.arena,
                                                                       &table->members[i]),
                                         .origin = place,
                                     });
}
