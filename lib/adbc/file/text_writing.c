/* Left to itself, DuckDB writes a bare NaN, which is not JSON; cuts UTC nanoseconds; and spells
 * dates outside the years 1 to 9999 in ways that no one else reads. */
#include "adbc/file/text_writing.h"

#include "adbc/base/arrays.h"
#include "adbc/base/exported.h"
#include "adbc/base/sql.h"
#include "adbc/engine/copy.h"
#include "adbc/engine/duckdb.h"

#include <stdlib.h>
#include <string.h>

/* The years 1 to 9999, in days since 1970. */
#define FIRST_DAY INT64_C(-719162)
#define END_DAY INT64_C(2932897)
#define MILLIS_A_DAY INT64_C(86400000)

/* The strings are those of JavaScript, which Spark and protobuf read too. */
static const char *written_leaf(struct ctd_arena *arena, const char *format, const char *value,
                                bool is_json)
{
    if (ctd_is_utc_nanos(format))
        return ctd_format(arena, "CAST(%s AS VARCHAR) || '+00'", value);
    if (is_json && (*format == 'f' || *format == 'g'))
        return ctd_format(arena,
                          "CASE WHEN isnan(%s) THEN to_json('NaN') WHEN isinf(%s) THEN "
                          "to_json(if(%s < 0, '-Infinity', 'Infinity')) ELSE to_json(%s) END",
                          value, value, value, value);
    return value;
}

/* Where nothing changes, each of these gives `value` itself. */
static const char *written(struct ctd_scope *scope, const struct ArrowSchema *field,
                           const char *value, bool is_json);

static const char *written_struct(struct ctd_scope *scope, const struct ArrowSchema *field,
                                  const char *value)
{
    struct ctd_text members = {.arena = &scope->arena};
    bool has_changed = false;
    for (int64_t i = 0; i < field->n_children; i++) {
        const struct ArrowSchema *child = field->children[i];
        const char *member = ctd_format(&scope->arena, "struct_extract(%s, %s)", value,
                                        ctd_sql_string(scope, child->name));
        const char *safe = written(scope, child, member, true);
        has_changed |= safe != member;
        ctd_sql_list_add(&members, "%s: %s", ctd_sql_name(scope, child->name), safe);
    }
    return has_changed ? ctd_format(&scope->arena, "CASE WHEN %s IS NOT NULL THEN {%s} END", value,
                                    ctd_text_string(&members))
                       : value;
}

static const char *written_list(struct ctd_scope *scope, const struct ArrowSchema *element,
                                const char *value, bool is_json)
{
    const char *item = "item";
    const char *safe = written(scope, element, item, is_json);
    return safe == item
               ? value
               : ctd_format(&scope->arena, "list_transform(%s, lambda item: %s)", value, safe);
}

/* A key is a string whatever its type. */
static const char *written_map(struct ctd_scope *scope, const struct ArrowSchema *entry,
                               const char *value)
{
    const char *keys = ctd_format(&scope->arena, "map_keys(%s)", value);
    const char *items = ctd_format(&scope->arena, "map_values(%s)", value);
    const char *safe_keys = written_list(scope, entry->children[0], keys, false);
    const char *safe_items = written_list(scope, entry->children[1], items, true);
    return safe_keys == keys && safe_items == items
               ? value
               : ctd_format(&scope->arena, "map(%s, %s)", safe_keys, safe_items);
}

static const char *written(struct ctd_scope *scope, const struct ArrowSchema *field,
                           const char *value, bool is_json)
{
    if (!field->n_children)
        return written_leaf(&scope->arena, field->format, value, is_json);
    if (!strcmp(field->format, "+s"))
        return written_struct(scope, field, value);
    return !strcmp(field->format, "+m") ? written_map(scope, field->children[0], value)
                                        : written_list(scope, field->children[0], value, true);
}

const char *ctd_written_column(struct ctd_scope *scope, const struct ArrowSchema *schema,
                               int64_t index, bool is_json)
{
    return written(scope, schema->children[index], ctd_copy_column(scope, index), is_json);
}

static bool is_moment(const char *format)
{
    return !strncmp(format, "td", 2) || !strncmp(format, "ts", 2);
}

static bool has_moments(const struct ArrowSchema *field)
{
    bool found = is_moment(field->format);
    for (int64_t i = 0; i < field->n_children; i++)
        found |= has_moments(field->children[i]);
    return found;
}

/* To DuckDB, the ends of the range of nanoseconds are infinities. */
static bool is_writable_moment(const char *format, const void *values, int64_t index)
{
    const bool is_date = format[1] == 'd';
    const int64_t count =
        is_date ? ((const int32_t *)values)[index] : ((const int64_t *)values)[index];
    if (format[2] == 'n')
        return count > -INT64_MAX && count < INT64_MAX;
    const int64_t a_day = is_date ? 1 : format[2] == 'm' ? MILLIS_A_DAY : MILLIS_A_DAY * 1000;
    return count >= FIRST_DAY * a_day && count < END_DAY * a_day;
}

static bool is_writable(const struct ArrowSchema *field, const struct ArrowArray *values,
                        int64_t index)
{
    const char *format = field->format;
    if (ctd_is_null_at(values, index))
        return true;
    int64_t start = values->offset + index;
    if (*format != '+')
        return !is_moment(format) || is_writable_moment(format, values->buffers[1], start);
    int64_t end = start + 1;
    if (format[1] == 'w') {
        const int64_t length = strtoll(format + strlen("+w:"), NULL, 10);
        start *= length;
        end *= length;
    } else if (format[1] != 's') {
        end = ((const int32_t *)values->buffers[1])[end];
        start = ((const int32_t *)values->buffers[1])[start];
    }
    for (int64_t child = 0; child < field->n_children; child++)
        for (int64_t i = start; i < end; i++)
            if (!is_writable(field->children[child], values->children[child], i))
                return false;
    return true;
}

static void check_moments(struct ctd_scope *scope, const struct ArrowSchema *field,
                          const struct ArrowArray *values, uint64_t first_row)
{
    const int64_t count = has_moments(field) ? values->length : 0;
    for (int64_t i = 0; i < count; i++)
        if (!is_writable(field, values, i))
            ctd_scope_fail_at(scope, CTDC_BAD_VALUE, field->name, first_row + (uint64_t)i,
                              "is out of the range that ISO 8601 text can hold");
}

static void make_nanos_local(struct ArrowSchema *field)
{
    if (ctd_is_utc_nanos(field->format))
        field->format = "tsn:";
    for (int64_t i = 0; i < field->n_children; i++)
        make_nanos_local(field->children[i]);
}

uint64_t ctd_write_text(struct ctd_scope *scope, const char *sql, const struct ArrowSchema *schema,
                        struct ArrowArrayStream *input)
{
    struct ArrowSchema *shown = ctd_schema_copy(scope, schema);
    make_nanos_local(shown);
    return ctd_copy_stream(scope, sql, shown, input, check_moments);
}
