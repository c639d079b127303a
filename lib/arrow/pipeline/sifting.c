/* Splits the rows of a slice into those that go on and those that go to the quarantine. */
#include "arrow/pipeline/sifting.h"

#include "arrow/pipeline/quarantine.h"
#include "arrow/rows/write/writer.h"
#include "runtime/report.h"

#include <stdlib.h>
#include <string.h>

static ctdc_status reject(const struct ctd_sifting *sifting, const char *origin, uint64_t row,
                          const ctdc_report *reasons, size_t *next)
{
    ctdc_quarantine *quarantine = sifting->quarantine;
    char *values = NULL;
    ctdc_status status = CTDC_OK;
    if (quarantine->file)
        status = ctdc_row_to_json(sifting->schema, sifting->slice,
                                  (int64_t)(row - sifting->rows_before - 1), &values,
                                  quarantine->report);
    if (!status)
        status = ctd_quarantine_add_next(quarantine, origin, row, values, reasons, next);
    free(values);
    return status;
}

static ctdc_status split(struct ctd_sifting *sifting, const char *origin, char *rows,
                         size_t row_size, const ctdc_report *reasons)
{
    ctdc_status status = CTDC_OK;
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < sifting->count && !status; i++) {
        if (sifting->good[i]) {
            memmove(rows + kept * row_size, rows + i * row_size, row_size);
            sifting->numbers[kept++] = sifting->numbers[i];
        } else {
            status = reject(sifting, origin, sifting->numbers[i], reasons, &next);
        }
    }
    sifting->count = kept;
    return status;
}

/* A failure is the run's, and only its own findings explain it. */
static ctdc_status pass_on(ctdc_report **report, ctdc_status status, const ctdc_report *findings)
{
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(findings, i)); i++)
        if (finding->status == status && status != CTDC_NO_MEMORY)
            status = ctd_keep_finding(report, finding);
    return status == CTDC_NO_MEMORY ? ctd_tell_no_memory(report) : status;
}

static ctdc_status settle(struct ctd_sifting *sifting, const char *origin, char *rows,
                          size_t row_size, ctdc_status status, ctdc_report *findings)
{
    if (status == CTDC_BAD_VALUE)
        status = split(sifting, origin, rows, row_size, findings);
    else
        status = pass_on(sifting->quarantine->report, status, findings);
    ctdc_report_free(findings);
    return status;
}

ctdc_status ctd_sift_read(struct ctd_sifting *sifting, const char *origin, ctdc_reader *reader,
                          char *rows, size_t row_size)
{
    ctdc_report *findings = NULL;
    const ctdc_status status =
        ctdc_reader_sift(reader, sifting->slice, rows, row_size, sifting->good, &findings);
    sifting->count = sifting->slice->length < 0 ? 0 : (size_t)sifting->slice->length;
    for (size_t i = 0; i < sifting->count; i++)
        sifting->numbers[i] = sifting->rows_before + i + 1;
    return settle(sifting, origin, rows, row_size, status, findings);
}

ctdc_status ctd_sift_write(struct ctd_sifting *sifting, const char *origin, ctdc_writer *writer,
                           char *rows, size_t row_size, struct ArrowArray *batch)
{
    ctdc_report *findings = NULL;
    ctdc_status status = ctd_writer_sift(writer, rows, sifting->count, sifting->numbers,
                                         sifting->good, batch, &findings);
    status = settle(sifting, origin, rows, row_size, status, findings);
    if (status || batch->release || !sifting->count)
        return status;
    return ctd_writer_write_sifted(writer, rows, sifting->count, batch,
                                   sifting->quarantine->report);
}
