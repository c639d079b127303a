/* The types that Rust writes where C has something simpler. */
#ifndef CLI_DWARF_RUST_H
#define CLI_DWARF_RUST_H

#include "cli/sources/dwarf/reader.h"

/* Moves on to what the type merely wraps, as Option<fn()>, NonNull<T> and a newtype do. */
void unwrap(struct reader *reader, Dwarf_Die *type);

/* Whether a pointer to this says nothing of what it points to: c_void, or a type with no bytes. */
bool is_placeholder(struct reader *reader, Dwarf_Die *entry);

#endif
