/* The jobs of ctdc-data, and what they share. In each job, argv[0] is its name. */
#ifndef CLI_DATA_JOBS_H
#define CLI_DATA_JOBS_H

#include "adbc/dataset/listing.h"
#include "cli/base/data_options.h"

#include <ctdc/adbc.h>

/* Takes the descriptor of the contract's shape, and then the arguments of ctdc validate. */
int validate_job(int argc, char **argv);

/* Takes a name for the Parquet file on standard input, and prints its columns. A Delta checkpoint
 * gives a log instead. */
int describe_job(int argc, char **argv);

/* Takes data options and files, folders or patterns, and prints the columns that suit them all. */
int infer_job(int argc, char **argv);

/* With no path. Both fail the command on a misuse. */
ctdc_file file_settings(const struct data_options *asked);
uint64_t number_of_option(const char *option, const char *text, uint64_t most);

/* It lasts as long as the process. */
struct ctd_listing list_files(const char *data);

/* Names options where the library names members of a ctdc_file. */
const char *in_command_terms(const char *message);

/* False if `data` does not start as a database does, or is the name of a file. Fails if it names
 * no table, or is some other URI. */
bool table_of_argument(const char *data, ctdc_table *table);

/* What a report calls that table. It leaves out a URI, which may hold a password. */
const char *table_label(const char *data);

#endif
