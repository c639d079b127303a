/* ctdc validate: compiles the contract, and hands its shape to ctdc-data in an open file. */
#include "cli/base/data_options.h"
#include "cli/base/program.h"
#include "cli/base/validation.h"
#include "cli/commands/commands.h"
#include "cli/inputs/load.h"
#include "core/shape/blob.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int run(const struct command *command, int argc, char **argv)
{
    const struct arguments arguments = read_validation(argc, argv).arguments;
    const char *program = find_data_program();
    if (!strcmp(arguments.operands.items[0], "-"))
        fail("the header must be a file, because the standard input is for data");
    const struct unit *unit = load_file(arguments.operands.items[0], &arguments.compiler_flags);
    if (is_from_binary(unit))
        fail("'%s' is compiled, and so has lost the marks that say what data may hold; name the "
             "header",
             arguments.operands.items[0]);
    const struct ctd_shape contract = require_type(unit, arguments.operands.items[1]);
    const struct ctd_blob blob = ctd_blob_encode(program_arena, &contract, false);
    FILE *shape = tmpfile();
    if (!shape || !fwrite(blob.bytes, blob.size, 1, shape) || fseek(shape, 0, SEEK_SET))
        fail("cannot write a temporary file: %s", strerror(errno));

    struct words words = WORDS(program, command->name, formatted("%d", fileno(shape)));
    for (int i = 1; i <= argc; i++)
        add_word(&words, argv[i]);
    hand_over_uris();
    execv(program, (char *const *)words.items);
    fail("cannot run %s: %s", program, strerror(errno));
}

const struct command validate_command = {
    .name = "validate",
    .summary = "check data files or tables against a struct",
    .run = run,
};
