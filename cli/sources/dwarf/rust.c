/* DWARF does not record repr(transparent), so a wrapper is known by its origin and its one field.
 */
#include "cli/sources/dwarf/types.h"

#include "cli/sources/dwarf/scopes.h"

#include <string.h>

static uint64_t size_of(const struct reader *reader, Dwarf_Die *entry)
{
    uint64_t size = 0;
    if (dwarf_tag(entry) == DW_TAG_pointer_type)
        return reader->address_size;
    if (number_of(entry, DW_AT_byte_size, &size))
        return size;
    return dwarf_aggregate_size(entry, &size) ? 0 : size;
}

/* The type of the only field that takes any bytes, if it takes all `size` of them. */
static bool find_sole_field(struct reader *reader, Dwarf_Die *record, uint64_t size,
                            const char **name, Dwarf_Die *sole)
{
    Dwarf_Die type;
    unsigned count = 0;
    for (Dwarf_Die child = {0}; next_child(reader, record, &child);) {
        if (dwarf_tag(&child) != DW_TAG_member || !follow(reader, &child, DW_AT_type, &type) ||
            !size_of(reader, &type))
            continue;
        *sole = type;
        *name = text_of(reader, &child, DW_AT_name);
        count++;
    }
    return count == 1 && size_of(reader, sole) == size;
}

static bool find_wrapped(struct reader *reader, Dwarf_Die *record, Dwarf_Die *wrapped)
{
    const char *name = scoped_name(reader, record);
    const uint64_t size = size_of(reader, record);
    const char *field = NULL;
    /* An Option that is no larger than its value keeps None in a value that is not used, as NULL.
     */
    if (name && !strcmp(name, "core::option::Option")) {
        for (Dwarf_Die child = {0}; next_child(reader, record, &child);)
            if (starts_with(text_of(reader, &child, DW_AT_name), "Some"))
                return find_sole_field(reader, &child, size, &field, wrapped);
    }
    return find_sole_field(reader, record, size, &field, wrapped) &&
           (starts_with(name, "core::") || starts_with(field, "__0"));
}

void unwrap(struct reader *reader, Dwarf_Die *type)
{
    const int tag = dwarf_tag(type);
    Dwarf_Die wrapped;
    if ((tag != DW_TAG_structure_type && tag != DW_TAG_union_type) ||
        !find_wrapped(reader, type, &wrapped))
        return;
    *type = wrapped;
    descend(reader);
    unwrap(reader, type);
    ascend(reader);
}

bool is_placeholder(struct reader *reader, Dwarf_Die *entry)
{
    const int tag = dwarf_tag(entry);
    const char *name = text_of(reader, entry, DW_AT_name);
    return (tag == DW_TAG_structure_type || tag == DW_TAG_enumeration_type) &&
           (!size_of(reader, entry) || (name && !strcmp(name, "c_void")));
}
