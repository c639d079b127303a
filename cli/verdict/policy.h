/* What a maintainer should hear before a release, although it breaks nothing. */
#ifndef CLI_POLICY_H
#define CLI_POLICY_H

#include "cli/base/words.h"
#include "cli/interface/choice.h"
#include "core/interface/review/breaks.h"

/* Adds the names of the functions and variables that only `now` deprecates. */
void find_deprecated(const struct ctd_interface *was, const struct ctd_interface *now,
                     struct words *names);

void tell_of_deprecated(const struct words *names);

/* Warns of each symbol of the chooser's that is new in a version node which `was` has released. */
void warn_of_released_nodes(const struct ctd_interface *was, const struct chooser *chooser);

/* Whether the break is only a constant that follows the project's version. Either may be NULL. */
bool is_own_version(const struct ctd_break *found, const char *was, const char *now);

/* Says so if the version rose less than `bump`. Either version may be NULL. */
void tell_of_version(const char *was, const char *now, const char *bump);

#endif
