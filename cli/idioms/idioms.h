/* The idioms that a new lock is to have. */
#ifndef CLI_IDIOMS_H
#define CLI_IDIOMS_H

#include "cli/sources/headers.h"
#include "core/interface/stored/locked.h"

/* Those of `earlier`, which may be NULL, and those inferred for whatever it does not hold. So a
 * line that somebody deleted stays deleted. `interface` is in the order of the source. With no
 * `headers`, none is inferred. */
struct ctd_idioms idioms_of(const struct headers *headers, const struct ctd_interface *interface,
                            const struct ctd_locked_interface *earlier);

/* Adds those of the lines that apply to `interface`. Fails the command on one that does not parse.
 */
void add_given_idioms(struct ctd_idioms *idioms, const struct words *lines,
                      const struct ctd_interface *interface);

/* Fails the command on a line that applies to neither, of which the second may be NULL. */
void require_idioms(const struct words *lines, const struct ctd_interface *interface,
                    const struct ctd_interface *other);

#endif
