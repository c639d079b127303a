/* Which tags are releases, and which release came last. */
#ifndef CLI_GIT_TAGS_H
#define CLI_GIT_TAGS_H

#include "cli/git/repository.h"

/* The last release before HEAD, which is never a tag of HEAD itself. Fails the command if there is
 * none. */
const char *last_release(const struct repository *repository);

/* A release that tags HEAD, or NULL. */
const char *own_release(const struct repository *repository);

/* The version in a release's tag, such as "2_5_0" in "R_2_5_0"; or NULL for any other name. */
const char *version_in_tag(const char *tag);

#endif
