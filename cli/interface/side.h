/* One release of a library, wherever it comes from: headers, binaries or a lock. */
#ifndef CLI_SIDE_H
#define CLI_SIDE_H

#include "cli/locks/settings.h"
#include "cli/sources/headers.h"

struct side {
    const char *name;                    /* a revision or a path, for messages */
    struct headers headers;              /* its unit has the exports too */
    struct ctd_locked_interface *locked; /* if it is a lock; else NULL */
    const char *version_info;            /* libtool's, if its library's name gives it; or NULL */
    const char *lack_of_symbols;         /* why they are unknown, to follow a comma; or NULL */
};

struct side side_of_lock(const struct stored_lock *lock, const struct stored_section *section);

/* Compiles the files, or reads their debug information. Those that are shared libraries give their
 * symbols too. `locked` is as for load_headers. */
struct side side_of_files(const struct compilation *compilation, const struct settings *settings,
                          const struct ctd_interface *locked);

/* The same for binaries, which give their own symbols whatever the settings say. */
struct side side_of_binaries(struct words files, struct settings settings);

/* It has the symbols of these shared libraries, and no types. */
struct side side_of_symbols(const struct words *libraries);

/* Gives a side of headers its symbols. Fails the command unless each is a library for its target.
 */
void add_libraries(struct side *side, const struct words *libraries);

/* The same for the libraries that a lock records, unless one is gone or out of date. Then returns
 * which, and how, as in "'libacme.so' is not there". */
const char *add_recorded_libraries(struct side *side, const struct words *libraries);

#endif
