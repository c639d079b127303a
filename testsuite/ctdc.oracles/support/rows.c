/* A library for the checks in Python: rows of every kind, to export and to pass through. */
#include "row.h"

#include <ctdc/arrow.h>

#include <stdlib.h>

CTDC_DESCRIBE(row_shape, struct row);

static ctdc_status export_rows(const ctdc_pin *pin, const struct row *rows, size_t count,
                               struct ArrowSchema *schema, struct ArrowArray *batch,
                               ctdc_report **report)
{
    ctdc_writer *writer = NULL;
    ctdc_status status = ctdc_writer_new(pin, &writer, report);
    if (status == CTDC_OK)
        status = ctdc_writer_write(writer, rows, count, sizeof *rows, batch, report);
    ctdc_writer_free(writer);
    return status == CTDC_OK ? ctdc_pin_schema(pin, schema, report) : status;
}

const ctdc_shape *shape_of_row(void)
{
    return &row_shape;
}

/* The rows that samples.py spells in Python. */
ctdc_status export_samples(const ctdc_pin *pin, struct ArrowSchema *schema,
                           struct ArrowArray *batch, ctdc_report **report)
{
    struct point points[] = {{1.5, "a"}, {-2, NULL}};
    __typeof__(*((struct row *)0)->paths.items) paths[] = {{points, 2}, {NULL, 0}};
    __typeof__(*((struct row *)0)->metrics.entries) metrics[] = {{"k", {true, 7}},
                                                                 {"", {false, 0}}};
    const struct row rows[] = {
        {.id = INT64_MIN,
         .flag = true,
         .tiny = 255,
         .name = "K\303\266ln",
         .code = "007",
         .age = {true, 36},
         .colour = GREEN,
         .day = -1,
         .at = 1000001,
         .price = {(uint64_t)-150, -1},
         .data = {(uint8_t[]){0, 255}, 2},
         .tags = {(maybe_string[]){"x", NULL}, 2},
         .origin = {true, {0.25, "o"}},
         .paths = {paths, 2},
         .metrics = {metrics, 2}},
        {.name = "", .price = {0, 1}},
    };
    return export_rows(pin, rows, 2, schema, batch, report);
}

ctdc_status pass_through(const ctdc_pin *pin, const struct ArrowSchema *given_schema,
                         const struct ArrowArray *given, struct ArrowSchema *schema,
                         struct ArrowArray *batch, ctdc_report **report)
{
    const size_t count = (size_t)given->length;
    struct row *rows = calloc(count + 1, sizeof *rows);
    ctdc_reader *reader = NULL;
    ctdc_status status =
        rows ? ctdc_reader_new(pin, given_schema, &reader, report) : CTDC_NO_MEMORY;
    if (status == CTDC_OK)
        status = ctdc_reader_read(reader, given, rows, sizeof *rows, report);
    if (status == CTDC_OK)
        status = export_rows(pin, rows, count, schema, batch, report);
    ctdc_reader_free(reader);
    free(rows);
    return status;
}
