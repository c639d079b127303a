/* What a pipeline asks of a reader, beyond the public functions. */
#ifndef CTD_READER_H
#define CTD_READER_H

#include <ctdc/arrow.h>

/* As ctdc_reader_new, for batches that a flow wrote from rows of `written`, which may be NULL. */
ctdc_status ctd_reader_new(const ctdc_pin *pin, const struct ArrowSchema *schema,
                           const ctdc_shape *written, ctdc_reader **result, ctdc_report **report);

/* For values that have been held to the same value rules already. */
void ctd_reader_skip_rules(ctdc_reader *reader);

#endif
