/* What the attribute handlers share. */
#ifndef CTDC_ATTRIBUTES_H
#define CTDC_ATTRIBUTES_H

#include "plugin/gcc/gcc-compat.h"

typedef tree attribute_handler(tree *node, tree name, tree arguments, int flags, bool *drop);

/* Leaves the choice of what an attribute may be put on to its handler. GCC would only warn. */
constexpr attribute_spec plain_attribute(const char *name, int least, int most,
                                         attribute_handler *handler) noexcept
{
    return {name, least, most, false, false, false, false, handler, nullptr};
}

/* In `char *ATTRIBUTE name` the handler first gets the pointer type. Returning this from it passes
 * the attribute on to the declaration. NULL_TREE if `node` is no such type. */
tree pass_to_declaration(tree node, tree name, tree arguments, int flags);

tree nth_argument(tree arguments, unsigned index);

/* An argument with conversions and constant arithmetic folded away. */
tree folded_argument(tree argument);

/* The text of a plain string literal with no NUL in it, else NULL. */
const char *string_argument(tree argument);

/* The T of `(T *)0`, else NULL_TREE. */
tree type_argument(tree argument);

/* Whether GCC has already rejected one of them. */
bool has_broken_argument(tree arguments);

location_t location_of_node(tree node);

#endif
