/* Errors and warnings, as GCC diagnostics. */
#ifndef CTDC_DIAGNOSTICS_H
#define CTDC_DIAGNOSTICS_H

#include "plugin/gcc/gcc-compat.h"

/* -fplugin-arg-ctdc-warn */
extern bool drift_only_warns;

/* Returns whether it was shown. */
bool emit_diagnostic_text(location_t location, bool is_error, const char *text);

void report_misuse(location_t location, const char *format, ...) CTD_PRINTF(2, 3);
/* Drift with no finding: a call whose argument says nothing of its type. `rule` may hold `warn`. */
void report_unproven(location_t location, const char *rule, const char *message);
void report_unsupported(location_t location, const char *message);

/* Whether GCC has found errors of its own, after which types may be half made. */
bool source_has_errors();

/* Out of <ctdc.h>'s macros, to where the user wrote them. */
location_t user_location(location_t location);

#endif
