/* Adding a break. */
#include "core/interface/review/reviewer.h"

struct ctd_break *ctd_keep_break(struct ctd_reviewer *reviewer, const struct ctd_break *found)
{
    struct ctd_breaks *breaks = &reviewer->breaks;
    CTD_APPEND(reviewer->arena, breaks, *found);
    return &breaks->items[breaks->count - 1];
}

struct ctd_break *ctd_add_break(struct ctd_reviewer *reviewer, enum ctd_finding_kind kind,
                                enum ctd_impact impact, const char *format, ...)
{
    struct ctd_text message = {.arena = reviewer->arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&message, format, arguments);
    va_end(arguments);
    const struct ctd_break added = {
        .kind = kind, .impact = impact, .member = CTD_NONE, .message = message.bytes};
    return ctd_keep_break(reviewer, &added);
}
