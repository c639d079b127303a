/* All that a C++ translation unit declares, outside the standard library. Call these only in C++.
 */
#ifndef CTDC_CXX_MEMBERS_H
#define CTDC_CXX_MEMBERS_H

#include "plugin/gcc/gcc-compat.h"

struct scope_member {
    tree declaration; /* of a type, a function or a variable */
    uint32_t traits;  /* a member of a private class is private too */
    /* Set if it is a template or a part of one, which has no layout or symbol:
     * "acme::Pool<>::push". */
    const char *template_name;
    bool is_extern_instance; /* so programs link to it, even if it is inline */
};

/* The members of namespaces and of classes, and the instances of class templates. */
void list_scope_members(ctd_arena *arena, vec<scope_member> *members);

/* Adds each name that a using-declaration or an alias gives to what is declared elsewhere. */
void add_usings(ctd_interface *interface, const vec<scope_member> &members);

/* Lays out each instance that these only name, as a program that uses them would. That can give
 * errors, so it is not for a real compile. */
void instantiate_named_classes(const vec<scope_member> &members);

/* For a constructor or destructor, the one that makes or ends a whole object; else itself. */
tree linked_function(tree function);

/* " noexcept" if an override may not throw, " noexcept(false)" if a destructor may; or else "". */
const char *exception_demand(tree function);

/* The parameters of a template and of those around it. */
void list_template_parameters(tree declaration, vec<tree> *parameters);

/* The name that source code uses, if an inline namespace or an ABI tag makes the symbol's differ.
 */
const char *source_name_of(ctd_arena *arena, tree declaration, const char *demangled_name);

#endif
