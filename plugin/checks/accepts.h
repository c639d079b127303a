/* CTDC_ACCEPTS: checks what an argument points to, at each call. */
#ifndef CTDC_ACCEPTS_H
#define CTDC_ACCEPTS_H

#include "plugin/gcc/gcc-compat.h"

void register_accepts_attribute();

bool has_boundaries();

/* Notes a check for each argument that the callee's type has a contract for. */
void check_call(tree call);

/* Whether it calls the function of <ctdc.h> that stands for CTDC_TRUST or CTDC_CONVERT. */
bool is_call_of(tree expression, const char *marker);

#endif
