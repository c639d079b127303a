/* CTDC_CONVERT: checks the call, and replaces it with the copy that the core has planned. */
#ifndef CTDC_CONVERT_H
#define CTDC_CONVERT_H

#include "plugin/gcc/gcc-compat.h"

/* Returns the expression to put in the marker call's place. */
tree expand_conversion(tree call);

#endif
