/* What kind of release a review calls for. */
#ifndef CLI_RELEASE_H
#define CLI_RELEASE_H

#include <stdbool.h>

struct release {
    bool breaks_binaries;
    bool breaks_promised_source; /* under --level=source */
    bool changes_interface;
    const char *old_soname; /* any of these may be NULL */
    const char *new_soname;
    const char *version_info; /* libtool's, of the last release */
};

bool soname_has_changed(const struct release *release);

/* Fails the command unless the text, which may be NULL, is as libtool takes it. */
void require_version_info(const char *text);

/* Adds the advice to the summary. */
void advise_release(const struct release *release);

#endif
