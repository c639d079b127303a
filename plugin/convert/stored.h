/* Stored bytes as objects that a copy can read, though no type of the program describes them. They
 * may be unaligned. A struct among them is an array of bytes. */
#ifndef CTDC_STORED_H
#define CTDC_STORED_H

#include "plugin/gcc/gcc-compat.h"

tree stored_record(const ctd_table *table, uint32_t type, tree address);

inline bool is_stored_record(tree object)
{
    return TREE_CODE(TREE_TYPE(object)) == ARRAY_TYPE;
}

/* Of a bit-field, this is only its value. */
tree stored_field(const ctd_table *table, tree record, uint32_t member);

#endif
