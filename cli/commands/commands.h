/* The subcommands. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/base/arguments.h"

extern const struct command lock_command;
extern const struct command diff_command;
extern const struct command check_command;
extern const struct command show_command;
extern const struct command import_command;
extern const struct command export_command;

#endif
