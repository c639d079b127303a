/* DuckDB's writer will not do: its timestamps are not those of RFC 3339, it rounds the numbers of
 * JSON that it is given as text, and it has no empty objects. */
#include "adbc/file/writing.h"

#include "adbc/text/column.h"
#include "adbc/text/json_text.h"
#include "adbc/text/spelled.h"
#include "core/base/moment.h"
#include "core/base/number.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

struct node {
    const struct ArrowSchema *field;
    const char *column; /* that holds it, for messages */
    const char *key;
    struct ctd_cell_type cell;
    bool is_json;
    bool omits_null;
    struct node *children;
};

struct writer {
    struct ctd_scope *scope;
    struct ctd_text text;
    uint64_t row;
};

static struct node node_of(struct ctd_scope *scope, const struct ArrowSchema *field,
                           const char *column)
{
    struct ctd_text key = {.arena = &scope->arena};
    struct ctd_data_column leaf = {.path = column};
    ctd_json_add_string(&key, ctd_chars_of(field->name ? field->name : ""));
    ctd_text_puts(&key, ":");
    if (*field->format != '+')
        ctd_column_init_leaf(scope, &leaf, field, "JSON");
    struct node *children = ctd_alloc(&scope->arena, (size_t)field->n_children, sizeof *children);
    for (int64_t i = 0; i < field->n_children; i++)
        children[i] =
            node_of(scope, field->children[i], column ? column : field->children[i]->name);
    const bool is_json = ctd_is_json_text(field);
    const unsigned words = ctd_json_words_of(field);
    return (struct node){field,     column,  key.bytes,
                         leaf.cell, is_json, is_json || (words && !(words & CTD_KEY_NULLABLE)),
                         children};
}

/* The double that has the fewest digits, of those that read back as this float. */
static double shortest_of(struct ctd_arena *arena, float value)
{
    for (int digits = FLT_DIG;; digits++) {
        const char *text = ctd_format(arena, "%.*g", digits, (double)value);
        if (digits == FLT_DECIMAL_DIG || strtof(text, NULL) == value)
            return strtod(text, NULL);
    }
}

/* The strings are those of JavaScript, which Spark and protobuf read too. */
static void add_real(struct ctd_text *json, const char *at, unsigned width)
{
    float single;
    double real;
    memcpy(width == sizeof single ? (void *)&single : &real, at, width);
    if (width == sizeof single)
        real = shortest_of(json->arena, single);
    const char *text = isnan(real)      ? "\"NaN\""
                       : isfinite(real) ? ctd_real_text(json->arena, real)
                       : real < 0       ? "\"-Infinity\""
                                        : "\"Infinity\"";
    ctd_text_puts(json, text);
    ctd_text_puts(json, strpbrk(text, ".e\"") ? "" : ".0");
}

static void add_moment(struct writer *writer, const struct node *node, const char *at)
{
    const int64_t units = node->cell.width == 4 ? *(const int32_t *)at : *(const int64_t *)at;
    struct ctd_text *json = &writer->text;
    const char kind = node->field->format[1];
    ctd_text_puts(json, "\"");
    if (!ctd_add_moment(json,
                        (struct ctd_moment_kind){kind != 't', kind != 'd', false, node->cell.scale},
                        units))
        ctd_scope_fail_at(writer->scope, CTDC_BAD_VALUE, node->column, writer->row,
                          CTD_NO_ISO_TEXT);
    while (kind != 'd' && json->bytes[json->length - 1] == '0')
        json->length--;
    json->length -= json->bytes[json->length - 1] == '.';
    ctd_text_puts(json, node->cell.is_utc ? "Z\"" : "\"");
}

static void add_leaf(struct writer *writer, const struct node *node, const struct ArrowArray *array,
                     int64_t index)
{
    const struct ctd_cell_type *cell = &node->cell;
    if (cell->parse == ctd_parse_real)
        add_real(&writer->text, ctd_value_at(array, cell, index), cell->width);
    else if (*cell->format == 't')
        add_moment(writer, node, ctd_value_at(array, cell, index));
    else
        (void)ctd_spell_value(&writer->text, cell, array, index);
}

static void add_value(struct writer *writer, const struct node *node,
                      const struct ArrowArray *array, int64_t index);

static void add_object(struct writer *writer, const struct node *node,
                       const struct ArrowArray *array, int64_t index)
{
    const char *separator = "";
    ctd_text_puts(&writer->text, "{");
    for (int64_t i = 0; i < node->field->n_children; i++) {
        if (node->children[i].omits_null &&
            ctd_is_null_at(array->children[i], array->offset + index))
            continue;
        ctd_text_puts(&writer->text, separator);
        ctd_text_puts(&writer->text, node->children[i].key);
        add_value(writer, &node->children[i], array->children[i], array->offset + index);
        separator = ",";
    }
    ctd_text_puts(&writer->text, "}");
}

/* A key is a string whatever its type. */
static void add_entry(struct writer *writer, const struct node *entry,
                      const struct ArrowArray *array, int64_t index)
{
    struct writer key = {writer->scope, {.arena = writer->text.arena}, writer->row};
    add_value(&key, &entry->children[0], array->children[0], array->offset + index);
    if (*key.text.bytes == '"')
        ctd_text_puts(&writer->text, key.text.bytes);
    else
        ctd_json_add_string(&writer->text, ctd_chars_of(key.text.bytes));
    ctd_text_puts(&writer->text, ":");
    add_value(writer, &entry->children[1], array->children[1], array->offset + index);
}

static void add_value(struct writer *writer, const struct node *node,
                      const struct ArrowArray *array, int64_t index)
{
    struct ctd_text *json = &writer->text;
    const char *format = node->field->format;
    if (ctd_is_null_at(array, index)) {
        ctd_text_puts(json, "null");
    } else if (node->is_json) {
        ctd_json_add_compact(json, ctd_text_at(array, index));
    } else if (*format == 'u') {
        ctd_json_add_string(json, ctd_text_at(array, index));
    } else if (*format != '+') {
        add_leaf(writer, node, array, index);
    } else if (format[1] == 's') {
        add_object(writer, node, array, index);
    } else {
        const bool is_map = format[1] == 'm';
        const struct ctd_elements elements = ctd_elements_at(format, array, index);
        ctd_text_puts(json, is_map ? "{" : "[");
        for (int64_t i = elements.first; i < elements.end; i++) {
            ctd_text_puts(json, i > elements.first ? "," : "");
            (is_map ? add_entry : add_value)(writer, node->children, array->children[0], i);
        }
        ctd_text_puts(json, is_map ? "}" : "]");
    }
}

uint64_t ctd_write_json(struct ctd_draft *draft, const struct ArrowSchema *schema,
                        struct ArrowArrayStream *input)
{
    struct ctd_scope *scope = draft->scope;
    const struct node root = node_of(scope, schema, NULL);
    struct ctd_arena *scratch = ctd_scope_scratch(scope);
    struct ArrowArray *batch = ctd_scope_array(scope);
    struct writer writer = {.scope = scope};
    for (; ctd_upstream_next(scope, input, batch); batch->release(batch)) {
        writer.text = (struct ctd_text){.arena = scratch};
        for (int64_t i = 0; i < batch->length; i++) {
            writer.row++;
            add_object(&writer, &root, batch, i);
            ctd_text_puts(&writer.text, "\n");
        }
        ctd_draft_add(draft, writer.text.bytes, writer.text.length);
        ctd_arena_release(scratch);
    }
    return writer.row;
}
