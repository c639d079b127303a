/* Checks and descriptions: noted by their attributes, and made when parsing ends. */
#ifndef CTDC_CHECKS_H
#define CTDC_CHECKS_H

#include "plugin/gcc/gcc-compat.h"

class shapes;
class type_finder;

enum class check_kind {
    conforms,
    expects_drift,
    call, /* an argument of a CTDC_ACCEPTS function */
};

void register_check_attributes();
void register_describe_attribute();

/* Call once, before parsing. A header that was precompiled without the plugin is then an error. */
void guard_precompiled_headers();

/* `contract` is a type, or its name as a STRING_CST. `rule` is a STRING_CST. */
void note_check(check_kind kind, tree producer, tree contract, tree rule, location_t location);

bool has_checks();
void run_checks(shapes *all, type_finder *finder);

/* Reports each macro whose attribute GCC dropped. */
void report_unclaimed_probes();

/* Gives each CTDC_DESCRIBE its shape, which so holds the types that are defined after it. */
void fill_descriptions();

/* Hands the types to the ctdc command, in place of checking anything. */
void dump_types(const char *path);

/* Each reports misuse at `location`, and returns false, if it finds any. */
bool parse_rule(ctd_arena *arena, const char *text, location_t location, ctd_rule *rule);
bool is_checkable(tree type, const char *role, location_t location);

#endif
