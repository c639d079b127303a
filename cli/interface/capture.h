/* Turns headers into the section of a lock that holds their interface. */
#ifndef CLI_CAPTURE_H
#define CLI_CAPTURE_H

#include "cli/locks/settings.h"
#include "cli/locks/freeze.h"
#include "cli/sources/headers.h"

struct capture {
    const struct headers *headers;
    const struct settings *settings;
    struct freezing freezing;
    /* Its idioms are kept, and none is inferred for what it already holds. Or NULL. */
    const struct ctd_locked_interface *earlier;
    bool keeps_earlier_symbols; /* since the library is not at hand */
    bool reports_left_out;      /* in the summary */
};

/* The section has no history yet. Fails as freeze does. */
enum exit_code capture_interface(const struct capture *capture, struct ctd_lock_section *section);

#endif
