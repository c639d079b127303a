/* Finds types by name once parsing is over. */
#ifndef CTDC_TYPE_NAMES_H
#define CTDC_TYPE_NAMES_H

#include "plugin/gcc/gcc-compat.h"

/* A tag or typedef name of a struct, union or enum, complete or not. */
struct type_name {
    const char *name; /* without its keyword */
    bool is_tag;
    tree type;
};

/* False if the declaration is no such name. */
bool read_type_name(tree declaration, type_name *found);

/* In `typedef struct { ... } state[1];` or `*handle`, that typedef is all that leads to the struct.
 * The struct then goes by "state[1]" or "handle*". False for any other declaration. */
bool read_indirect_name(tree declaration, type_name *found);

/* The declarations of types, in no particular order. `with_objects` adds functions and variables.
 */
void list_file_scope(vec<tree> *declarations, bool with_objects);

/* Those of file scope, in no particular order. */
void list_type_names(vec<type_name> *names);

/* Like shapes, this must not outlive a callback from GCC. */
class type_finder
{
  public:
    explicit type_finder(ctd_arena *arena);

    /* `text` is "struct row", or a typedef's name. Returns NULL_TREE if file scope lacks it. */
    tree find_exactly(const char *text);

    /* A bare name may be a tag too, and `function`, if it holds `near`, has scopes to try first.
     * Returns NULL_TREE and a problem if there is no one such type. */
    tree find(const char *text, tree function, tree near, const char **problem);

  private:
    tree at_file_scope(const char *name, bool is_tag);

    ctd_arena *m_arena;
    bool m_is_indexed = false;
    ctd_map m_names[2]; /* typedefs, tags */
};

#endif
