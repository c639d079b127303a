/* Which headers of two trees are compiled together, and which cannot be compiled. */
#ifndef CLI_GROUPS_H
#define CLI_GROUPS_H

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

/* It sees no other release. `other` is the tree that it is compared with, and `flags` the user's.
 */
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

struct group {
    struct header_list files; /* that are compiled, in this order */
    struct header_list owned; /* that are read here, and in no earlier group */
};

/* What the new release has in place of a group of the old one. */
struct pair {
    enum manner manner;
    uint32_t context; /* how many of the files only prepare for the others */
    struct group was;
    struct group now;
};

struct pairing {
    struct view was;
    struct view now;
    struct pair *pairs;
    uint32_t count;
    uint32_t capacity;
    struct header_list broken;   /* of the new tree, whose old counterparts could be compiled */
    struct header_list unusable; /* of either tree, which never could be */
    struct ctd_map errors;       /* the compiler's words, by the path of each of those */
};

/* `flags` are the user's. */
struct pairing pair_headers(const struct tree *was, const struct tree *now,
                            const struct words *flags);

/* The compiler's words on a header that is broken or unusable. */
const char *error_of(const struct pairing *pairing, const struct tree_header *header);

void report_broken(const struct pairing *pairing, struct verdict *verdict);

/* The pair's headers that are gone, or that now compile only after others. */
void report_gone_and_dependent(const struct pairing *pairing, const struct pair *pair,
                               struct verdict *verdict);

/* One that has changed keeps a release that breaks nothing else from passing. */
void refuse_changed_unusable(const struct pairing *pairing, struct gate *gate);

void tell_of_unusable(const struct pairing *pairing);

#endif
