/* A row can be bad as text, which the source finds, or as a struct, which a reader finds. The
 * source leaves a null for each cell that it refuses, so that the reader can check the rest of the
 * row. */
#include "adbc/dataset/sieve.h"

#include "adbc/file/file_source.h"
#include "adbc/table/table.h"
#include "core/base/utf8.h"

struct sieve {
    struct ctd_stream stream;
    struct ctd_sieve_plan plan;
    ctdc_request request;
    struct ctd_result_stream *source;
    struct ctd_partition_columns columns;
    ctdc_reader *reader; /* NULL if drift leaves nothing to check */
    ctdc_writer *writer;
    bool has_drifted;
    bool has_ended;
    uint64_t rows_before;
    /* Of one batch. */
    struct ctd_scope *batch_scope;
    ctdc_report *refused;
    ctdc_report *misfits;
    ctdc_report *reasons;
};

struct reason {
    const ctdc_finding *finding;
    struct reason *next;
};

static void clear(ctdc_report **report)
{
    ctdc_report_free(*report);
    *report = NULL;
}

static void end_batch(struct sieve *sieve)
{
    if (sieve->batch_scope)
        ctd_scope_free(sieve->batch_scope);
    sieve->batch_scope = NULL;
    clear(&sieve->refused);
    clear(&sieve->misfits);
    clear(&sieve->reasons);
}

static void release_sieve(void *object)
{
    struct sieve *sieve = object;
    end_batch(sieve);
    ctdc_reader_free(sieve->reader);
    ctdc_writer_free(sieve->writer);
    if (sieve->source)
        ctd_scope_free(sieve->source->stream.scope);
}

/* A reader does not know whose rows it reads. */
static void pass_on(struct ctd_scope *scope, const ctdc_report *findings)
{
    const char *subject = ctd_printable(&scope->arena, scope->subject);
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(findings, i)); i++) {
        ctdc_finding named = *finding;
        named.message = ctd_format(&scope->arena, "%s: %s", subject, finding->message);
        ctd_scope_keep(scope, scope->report, &named);
    }
}

/* For each row of the batch, the findings about it, in their order. */
static struct reason **by_row(struct ctd_scope *scope, const struct sieve *sieve,
                              const ctdc_report *findings, size_t count)
{
    struct reason **rows = ctd_alloc(&scope->arena, count, sizeof(struct reason *));
    size_t index = 0;
    while (ctdc_report_finding(findings, index))
        index++;
    while (index--) {
        struct reason *reason = ctd_alloc(&scope->arena, 1, sizeof *reason);
        reason->finding = ctdc_report_finding(findings, index);
        const uint64_t row = reason->finding->row - sieve->rows_before - 1;
        if (row >= count)
            ctd_scope_fail(scope, reason->finding->status, "%s", reason->finding->message);
        reason->next = rows[row];
        rows[row] = reason;
    }
    return rows;
}

/* Whether the reader only saw the null that stands for something that was refused. */
static bool follows_from(const struct reason *refused, const ctdc_finding *misfit)
{
    for (; refused; refused = refused->next) {
        const size_t length = strlen(refused->finding->path);
        if (!length || (!strncmp(misfit->path, refused->finding->path, length) &&
                        strchr(".[<", misfit->path[length]) && !strcmp(misfit->kind, "value")))
            return true;
    }
    return false;
}

static void reject(struct ctd_scope *scope, struct sieve *sieve, const struct ArrowArray *batch,
                   size_t index, const struct reason *refused, const struct reason *misfits)
{
    const struct ctd_sieve_plan *plan = &sieve->plan;
    clear(&sieve->reasons);
    for (const struct reason *reason = refused; reason; reason = reason->next)
        ctd_scope_keep(scope, &sieve->reasons, reason->finding);
    for (; misfits; misfits = misfits->next)
        if (!follows_from(refused, misfits->finding))
            ctd_scope_keep(scope, &sieve->reasons, misfits->finding);
    const struct ctd_bad_row row = {
        sieve->rows_before + index + 1,
        plan->wants_values ? ctd_result_row_text(scope, sieve->source, batch, (int64_t)index)
                           : NULL,
        sieve->reasons};
    ctd_scope_require(scope, plan->reject(plan->context, &row));
}

/* Returns how many good rows there are, which it moves to the front, with their `indices`. */
static size_t reject_bad_rows(struct ctd_scope *scope, struct sieve *sieve,
                              const struct ArrowArray *batch, char *rows, size_t row_size,
                              int64_t *indices)
{
    const size_t count = (size_t)batch->length;
    struct reason **refused = by_row(scope, sieve, sieve->refused, count);
    struct reason **misfits = by_row(scope, sieve, sieve->misfits, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (refused[i] || misfits[i] || sieve->has_drifted) {
            reject(scope, sieve, batch, i, refused[i], misfits[i]);
        } else {
            indices[kept] = (int64_t)i;
            memmove(rows + kept++ * row_size, rows + i * row_size, row_size);
        }
    }
    return kept;
}

static void read_rows(struct ctd_scope *scope, struct sieve *sieve, const struct ArrowArray *batch,
                      char *rows, size_t row_size)
{
    bool *good = ctd_alloc_raw(&scope->arena, (size_t)batch->length, sizeof *good);
    const ctdc_status status =
        !sieve->reader ? CTDC_OK
        : sieve->plan.reject
            ? ctdc_reader_sift(sieve->reader, batch, rows, row_size, good, &sieve->misfits)
            : ctdc_reader_read(sieve->reader, batch, rows, row_size, &sieve->misfits);
    if (status && (status != CTDC_BAD_VALUE || !sieve->plan.reject)) {
        pass_on(scope, sieve->misfits);
        ctd_scope_require(scope, status);
    }
}

/* Runs in a scope of its own. */
static void sift_batch(struct ctd_scope *scope, void *argument)
{
    struct sieve *sieve = argument;
    struct ArrowArray *batch = ctd_scope_array(scope);
    ctd_scope_require(scope, ctd_stream_next(&sieve->source->stream, batch));
    sieve->has_ended = !batch->release;
    if (sieve->has_ended && sieve->plan.empty_rows && sieve->source->plan.records)
        *sieve->plan.empty_rows = sieve->source->plan.records->empty_rows;
    size_t count = batch->release ? (size_t)batch->length : 0;
    if (count) {
        size_t align;
        const size_t row_size = ctdc_pin_row_size_(sieve->request.pin, &align);
        char *rows = ctd_alloc_aligned(&scope->arena, count, row_size, align);
        const struct ArrowArray joined =
            ctd_with_partitions(scope, &sieve->columns, batch, sieve->rows_before + 1);
        int64_t *indices = ctd_alloc_raw(&scope->arena, count, sizeof *indices);
        for (size_t i = 0; i < count; i++)
            indices[i] = (int64_t)i;
        read_rows(scope, sieve, &joined, rows, row_size);
        if (sieve->plan.on_rows)
            sieve->plan.on_rows(sieve->plan.context, count);
        if (sieve->refused || sieve->misfits || sieve->has_drifted)
            count = reject_bad_rows(scope, sieve, batch, rows, row_size, indices);
        sieve->rows_before += (uint64_t)batch->length;
        if (count && sieve->writer)
            ctd_scope_require(scope, ctdc_writer_write(sieve->writer, rows, count, row_size,
                                                       sieve->stream.batch, scope->report));
        if (count && sieve->plan.whole)
            ctd_whole_complete(scope, sieve->plan.whole, &joined, indices, sieve->stream.batch);
    }
    sieve->batch_scope = scope;
}

static void fetch(struct ctd_scope *scope, void *argument)
{
    struct sieve *sieve = argument;
    for (; !sieve->has_ended && !sieve->stream.batch->release; end_batch(sieve))
        ctd_scope_branch(scope, sift_batch, sieve);
}

/* Runs in the source's own scope. */
static void open_source(struct ctd_scope *scope, void *argument)
{
    struct sieve *sieve = argument;
    const struct ctd_sieve_plan *plan = &sieve->plan;
    if (plan->table) {
        sieve->source = ctd_table_read(scope, plan->table, &sieve->request);
        return;
    }
    const char **given = ctd_alloc(&scope->arena, plan->listed->partition_count + 1, sizeof *given);
    for (uint32_t i = 0; i < plan->listed->partition_count; i++)
        given[i] = plan->listed->partitions[i].name;
    scope->subject = plan->label;
    const struct ctd_file *file = ctd_file_to_read(scope, plan->file, given);
    if (plan->has_bytes)
        *plan->has_bytes |= file->size > 0;
    else if (!file->size)
        ctd_scope_fail(scope, CTDC_FAILED, "is empty");
    sieve->source = ctd_file_read(file, &sieve->request);
}

static void open_reader(struct ctd_scope *scope, struct sieve *sieve)
{
    const struct ctd_sieve_plan *plan = &sieve->plan;
    const struct ArrowSchema *schema = &sieve->columns.schema;
    ctdc_report **findings = ctd_scope_report(scope);
    const ctdc_status status =
        ctdc_reader_new(sieve->request.pin, schema, &sieve->reader, findings);
    pass_on(scope, *findings);
    sieve->has_drifted = status == CTDC_DRIFT && plan->on_drift;
    if (sieve->has_drifted) {
        const ctdc_pin *pin = plan->on_drift(plan->context, *findings);
        if (pin && ctdc_reader_new(pin, schema, &sieve->reader, NULL) == CTDC_NO_MEMORY)
            ctd_scope_fail(scope, CTDC_NO_MEMORY, "out of memory");
    } else {
        ctd_scope_require(scope, status);
    }
    ctdc_reader_use_keys(sieve->reader, plan->keys);
}

struct opening {
    const struct ctd_sieve_plan *plan;
    struct ctd_stream **sieve;
};

static void open_sieve(struct ctd_scope *scope, void *argument)
{
    const struct opening *opening = argument;
    const struct ctd_sieve_plan *plan = opening->plan;
    struct sieve *sieve = ctd_scope_own(scope, sizeof *sieve, release_sieve);
    sieve->plan = *plan;
    sieve->request = (ctdc_request){.pin = plan->request->pin, .schema = plan->request->schema};
    sieve->stream = (struct ctd_stream){scope, .fetch = fetch};
    scope->faults = plan->reject ? &sieve->refused : NULL;
    scope->reads_all = plan->whole;
    scope->drops_values = plan->drops_good_rows;
    ctd_scope_branch(scope, open_source, sieve);
    scope->subject = sieve->source->stream.scope->subject;
    sieve->columns = ctd_partition_columns_of(scope, sieve->source->stream.schema, plan->listed,
                                              &sieve->request);
    open_reader(scope, sieve);
    if (plan->whole && !sieve->has_drifted)
        ctd_whole_meet(scope, plan->whole, &sieve->columns.schema);
    if (!plan->drops_good_rows)
        ctd_scope_require(
            scope, ctdc_writer_new_unchecked_(sieve->request.pin, &sieve->writer, scope->report));
    *opening->sieve = &sieve->stream;
}

ctdc_status ctd_sieve_open(const struct ctd_sieve_plan *plan, struct ctd_stream **sieve,
                           ctdc_report **report)
{
    return ctd_scope_open(report, open_sieve, &(struct opening){plan, sieve});
}

void ctd_sieve_close(struct ctd_stream **sieve)
{
    if (*sieve)
        ctd_scope_free((*sieve)->scope);
    *sieve = NULL;
}
