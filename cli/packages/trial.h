/* Trial compiles of a tree's headers, which see no other release of them. */
#ifndef CLI_TRIAL_H
#define CLI_TRIAL_H

#include "cli/packages/tree.h"

struct header_list {
    const struct tree_header **items;
    uint32_t count;
    uint32_t capacity;
};

void add_header(struct header_list *list, const struct tree_header *header);

/* The ways to compile a header, in the order in which they are tried. */
enum manner {
    AS_C,
    AFTER_OTHERS, /* as C, after <stdio.h> and the like, and after the tree's other headers */
    AS_CXX,
    MANNER_COUNT
};

/* A tree with all the flags that its headers are compiled with. */
struct view {
    const struct tree *tree;
    struct words flags;
};

/* `other` is the tree that it is compared with, and `flags` are the user's. */
struct view view_of(const struct tree *tree, const struct tree *other, const struct words *flags);

struct words flags_for(const struct view *view, enum manner manner);

struct trial {
    bool compiles;
    uint32_t blamed;         /* if not, the place in the list of the header that stopped it */
    const char *error;       /* and the compiler's words */
    struct header_list read; /* else all the tree's headers that were read */
};

/* The first `trusted` of them are known to go together. */
struct trial try_headers(const struct view *view, enum manner manner,
                         const struct header_list *list, uint32_t trusted);

#endif
