/* The gate: reviews a release against a locked one, prints the breaks, and gives the verdict. */
#ifndef CLI_GATE_H
#define CLI_GATE_H

#include "cli/locks/settings.h"
#include "cli/report/breaks.h"
#include "cli/sources/headers.h"
#include "core/interface/symbols/binding.h"

/* What kind of release a review calls for. */
struct release {
    struct ctd_upgrade upgrade;
    bool breaks_binaries;
    bool needs_new_soname;       /* a binary break lies in a library whose SONAME has not changed */
    bool breaks_promised_source; /* under --level=source */
    bool changes_interface;
    bool changes_versions;    /* of stored types, which no SONAME speaks for */
    struct words open;        /* the findings that nobody has settled */
    struct words unchecked;   /* what could not be compared */
    const char *version_info; /* libtool's, of the last release; or NULL */
};

/* "major", "minor" or "patch", if all that is open or unchecked is harmless. */
const char *bump_of(const struct release *release);

/* Adds the advice to the summary. */
void advise_release(const struct release *release);

/* What a caller that knows more, such as who uses a library, makes of a break. */
struct screening {
    bool is_dropped;  /* it is neither shown nor counted */
    bool is_spared;   /* it does not fail */
    const char *note; /* who uses it; or NULL */
};

struct gate {
    const struct settings *settings;
    const struct ctd_locked_interface *locked;
    const struct ctd_interface *current;
    const struct headers *headers; /* NULL if the current release is a lock or has only symbols */
    const struct words *accepted;
    bool has_lock;
    /* So a rule's `warn` lets no break pass, and open findings are settled. */
    bool must_be_recorded;

    /* Each of these may be NULL. */
    struct screening (*screen)(void *context, const struct ctd_break *found);
    void *context;
    struct place_namer namer;
    const char *conf_baseline; /* then ways out are lines of ctdc.conf, against this baseline */

    struct release release;
    enum exit_code code;
    uint32_t counts[CTD_BINARY + 1]; /* of the breaks, by impact */
    uint32_t assumed;
    uint32_t checked;
    uint32_t added;
    struct words accepted_names; /* of the breaks that were let pass */
    struct words failed_names;   /* the first few, for the lines that would let them pass */
    struct words failed_headers;
    uint32_t header_count; /* of those that were checked */
};

/* False if the current release may have the declaration unseen, as a binary may an unused type. */
bool has_counterpart(const struct gate *gate, const struct ctd_declaration *was);

/* The breaks under the gate's settings and idioms, with nothing printed or counted. It needs only
 * `settings`, `locked` and `current`, and is called for each pair of a program's units. */
struct ctd_breaks find_breaks(const struct gate *gate, struct ctd_arena *arena);

/* Prints the breaks. What several calls find adds up. */
void review_release(struct gate *gate);

/* The same for one break that the caller found. */
void judge_own_break(struct gate *gate, const struct ctd_break *found);

/* "1 binary break, 2 source breaks, 5 added, 1 open". */
const char *count_breaks(const struct gate *gate);

/* The same, and adds to the summary the ways out, what was assumed, and the advice. */
const char *sum_up(const struct gate *gate);

/* Counts what `next`, the lock of the current release, adds or changes, and with `prints` lists it
 * too. */
void compare_declarations(struct gate *gate, const struct ctd_locked_interface *next, bool prints);

/* Whether a lock holds all that `next` does. A version number, the name of a parameter, and a fact
 * that the lock's format had no room for do not count. */
bool holds_all_of(const struct ctd_locked_interface *locked,
                  const struct ctd_locked_interface *next);

#endif
