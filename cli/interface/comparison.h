/* The one way to compare two releases. The commands differ only in where the sides come from. */
#ifndef CLI_COMPARISON_H
#define CLI_COMPARISON_H

#include "cli/interface/gate.h"

/* One release of a library, wherever it comes from: headers, binaries or a lock. */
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

struct comparison {
    const struct settings *given;
    struct settings settings;       /* those, over what a lock records */
    const struct stored_lock *lock; /* whose idioms and rules apply; or NULL */
    struct words accepted;
    bool is_one_of_several; /* so a name in the options need not match anything here */
    struct side was;
    struct side now;
};

/* Locks the old side in memory, unless it is a lock. Its declarations keep their places, and name
 * the macros whose values the new side is to be loaded with. */
const struct ctd_interface *lock_old_side(struct comparison *comparison);

/* Fails the command if a name or a pattern of the options matches nothing on either side. */
void require_options(const struct comparison *comparison);

/* Prints the breaks and adds them to the gate, which may have seen other comparisons. */
void review_sides(const struct comparison *comparison, struct gate *gate);

/* All of the above. It then counts what was added or changed, or with `lists` prints it too, and
 * tells the summary what was not checked. */
void compare_sides(struct comparison *comparison, struct gate *gate, bool lists);

/* The last of those steps, for one side. */
void note_lack_of_symbols(const struct side *side);

#endif
