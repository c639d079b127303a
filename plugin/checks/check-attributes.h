/* The attributes that declare checks. */
#ifndef CTDC_CHECK_ATTRIBUTES_H
#define CTDC_CHECK_ATTRIBUTES_H

void register_check_attributes();

/* Reports each macro whose attribute GCC dropped. */
void report_unclaimed_probes();

#endif
