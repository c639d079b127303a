/* CTDC_CONVERT and CTDC_UPGRADE: checks each call, and replaces it with the copies that the core
 * has planned. */
#ifndef CTDC_CONVERT_H
#define CTDC_CONVERT_H

#include "plugin/shapes/shapes.h"

/* Each returns the expression to put in the marker call's place. */
tree expand_conversion(tree call);
tree expand_upgrade(tree call);

/* What they share. The rule is the first of the call's arguments. An expander reports any misuse,
 * and then gives NULL_TREE. */
using expander = tree(tree call, location_t location, const ctd_rule &rule);
tree expand_marker(tree call, int argument_count, const char *macro, expander *expand);
void report_conversion(const ctd_subject &subject, const shapes *source, const shapes &destination,
                       location_t location, const ctd_report &report);
bool plainly_overlap(tree destination, tree source, HOST_WIDE_INT source_size);

#endif
