/* The command line of one subcommand, through getopt_long. */
#include "cli/base/arguments.h"

#include "cli/base/style.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_LONG_OPTION = 256,
};

static const char format_help[] = "  --format=text|json    how to print the result\n";

static const char review_format_help[] =
    "  --format=FORMAT       text, json, sarif, github or markdown\n";

static const char color_help[] =
    "  --color=WHEN          always, never or auto (the default: on a terminal)\n";

static const char compiler_help[] = "\nThe compiler is $CC, or else gcc. Its flags follow '--'.\n";

void print_version(void)
{
    puts("ctdc " PACKAGE_VERSION);
}

static void print_help(const struct command *command)
{
    fputs(command->help, stdout);
    if (command->reports)
        printf("%s%s", command->serves_reviews ? review_format_help : format_help, color_help);
    printf("  -h, --help            print this\n%s", command->runs_compiler ? compiler_help : "");
}

static void store(const struct option_spec *spec)
{
    if (spec->flag)
        *spec->flag = true;
    else if (spec->values)
        add_word(spec->values, optarg);
    else
        *spec->value = optarg;
}

/* Returns the first misuse, or NULL. The rest is still read, so that --format is obeyed. */
static const char *read_options(const struct option_spec *specs, int count, int argc, char **argv,
                                struct words *operands)
{
    struct option *options = ctd_alloc(program_arena, (size_t)count + 1, sizeof *options);
    struct ctd_text letters = {.arena = program_arena};
    const char *misuse = NULL;
    optind = 0;
    ctd_text_puts(&letters, "-:");
    for (int i = 0; i < count; i++) {
        options[i] = (struct option){specs[i].name, specs[i].flag ? no_argument : required_argument,
                                     NULL, FIRST_LONG_OPTION + i};
        if (specs[i].letter)
            ctd_text_printf(&letters, "%c%s", specs[i].letter, specs[i].flag ? "" : ":");
    }
    for (int found, next = 1; (found = getopt_long(argc, argv, letters.bytes, options, NULL)) != -1;
         next = optind) {
        if (found == 1)
            add_word(operands, optarg);
        if ((found == '?' || found == ':') && !misuse)
            misuse = formatted(found == ':' ? "option '%s' needs a value" : "unknown option '%s'",
                               argv[next]);
        for (int i = 0; i < count; i++)
            if (found == FIRST_LONG_OPTION + i || found == specs[i].letter)
                store(&specs[i]);
    }
    return misuse;
}

struct arguments parse_arguments(const struct command *command, const struct option_spec *specs,
                                 int argc, char **argv)
{
    struct arguments arguments = {0};
    bool wants_help = false;
    bool wants_version = false;
    const char *format = "text";
    const char *color = "auto";
    const struct option_spec common[] = {
        {"help", 'h', .flag = &wants_help},
        {"version", 0, .flag = &wants_version},
        {"format", 0, .value = &format},
        {"color", 0, .value = &color},
    };
    struct option_spec *all = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    for (int i = 0; i < (command->reports ? 4 : 2); i++)
        CTD_PUSH(program_arena, all, count, capacity, common[i]);
    for (; specs->name; specs++)
        CTD_PUSH(program_arena, all, count, capacity, *specs);
    const char *misuse = read_options(all, (int)count, argc, argv, &arguments.operands);
    while (optind < argc)
        add_word(command->runs_compiler ? &arguments.compiler_flags : &arguments.operands,
                 argv[optind++]);

    if (wants_help)
        print_help(command);
    else if (wants_version)
        print_version();
    if (wants_help || wants_version)
        exit(finish(EXIT_CONFORMS));
    choose_output(format, color, command->serves_reviews);
    if (misuse)
        fail("%s%s; see 'ctdc %s --help'", misuse,
             command->runs_compiler && *misuse == 'u' ? " (the compiler's flags follow '--')" : "",
             command->name);
    if (arguments.operands.count < command->least_operands ||
        arguments.operands.count > command->most_operands)
        fail("too %s arguments. %.*s",
             arguments.operands.count < command->least_operands ? "few" : "many",
             (int)strcspn(command->help, "\n"), command->help);
    return arguments;
}
