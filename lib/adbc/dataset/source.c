/* The sources of a pipeline. One file or table goes to the pipeline as it is. Several files, or a
 * run that goes on past bad rows, go through one sieve after another. */
#include "adbc/dataset/listing.h"
#include "adbc/dataset/sieve.h"
#include "adbc/file/file_source.h"
#include "adbc/table/table.h"

#include <errno.h>
#include <stdlib.h>

struct dataset {
    struct ctd_scope *scope;
    struct ctd_sieve_plan plan;
    struct ctd_listing listing; /* for a table, one entry that only names it */
    uint32_t opened;
    ctdc_file file;
    struct ArrowArrayStream sieve;
    ctdc_status failure; /* of the first file that could not be read */
    bool has_stopped;
};

static void release_dataset(void *object)
{
    struct dataset *dataset = object;
    if (dataset->sieve.release)
        dataset->sieve.release(&dataset->sieve);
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
    ctdc_report **report = dataset->scope->report;
    while (!dataset->sieve.release && !dataset->has_stopped &&
           dataset->opened < dataset->listing.count) {
        const struct ctd_listed_file *file = &dataset->listing.items[dataset->opened++];
        dataset->file.path = file->path;
        dataset->plan.partitions = file->partitions;
        dataset->plan.partition_count = dataset->listing.is_one_file ? 0 : file->partition_count;
        note(dataset, file->problem ? ctdc_report_add(report, CTDC_FAILED, NULL, 0, "%s: %s",
                                                      file->path, file->problem)
                                    : ctd_sieve_open(&dataset->plan, &dataset->sieve, report));
    }
    return dataset->sieve.release;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct dataset *dataset = stream->private_data;
    struct ArrowArrayStream *sieve = &dataset->sieve;
    batch->release = NULL;
    while (has_sieve(dataset)) {
        const int code = sieve->get_next(sieve, batch);
        if (!code && batch->release)
            return 0;
        note(dataset, !code ? CTDC_OK : code == ENOMEM ? CTDC_NO_MEMORY : CTDC_FAILED);
        sieve->release(sieve);
    }
    return !dataset->failure ? 0 : dataset->failure == CTDC_NO_MEMORY ? ENOMEM : EIO;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    const struct dataset *dataset = stream->private_data;
    if (ctdc_pin_schema(dataset->plan.request->pin, schema, dataset->scope->report))
        return ENOMEM;
    schema->name = CTDC_PAIRED_SCHEMA_;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    const struct dataset *dataset = stream->private_data;
    return dataset->failure ? ctdc_report_text(*dataset->scope->report) : NULL;
}

static void release(struct ArrowArrayStream *stream)
{
    const struct dataset *dataset = stream->private_data;
    ctd_scope_free(dataset->scope);
    stream->release = NULL;
}

static struct dataset *new_dataset(struct ctd_scope *scope, const ctdc_request *request,
                                   struct ctd_listing listing)
{
    struct dataset *dataset = ctd_scope_own(scope, sizeof *dataset, release_dataset);
    *dataset = (struct dataset){.scope = scope,
                                .listing = listing,
                                .plan = {.request = request,
                                         .reject = request->quarantine ? reject : NULL,
                                         .context = dataset,
                                         .wants_values = true}};
    ctd_scope_require(scope, ctdc_keys_new(getenv("TMPDIR"), &dataset->plan.keys, scope->report));
    return dataset;
}

/* The first file is opened now, so that its drift comes before the sink is touched. */
static void export_dataset(struct dataset *dataset, struct ArrowArrayStream *output)
{
    if (!has_sieve(dataset))
        ctd_scope_require(dataset->scope, dataset->failure);
    *output = (struct ArrowArrayStream){get_schema, get_next, get_last_error, release, dataset};
}

static void open_files(struct ctd_scope *scope, void *argument)
{
    const struct ctd_open_call *call = argument;
    const ctdc_file *options = ctd_file_options(scope, call->options);
    const struct ctd_listing listing = ctd_list_files(scope, options->path);
    if (listing.is_one_file && !call->request->quarantine) {
        ctd_file_export(ctd_file_to_read(scope, options, NULL), call->request, call->output);
        return;
    }
    if (!listing.count)
        ctd_scope_fail(scope, CTDC_FAILED, "%s: no file is there", options->path);
    struct dataset *dataset = new_dataset(scope, call->request, listing);
    dataset->file = *options;
    dataset->plan.file = &dataset->file;
    export_dataset(dataset, call->output);
}

ctdc_status ctdc_file_open_(void *file, const ctdc_request *request,
                            struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_files,
                          &(struct ctd_open_call){file, request, output, false});
}

static void open_sifted_table(struct ctd_scope *scope, void *argument)
{
    const struct ctd_open_call *call = argument;
    struct ctd_listed_file *entry = ctd_alloc(&scope->arena, 1, sizeof *entry);
    struct dataset *dataset =
        new_dataset(scope, call->request, (struct ctd_listing){.items = entry, .count = 1});
    dataset->plan.table = call->options;
    export_dataset(dataset, call->output);
    entry->path = dataset->plan.table->name;
}

ctdc_status ctdc_table_open_(void *table, const ctdc_request *request,
                             struct ArrowArrayStream *output, ctdc_report **report)
{
    struct ctd_open_call call = {table, request, output, false};
    return request->quarantine ? ctd_scope_open(report, open_sifted_table, &call)
                               : ctd_table_open(call, report);
}
