/* The subcommands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/base/arguments.h"

/* In the order of --help. Each is `NAME_command`, which a file of this folder defines. */
/* clang-format off */
#define EACH_COMMAND(DO) \
    DO(breaking) \
    DO(lock) \
    DO(diff) \
    DO(check) \
    DO(agree) \
    DO(validate) \
    DO(show) \
    DO(explain) \
    DO(import) \
    DO(export)
/* clang-format on */

#define DECLARE_COMMAND(name) extern const struct command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

#endif
