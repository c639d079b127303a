/* The jobs of ctdc-data. In each, argv[0] is the job's name. */
#ifndef CLI_DATA_JOBS_H
#define CLI_DATA_JOBS_H

/* Takes the descriptor of the contract's shape, and then the arguments of ctdc validate. */
int validate_job(int argc, char **argv);

#endif
