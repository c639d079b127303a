/* Type entries as shapes. */
#ifndef CLI_DWARF_TYPES_H
#define CLI_DWARF_TYPES_H

#include "cli/sources/dwarf/reader.h"

/* A struct, union or enum gets its members later, from read_bodies. */
struct use read_type(struct reader *reader, Dwarf_Die *entry);

/* The type that an entry has, which is void if it names none. */
struct use read_type_of(struct reader *reader, Dwarf_Die *entry);

/* The type of a function, or of an entry for a function's type. `definition` is the entry of the
 * function's code, or else `entry` again. */
uint32_t read_function(struct reader *reader, Dwarf_Die *entry, Dwarf_Die *definition);

void name_parameters(struct reader *reader, uint32_t function, Dwarf_Die *definition);

/* The class that a method's `this` points to; else CTD_NONE. */
uint32_t read_owner(struct reader *reader, Dwarf_Die *method);

const char *typedef_name(struct reader *reader, Dwarf_Die *entry);
uint32_t add_pointer(struct reader *reader, struct use target);

/* Gives another unit's body to a class that this one only declares, or to an array of those. */
void complete_held_type(struct reader *reader, uint32_t index);

struct use read_scalar(struct reader *reader, Dwarf_Die *entry);

/* Adds a type that is made of `target`, and keeps those of its marks that are in `kept_marks`. */
uint32_t add_derived(struct reader *reader, struct ctd_type type, struct use target,
                     uint32_t kept_marks);

/* Gives members to each type that has been read, and to those that the members bring in. */
void read_bodies(struct reader *reader);

/* Moves on to what a type of Rust merely wraps, as Option<fn()>, NonNull<T> and a newtype do. */
void unwrap(struct reader *reader, Dwarf_Die *type);

/* Whether Rust's pointer to this says nothing of its target: c_void, or a type with no bytes. */
bool is_placeholder(struct reader *reader, Dwarf_Die *entry);

/* Reads a struct of Go or declares a constant, unless Go's own library has it. Passes over all
 * else. */
void read_go_entry(struct reader *reader, Dwarf_Die *entry, struct ctd_interface *interface);

#endif
