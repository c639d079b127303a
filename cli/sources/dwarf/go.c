/* Go's linker describes a whole program, of which only the programmer's own types can mirror C's. A
 * Go function is not called as C's are, so none is declared. cgo describes its own in C. */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/scopes.h"

#include <inttypes.h>

void read_go_entry(struct reader *reader, Dwarf_Die *entry, struct ctd_interface *interface)
{
    const int tag = dwarf_tag(entry);
    const char *name =
        tag == DW_TAG_structure_type || tag == DW_TAG_constant ? scoped_name(reader, entry) : NULL;
    uint64_t value;
    if (!name)
        return;
    const uint32_t type =
        (tag == DW_TAG_constant ? read_type_of(reader, entry) : read_type(reader, entry)).type;
    if (tag != DW_TAG_constant || !number_of(entry, DW_AT_const_value, &value))
        return;
    ctd_interface_add(interface,
                      &(struct ctd_declaration){
                          .kind = CTD_DECLARES_CONSTANT,
                          .name = name,
                          .type = type,
                          .value = reader->builder.types[type].flags & CTD_SIGNED
                                       ? ctd_format(reader->arena, "%" PRId64, (int64_t)value)
                                       : ctd_format(reader->arena, "%" PRIu64, value),
                          .origin = ctd_alloc(reader->arena, 1, sizeof(struct compiled_origin))});
}
