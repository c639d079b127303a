/* Finds values in Arrow's buffers. An ArrowArray does not say how large its buffers are, so those
 * are trusted; every count, offset and index that can be checked is. */
#include "arrow/rows/columns.h"

#include "runtime/report.h"

enum {
    LONGEST_INLINE_VIEW = 12,
    VIEW_FIXED_BUFFERS = 3, /* validity, views and, last of all, the sizes of the others */
};

static const int buffer_counts[] = {
    [CTD_STORED_AS_BITS] = 2,        [CTD_STORED_FIXED] = 2,
    [CTD_STORED_AS_BYTES] = 3,       [CTD_STORED_AS_BYTE_VIEWS] = VIEW_FIXED_BUFFERS,
    [CTD_STORED_AS_FIXED_BYTES] = 2, [CTD_STORED_AS_LIST] = 2,
    [CTD_STORED_AS_LIST_VIEWS] = 3,  [CTD_STORED_AS_FIXED_LIST] = 1,
    [CTD_STORED_AS_STRUCT] = 1,      [CTD_STORED_IN_RUNS] = 0,
};

static const char *array_problem(const struct ArrowArray *array, const struct ctd_format *format,
                                 int64_t child_count, int64_t length)
{
    const enum ctd_storage storage = format->storage;
    if (!array)
        return "is missing";
    if (array->offset < 0 || array->length < 0 || array->offset > INT64_MAX / 64 - array->length)
        return "has an impossible offset or length";
    if (array->length < length)
        return "is shorter than its parent";
    if (array->n_children != child_count || (child_count && !array->children))
        return "has the wrong number of children";
    if (array->n_buffers < buffer_counts[storage] || (array->n_buffers && !array->buffers) ||
        (array->n_buffers > buffer_counts[storage] && storage != CTD_STORED_AS_BYTE_VIEWS))
        return "has the wrong number of buffers";
    const bool needs_values = array->length && array->n_buffers > 1 &&
                              (storage != CTD_STORED_AS_FIXED_BYTES || format->length);
    const bool needs_sizes = storage == CTD_STORED_AS_LIST_VIEWS ||
                             array->n_buffers > buffer_counts[CTD_STORED_AS_BYTE_VIEWS];
    if ((array->null_count > 0 && array->n_buffers && !array->buffers[0]) ||
        (needs_values &&
         (!array->buffers[1] || (needs_sizes && !array->buffers[array->n_buffers - 1]))))
        return "lacks a buffer";
    return NULL;
}

static void bind_buffers(struct ctd_column *column, const struct ArrowArray *array)
{
    column->array = array;
    column->offset = array->offset;
    column->validity = array->n_buffers && array->null_count ? array->buffers[0] : NULL;
    column->values = array->n_buffers > 1 && array->buffers[1] ? array->buffers[1] : "";
    column->extra = array->n_buffers > 2 ? array->buffers[2] : NULL;
    column->limit = 0;
    if (column->format.storage == CTD_STORED_AS_BYTES && column->extra && array->length)
        column->limit =
            ctd_offset_at(column->values, column->format.width, array->offset + array->length);
    else if (!column->extra)
        column->extra = "";
}

static ctdc_status bind_children(struct ctd_column *column, const struct ctd_field *field,
                                 const struct ArrowArray *array, ctdc_report **report)
{
    const bool is_struct = column->format.storage == CTD_STORED_AS_STRUCT;
    const int64_t each = is_struct ? 1 : (int64_t)column->format.length;
    const int64_t end = array->offset + array->length;
    const int64_t needed = each && end > INT64_MAX / each ? INT64_MAX : end * each;
    ctdc_status status = CTDC_OK;
    if (column->route == CTD_BY_ONLY_FIELD)
        return ctd_column_bind(column->children, field, array->children[column->children->position],
                               needed, report);
    for (uint32_t i = 0; array->n_children && i < field->child_count && !status; i++) {
        struct ctd_column *child = &column->children[i];
        if (child->route < CTD_TO_DEFAULT)
            status = ctd_column_bind(child, &field->children[i], array->children[child->position],
                                     needed, report);
    }
    return status;
}

const char *ctd_column_bind_alone(struct ctd_column *column, const struct ArrowArray *array,
                                  int64_t length)
{
    static const struct ctd_format runs = {.storage = CTD_STORED_IN_RUNS};
    const bool has_runs = column->route == CTD_BY_RUNS;
    const char *problem =
        array_problem(array, has_runs ? &runs : &column->format, column->array_child_count, length);
    if (!problem && has_runs)
        problem = array_problem(array->children[0], &column->format, 0, 0);
    if (problem)
        return problem;
    bind_buffers(column, array);
    const struct ArrowArray *indexed = has_runs || column->route == CTD_BY_DICTIONARY
                                           ? ctd_encoded_values(column)
                                       : array->n_children ? array->children[0]
                                                           : NULL;
    if (indexed)
        column->limit = indexed->length;
    return NULL;
}

ctdc_status ctd_column_bind(struct ctd_column *column, const struct ctd_field *field,
                            const struct ArrowArray *array, int64_t length, ctdc_report **report)
{
    const bool has_runs = column->route == CTD_BY_RUNS;
    const char *problem = ctd_column_bind_alone(column, array, length);
    if (problem)
        return ctdc_report_add(report, CTDC_INVALID, field->path, 0, "%s malformed: its array %s",
                               field->path ? "is" : "the batch is", problem);
    if (column->route != CTD_BY_DICTIONARY && !has_runs)
        return bind_children(column, field, array, report);
    return ctd_column_bind(column->children, field, ctd_encoded_values(column),
                           has_runs ? array->children[0]->length : 0, report);
}

bool ctd_column_has_nulls(const struct ctd_column *column, int64_t index, size_t count)
{
    const int64_t end = column->offset + index + (int64_t)count;
    for (int64_t at = column->offset + index; column->validity && at < end;) {
        if (at % 8 == 0 && at + 8 <= end && column->validity[at / 8] == UINT8_MAX)
            at += 8;
        else if (!ctd_bit(column->validity, at++))
            return true;
    }
    return false;
}

static struct ctd_integer integer_at(const char *values, const struct ctd_format *format,
                                     int64_t at)
{
    const uint64_t bits = ctd_load_plain(values + at * format->width, format->width);
    const bool is_signed = format->form != CTD_FORM_INT || format->detail;
    return ctd_integer_of(is_signed ? ctd_extend_sign(bits, format->width * 8U) : bits, is_signed);
}

struct ctd_integer ctd_column_integer(const struct ctd_column *column, int64_t index)
{
    return integer_at(column->values, &column->format, column->offset + index);
}

/* The first run that ends after `index`, or -1. */
static int64_t find_run(const struct ctd_column *column, int64_t index)
{
    const struct ArrowArray *ends = column->array->children[0];
    int64_t low = 0;
    for (int64_t high = ends->length; low < high;) {
        const int64_t middle = low + (high - low) / 2;
        const struct ctd_integer end =
            integer_at(ends->buffers[1], &column->format, ends->offset + middle);
        if (end.is_negative || end.magnitude <= (uint64_t)(column->offset + index))
            low = middle + 1;
        else
            high = middle;
    }
    return low < ends->length ? low : -1;
}

enum ctd_lookup ctd_column_find(const struct ctd_column **column, int64_t *index)
{
    for (;; *column = (*column)->children) {
        const struct ctd_column *here = *column;
        if (here->route >= CTD_TO_NULL || ctd_column_is_null(here, *index))
            return CTD_FOUND_NULL;
        if (here->route == CTD_DIRECT)
            return CTD_FOUND;
        if (here->route == CTD_BY_DICTIONARY) {
            const struct ctd_integer key = ctd_column_integer(here, *index);
            *index = key.is_negative || key.magnitude >= (uint64_t)here->limit
                         ? -1
                         : (int64_t)key.magnitude;
        } else if (here->route == CTD_BY_RUNS) {
            *index = find_run(here, *index);
        } else {
            *index = here->route == CTD_TO_DEFAULT ? 0 : here->offset + *index;
        }
        if (*index < 0)
            return CTD_OUT_OF_BOUNDS;
    }
}

static bool is_inside(const struct ctd_span *span, int64_t limit)
{
    return span->start >= 0 && span->length >= 0 && span->start <= limit &&
           span->length <= limit - span->start;
}

/* A view is a length, then the bytes themselves or else a prefix, a buffer and an offset. */
static bool view_span(const struct ctd_column *column, const char *view, struct ctd_span *span)
{
    const struct ArrowArray *array = column->array;
    *span = (struct ctd_span){view, sizeof(int32_t), ctd_offset_at(view, 4, 0)};
    if (span->length <= LONGEST_INLINE_VIEW)
        return span->length >= 0;
    const int64_t buffer = ctd_offset_at(view, 4, 2);
    if (buffer < 0 || buffer >= array->n_buffers - VIEW_FIXED_BUFFERS)
        return false;
    span->bytes = array->buffers[2 + buffer];
    span->start = ctd_offset_at(view, 4, 3);
    return span->bytes &&
           is_inside(span, ctd_offset_at(array->buffers[array->n_buffers - 1], 8, buffer));
}

bool ctd_column_span(const struct ctd_column *column, int64_t index, struct ctd_span *span)
{
    const enum ctd_storage storage = column->format.storage;
    const unsigned width = column->format.width;
    const int64_t at = column->offset + index;
    if (storage == CTD_STORED_AS_BYTE_VIEWS)
        return view_span(column, column->values + at * width, span);
    if (!width) {
        const int64_t length = (int64_t)column->format.length;
        *span = (struct ctd_span){storage == CTD_STORED_AS_FIXED_BYTES ? column->values : NULL,
                                  at * length, length};
        return true;
    }
    span->bytes = storage == CTD_STORED_AS_BYTES ? column->extra : NULL;
    span->start = ctd_offset_at(column->values, width, at);
    if (storage == CTD_STORED_AS_LIST_VIEWS) {
        span->length = ctd_offset_at(column->extra, width, at);
    } else {
        const int64_t end = ctd_offset_at(column->values, width, at + 1);
        span->length = span->start < 0 || end < span->start ? -1 : end - span->start;
    }
    return is_inside(span, column->limit);
}
