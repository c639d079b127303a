/* Headers that both sides read, although the revision's own would be different. */
#ifndef CLI_GIT_STALE_H
#define CLI_GIT_STALE_H

#include "cli/git/revision.h"

/* `files` are those that the revision's headers read. Fails the command if one of them is the
 * working tree's, or was copied or generated from a tracked file that has changed since. */
void refuse_stale_headers(const struct revision *revision, const struct words *files);

/* Tells an installed copy from a mere namesake, as the C library's time.h is of a project's.
 * `source` need not exist. */
bool resembles(const char *header, const char *source);

/* "acme" for acme.h and for each usual name of its template, such as acme.h.in and acme.in.h. */
const char *stem_of(const char *path);

#endif
