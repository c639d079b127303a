/* Which compiler is meant, and the GCC that stands in for a Clang. A compiler is a list of words.
 */
#ifndef CLI_DRIVER_H
#define CLI_DRIVER_H

#include "cli/base/words.h"

/* $CC, or else gcc. */
struct words default_compiler(void);

bool is_cxx_driver(const struct words *compiler);

/* The compiler itself is asked, since `cc` may be either. */
bool is_clang(const struct words *compiler);

/* Puts the GCC that the plugin was built for in its place, and drops the flags that GCC does not
 * know. Fails the command if the two are not for one machine. */
void stand_in_for_clang(struct words *compiler, struct words *flags);

/* Says that GCC reads the headers, if that has not been said. */
void tell_of_stand_in(void);

#endif
