/* Headers that both sides read, although the revision's own would be different. */
#ifndef CLI_GIT_STALE_H
#define CLI_GIT_STALE_H

#include "cli/git/revision.h"

/* `files` are those that the revision's headers read. Fails the command if one of them is the
 * working tree's, or was copied or generated from a tracked file that has changed since. */
void refuse_stale_headers(const struct revision *revision, const struct words *files);

#endif
