/* The ctdc command: picks a subcommand. */
#include "cli/commands/commands.h"
#include "cli/base/program.h"

#include <stdio.h>
#include <string.h>

#define ADDRESS_OF_COMMAND(name) &name##_command,
static const struct command *const commands[] = {EACH_COMMAND(ADDRESS_OF_COMMAND)};

static void print_help(FILE *stream)
{
    fputs("Usage: ctdc COMMAND [OPTION...] [ARGUMENT...]\n"
          "Checks, freezes and shows C interfaces and types, and turns schemas into them and "
          "back.\n\n",
          stream);
    for (size_t i = 0; i < CTD_COUNT_OF(commands); i++)
        fprintf(stream, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\n'ctdc COMMAND --help' describes a command, and 'ctdc --version' names this release.\n"
          "The exit status is 0 if all conforms, 1 on drift, and 2 if ctdc could not check.\n",
          stream);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return EXIT_CANNOT_CHECK;
    }
    for (size_t i = 0; i < CTD_COUNT_OF(commands); i++)
        if (!strcmp(argv[1], commands[i]->name))
            return commands[i]->run(commands[i], argc - 1, argv + 1);
    if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))
        print_help(stdout);
    else if (!strcmp(argv[1], "--version"))
        print_version();
    else if (*argv[1] == '-')
        fail("a command must come before '%s'; see 'ctdc --help'", argv[1]);
    else
        fail("unknown command '%s'; see 'ctdc --help'", argv[1]);
    return finish(EXIT_CONFORMS);
}
