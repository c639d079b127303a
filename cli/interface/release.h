/* What kind of release a review calls for. */
#ifndef CLI_RELEASE_H
#define CLI_RELEASE_H

#include "cli/base/words.h"
#include "core/interface/symbols/binding.h"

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

#endif
