/* The bad rows wait in a quarantine, as those of a pipeline do, and so get the same columns. */
#include "cli/data/validate/split.h"

#include "adbc/file/file.h"
#include "arrow/pipeline/quarantine.h"
#include "cli/base/paths.h"
#include "cli/base/program.h"
#include "cli/base/process.h"
#include "cli/data/validate/tally.h"
#include "disk/replacement.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct output {
    ctdc_file file;
    ctdc_sink sink;
    void *pending;
};

static struct output good;
static struct output bad;
static ctdc_run_options options;
static ctdc_quarantine quarantine;
static ctdc_report *report;

static void discard(struct output *output)
{
    if (output->pending)
        output->sink.discard(output->sink.context, output->pending);
}

static void require(ctdc_status status)
{
    if (!status)
        return;
    const ctdc_finding *finding = ctdc_report_finding(report, 0);
    for (size_t i = 1; finding && !finding->status; i++)
        finding = ctdc_report_finding(report, i);
    discard(&good);
    discard(&bad);
    erase_progress();
    fail("%s", finding ? finding->message : "the rows could not be written");
}

static const char *name_of(const char *path)
{
    return basename(ctd_copy_text(program_arena, path, strlen(path)));
}

static bool are_same(const char *left, const char *right)
{
    struct stat facts[2];
    return !stat(left, &facts[0]) && !stat(right, &facts[1]) &&
           facts[0].st_dev == facts[1].st_dev && facts[0].st_ino == facts[1].st_ino;
}

/* Neither need exist yet. */
static bool name_one_file(const char *left, const char *right)
{
    return are_same(left, right) ||
           (are_same(folder_of(left), folder_of(right)) && !strcmp(name_of(left), name_of(right)));
}

static void prepare(struct output *output, const char *option, const char *path,
                    const struct inputs *inputs)
{
    if (!path)
        return;
    output->file = (ctdc_file){.size = sizeof output->file, .path = path};
    output->sink = ctdc_file_sink(&output->file);
    if (!ctd_format_of_name(path))
        fail("the name of %s must end in .csv, .tsv, .json, .jsonl or .parquet", option);
    FOR_EACH (input, *inputs) {
        const char *name = input.table ? input.table->uri : input.file.path;
        if (name && are_same(strcmp(name, "-") ? name : "/dev/stdin", path))
            fail("%s would replace '%s', which is among the data", option, path);
    }
    if (access(folder_of(path), W_OK))
        fail("cannot write '%s': %s", path, strerror(errno));
}

ctdc_quarantine *start_split(const struct validation *asked, const struct inputs *inputs)
{
    ctd_on_draft = remove_at_exit;
    prepare(&good, "--good", asked->good, inputs);
    prepare(&bad, "--bad", asked->bad, inputs);
    if (!asked->bad)
        return NULL;
    if (asked->good && name_one_file(asked->good, asked->bad))
        fail("--good and --bad name the same file");
    options = (ctdc_run_options){.size = sizeof options,
                                 .rejected = &bad.sink,
                                 .max_findings = 1,
                                 .temporary_folder = getenv("TMPDIR")};
    require(ctd_quarantine_open(&quarantine, &options, &report));
    return &quarantine;
}

static void write_draft(struct output *output, const ctdc_shape *contract,
                        struct ArrowArrayStream *rows)
{
    void *pending = NULL;
    require(output->sink.write(output->sink.context, &(ctdc_sink_request){contract, CTDC_OVERWRITE},
                               rows, &pending, &report));
    output->pending = pending;
}

static void publish(struct output *output, uint64_t rows)
{
    void *pending = output->pending;
    /* That no row was found says nothing, if some could not be read. */
    const bool is_void = !rows && !was_all_checked();
    if (is_void)
        discard(output);
    output->pending = NULL;
    if (pending && !is_void)
        require(output->sink.publish(output->sink.context, pending, rows, &report));
}

void write_split(const ctdc_shape *contract, struct ArrowArrayStream *good_rows,
                 const uint64_t *good_count)
{
    struct ArrowArray rest;
    if (good.file.path)
        write_draft(&good, contract, good_rows);
    /* Without --good, this one call reads everything. With it, it proves that all was read. */
    require(good_rows->get_next(good_rows, &rest) || rest.release ? CTDC_FAILED : CTDC_OK);
    if (bad.file.path)
        write_draft(&bad, quarantine.shape, &quarantine.stream);
    publish(&bad, quarantine.rows);
    publish(&good, *good_count);
    ctd_quarantine_close(&quarantine);
}
