/* CTDC_CONVERT: checks the call, and replaces it with the copy that the core has planned. */
#ifndef CTDC_CONVERT_H
#define CTDC_CONVERT_H

#include "plugin/gcc/gcc-compat.h"

/* Returns the expression to put in the marker call's place. */
tree expand_conversion(tree call);

/* What CTDC_UPGRADE shares. The rule is the first of the call's arguments. This reports any misuse.
 */
bool read_conversion_rule(ctd_arena *arena, tree call, int argument_count, const char *macro,
                          location_t location, ctd_rule *rule);
bool plainly_overlap(tree destination, tree source, HOST_WIDE_INT source_size);

#endif
