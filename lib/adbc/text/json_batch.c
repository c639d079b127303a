/* Goes down a tree of columns with the JSON values that each has in one batch. */
#include "adbc/text/records.h"

#include "adbc/text/json_text.h"
#include "adbc/text/new_arrays.h"
#include "core/base/utf8.h"

#include <inttypes.h>

struct values {
    struct ctd_chars *texts;
    const uint64_t *rows;
    int64_t count;
};

static struct ArrowArray *split(struct ctd_scope *scope, const struct ctd_data_column *column,
                                struct values values);

static void refuse(struct ctd_scope *scope, const struct ctd_data_column *column,
                   struct values values, int64_t index, const char *problem)
{
    const struct ctd_chars text = values.texts[index];
    const char *shown = ctd_excerpt(&scope->arena, text.start, ctd_chars_length(text));
    ctd_scope_refuse_at(scope, column->kind < CTD_COLUMN_STRUCT ? CTDC_BAD_VALUE : CTDC_FAILED,
                        column->path, values.rows[index], "is '%s', which %s", shown, problem);
}

static bool fits_template(struct ctd_chars text, const char *template)
{
    for (; *template && text.start < text.end; template ++, text.start++)
        if (*template == '0' ? !ctd_is_digit(*text.start) : ctd_lower(*text.start) != *template)
            return false;
    return !*template;
}

/* NULL, or why a value is not written as JSON Schema has the type of its field. */
static const char *form_problem(const struct ctd_cell_type *cell, struct ctd_chars text)
{
    const size_t length = ctd_chars_length(text);
    const bool is_number = *text.start == '-' || ctd_is_digit(*text.start);
    if (*cell->format == 'b')
        return *text.start == 't' || *text.start == 'f' ? NULL : "is not JSON's true or false";
    if (cell->parse == ctd_parse_date)
        return fits_template(text, "\"0000-00-00\"") ? NULL : "is not a date as RFC 3339 has it";
    if (cell->is_utc)
        return fits_template(text, "\"0000-00-00t00:00:00") &&
                       (ctd_lower(text.end[-2]) == 'z' ||
                        (strchr("+-", text.start[length - 7]) && text.end[-4] == ':')) &&
                       !memchr(text.start, ' ', length)
                   ? NULL
                   : "is not a date-time as RFC 3339 has it";
    /* A long decimal is in quotes, to keep its digits. */
    return is_number || strchr("dt", *cell->format) ? NULL : "is not a JSON number";
}

static struct ArrowArray *split_leaves(struct ctd_scope *scope,
                                       const struct ctd_data_column *column, struct values values)
{
    const bool is_string = column->kind == CTD_COLUMN_AS_IS;
    const bool is_json = ctd_is_json_text(&column->type);
    struct ctd_strings strings = ctd_strings_start(scope, values.count);
    for (int64_t i = 0; i < values.count; i++) {
        struct ctd_chars cell = is_json ? values.texts[i] : (struct ctd_chars){0};
        const char *problem = NULL;
        if (is_json || ctd_json_is_null(values.texts[i]))
            ;
        else if (column->words && !is_string &&
                 (problem = form_problem(&column->cell, values.texts[i])))
            refuse(scope, column, values, i, problem);
        else if (is_string && *values.texts[i].start != '"')
            refuse(scope, column, values, i, "is not a JSON string");
        else
            cell = ctd_json_plain(&scope->arena, values.texts[i]);
        if (!is_string && cell.start && ctd_chars_trim_end(cell).end == cell.start)
            refuse(scope, column, values, i, "is empty");
        ctd_strings_add(&strings, cell);
    }
    return ctd_strings_finish(scope, &strings);
}

/* Replaces each value with its inside, and gives `array` its validity. */
static void enter_all(struct ctd_scope *scope, const struct ctd_data_column *column,
                      struct values values, char bracket, struct ArrowArray *array)
{
    uint8_t *validity = ctd_new_bitmap(scope, values.count);
    for (int64_t i = 0; i < values.count; i++) {
        const struct ctd_chars text = values.texts[i];
        if (ctd_json_enter(text, bracket, &values.texts[i])) {
            ctd_set_bit(validity, i);
            continue;
        }
        if (column->path ? !ctd_json_is_null(text) : text.start != NULL)
            refuse(scope, column, values, i,
                   bracket == '[' ? "is not a JSON array" : "is not a JSON object");
        values.texts[i] = (struct ctd_chars){0};
        array->null_count++;
    }
    array->buffers[0] = validity;
}

struct ctd_data_column *ctd_json_key(struct ctd_arena *arena, const struct ctd_data_column *column,
                                     struct ctd_chars key)
{
    key = ctd_json_plain(arena, key);
    return ctd_map_get(&column->keys, key.start, ctd_chars_length(key));
}

static void refuse_stray(struct ctd_scope *scope, const struct ctd_data_column *column,
                         const char *name, uint64_t row)
{
    const char *path = ctd_path_join(&scope->arena, column->path, name);
    const ctdc_finding finding = {CTDC_BAD_VALUE, "extra", path, row,
                                  ctd_format(&scope->arena,
                                             "row %" PRIu64 ": extra field '%s' [ctdc-extra]", row,
                                             ctd_printable(&scope->arena, path))};
    ctd_scope_keep(scope, scope->faults, &finding);
}

/* `members` has room for the values of each child that is read. */
static void split_object(struct ctd_scope *scope, const struct ctd_data_column *column,
                         struct values objects, int64_t index, struct ctd_chars **members)
{
    struct ctd_chars key;
    struct ctd_chars value;
    for (struct ctd_chars inside = objects.texts[index];
         ctd_json_next(&inside, &key) && ctd_json_next(&inside, &value);) {
        const struct ctd_data_column *found = ctd_json_key(&scope->arena, column, key);
        if (!found)
            ctd_scope_fail(scope, CTDC_FAILED, "changed while it was read");
        struct ctd_chars *texts = found->is_stray ? NULL : members[found->index];
        if (found->is_stray)
            refuse_stray(scope, column, found->type.name, objects.rows[index]);
        else if (texts && texts[index].start)
            ctd_scope_refuse_at(scope, CTDC_FAILED, NULL, objects.rows[index],
                                "has a duplicate key \"%s\"", found->type.name);
        else if (texts)
            texts[index] = value;
    }
}

/* To C a key that is left out is the same as a null, but a schema may allow only one of the two. */
static void check_presence(struct ctd_scope *scope, const struct ctd_data_column *child,
                           struct values objects, const struct ctd_chars *texts)
{
    const bool is_nullable = child->words & CTD_KEY_NULLABLE;
    if (is_nullable != !!(child->words & CTD_KEY_REQUIRED) || !child->words)
        return;
    for (int64_t i = 0; i < objects.count; i++)
        if (objects.texts[i].start && ctd_json_is_null(texts[i]) && is_nullable == !texts[i].start)
            ctd_scope_refuse_at(scope, CTDC_BAD_VALUE, child->path, objects.rows[i], "%s",
                                is_nullable ? "is left out, though it is required"
                                            : "is null, though it may only be left out");
}

static struct ArrowArray *split_objects(struct ctd_scope *scope,
                                        const struct ctd_data_column *column, struct values values)
{
    const int64_t count = column->type.n_children;
    struct ctd_chars **members = ctd_alloc(&scope->arena, (size_t)count, sizeof(void *));
    struct ArrowArray *array = ctd_new_array(scope, values.count, 1, count);
    for (int64_t i = 0; i < count; i++)
        if (ctd_subcolumn(column, i)->kind != CTD_COLUMN_UNREAD)
            members[i] = ctd_alloc(&scope->arena, (size_t)values.count, sizeof **members);
    enter_all(scope, column, values, '{', array);
    for (int64_t i = 0; i < values.count; i++)
        split_object(scope, column, values, i, members);
    for (int64_t i = 0; i < count; i++)
        if (members[i])
            check_presence(scope, ctd_subcolumn(column, i), values, members[i]);
    array->n_children = 0;
    for (int64_t i = 0; i < count; i++)
        if (members[i])
            array->children[array->n_children++] =
                split(scope, ctd_subcolumn(column, i),
                      (struct values){members[i], values.rows, values.count});
    return array;
}

/* A map is a list whose elements come in two parts. */
static struct ArrowArray *split_lists(struct ctd_scope *scope, const struct ctd_data_column *column,
                                      struct values values)
{
    struct ctd_arena *arena = &scope->arena;
    const bool is_map = !strcmp(column->type.format, "+m");
    const struct ctd_data_column *item = ctd_subcolumn(column, 0);
    struct ArrowArray *array = ctd_new_array(scope, values.count, 2, 1);
    int32_t *offsets = ctd_alloc(arena, (size_t)values.count + 1, sizeof *offsets);
    const int part_count = 1 + is_map;
    struct ctd_chars text;
    int64_t text_count = 0;
    enter_all(scope, column, values, is_map ? '{' : '[', array);
    for (int64_t i = 0; i < values.count; i++) {
        for (struct ctd_chars inside = values.texts[i]; ctd_json_next(&inside, &text);)
            text_count++;
        offsets[i + 1] = (int32_t)(text_count / part_count);
    }
    const int64_t count = text_count / part_count;
    struct ctd_chars *texts = ctd_alloc(arena, (size_t)text_count, sizeof *texts);
    struct ctd_chars *const parts[2] = {texts, texts + count};
    uint64_t *rows = ctd_alloc(arena, (size_t)count, sizeof *rows);
    for (int64_t i = 0; i < values.count; i++) {
        for (int32_t element = offsets[i]; element < offsets[i + 1]; element++) {
            rows[element] = values.rows[i];
            for (int part = 0; part < part_count; part++)
                (void)ctd_json_next(&values.texts[i], &parts[part][element]);
        }
    }
    array->buffers[1] = offsets;
    if (!is_map) {
        array->children[0] = split(scope, item, (struct values){parts[0], rows, count});
        return array;
    }
    struct ArrowArray *entries = array->children[0] = ctd_new_array(scope, count, 1, 2);
    for (int part = 0; part < 2; part++)
        entries->children[part] =
            split(scope, ctd_subcolumn(item, part), (struct values){parts[part], rows, count});
    return array;
}

static struct ArrowArray *split(struct ctd_scope *scope, const struct ctd_data_column *column,
                                struct values values)
{
    return column->kind == CTD_COLUMN_STRUCT ? split_objects(scope, column, values)
           : column->kind == CTD_COLUMN_LIST ? split_lists(scope, column, values)
                                             : split_leaves(scope, column, values);
}

struct ArrowArray *ctd_json_batch(struct ctd_scope *scope, const struct ctd_data_column *root,
                                  struct ctd_chars *objects, int64_t count, uint64_t first_row)
{
    uint64_t *rows = ctd_alloc_raw(&scope->arena, (size_t)count, sizeof *rows);
    for (int64_t i = 0; i < count; i++)
        rows[i] = first_row + (uint64_t)i;
    struct ArrowArray *batch = split(scope, root, (struct values){objects, rows, count});
    batch->buffers[0] = NULL;
    batch->null_count = 0;
    return batch;
}
