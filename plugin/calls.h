/* Walks function bodies for the calls that ctdc checks or replaces. */
#ifndef CTDC_CALLS_H
#define CTDC_CALLS_H

#include "plugin/gcc/gcc-compat.h"

/* For the functions of <ctdc.h> whose calls stand for CTDC_CONVERT, CTDC_UPGRADE and CTDC_TRUST. */
void register_marker_attribute();

/* For PLUGIN_PRE_GENERICIZE. Costs next to nothing in a file that has no such calls. */
void visit_calls(tree function);

#endif
