/* The headers that a git revision has in place of some in the working tree. */
#ifndef CLI_PAST_H
#define CLI_PAST_H

#include "cli/git/revision.h"
#include "cli/sources/headers.h"

struct past {
    struct revision *revision;
    struct headers headers;
    struct words read;          /* the real paths of all that they read */
    struct words current_files; /* to read in the working tree */
    /* Paths, to tell the user. */
    struct words new_files;   /* given, and not in the revision */
    struct words lost_files;  /* given or public, and not in the working tree */
    struct words moved_files; /* where the revision has given files that lie elsewhere now */
    struct words borrowed;    /* read from the working tree for both sides */
    struct words vanished;    /* beside the given files in the revision only, and never read */
    struct words unreached; /* changed since the revision, beside the given files, and never read */
    struct words deleted_headers; /* that programs could include, and now cannot */
};

/* Fails the command, with the cause, if there is nothing to compare. While the revision's headers
 * are compiled, those of `other`, which may be NULL, are read. */
struct past load_past(const char *name, const struct words *files, const struct words *flags,
                      const struct header_choice *choice, struct head_start *other);

/* Names a place in those headers as the revision's own. */
struct source_place place_in_past(const void *past, struct source_place place);

/* Adds those lists to the summary. */
void tell_of_files(const struct past *past);

#endif
