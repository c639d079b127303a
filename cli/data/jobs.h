/* The jobs of ctdc-data. In each, argv[0] is the job's name. */
#ifndef CLI_DATA_JOBS_H
#define CLI_DATA_JOBS_H

/* Takes the descriptor of the contract's shape, and then the arguments of ctdc validate. */
int validate_job(int argc, char **argv);

/* Takes a name for the Parquet file on standard input, and prints its columns. A Delta checkpoint
 * gives a log instead. */
int describe_job(int argc, char **argv);

/* Takes data options and files, folders or patterns, and prints the columns that suit them all. */
int infer_job(int argc, char **argv);

#endif
