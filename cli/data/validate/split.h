/* --good and --bad: the two files that the rows are split into. */
#ifndef CLI_VALIDATE_SPLIT_H
#define CLI_VALIDATE_SPLIT_H

#include "cli/base/validation.h"
#include "cli/data/validate/inputs.h"

/* Fails the command, before any row is read, if they cannot be written or would replace an input.
 * Returns what takes the bad rows, or NULL if they are not wanted. */
ctdc_quarantine *start_split(const struct validation *asked, const struct inputs *inputs);

/* Reads `good_rows` to its end, and only then publishes the files. Fails the command if it cannot.
 */
void write_split(const ctdc_shape *contract, struct ArrowArrayStream *good_rows,
                 const uint64_t *good_count);

#endif
