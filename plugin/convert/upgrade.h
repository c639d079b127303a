/* CTDC_UPGRADE: replaces the call with a conversion from each version that the lock has. */
#ifndef CTDC_UPGRADE_H
#define CTDC_UPGRADE_H

#include "plugin/gcc/gcc-compat.h"

/* Returns the expression to put in the marker call's place. */
tree expand_upgrade(tree call);

#endif
