/* What a pipeline asks of a reader, beyond the public functions. */
#ifndef CTD_READER_H
#define CTD_READER_H

#include <ctdc/arrow.h>

/* As ctdc_reader_new, for batches that were written from rows of `written`. Their enumerators then
 * pair with the contract's as they do for the compiler, and not only by their full names. */
ctdc_status ctd_reader_new(const ctdc_pin *pin, const struct ArrowSchema *schema,
                           const ctdc_shape *written, ctdc_reader **result, ctdc_report **report);

#endif
