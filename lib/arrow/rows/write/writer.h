/* What a pipeline asks of a writer, beyond the public functions. */
#ifndef CTD_WRITER_H
#define CTD_WRITER_H

#include <ctdc/arrow.h>

/* As ctdc_writer_new, but the rule may also name fields of a producer. Rows that a reader has
 * just held to their value rules need no second check. */
ctdc_status ctd_writer_new(const ctdc_pin *pin, bool checks_rules, ctdc_writer **writer,
                           ctdc_report **report);

/* Writes like ctdc_writer_write, but reports every fault as ctdc_reader_sift does, with `numbers`
 * for the rows. If any row is bad there is no batch: pass the good ones to the second function. */
ctdc_status ctd_writer_sift(ctdc_writer *writer, const void *rows, size_t count,
                            const uint64_t *numbers, bool *good, struct ArrowArray *batch,
                            ctdc_report **report);
ctdc_status ctd_writer_write_sifted(const ctdc_writer *writer, const void *rows, size_t count,
                                    struct ArrowArray *batch, ctdc_report **report);

#endif
