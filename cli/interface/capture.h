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
    struct ctd_lock_entry versions; /* the block, if any */
    bool infers_idioms;
    bool keeps_earlier_symbols; /* since the library is not at hand */
    bool reports_left_out;      /* in the summary */
};

struct captured {
    enum exit_code code;                 /* as freeze gives it */
    struct ctd_lock_section section;     /* with no history yet */
    struct ctd_locked_interface *locked; /* as a later run would read it, but with no places */
};

struct captured capture_interface(const struct capture *capture);

#endif
