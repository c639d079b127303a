/* Which headers of two trees are compiled together, and which cannot be compiled. */
#ifndef CLI_GROUPS_H
#define CLI_GROUPS_H

#include "cli/packages/trial.h"
#include "cli/verdict/verdict.h"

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
