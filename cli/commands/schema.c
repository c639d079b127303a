/* ctdc import and ctdc export: the arguments, the files and the messages. */
#include "cli/commands/commands.h"
#include "cli/exports/layout.h"

#include "cli/base/data_options.h"
#include "cli/base/paths.h"
#include "cli/base/program.h"
#include "schema/schema.h"
#include "schema/model/names.h"
#include "cli/schemas/schema_file.h"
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

static bool is_named_as_data(const char *path)
{
    return strstr(path, ".csv") || strstr(path, ".tsv") || strstr(path, ".jsonl") ||
           strstr(path, ".ndjson");
}

/* Those that were given, spelled for another program. */
static struct words given_options(const struct option_spec *spec)
{
    struct words words = {0};
    for (; spec->name; spec++) {
        if (spec->flag && *spec->flag)
            add_word(&words, formatted("--%s", spec->name));
        if (spec->value && *spec->value)
            add_word(&words, formatted("--%s=%s", spec->name, *spec->value));
        for (uint32_t i = 0; spec->values && i < spec->values->count; i++)
            add_word(&words, formatted("--%s=%s", spec->name, spec->values->items[i]));
    }
    return words;
}

static int deliver(const struct ctd_outcome *outcome, const char *output)
{
    if (outcome->error)
        fail("%s", outcome->error);
    for (size_t i = 0; i < outcome->warning_count && i < CTD_SCHEMA_MAX_WARNINGS; i++)
        fprintf(stderr, "ctdc: warning: %s\n", outcome->warnings[i]);
    if (outcome->warning_count > CTD_SCHEMA_MAX_WARNINGS)
        fprintf(stderr, "ctdc: warning: %zu more are noted in the header\n",
                outcome->warning_count - CTD_SCHEMA_MAX_WARNINGS);
    write_file(output, outcome->text);
    return finish(EXIT_CONFORMS);
}

static int run_import(const struct command *command, int argc, char **argv)
{
    struct ctd_import_options names = {0};
    struct ctd_outcome outcome = {.arena = program_arena};
    const char *output = NULL;
    bool infers = false;
    struct data_options reading = {0};
    const struct option_spec options[] = {{"output", 'o', .value = &output},
                                          {"name", 0, .value = &names.root},
                                          {"prefix", 0, .value = &names.prefix},
                                          {"infer", 0, .flag = &infers},
                                          DATA_OPTIONS(&reading),
                                          {0}};
    const struct words paths = parse_arguments(command, options, argc, argv).operands;
    struct ctd_schema_file *files = ctd_alloc(program_arena, paths.count, sizeof *files);
    if (names.root && strcmp(names.root, ctd_c_name(program_arena, names.root, "type")) != 0)
        fail("--name must be a C identifier that is not reserved, and '%s' is not", names.root);
    if (names.prefix && *names.prefix && !ctd_is_plain_name(names.prefix))
        fail("--prefix must start a C identifier, and '%s' does not", names.prefix);
    for (uint32_t i = 0; i < paths.count; i++)
        refuse_to_replace_input(paths.items[i], output);
    const struct words flags = given_options((struct option_spec[]){DATA_OPTIONS(&reading), {0}});
    if (flags.count && !infers)
        fail("%.*s says how to read a sample, so it needs --infer", (int)strcspn(*flags.items, "="),
             *flags.items);
    const uint32_t count = infers ? 1 : paths.count;
    for (uint32_t i = 0; i < count; i++)
        files[i] = infers                      ? infer_schema(&paths, &flags)
                   : is_folder(paths.items[i]) ? read_delta_log(paths.items[i])
                                               : read_schema_file(paths.items[i]);
    ctd_import(files, count, &names, &outcome);
    if (outcome.error && !infers && is_named_as_data(*paths.items))
        fail("%s; to guess a contract from data, add --infer", outcome.error);
    return deliver(&outcome, output);
}

static const struct layout_format {
    const char *name;
    const char *(*write)(const struct layout *layout);
} layout_formats[] = {{"c", write_c_source}, {"asserts", write_asserts}, {"ctypes", write_ctypes}};

static const char *export_format_names(void)
{
    struct ctd_text names = {.arena = program_arena};
    for (size_t i = 0; i < CTD_COUNT_OF(layout_formats); i++)
        ctd_text_printf(&names, "'%s', ", layout_formats[i].name);
    ctd_text_puts(&names, ctd_written_format_names(program_arena));
    return names.bytes;
}

static int run_export(const struct command *command, int argc, char **argv)
{
    struct ctd_outcome outcome = {.arena = program_arena};
    struct type_source source = {0};
    const struct layout_format *layout_format = NULL;
    const char *output = NULL;
    const char *name = NULL;
    const struct option_spec options[] = {{"output", 'o', .value = &output},
                                          {"to", 0, .value = &name},
                                          TYPE_SOURCE_OPTIONS(source),
                                          {0}};
    const struct arguments arguments = parse_arguments(command, options, argc, argv);
    const char *const *operands = arguments.operands.items;
    if (!name)
        fail("name a format with --to: %s", export_format_names());
    const struct ctd_schema_format *format = ctd_schema_format_named(name);
    for (size_t i = 0; i < CTD_COUNT_OF(layout_formats); i++)
        layout_format =
            strcmp(name, layout_formats[i].name) != 0 ? layout_format : &layout_formats[i];
    if (!layout_format && (!format || !format->write))
        fail("--to takes one of %s, not '%s'", export_format_names(), name);
    refuse_to_replace_input(operands[0], output);

    source.path = operands[0];
    source.flags = &arguments.compiler_flags;
    const struct named_type type = load_named_type(&source, operands[1]);
    if (layout_format) {
        const struct layout layout = layout_of(&type);
        outcome.text = layout_format->write(&layout);
        return deliver(&outcome, output);
    }
    if (is_from_binary(type.unit))
        say("note: debug information has no marks, so no field is optional, counted or renamed");
    outcome.path = formatted("cannot export '%s'", operands[1]);
    ctd_export(type.shape, format, &outcome);
    return deliver(&outcome, output);
}

const struct command import_command = {
    .name = "import",
    .summary = "write a header from a schema, or from a sample of data",
    .help =
        "Usage: ctdc import [OPTION...] FILE...\n"
        "       ctdc import [OPTION...] --infer DATA...\n"
        "Writes a header of marked structs. FILE is an Avro schema or container file, a JSON\n"
        "Schema, a schema registry's reply, Spark StructType JSON, a Parquet file, an Iceberg\n"
        "table's metadata, or a Delta table's folder, commit or checkpoint. '-' is standard\n"
        "input. Give several files if they refer to each other.\n\n"
        "  -o, --output FILE     write here, whole or not at all (default: standard output)\n"
        "  --name NAME           the outermost struct's tag (default: the schema's own name,\n"
        "                        or else the file's)\n"
        "  --prefix PREFIX       put this before every tag and enumerator\n"
        "  --infer               guess a first contract from CSV, JSON or Parquet data: files,\n"
        "                        folders or patterns. It takes these options "
        "too:\n" DATA_OPTIONS_HELP,
    .least_operands = 1,
    .most_operands = UINT32_MAX,
    .run = run_import,
};

const struct command export_command = {
    .name = "export",
    .summary = "write a struct's schema, or its layout as C, assertions or Python",
    .help =
        "Usage: ctdc export --to FORMAT [OPTION...] FILE TYPE [-- FLAG...]\n"
        "Describes a type of FILE, which may be C, a binary or a lock. TYPE is a tag or a\n"
        "typedef's name.\n\n"
        "  --to FORMAT           a schema: 'avro', 'json-schema', or 'spark' for StructType JSON;\n"
        "                        or a layout: 'c', 'asserts' or 'ctypes'\n" TYPE_SOURCE_HELP
        "  -o, --output FILE     write here, whole or not at all (default: standard output)\n",
    .least_operands = 2,
    .most_operands = 2,
    .runs_compiler = true,
    .run = run_export,
};
