/* This compile: its compiler, its target, and the flags that change layouts. */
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

/* In bits, what the target gives any variable of this type, as x86-64 gives 16 bytes to an array.
 */
unsigned usual_alignment(tree type);

/* Where a call puts the result and then each argument, as in "ax, di, xmm0+si, stack, &dx". Null if
 * a type is incomplete. The target may object to a type that its flags rule out, as -mno-sse does a
 * double.
 */
const char *passing_of(ctd_arena *arena, tree function);

/* Whether this is -E -P on a file that is not named like C or C++. A compiler cache may use -E -P
 * on real sources, and must see the lock there. */
bool is_preprocessing_a_script();

/* Makes -DCTDC_REQUIRE_PLUGIN do nothing, since the plugin is there though it defines no macro. */
void waive_required_plugin();

/* Whether this build of the plugin suits the compiler that has loaded it. Reports a mismatch. It
 * calls nothing of GCC's that differs between versions. */
bool suits_compiler(const plugin_gcc_version *running);

#endif
