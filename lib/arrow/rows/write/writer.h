/* What a pipeline asks of a writer, beyond the public functions. */
#ifndef CTD_WRITER_H
#define CTD_WRITER_H

#include <ctdc/arrow.h>

/* As ctdc_writer_new, but the rule may also name fields of a producer. */
ctdc_status ctd_writer_new(const ctdc_pin *pin, ctdc_writer **writer, ctdc_report **report);

#endif
