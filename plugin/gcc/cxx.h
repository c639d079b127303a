/* What only the C++ front end knows. In a C compile each of these does what suits C. */
#ifndef CTDC_CXX_H
#define CTDC_CXX_H

#include "plugin/gcc/gcc-compat.h"

/* The identifier "scope::identifier". */
tree name_in_scope(const char *scope, tree identifier);

/* `identifier` with the namespaces of `declaration` before it. Classes add nothing, since in C a
 * struct that is defined inside another has file scope. */
const char *scoped_name(tree declaration, tree identifier);

/* The namespaces around a type, as "outer::inner::"; empty if there are none. */
const char *scope_prefix(tree type);

/* Every type declaration in every namespace and in the classes there. `with_objects` adds the
 * functions and variables of the namespaces. */
void list_namespaces(bool with_objects, vec<tree> *declarations);

/* In the namespace std, or in one of the compiler's own. */
bool is_in_standard_library(tree declaration);

/* The symbol of a function or variable with C++ linkage; else its name. */
const char *linked_name(tree declaration);

/* Whether each user of this function or variable makes its own copy, though it is not static. */
bool is_inline_in_cxx(tree declaration);

bool is_thread_local(tree variable);

/* After changing a function's body: C++ may have cached folded copies of the old trees. */
void forget_folded_trees();

/* Whether this is a template's pattern or part of one, whose layout is not known. */
bool is_in_template(tree type);

bool is_template_instance(tree type);

#endif
