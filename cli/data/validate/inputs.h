/* The files and tables that the operands stand for. */
#ifndef CLI_VALIDATE_INPUTS_H
#define CLI_VALIDATE_INPUTS_H

#include "cli/data/jobs.h"

#include <stdio.h>

struct input {
    const char *label;
    const ctdc_table *table; /* or else it is the file */
    struct ctd_listed_file file;
    FILE *copy; /* of the rows of a lake, or of the standard input; NULL until it is needed */
    bool needs_copy;
};

struct inputs {
    struct input *items;
    uint32_t count;
    uint32_t capacity;
};

/* A file that is named twice counts once. Fails the command if an operand stands for nothing. */
struct inputs list_inputs(const struct words *data);

/* The `settings`, with the file that holds the rows of an input. It may find a `file.problem`. */
ctdc_file file_of_input(struct input *input, ctdc_file settings);

/* Has the makers' own reader write the live rows of a Delta or Iceberg table to `rows`, as Parquet.
 * Returns NULL, or why it could not. */
const char *save_live_rows(const struct ctd_listed_file *table, FILE *rows);

#endif
