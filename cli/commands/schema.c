/* ctdc import and ctdc export: the arguments, the files and the messages. */
#include "cli/commands/commands.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "schema/export.h"
#include "schema/import.h"
#include "schema/model/names.h"
#include "cli/sources/unit.h"

#include <string.h>
#include <sys/stat.h>

static void refuse_to_replace_input(const char *input, const char *output)
{
    struct stat in;
    struct stat out;
    if (output && !stat(input, &in) && !stat(output, &out) && S_ISREG(in.st_mode) &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        fail("'%s' is the input; write to another file", output);
}

static int deliver(const struct ctd_outcome *outcome, const char *source, const char *output)
{
    if (outcome->line)
        fail("%s:%zu:%zu: %s", source, outcome->line, outcome->column, outcome->error);
    if (outcome->error)
        fail("%s: %s", source, outcome->error);
    for (size_t i = 0; i < outcome->warning_count && i < CTD_SCHEMA_MAX_WARNINGS; i++)
        fprintf(stderr, "ctdc: warning: %s: %s\n", source, outcome->warnings[i]);
    if (outcome->warning_count > CTD_SCHEMA_MAX_WARNINGS)
        fprintf(stderr, "ctdc: warning: %s: %zu more are noted in the header\n", source,
                outcome->warning_count - CTD_SCHEMA_MAX_WARNINGS);
    write_file(output, outcome->text);
    return finish(EXIT_CONFORMS);
}

/* NULL where the file's name says nothing: a Delta commit's is a number, and a pipe's is too. */
static const char *name_from_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    if (ctd_is_digit(*base))
        return NULL;
    return ctd_plain_name(program_arena, ctd_copy_text(program_arena, base, strcspn(base, ".")),
                          NULL);
}

static int run_import(const struct command *command, int argc, char **argv)
{
    struct ctd_import_names names = {0};
    struct ctd_outcome outcome = {.arena = program_arena};
    const char *output = NULL;
    const struct option_spec options[] = {{"output", 'o', .value = &output},
                                          {"name", 0, .value = &names.root},
                                          {"prefix", 0, .value = &names.prefix},
                                          {0}};
    const char *path = parse_arguments(command, options, argc, argv).operands.items[0];
    if (names.root && strcmp(names.root, ctd_c_name(program_arena, names.root, "type")) != 0)
        fail("--name must be a C identifier that is not reserved, and '%s' is not", names.root);
    if (names.prefix && *names.prefix && !ctd_is_plain_name(names.prefix))
        fail("--prefix must start a C identifier, and '%s' does not", names.prefix);
    refuse_to_replace_input(path, output);

    const struct contents input = read_file(path);
    names.fallback = name_from_path(path);
    ctd_import(input.bytes, input.length, &names, &outcome);
    return deliver(&outcome, strcmp(path, "-") != 0 ? path : "<stdin>", output);
}

static int run_export(const struct command *command, int argc, char **argv)
{
    struct ctd_outcome outcome = {.arena = program_arena};
    const char *output = NULL;
    const char *format = NULL;
    const struct option_spec options[] = {
        {"output", 'o', .value = &output}, {"to", 0, .value = &format}, {0}};
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *const *operands = arguments.operands.items;
    if (!format)
        fail("name a format: --to avro or --to spark");
    const bool is_avro = !strcmp(format, "avro");
    if (!is_avro && strcmp(format, "spark") != 0)
        fail("--to takes 'avro' or 'spark', not '%s'", format);
    refuse_to_replace_input(operands[0], output);

    const struct unit *unit =
        load_unit(&(struct words){arguments.operands.items, 1, 1}, &arguments.compiler_flags);
    ctd_export(require_type(unit, operands[1]), is_avro ? CTD_AVRO : CTD_SPARK, &outcome);
    return deliver(&outcome, ctd_format(program_arena, "cannot export '%s'", operands[1]), output);
}

const struct command import_command = {
    .name = "import",
    .summary = "write a header from an Avro or Spark schema",
    .help = "Usage: ctdc import [OPTION...] FILE\n"
            "Writes a header of marked structs. FILE holds an Avro schema, a schema registry's\n"
            "reply, Spark StructType JSON or a Delta log; '-' is standard input.\n\n"
            "  -o, --output FILE     write here, whole or not at all (default: standard output)\n"
            "  --name NAME           the outermost struct's tag (default: the Avro record's name,\n"
            "                        or for Spark the file's)\n"
            "  --prefix PREFIX       put this before every tag and enumerator\n",
    .least_operands = 1,
    .most_operands = 1,
    .run = run_import,
};

const struct command export_command = {
    .name = "export",
    .summary = "write an Avro or Spark schema from a struct",
    .help = "Usage: ctdc export --to FORMAT [OPTION...] FILE TYPE [-- FLAG...]\n"
            "Writes the schema of a type in FILE. TYPE is a tag or a typedef's name.\n\n"
            "  --to FORMAT           'avro', or 'spark' for StructType JSON\n"
            "  -o, --output FILE     write here, whole or not at all (default: standard output)\n",
    .least_operands = 2,
    .most_operands = 2,
    .runs_compiler = true,
    .run = run_export,
};
