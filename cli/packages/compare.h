/* Compares two install trees: their headers, their libraries and any debug information. */
#ifndef CLI_PACKAGES_COMPARE_H
#define CLI_PACKAGES_COMPARE_H

#include "cli/packages/tree.h"
#include "cli/verdict/verdict.h"

struct tree_job {
    const struct tree *was;
    const struct tree *now;
    struct comparison model; /* with all but its sides */
    struct words flags;
    struct words variants; /* each a further set of flags, as one text */
    bool is_unreleased;    /* the new tree, so that its SONAMEs may be placeholders */
};

void compare_trees(const struct tree_job *job, struct verdict *verdict);

#endif
