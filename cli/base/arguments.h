/* The command line of one subcommand. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/base/words.h"

/* Exactly one of the last three is set, and says what the option takes. */
struct option_spec {
    const char *name;
    char letter; /* or 0 */
    bool *flag;
    const char **value;
    struct words *values; /* it may be repeated */
};

struct arguments {
    struct words operands;
    struct words compiler_flags; /* after "--" */
};

struct command {
    const char *name;
    const char *summary;
    const char *help; /* from "Usage:" to the subcommand's last option */
    uint32_t least_operands;
    uint32_t most_operands;
    bool runs_compiler;  /* so it takes flags after "--" */
    bool reports;        /* so it takes --format and --color */
    bool serves_reviews; /* so --format may also be sarif, github or markdown */
    int (*run)(const struct command *command, int argc, char **argv);
};

/* `specs` ends with a NULL name. Handles --help, and fails the command on any misuse. */
struct arguments parse_arguments(const struct command *command, const struct option_spec *specs,
                                 int argc, char **argv);

void print_version(void);

#endif
