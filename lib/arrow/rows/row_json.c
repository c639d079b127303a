/* Writes one row of any batch as JSON, so that a row that no struct can hold is not lost. */
#include "arrow/rows/columns.h"
#include "arrow/schema/schema_shape.h"
#include "core/base/moment.h"
#include "core/base/utf8.h"
#include "runtime/guard.h"
#include "runtime/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define OUT_OF_BOUNDS "has an offset or index that is out of bounds"

/* A byte that is not UTF-8 becomes a lone surrogate, which no real character is. */
static void add_string(struct ctd_text *json, const char *bytes, size_t length)
{
    const char *at = ctd_copy_text(json->arena, bytes, length);
    ctd_text_puts(json, "\"");
    for (const char *end = at + length; at < end;) {
        const char *start = at;
        const uint32_t character = ctd_next_character(&at);
        if (ctd_is_control(character)) {
            ctd_text_printf(json, "\\u%04" PRIx32,
                            character == CTD_NO_CHARACTER ? 0xdc00U | (unsigned char)*start
                                                          : character);
        } else {
            ctd_text_puts(json, character == '"' || character == '\\' ? "\\" : "");
            ctd_text_add(json, start, (size_t)(at - start));
        }
    }
    ctd_text_puts(json, "\"");
}

static void add_text(struct ctd_text *json, const char *text)
{
    add_string(json, text, strlen(text));
}

static bool add_moment(struct ctd_text *json, const struct ctd_format *format, int64_t units)
{
    static const struct ctd_moment_kind kinds[] = {
        [CTD_DATE] = {true, false, false, 0},
        [CTD_TIME_MILLIS] = {false, true, false, 3},
        [CTD_TIME_MICROS] = {false, true, false, 6},
        [CTD_TIMESTAMP_MILLIS] = {true, true, true, 3},
        [CTD_TIMESTAMP] = {true, true, true, 6},
        [CTD_TIMESTAMP_NANOS] = {true, true, true, 9},
        [CTD_LOCAL_TIMESTAMP_MILLIS] = {true, true, false, 3},
        [CTD_LOCAL_TIMESTAMP] = {true, true, false, 6},
        [CTD_LOCAL_TIMESTAMP_NANOS] = {true, true, false, 9},
    };
    struct ctd_text moment = {.arena = json->arena};
    if (format->form != CTD_FORM_LOGICAL || !ctd_add_moment(&moment, kinds[format->detail], units))
        return false;
    add_text(json, moment.bytes);
    return true;
}

static void add_number(struct ctd_text *json, const struct ctd_column *column, int64_t index)
{
    const struct ctd_format *format = &column->format;
    const char *at = column->values + (column->offset + index) * format->width;
    struct ctd_int128 unscaled;
    if (ctd_is_decimal(format)) {
        ctd_text_puts(json, ctd_load_decimal(at, format->width, &unscaled)
                                ? ctd_scaled_text(json->arena, unscaled, CTD_DECIMAL_SCALE(format))
                                : "\"a decimal of more than 38 digits\"");
    } else if (format->form == CTD_FORM_FLOAT) {
        const double real = ctd_real_of_bits(ctd_load_plain(at, format->width), format->width);
        (isfinite(real) ? ctd_text_puts : add_text)(json, ctd_real_text(json->arena, real));
    } else {
        const struct ctd_integer integer = ctd_column_integer(column, index);
        const uint64_t bits = integer.is_negative ? 0 - integer.magnitude : integer.magnitude;
        if (!add_moment(json, format, (int64_t)bits))
            ctd_text_printf(json, "%s%" PRIu64, integer.is_negative ? "-" : "", integer.magnitude);
    }
}

/* Each of these returns NULL, or what is wrong with an array. */
static const char *add_value(struct ctd_text *json, const struct ArrowSchema *schema,
                             const struct ArrowArray *array, int64_t index);

static const char *add_struct(struct ctd_text *json, const struct ArrowSchema *schema,
                              const struct ArrowArray *array, int64_t index)
{
    const char *problem = NULL;
    ctd_text_puts(json, "{");
    for (int64_t i = 0; i < schema->n_children && !problem; i++) {
        ctd_text_puts(json, i ? "," : "");
        add_text(json, schema->children[i]->name ? schema->children[i]->name : "");
        ctd_text_puts(json, ":");
        problem = add_value(json, schema->children[i], array->children[i], array->offset + index);
    }
    ctd_text_puts(json, "}");
    return problem;
}

static const char *add_sequence(struct ctd_text *json, const struct ArrowSchema *schema,
                                const struct ctd_column *column, int64_t index)
{
    const char *problem = NULL;
    struct ctd_span span;
    if (!ctd_column_span(column, index, &span))
        return OUT_OF_BOUNDS;
    if (column->format.form == CTD_FORM_STRING) {
        add_string(json, span.bytes + span.start, (size_t)span.length);
        return NULL;
    }
    ctd_text_puts(json, "[");
    for (int64_t i = span.start; i < span.start + span.length && !problem; i++) {
        ctd_text_puts(json, i > span.start ? "," : "");
        if (span.bytes)
            ctd_text_printf(json, "%u", (unsigned char)span.bytes[i]);
        else
            problem = add_value(json, schema->children[0], column->array->children[0], i);
    }
    ctd_text_puts(json, "]");
    return problem;
}

static const char *add_value(struct ctd_text *json, const struct ArrowSchema *schema,
                             const struct ArrowArray *array, int64_t index)
{
    struct ctd_column values = {0};
    struct ctd_column column = {.children = &values};
    const struct ctd_column *found = &column;
    const struct ArrowSchema *encoded = ctd_column_of_schema(&column, schema);
    if (!column.format.text) {
        if (!strcmp(schema->format, "n"))
            ctd_text_puts(json, "null");
        else
            add_text(json, ctd_format_name(json->arena, schema->format));
        return NULL;
    }
    const char *problem = ctd_column_bind_alone(&column, array, index + 1);
    if (problem)
        return problem;
    const enum ctd_lookup lookup = ctd_column_find(&found, &index);
    if (lookup == CTD_OUT_OF_BOUNDS)
        return OUT_OF_BOUNDS;
    if (lookup == CTD_FOUND_NULL)
        ctd_text_puts(json, "null");
    else if (encoded)
        return add_value(json, encoded, ctd_encoded_values(&column), index);
    else if (column.format.storage == CTD_STORED_AS_BITS)
        ctd_text_puts(json, ctd_bit(column.values, column.offset + index) ? "true" : "false");
    else if (column.format.storage == CTD_STORED_FIXED)
        add_number(json, &column, index);
    else if (column.format.storage == CTD_STORED_AS_STRUCT)
        return add_struct(json, schema, array, index);
    else
        return add_sequence(json, schema, &column, index);
    return NULL;
}

struct request {
    const struct ArrowSchema *schema;
    const struct ArrowArray *batch;
    int64_t index;
    char **text;
};

static ctdc_status write_json(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct request *request = context;
    struct ctd_text json = {.arena = arena};
    struct ctd_shape unused;
    const ctdc_status status = ctd_shape_of_schema(arena, request->schema, &unused, report);
    if (status)
        return status;
    const char *problem = add_value(&json, request->schema, request->batch, request->index);
    if (problem)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0, "the batch is malformed: an array %s",
                               problem);
    *request->text = malloc(json.length + 1);
    if (!*request->text)
        return ctd_tell_no_memory(report);
    memcpy(*request->text, json.bytes, json.length + 1);
    return CTDC_OK;
}

ctdc_status ctdc_row_to_json(const struct ArrowSchema *schema, const struct ArrowArray *batch,
                             int64_t index, char **text, ctdc_report **report)
{
    if (text)
        *text = NULL;
    if (!schema || !batch || !text)
        return ctd_tell_null_argument(report, __func__);
    if (!batch->release || index < 0 || index >= batch->length)
        return ctdc_report_add(report, CTDC_INVALID, NULL, 0,
                               "the batch has been released, or has no row at index %" PRId64,
                               index);
    return ctd_with_scratch(write_json, &(struct request){schema, batch, index, text}, report);
}
