/* The command line of ctdc validate, which both ctdc and ctdc-data read. */
#ifndef CLI_VALIDATION_H
#define CLI_VALIDATION_H

#include "cli/base/arguments.h"

/* A text is NULL if its option was not given and has no default. */
struct validation {
    struct arguments arguments; /* the operands are the header, the type, and then the data */
    const char *rule;
    const char *good;
    const char *bad;
    const char *max_findings;
    const char *data_format;
    const char *delimiter;
    const char *quote;
    const char *escape;
    const char *header;
    struct words null_texts;
    const char *date_format;
    const char *encoding;
    const char *skip_lines;
    bool decimal_comma;
};

struct validation read_validation(int argc, char **argv);

#endif
