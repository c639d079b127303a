/* What the C++ front end knows of a class. Call these only in C++. */
#ifndef CTDC_CXX_CLASSES_H
#define CTDC_CXX_CLASSES_H

#include "plugin/gcc/gcc-compat.h"

/* The name that the demangler gives, which is the same for every compiler: "acme::Pool<int>". Null
 * for a type that has no template arguments and lies in no class. */
const char *full_name_of(tree type);

/* `symbol` itself if it is not mangled. */
const char *demangled(const char *symbol);

/* CTD_IRREGULAR and the flags after it, for a complete class or an enum. */
uint32_t class_flags(tree type);

/* The bytes at the end of a class that one which derives from it may use. */
uint32_t reusable_tail(tree record);

struct base_class {
    tree type;
    uint64_t offset; /* in bytes */
    uint32_t marks;
};

/* The direct bases, and every virtual one, since only the whole object says where those lie. */
void list_bases(tree record, vec<base_class> *bases);

struct virtual_slot {
    const char *signature; /* "rate() const" */
    unsigned number;
    tree base; /* whose table it is in; null for the class's own */
};

void list_slots(tree record, vec<virtual_slot> *slots);

bool is_base_field(tree field);
bool is_table_pointer(tree field);
bool is_mutable(tree field);

/* Adds a word for what the tokens of a class template's members do not show: its packing, and each
 * kind of special member that it does not leave to the compiler. */
void add_template_attributes(ctd_text *words, tree pattern);

/* For a pointer to a member, its class and the member's type; else false. */
bool split_member_pointer(tree type, tree *owner, tree *member);

#endif
