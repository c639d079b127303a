/* The options of a file, and the file source. */
#include "adbc/file/file.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/source.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *suffix;
    ctdc_format format;
    char delimiter;
} formats[] = {
    {".csv", CTDC_CSV, ','},    {".tsv", CTDC_CSV, '\t'},    {".json", CTDC_JSON, ','},
    {".jsonl", CTDC_JSON, ','}, {".ndjson", CTDC_JSON, ','}, {".parquet", CTDC_PARQUET, ','},
};

static void read_suffix(struct ctd_file *file)
{
    const char *suffix = strrchr(file->options->path, '.');
    file->usual_delimiter = ',';
    for (size_t i = 0; suffix && i < CTD_COUNT_OF(formats); i++) {
        if (ctd_equal_ignoring_case(suffix, formats[i].suffix)) {
            file->format = formats[i].format;
            file->usual_delimiter = formats[i].delimiter;
        }
    }
}

struct ctd_file *ctd_file_new(struct ctd_scope *scope, const ctdc_file *given)
{
    const ctdc_file *options = ctd_scope_options(scope, given, sizeof *given, "ctdc_file");
    if (!options->path || !*options->path)
        ctd_scope_fail(scope, CTDC_INVALID, "a ctdc_file needs a .path");
    scope->subject = options->path;
    struct ctd_file *file = ctd_alloc(&scope->arena, 1, sizeof *file);
    file->scope = scope;
    file->options = options;
    read_suffix(file);
    if (options->format != CTDC_BY_SUFFIX)
        file->format = options->format;
    if (file->format < CTDC_CSV || file->format > CTDC_PARQUET)
        ctd_scope_fail(scope, CTDC_INVALID,
                       "the name does not tell the format: end it in .csv, .json or .parquet, or "
                       "set .format to CTDC_CSV, CTDC_JSON or CTDC_PARQUET");
    if (file->format != CTDC_CSV &&
        (options->delimiter || options->decimal_comma || options->skip_lines || options->encoding ||
         options->null_text))
        ctd_scope_fail(scope, CTDC_INVALID, "an option is set that only applies to CSV");
    return file;
}

void ctd_file_open(struct ctd_file *file)
{
    struct ctd_scope *scope = file->scope;
    int *descriptor = ctd_scope_descriptor(scope);
    struct stat facts;
    *descriptor = open(file->options->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (*descriptor < 0 || fstat(*descriptor, &facts))
        ctd_scope_fail_errno(scope, "open it");
    if (!S_ISREG(facts.st_mode))
        ctd_scope_fail(
            scope, CTDC_INVALID,
            "is not a regular file, so it cannot be read once for names and again for rows");
    file->descriptor = *descriptor;
    file->sql_path = ctd_duckdb_file(scope, *descriptor);
    file->engine = ctd_duckdb_open(scope, "");
}

const char *ctd_file_peek(const struct ctd_file *file, off_t offset)
{
    enum {
        LENGTH = 1 << 16
    };
    char *bytes = ctd_alloc(&file->scope->arena, LENGTH + 1, 1);
    if (pread(file->descriptor, bytes, LENGTH, offset) < 0)
        ctd_scope_fail_errno(file->scope, "read it");
    return bytes;
}

static void open_source(struct ctd_scope *scope, void *argument)
{
    const struct ctd_open_call *call = argument;
    struct ctd_file *file = ctd_file_new(scope, call->options);
    ctd_file_open(file);
    struct ctd_result_plan plan =
        file->format == CTDC_CSV ? ctd_csv_plan(file, call->request)
        : file->format == CTDC_JSON
            ? ctd_json_plan(file, call->request)
            : ctd_parquet_plan(file->engine, file->descriptor, call->request);
    plan.reads_ahead = true;
    ctd_result_export(&plan, call->output);
}

ctdc_status ctdc_file_open_(void *file, const ctdc_request *request,
                            struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_source, &(struct ctd_open_call){file, request, output});
}
