/* In the file each row is its number and the sizes of its three texts, and then those texts. */
#include "arrow/pipeline/quarantine.h"

#include "arrow/rows/rules/spill.h"
#include "arrow/schema/spots.h"
#include "core/base/utf8.h"
#include "runtime/report.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    USUAL_MAX_FINDINGS = 1000,
    TEXT_COUNT = 3,
    BATCH_ROWS = 1024,
    BATCH_BYTES = 1 << 22,
};

struct rejected_row {
    int64_t row;
    const char *texts[TEXT_COUNT]; /* origin, reasons and values */
};

struct head {
    uint64_t row;
    size_t sizes[TEXT_COUNT];
};

/* The library is built without the plugin, so it cannot use CTDC_DESCRIBE. */
static ctdc_status describe_rows(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    ctdc_quarantine *quarantine = context;
    const size_t first = offsetof(struct rejected_row, texts);
    const size_t size = sizeof(char *);
    return ctdc_shape_from_text(
        ctd_format(arena,
                   "ctdc shape version 1, target %zu-%s; struct rejected_row (size %zu, align %zu) "
                   "{ origin: char * at %zu; row: int64 at 0; reasons: char * at %zu; "
                   "values: char * at %zu; } end;",
                   size * 8, CTD_HOST_IS_BIG_ENDIAN ? "big" : "little", sizeof(struct rejected_row),
                   _Alignof(struct rejected_row), first, first + size, first + 2 * size),
        &quarantine->shape, report);
}

static ctdc_status tell_file_failure(const ctdc_quarantine *quarantine)
{
    if (errno == ENOMEM)
        return ctd_tell_no_memory(quarantine->report);
    return ctdc_report_add(
        quarantine->report, CTDC_FAILED, NULL, 0, "cannot keep the rejected rows in '%s': %s",
        ctd_temporary_folder(quarantine->options->temporary_folder), strerror(errno));
}

struct batch_reading {
    ctdc_quarantine *quarantine;
    struct ArrowArray *batch;
};

static ctdc_status read_batch(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct batch_reading *reading = context;
    ctdc_quarantine *quarantine = reading->quarantine;
    struct rejected_row *rows = ctd_alloc_raw(arena, BATCH_ROWS, sizeof *rows);
    size_t count = 0;
    if (!quarantine->rows_read && fseek(quarantine->file, 0, SEEK_SET))
        return tell_file_failure(quarantine);
    for (size_t bytes = 0;
         count < BATCH_ROWS && bytes < BATCH_BYTES && quarantine->rows_read < quarantine->rows;
         count++, quarantine->rows_read++) {
        struct head head;
        if (!fread(&head, sizeof head, 1, quarantine->file))
            return tell_file_failure(quarantine);
        rows[count].row = (int64_t)head.row;
        for (size_t i = 0; i < TEXT_COUNT; bytes += head.sizes[i++]) {
            char *text = ctd_alloc_raw(arena, head.sizes[i], 1);
            if (!fread(text, head.sizes[i], 1, quarantine->file))
                return tell_file_failure(quarantine);
            rows[count].texts[i] = text;
        }
    }
    return count ? ctdc_writer_write(quarantine->writer, rows, count, sizeof *rows, reading->batch,
                                     report)
                 : CTDC_OK;
}

static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out)
{
    ctdc_quarantine *quarantine = stream->private_data;
    out->release = NULL;
    return ctd_with_scratch(read_batch, &(struct batch_reading){quarantine, out},
                            quarantine->report)
               ? EIO
               : 0;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out)
{
    const ctdc_quarantine *quarantine = stream->private_data;
    return ctdc_pin_schema(quarantine->pin, out, quarantine->report) ? ENOMEM : 0;
}

static ctdc_status open_file(ctdc_quarantine *quarantine)
{
    const int descriptor =
        ctd_nameless_file(ctd_temporary_folder(quarantine->options->temporary_folder));
    quarantine->file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    const ctdc_status status = quarantine->file ? CTDC_OK : tell_file_failure(quarantine);
    if (status && descriptor >= 0)
        close(descriptor);
    return status;
}

ctdc_status ctd_quarantine_open(ctdc_quarantine *quarantine, const ctdc_run_options *options,
                                ctdc_report **report)
{
    quarantine->options = options;
    quarantine->report = report;
    quarantine->stream = (struct ArrowArrayStream){
        .get_schema = get_schema, .get_next = get_next, .private_data = quarantine};
    if (!options->rejected)
        return CTDC_OK;
    ctdc_status status = ctd_with_scratch(describe_rows, quarantine, report);
    if (!status)
        status = ctdc_pin_new(quarantine->shape, NULL, 0, &quarantine->pin, report);
    if (!status)
        status = ctdc_writer_new(quarantine->pin, &quarantine->writer, report);
    return status ? status : open_file(quarantine);
}

void ctd_quarantine_close(ctdc_quarantine *quarantine)
{
    if (quarantine->file)
        (void)fclose(quarantine->file);
    ctdc_writer_free(quarantine->writer);
    ctdc_pin_free(quarantine->pin);
    ctdc_shape_free(quarantine->shape);
    ctdc_report_free(quarantine->findings);
}

struct adding {
    ctdc_quarantine *quarantine;
    const char *origin;
    uint64_t row;
    const char *values;
    const ctdc_report *reasons;
    size_t next;
    bool looks_at_all;
};

/* A row that has a sink to go to is no failure of the run, so its findings become warnings. */
static ctdc_status list_finding(struct ctd_arena *arena, ctdc_quarantine *quarantine,
                                const char *origin, ctdc_finding finding)
{
    const ctdc_run_options *options = quarantine->options;
    if (ctd_findings_kept(quarantine->findings) >=
        (options->max_findings ? options->max_findings : USUAL_MAX_FINDINGS)) {
        quarantine->unlisted++;
        return CTDC_OK;
    }
    finding.status = options->rejected ? CTDC_OK : CTDC_BAD_VALUE;
    finding.message = ctd_format(arena, "%s: %s", origin, finding.message);
    return ctd_keep_finding(&quarantine->findings, &finding) == CTDC_NO_MEMORY
               ? ctd_tell_no_memory(quarantine->report)
               : CTDC_OK;
}

/* A spreadsheet would take some texts for formulas. */
static const char *as_cell(struct ctd_arena *arena, const char *text)
{
    return ctd_format(arena, "%s%s", *text && text[1] && strchr("=+-@", *text) ? "'" : "",
                      ctd_printable(arena, text));
}

static ctdc_status store(struct ctd_arena *arena, const ctdc_quarantine *quarantine,
                         struct rejected_row row)
{
    struct head head;
    memset(&head, 0, sizeof head);
    head.row = (uint64_t)row.row;
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        row.texts[i] = as_cell(arena, row.texts[i]);
        head.sizes[i] = strlen(row.texts[i]) + 1;
    }
    bool is_written = fwrite(&head, sizeof head, 1, quarantine->file);
    for (size_t i = 0; is_written && i < TEXT_COUNT; i++)
        is_written = fwrite(row.texts[i], head.sizes[i], 1, quarantine->file);
    return is_written ? CTDC_OK : tell_file_failure(quarantine);
}

static ctdc_status add(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct adding *adding = context;
    ctdc_quarantine *quarantine = adding->quarantine;
    const char *origin = ctd_printable(arena, adding->origin);
    struct ctd_text reasons = {.arena = arena};
    ctdc_status status = CTDC_OK;
    for (const ctdc_finding *finding;
         !status && (finding = ctdc_report_finding(adding->reasons, adding->next)) &&
         (adding->looks_at_all || finding->row == adding->row);
         adding->next++) {
        if (finding->status == CTDC_NO_MEMORY)
            return ctd_tell_no_memory(report);
        if (finding->row != adding->row)
            continue;
        ctd_text_printf(&reasons, "%s%s", reasons.length ? "; " : "", finding->message);
        status = list_finding(arena, quarantine, origin, *finding);
    }
    if (!status && !reasons.length)
        return ctdc_report_add(report, CTDC_INVALID, NULL, adding->row,
                               "'%s' rejected this row, but gave no finding about it", origin);
    if (!status && quarantine->file)
        status = store(
            arena, quarantine,
            (struct rejected_row){(int64_t)adding->row, {origin, reasons.bytes, adding->values}});
    quarantine->rows += !status;
    return status;
}

ctdc_status ctd_quarantine_add_next(ctdc_quarantine *quarantine, const char *origin, uint64_t row,
                                    const char *values, const ctdc_report *reasons, size_t *next)
{
    struct adding adding = {quarantine, origin, row, values, reasons, *next, false};
    const ctdc_status status = ctd_with_scratch(add, &adding, quarantine->report);
    *next = adding.next;
    return status;
}

ctdc_status ctdc_quarantine_add(ctdc_quarantine *quarantine, const char *origin, uint64_t row,
                                const char *values, const ctdc_report *reasons)
{
    if (!quarantine)
        return CTDC_INVALID;
    if (!values)
        return ctd_tell_null_argument(quarantine->report, __func__);
    return ctd_with_scratch(
        add,
        &(struct adding){quarantine, origin ? origin : "source", row, values, reasons, 0, true},
        quarantine->report);
}

ctdc_status ctd_quarantine_tell(const ctdc_quarantine *quarantine)
{
    const ctdc_status verdict =
        quarantine->rows && !quarantine->options->rejected ? CTDC_BAD_VALUE : CTDC_OK;
    for (size_t i = 0; i < ctd_findings_kept(quarantine->findings); i++)
        if (ctd_keep_finding(quarantine->report, ctdc_report_finding(quarantine->findings, i)) ==
            CTDC_NO_MEMORY)
            return CTDC_NO_MEMORY;
    if (!quarantine->unlisted)
        return verdict;
    return ctd_tell(quarantine->report, verdict, "more", NULL,
                    "%" PRIu64 " more finding%s not shown; %" PRIu64 " row%s bad in all",
                    quarantine->unlisted, quarantine->unlisted == 1 ? " is" : "s are",
                    quarantine->rows, quarantine->rows == 1 ? " is" : "s are");
}
