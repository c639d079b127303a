/* What a pipeline asks of a writer, beyond the public functions. */
#ifndef CTD_WRITER_H
#define CTD_WRITER_H

#include <ctdc/arrow.h>

/* As ctdc_writer_new, but the rule may also name fields of a producer. Rows that a reader has
 * just held to their value rules need no second check. */
ctdc_status ctd_writer_new(const ctdc_pin *pin, bool checks_rules, ctdc_writer **writer,
                           ctdc_report **report);

#endif
