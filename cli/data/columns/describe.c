/* The jobs for `ctdc import`. Each prints columns as lib/schema/formats/table/columns.c says. */
#include "cli/data/jobs.h"

#include "adbc/engine/duckdb.h"
#include "cli/base/program.h"
#include "cli/data/columns/columns.h"

#include <string.h>
#include <unistd.h>

struct inference {
    ctdc_file settings;
    struct ctd_listed_file file;
    struct guess rows;
    struct guess partitions;
    json_t *parquet; /* the columns of the first Parquet file */
    const char *parquet_path;
};

static void run_in_scope(ctd_scope_body_fn *body, void *argument)
{
    ctdc_report *report = NULL;
    if (ctd_scope_once(&report, body, argument) != CTDC_OK)
        fail("%s",
             report ? in_command_terms(ctdc_report_finding(report, 0)->message) : "out of memory");
    ctdc_report_free(report);
}

static void print_json(json_t *json)
{
    if (!json || json_dumpf(json, stdout, JSON_COMPACT) != 0)
        fail("cannot describe the data: a name is not UTF-8, or memory ran out");
    putchar('\n');
    json_decref(json);
}

static void print_columns(const char *origin, json_t *fields)
{
    print_json(json_pack("{ss ss so}", "ctdc-columns", origin, "type", "struct", "fields", fields));
}

/* Each row of a checkpoint is one action of the log, and one of them is the metadata. */
static bool print_checkpoint(struct ctd_engine *engine, const char *sql_path)
{
    struct ctd_arena *arena = &engine->scope->arena;
    if (!ctd_engine_describe(
            engine,
            ctd_format(arena, "SELECT metaData.schemaString, protocol FROM read_parquet(%s)",
                       sql_path)))
        return false;
    const struct ctd_grid schemas =
        ctd_engine_grid(engine,
                        "SELECT CAST(metaData.schemaString AS VARCHAR) AS text FROM "
                        "read_parquet(%s) WHERE text IS NOT NULL LIMIT 1",
                        sql_path);
    print_json(schemas.count ? json_pack("{s{ss}}", "metaData", "schemaString", *schemas.rows[0])
                             : json_pack("{s{}}", "checkpointMetadata"));
    return true;
}

static void describe_input(struct ctd_scope *scope, void *name)
{
    scope->subject = name;
    struct ctd_engine *engine = ctd_duckdb_open(scope, "");
    if (!print_checkpoint(engine, ctd_duckdb_file(scope, STDIN_FILENO)))
        print_columns("parquet", parquet_columns(engine, STDIN_FILENO));
}

int describe_job(int argc, char **argv)
{
    run_in_scope(describe_input, argv[argc - 1]);
    return finish(EXIT_CONFORMS);
}

/* pandas gives no type to a column that is all null in one file. */
static void lend_types(const json_t *lender, const json_t *borrower)
{
    for (size_t i = 0; i < json_array_size(lender) && i < json_array_size(borrower); i++) {
        json_t *column = json_array_get(borrower, i);
        const char *type = json_string_value(json_object_get(column, "type"));
        if (type && !strcmp(type, UNTYPED_COLUMN))
            json_object_set(column, "type", json_object_get(json_array_get(lender, i), "type"));
    }
}

static void sample_parquet(struct inference *inference, const struct ctd_file *file)
{
    json_t *columns = parquet_columns(ctd_duckdb_open(file->scope, ""), file->descriptor);
    if (!inference->parquet) {
        inference->parquet = columns;
        inference->parquet_path = formatted("%s", file->options->path);
        return;
    }
    lend_types(columns, inference->parquet);
    lend_types(inference->parquet, columns);
    const bool is_same = json_equal(columns, inference->parquet);
    json_decref(columns);
    if (!is_same)
        ctd_scope_fail(file->scope, CTDC_FAILED,
                       "has another schema than %s; give only the file that is right",
                       inference->parquet_path);
}

static void sample_file(struct ctd_scope *scope, void *argument)
{
    struct inference *inference = argument;
    const struct ctd_listed_file *listed = &inference->file;
    static const char *const none_given[] = {NULL};
    inference->settings.path = listed->path;
    const struct ctd_file *file = ctd_file_to_read(scope, &inference->settings, none_given);
    if (file->format == CTDC_PARQUET)
        sample_parquet(inference, file);
    else
        (file->format == CTDC_CSV ? sample_csv : sample_json)(file, &inference->rows);
    if (inference->parquet && inference->rows.count)
        ctd_scope_fail(scope, CTDC_FAILED, "Parquet and text cannot be one sample; give either");
    inference->partitions.objects++;
    for (uint32_t i = 0; i < listed->partition_count; i++) {
        const struct ctd_partition *partition = &listed->partitions[i];
        if (!partition->is_optional)
            see_cell(guess_for_key(&inference->partitions, ctd_chars_of(partition->name)),
                     ctd_chars_of(partition->value ? partition->value : ""), NULL);
    }
}

static bool has_column(const json_t *columns, const json_t *column)
{
    for (size_t i = 0; i < json_array_size(columns); i++)
        if (json_equal(json_object_get(json_array_get(columns, i), "name"),
                       json_object_get(column, "name")))
            return true;
    return false;
}

int infer_job(int argc, char **argv)
{
    static const struct command command = {
        .name = "import", .help = "", .least_operands = 1, .most_operands = UINT32_MAX};
    struct data_options asked = {0};
    const struct words data =
        parse_arguments(&command, (struct option_spec[]){DATA_OPTIONS(&asked), {0}}, argc, argv)
            .operands;
    struct inference inference = {.settings = file_settings(&asked)};
    FOR_EACH (operand, data) {
        if (table_of_argument(operand, &(ctdc_table){0}))
            fail("--infer reads files, not tables; save some rows of %s as CSV or Parquet",
                 table_label(operand));
        const struct ctd_listing listing = list_files(operand);
        if (!listing.count)
            fail("'%s' has no file of data", operand);
        FOR_EACH (file, listing) {
            if (file.problem)
                fail("%s: %s", file.path, file.problem);
            inference.file = file;
            run_in_scope(sample_file, &inference);
        }
    }
    if (!inference.parquet && !(inference.rows.objects && inference.rows.count))
        fail("the sample has no rows with values, so it says nothing of their types");
    json_t *columns = inference.parquet ? inference.parquet : guessed_columns(&inference.rows);
    json_t *partitions = guessed_columns(&inference.partitions);
    for (size_t i = 0; i < json_array_size(partitions); i++)
        if (!has_column(columns, json_array_get(partitions, i)))
            json_array_append(columns, json_array_get(partitions, i));
    json_decref(partitions);
    print_columns("sample", columns);
    return finish(EXIT_CONFORMS);
}
