/* The sources of a pipeline. One file or table goes to the pipeline as it is. Several files, or a
 * run that goes on past bad rows, go through one sieve after another. */
#include "adbc/dataset/sieve.h"
#include "adbc/file/file_source.h"
#include "adbc/table/table.h"

/* What a source's `open` was given. */
struct open_call {
    const void *options;
    const ctdc_request *request;
    struct ArrowArrayStream *output;
};

struct dataset {
    struct ctd_stream stream;
    struct ctd_sieve_plan plan;
    struct ctd_listing listing; /* for a table, one entry that only names it */
    uint32_t opened;
    ctdc_file file;
    struct ctd_stream *sieve;
    ctdc_status failure; /* of the first file that could not be read */
    bool has_stopped;
    bool has_bytes;
};

static void release_dataset(void *object)
{
    struct dataset *dataset = object;
    ctd_sieve_close(&dataset->sieve);
    ctdc_keys_free(dataset->plan.keys);
}

static ctdc_status reject(void *context, const struct ctd_bad_row *row)
{
    struct dataset *dataset = context;
    const ctdc_status status = ctdc_quarantine_add(dataset->plan.request->quarantine,
                                                   dataset->listing.items[dataset->opened - 1].path,
                                                   row->row, row->values, row->reasons);
    dataset->has_stopped = status != CTDC_OK;
    return status;
}

/* A run that wants every fault hears of the other files before it fails. */
static void note(struct dataset *dataset, ctdc_status status)
{
    if (!dataset->failure)
        dataset->failure = status;
    if (status && (!dataset->plan.reject || status == CTDC_NO_MEMORY))
        dataset->has_stopped = true;
}

/* False if no file is left to read. */
static bool has_sieve(struct dataset *dataset)
{
    ctdc_report **report = dataset->stream.scope->report;
    while (!dataset->sieve && !dataset->has_stopped && dataset->opened < dataset->listing.count) {
        const struct ctd_listed_file *file = &dataset->listing.items[dataset->opened++];
        dataset->file.path = file->path;
        dataset->plan.listed = file;
        note(dataset, file->problem ? ctdc_report_add(report, CTDC_FAILED, NULL, 0, "%s: %s",
                                                      file->path, file->problem)
                                    : ctd_sieve_open(&dataset->plan, &dataset->sieve, report));
    }
    return dataset->sieve;
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct dataset *dataset = argument;
    for (; has_sieve(dataset); ctd_sieve_close(&dataset->sieve)) {
        const ctdc_status status = ctd_stream_next(dataset->sieve, dataset->stream.batch);
        if (!status && dataset->stream.batch->release)
            return;
        note(dataset, status);
    }
    ctd_scope_require(scope, dataset->failure);
    /* Spark writes empty parts beside others, but a transfer that failed leaves nothing else. */
    if (!dataset->has_bytes && !dataset->plan.table)
        ctd_scope_fail(scope, CTDC_FAILED, "%s: is empty%s", dataset->file.path,
                       dataset->listing.count > 1 ? ", as is each file before it" : "");
}

/* The first file is opened now, so that its drift comes before the sink is touched. */
static struct ctd_stream *open_dataset(struct ctd_scope *scope, const ctdc_request *request,
                                       struct ctd_listing listing, const ctdc_file *file,
                                       const ctdc_table *table)
{
    struct dataset *dataset = ctd_scope_own(scope, sizeof *dataset, release_dataset);
    struct ArrowSchema *schema = ctd_schema_copy(&scope->arena, request->schema);
    schema->name = CTDC_PAIRED_SCHEMA_;
    *dataset =
        (struct dataset){{scope, schema, .fetch = fetch},
                         .listing = listing,
                         .file = file ? *file : (ctdc_file){0},
                         .plan = {&dataset->file, table, .request = request,
                                  .reject = request->quarantine ? reject : NULL, .context = dataset,
                                  .wants_values = true, .has_bytes = &dataset->has_bytes}};
    ctd_scope_require(scope, ctdc_keys_new(getenv("TMPDIR"), &dataset->plan.keys, scope->report));
    if (!has_sieve(dataset))
        ctd_scope_require(scope, dataset->failure);
    return &dataset->stream;
}

static void open_files(struct ctd_scope *scope, void *argument)
{
    const struct open_call *call = argument;
    const ctdc_file *options = ctd_file_options(scope, call->options);
    const struct ctd_listing listing = ctd_list_files(scope, options->path);
    if (!listing.count)
        ctd_scope_fail(scope, CTDC_FAILED, "%s: no file is there", options->path);
    if (listing.is_one_file)
        listing.items->partition_count = 0;
    const struct ctd_file *file = listing.is_one_file && !call->request->quarantine
                                      ? ctd_file_to_read(scope, options, NULL)
                                      : NULL;
    if (file && !file->size && file->format == CTDC_JSON)
        ctd_scope_fail(scope, CTDC_FAILED, "is empty");
    *call->output =
        ctd_stream_export(file ? &ctd_file_read(file, call->request)->stream
                               : open_dataset(scope, call->request, listing, options, NULL));
}

ctdc_status ctdc_file_open_(void *file, const ctdc_request *request,
                            struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_files, &(struct open_call){file, request, output});
}

static void open_table(struct ctd_scope *scope, void *argument)
{
    const struct open_call *call = argument;
    const ctdc_table *table = call->options;
    struct ctd_listing listing = {ctd_alloc(&scope->arena, 1, sizeof *listing.items), .count = 1};
    *call->output = ctd_stream_export(call->request->quarantine
                                          ? open_dataset(scope, call->request, listing, NULL, table)
                                          : &ctd_table_read(scope, table, call->request)->stream);
    listing.items->path = table->name;
}

ctdc_status ctdc_table_open_(void *table, const ctdc_request *request,
                             struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_table, &(struct open_call){table, request, output});
}
