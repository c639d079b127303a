/* The symbols that a program uses, and that no file of it defines. */
#ifndef CLI_AGREEMENT_MISSING_H
#define CLI_AGREEMENT_MISSING_H

#include "cli/agreement/program.h"

struct missing {
    struct disagreements lacked; /* by the library that was to have them */
    struct words unplaced;       /* the others, but for the system's */
};

struct missing find_missing(const struct linked_program *program);

#endif
