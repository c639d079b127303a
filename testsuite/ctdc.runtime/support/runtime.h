/* For tests of libctdc: outcomes as text, and pins and readers in one call. */
#ifndef TESTSUITE_RUNTIME_H
#define TESTSUITE_RUNTIME_H

#include "schemas.h"
#include "support/check.h"

#include <stdlib.h>

#define OUTCOME_SIZE 8192

static ctdc_report *report;

static inline const char *status_name(ctdc_status status)
{
    static const char *const names[] = {"ok",      "drift",  "bad value",
                                        "invalid", "failed", "no memory"};
    return names[status];
}

static inline const char *tell_outcome(ctdc_status status, bool in_full)
{
    static char text[OUTCOME_SIZE];
    const ctdc_finding *finding;
    int length = snprintf(text, sizeof text, "%s", status_name(status));
    for (size_t i = 0; (finding = ctdc_report_finding(report, i)); i++) {
        const char *path = in_full ? "" : finding->path;
        length += snprintf(text + length, sizeof text - (size_t)length, "%s %s%s%s", i ? ";" : ":",
                           in_full ? finding->message : finding->kind, *path ? " " : "", path);
    }
    ctdc_report_free(report);
    report = NULL;
    return text;
}

/* "drift: missing a; extra b". Both empty `report`. */
static inline const char *brief(ctdc_status status)
{
    return tell_outcome(status, false);
}

/* "bad value: row 2: field 'a' is null, but is required [ctdc-value]" */
static inline const char *outcome(ctdc_status status)
{
    return tell_outcome(status, true);
}

static inline void require(ctdc_status status)
{
    if (status) {
        check_text("setting up", outcome(status), "ok");
        exit(1);
    }
}

static inline ctdc_status pin_with(const ctdc_shape *shape, const char *rule, unsigned flags,
                                   const struct ArrowSchema *schema)
{
    ctdc_pin *pin;
    ctdc_status status = ctdc_pin_new(shape, rule, flags, &pin, &report);
    if (!status)
        status = ctdc_pin_check(pin, schema, &report);
    ctdc_pin_free(pin);
    return status;
}

/* What the rows point to lasts until the next call. */
static inline ctdc_status read_rows(const ctdc_shape *shape, const char *rule,
                                    const struct ArrowSchema *schema,
                                    const struct ArrowArray *batch, void *rows, size_t row_size)
{
    static ctdc_pin *pin;
    static ctdc_reader *reader;
    ctdc_reader_free(reader);
    ctdc_pin_free(pin);
    reader = NULL;
    ctdc_status status = ctdc_pin_new(shape, rule, CTDC_PIN_LOOSE_NULLS, &pin, &report);
    if (!status)
        status = ctdc_reader_new(pin, schema, &reader, &report);
    return status ? status : ctdc_reader_read(reader, batch, rows, row_size, &report);
}

#define READ(shape, rule, schema, batch, rows)                                                     \
    read_rows(&(shape), rule, schema, batch, rows, sizeof *(rows))

struct exported {
    struct ArrowSchema schema;
    struct ArrowArray batch;
};

/* The schema and batch last until the next call. */
static struct exported exported;

static inline ctdc_status write_rows(const ctdc_shape *shape, const char *rule, const void *rows,
                                     size_t count, size_t row_size)
{
    ctdc_pin *pin;
    ctdc_writer *writer = NULL;
    if (exported.schema.release)
        exported.schema.release(&exported.schema);
    if (exported.batch.release)
        exported.batch.release(&exported.batch);
    ctdc_status status = ctdc_pin_new(shape, rule, 0, &pin, &report);
    if (!status)
        status = ctdc_pin_schema(pin, &exported.schema, &report);
    if (!status)
        status = ctdc_writer_new(pin, &writer, &report);
    if (!status)
        status = ctdc_writer_write(writer, rows, count, row_size, &exported.batch, &report);
    ctdc_writer_free(writer);
    ctdc_pin_free(pin);
    return status;
}

#define WRITE(shape, rows) write_rows(&(shape), NULL, rows, COUNT(rows), sizeof *(rows))

/* Writes the rows, and reads them into `copies`. */
#define ROUND_TRIP(shape, rows, copies)                                                            \
    (require(WRITE(shape, rows)),                                                                  \
     require(READ(shape, NULL, &exported.schema, &exported.batch, copies)))

#endif
