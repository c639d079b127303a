/* Shows every value of a CSV or JSON file to the guess for its rows. */
#ifndef CLI_DATA_TEXT_SAMPLE_H
#define CLI_DATA_TEXT_SAMPLE_H

#include "adbc/file/file.h"
#include "cli/data/columns/guess.h"

void sample_csv(const struct ctd_file *file, struct guess *rows);
void sample_json(const struct ctd_file *file, struct guess *rows);

#endif
