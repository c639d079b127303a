/* Whether this build of the plugin suits the compiler that has loaded it. */
#ifndef CTDC_VERSION_CHECK_H
#define CTDC_VERSION_CHECK_H

#include "plugin/gcc/gcc-compat.h"

/* Reports a mismatch. It calls nothing of GCC's that differs between versions. */
bool suits_compiler(const plugin_gcc_version *running);

#endif
