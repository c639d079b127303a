/* Where a call puts each argument. The target's own code answers, so no ABI is modelled here. */
#ifndef CTDC_PASSING_H
#define CTDC_PASSING_H

#include "plugin/gcc/gcc-compat.h"

/* The result and then each argument, as in "ax, di, xmm0+si, stack, &dx". Null if a type is
 * incomplete. The target may object to a type that its flags rule out, as -mno-sse does a double.
 */
const char *passing_of(ctd_arena *arena, tree function);

#endif
