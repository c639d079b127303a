/* The one way to compare two releases. The commands differ only in where the sides come from. */
#ifndef CLI_COMPARISON_H
#define CLI_COMPARISON_H

#include "cli/interface/gate.h"
#include "cli/interface/side.h"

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
