/* The attributes that declare checks. */
#ifndef CTDC_CHECK_ATTRIBUTES_H
#define CTDC_CHECK_ATTRIBUTES_H

#include "plugin/gcc/gcc-compat.h"

void register_check_attributes();

/* Claims the probe among a macro's arguments, and returns where the macro was written. */
location_t claim_probe(tree argument, location_t fallback);

/* Reports each macro whose attribute GCC dropped. */
void report_unclaimed_probes();

#endif
