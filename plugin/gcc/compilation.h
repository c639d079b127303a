/* The target that this compile is for, and the flags that change layouts. */
#ifndef CTDC_COMPILATION_H
#define CTDC_COMPILATION_H

#include "plugin/gcc/gcc-compat.h"

bool target_is_big_endian();

/* Machine, OS, pointer width and byte order: "x86_64-linux-64-little". */
const char *target_name();

bool enums_are_short();
bool structs_are_packed();

/* Whether a precompiled header is being written. */
bool is_precompiling();

/* Whether the input was preprocessed already. */
bool is_preprocessed();

bool has_other_plugins();

#endif
