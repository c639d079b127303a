/* Writes structs into an Arrow batch, and reads the batch into structs of another type. */
#include <ctdc/arrow.h>
#include <stdio.h>

struct reading {
    const char *sensor;
    CTDC_LIST(float) samples;
    int32_t battery;
};

struct summary {
    CTDC_LIST(double) samples;
    char sensor[8];
    const char *unit CTDC_DEFAULT("kPa");
};

CTDC_DESCRIBE(reading_shape, struct reading);
CTDC_DESCRIBE(summary_shape, struct summary);

static ctdc_status export_readings(const struct reading *rows, size_t count,
                                   struct ArrowSchema *schema, struct ArrowArray *batch,
                                   ctdc_report **report)
{
    ctdc_pin *pin = NULL;
    ctdc_writer *writer = NULL;
    ctdc_status status = ctdc_pin_new(&reading_shape, NULL, 0, &pin, report);
    if (!status)
        status = ctdc_pin_schema(pin, schema, report);
    if (!status)
        status = ctdc_writer_new(pin, &writer, report);
    if (!status)
        status = ctdc_writer_write(writer, rows, count, sizeof *rows, batch, report);
    ctdc_writer_free(writer);
    ctdc_pin_free(pin);
    return status;
}

enum {
    ROW_COUNT = 2
};

static ctdc_status print_summaries(const struct ArrowSchema *schema, const struct ArrowArray *batch,
                                   ctdc_report **report)
{
    struct summary rows[ROW_COUNT]; /* as many as batch->length */
    ctdc_pin *pin = NULL;
    ctdc_reader *reader = NULL;
    ctdc_status status = ctdc_pin_new(&summary_shape, "backward, widen", 0, &pin, report);
    if (!status)
        status = ctdc_reader_new(pin, schema, &reader, report);
    if (!status)
        status = ctdc_reader_read(reader, batch, rows, sizeof *rows, report);
    for (size_t i = 0; !status && i < ROW_COUNT; i++)
        printf("%s: %zu samples, from %g %s\n", rows[i].sensor, rows[i].samples.count,
               rows[i].samples.items[0], rows[i].unit);
    ctdc_reader_free(reader);
    ctdc_pin_free(pin);
    return status;
}

int main(int argc, char **argv)
{
    const struct reading rows[ROW_COUNT] = {
        {"north", {(float[]){101.5F, 101.25F}, 2}, 80},
        {argc > 1 ? argv[1] : "south", {(float[]){99.75F}, 1}, 35},
    };
    struct ArrowSchema schema = {0};
    struct ArrowArray batch = {0};
    ctdc_report *report = NULL;
    ctdc_status status = export_readings(rows, ROW_COUNT, &schema, &batch, &report);
    if (!status)
        status = print_summaries(&schema, &batch, &report);
    (void)fputs(ctdc_report_text(report), stderr);
    ctdc_report_free(report);
    if (batch.release)
        batch.release(&batch);
    if (schema.release)
        schema.release(&schema);
    return status != CTDC_OK;
}
