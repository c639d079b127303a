/* The gate: reviews a release against a locked one, prints the breaks, and gives the verdict. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/interface/release.h"
#include "cli/interface/settings.h"
#include "cli/sources/headers.h"
#include "core/interface/review/breaks.h"

struct gate {
    const struct settings *settings;
    const struct ctd_locked_interface *locked;
    const struct ctd_interface *current;
    const struct headers *headers; /* NULL if the current release is a lock or has only symbols */
    const struct words *accepted;
    bool has_lock;
    bool must_be_recorded; /* so a rule's `warn` lets no break pass */

    struct release release;
    enum exit_code code;
    uint32_t counts[CTD_BINARY + 1]; /* of the breaks, by impact */
    uint32_t checked;
    uint32_t added;
    struct words accepted_names; /* of the breaks that were let pass */
};

/* The breaks under the gate's settings and idioms, with nothing printed or counted. It needs only
 * `settings`, `locked` and `current`, and is called for each pair of a program's units. */
struct ctd_breaks find_breaks(const struct gate *gate, struct ctd_arena *arena);

void review_release(struct gate *gate);

/* Counts what the lock of the current release adds or changes, and with `prints` lists it too. */
void compare_declarations(struct gate *gate, const struct ctd_interface *next, bool prints);

/* "1 binary break, 2 source breaks, 5 added". */
const char *count_breaks(const struct gate *gate);

/* The same, and adds the advice on the release to the summary. */
const char *sum_up(const struct gate *gate);

#endif
