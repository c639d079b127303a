/* What the parts of a writer share, and what a pipeline asks of one. */
#ifndef CTD_WRITER_H
#define CTD_WRITER_H

#include "arrow/rows/arrays.h"
#include "arrow/rows/movement.h"

/* Structs or elements. */
struct ctd_sources {
    const char *first;
    size_t stride;
    size_t count;
};

/* Three tight loops, for which the array must have room. The first two leave its length to the
 * caller. */
void ctd_write_bools(const struct ctd_field *field, struct ArrowArray *array,
                     struct ctd_sources sources);

/* Writes the strings from `next` on, up to one that is counted, is faulty or needs more room, and
 * returns where it stopped. It does not look for bad UTF-8. */
size_t ctd_write_easy_strings(const struct ctd_field *field, struct ArrowArray *array,
                              struct ctd_sources sources, size_t next);

/* Appends verbatim numbers with a plain flag, as far as they fill whole bytes of the validity
 * bitmap, and returns how many. */
size_t ctd_write_flagged(const struct ctd_field *field, struct ArrowArray *array,
                         struct ctd_sources sources);

/* Appends the field of each source to the array. */
bool ctd_write_values(struct ctd_movement *movement, const struct ctd_field *field,
                      struct ArrowArray *array, struct ctd_sources sources);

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
