/* The command line of ctdc validate, which both ctdc and ctdc-data read. */
#ifndef CLI_VALIDATION_H
#define CLI_VALIDATION_H

#include "cli/base/data_options.h"

/* A text is NULL if its option was not given and has no default. */
struct validation {
    struct arguments arguments; /* the operands are the header, the type, and then the data */
    const char *rule;
    const char *good;
    const char *bad;
    const char *max_findings;
    struct data_options data;
};

/* Each argument that is a URI is replaced in `argv` by a stand-in, so that no message and no
 * program's arguments have its password. */
struct validation read_validation(int argc, char **argv);

/* Puts those URIs in the environment, which only the user can read, for ctdc-data. */
void hand_over_uris(void);

/* There, gives the URI that an operand stands for, or else the operand. */
const char *revealed_operand(const char *operand);

#endif
