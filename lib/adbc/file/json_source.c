/* DuckDB checks the file, and gives the text of each row.
 *
 * JSON has no header. The real names of a struct are all the keys that its objects have, anywhere
 * in the file. Only the pin can say which keys hold further structs, so finding the names takes one
 * pass for each level of structs. */
#include "adbc/file/json_source.h"

#include "adbc/text/json_batch.h"
#include "adbc/text/json_text.h"
#include "adbc/text/row_text.h"
#include "core/base/utf8.h"

#include <string.h>

#define MOST_KEYS 250000

/* A struct whose keys the next pass finds. */
struct unknown {
    struct ctd_text_column *column;
    const struct ArrowSchema *record;
};

struct json {
    struct ctd_records records;
    const struct ctd_file *file;
    const ctdc_request *request;
    const char *sql;
    struct ctd_text_column root;
    uint32_t key_count;
    struct unknown *unknown;
    uint32_t unknown_count;
    uint32_t unknown_capacity;
};

static struct ctd_text_column *add_key(struct json *json, struct ctd_text_column *column,
                                       struct ctd_chars key)
{
    struct ctd_scope *scope = json->file->scope;
    if (++json->key_count > MOST_KEYS)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "has more than %d different keys; keys that vary belong in a CTDC_MAP",
                       MOST_KEYS);
    const size_t length = ctd_chars_length(key);
    const char *name = ctd_copy_text(&scope->arena, key.start, length);
    uint32_t *index = ctd_alloc(&scope->arena, 1, sizeof *index);
    *index = column->count;
    column->keys.arena = &scope->arena;
    ctd_map_add(&column->keys, name, length, index);
    if (strlen(name) < length)
        name = ctd_excerpt(&scope->arena, name, length);
    CTD_PUSH(&scope->arena, column->children, column->count, column->capacity,
             ((struct ctd_text_column){.name = name, .format = "u"}));
    return &column->children[*index];
}

static void find_keys(struct json *json, struct ctd_arena *scratch, struct ctd_text_column *column,
                      struct ctd_chars value)
{
    struct ctd_chars inside;
    struct ctd_chars key = {0};
    const bool is_list = column->kind == CTD_COLUMN_LIST && strcmp(column->format, "+m") != 0;
    if (column->kind < CTD_COLUMN_STRUCT || !ctd_json_enter(value, is_list ? '[' : '{', &inside))
        return;
    while ((is_list || ctd_json_next(&inside, &key)) && ctd_json_next(&inside, &value)) {
        struct ctd_text_column *child = is_list ? column->children
                                        : column->kind == CTD_COLUMN_LIST
                                            ? &column->children->children[1]
                                            : ctd_json_child(scratch, column, key);
        find_keys(json, scratch,
                  child ? child : add_key(json, column, ctd_json_plain(scratch, key)), value);
    }
}

/* Empty if a second column says that the line is not JSON. */
static struct ctd_chars row_at(const struct ArrowArray *batch, int64_t index)
{
    if (batch->n_children > 1 && !ctd_is_null_at(batch->children[1], index))
        return (struct ctd_chars){0};
    return ctd_chars_trim(ctd_text_at(batch->children[0], index));
}

static void search_batch(struct json *json, const struct ArrowArray *batch,
                         struct ctd_arena *scratch)
{
    for (int64_t i = 0; i < batch->length; i++)
        find_keys(json, scratch, &json->root, row_at(batch, i));
    ctd_arena_release(scratch);
}

static void search_file(struct ctd_scope *scope, void *argument)
{
    struct json *json = argument;
    struct ctd_engine *engine = json->file->engine;
    struct ArrowArrayStream *rows = ctd_engine_query(engine, json->sql);
    struct ArrowArray *batch = ctd_scope_array(scope);
    struct ctd_arena *scratch = ctd_scope_scratch(scope);
    for (; ctd_engine_fetch(engine, json->sql, rows, batch); batch->release(batch))
        search_batch(json, batch, scratch);
    rows->release(rows);
}

/* Writers leave out keys that are null, so an optional field that no object has is not missing.
 * Beside a key that feeds nothing it may have been renamed, and then the pin must see that. */
static const struct ArrowSchema **add_omitted(struct json *json, struct unknown found,
                                              const struct ArrowSchema **fields)
{
    const uint32_t count = found.column->count;
    for (uint32_t i = 0; i < count; i++)
        if (!fields[i])
            return fields;
    const struct ArrowSchema **all = ctd_alloc(
        &json->file->scope->arena, count + (size_t)found.record->n_children, sizeof(void *));
    memcpy((void *)all, (const void *)fields, count * sizeof(void *));
    for (int64_t f = 0; f < found.record->n_children; f++) {
        const struct ArrowSchema *field = found.record->children[f];
        bool is_fed = found.column == &json->root && ctd_file_is_given(json->file, field->name);
        for (uint32_t i = 0; i < count; i++)
            is_fed |= fields[i] == field;
        if (!is_fed && (!count || (field->flags & ARROW_FLAG_NULLABLE))) {
            all[found.column->count] = field;
            add_key(json, found.column, ctd_chars_of(field->name));
        }
    }
    return all;
}

static struct ctd_text_column *init_list(struct ctd_scope *scope, struct ctd_text_column *column,
                                         const char *format)
{
    ctd_column_init_struct(scope, column, (const char *[]){"item"}, 1);
    column->kind = CTD_COLUMN_LIST;
    column->format = format;
    return column->children;
}

static void give_type(struct json *json, struct ctd_text_column *column, const char *path,
                      const struct ArrowSchema *field)
{
    struct ctd_scope *scope = json->file->scope;
    struct ctd_arena *arena = &scope->arena;
    column->path = path;
    if (!strcmp(field->format, "+s")) {
        ctd_column_init_struct(scope, column, NULL, 0);
        CTD_PUSH(arena, json->unknown, json->unknown_count, json->unknown_capacity,
                 ((struct unknown){column, field}));
    } else if (!strcmp(field->format, "+m")) {
        struct ArrowSchema *const *parts = field->children[0]->children;
        struct ctd_text_column *entries = init_list(scope, column, "+m");
        ctd_column_init_struct(scope, entries, (const char *[]){"key", "value"}, 2);
        entries->is_required = entries->children[0].is_required = true;
        give_type(json, &entries->children[0], ctd_format(arena, "%s<key>", path), parts[0]);
        give_type(json, &entries->children[1], ctd_format(arena, "%s<value>", path), parts[1]);
    } else if (field->format[0] == '+') {
        give_type(json, init_list(scope, column, "+l"), ctd_format(arena, "%s[]", path),
                  field->children[0]);
    } else {
        ctd_column_init_leaf(scope, column, field, "JSON");
    }
}

static void pair_keys(struct json *json, struct unknown found)
{
    struct ctd_scope *scope = json->file->scope;
    struct ctd_text_column *column = found.column;
    if (column == &json->root && !column->count)
        ctd_scope_require(scope, ctdc_report_add(scope->report, CTDC_OK, NULL, 0,
                                                 "%s: has no keys, so there was nothing to pin",
                                                 scope->subject));
    const struct ArrowSchema **fields = add_omitted(
        json, found, ctd_column_pair_at(scope, &json->root, json->request, column, found.record));
    for (uint32_t i = 0; i < column->count; i++)
        if (fields[i])
            give_type(
                json, &column->children[i],
                ctd_path_join(&scope->arena, column->path ? column->path : "", fields[i]->name),
                fields[i]);
}

static const struct ArrowArray *cells_of_batch(struct ctd_scope *scope,
                                               const struct ctd_records *records,
                                               const struct ArrowArray *batch, uint64_t first_row)
{
    struct ctd_chars *objects = ctd_alloc(&scope->arena, (size_t)batch->length, sizeof *objects);
    for (int64_t i = 0; i < batch->length; i++) {
        objects[i] = row_at(batch, i);
        if (!objects[i].start)
            ctd_scope_refuse_at(scope, CTDC_FAILED, NULL, first_row + (uint64_t)i,
                                "is not valid JSON");
    }
    return ctd_json_batch(scope, &((const struct json *)records)->root, objects, batch->length,
                          first_row);
}

static const char *row_text(struct ctd_scope *scope, const struct ctd_records *records,
                            const struct ArrowArray *batch, int64_t index)
{
    (void)records;
    const struct ctd_chars row = row_at(batch, index);
    return row.start < row.end && *row.start == '{'
               ? ctd_object_text(scope, row)
               : ctd_line_text(scope, ctd_text_at(batch->children[0], index));
}

/* DuckDB's own test misses an array after a byte-order mark. */
bool ctd_json_is_array(const struct ctd_file *file)
{
    const char *start = ctd_file_peek(file, 0);
    return start[strcspn(start, "[{")] == '[';
}

/* DuckDB takes an array that stops after a comma for a whole one. */
static void require_closed_array(const struct ctd_file *file)
{
    for (off_t at = file->size; at > 0;) {
        at = at > CTD_PEEKED_BYTES ? at - CTD_PEEKED_BYTES : 0;
        const struct ctd_chars tail = ctd_chars_trim_end(ctd_chars_of(ctd_file_peek(file, at)));
        if (tail.start < tail.end && tail.end[-1] == ']')
            return;
        if (tail.start < tail.end)
            break;
    }
    ctd_scope_fail(file->scope, CTDC_FAILED, "is cut short: its array does not end with ']'");
}

const char *ctd_json_rows_query(const struct ctd_file *file)
{
    const bool is_array = ctd_json_is_array(file);
    if (is_array)
        require_closed_array(file);
    return ctd_format(&file->scope->arena, "SELECT json FROM read_json_objects(%s, format = '%s')",
                      file->sql_path, is_array ? "array" : "auto");
}

/* Where most lines are whole objects, each other line is one bad row. */
static void read_by_lines(struct json *json)
{
    struct ctd_engine *engine = json->file->engine;
    struct ctd_arena *arena = &engine->scope->arena;
    const char *lines =
        ctd_format(arena,
                   "SELECT line, if(json_valid(line), NULL, '') AS bad FROM read_csv(%s, delim = "
                   "'', quote = '', escape = '', columns = {line: 'VARCHAR'}, auto_detect = false, "
                   "header = false, strict_mode = false) WHERE trim(line, e' \\t') <> ''",
                   json->file->sql_path);
    if (ctd_engine_count(engine, ctd_format(arena,
                                            "(SELECT 1 FROM (%s) HAVING 2 * count_if(bad IS NULL "
                                            "AND line LIKE '{%%') >= count(*))",
                                            lines)))
        json->sql = lines;
}

struct ctd_result_plan ctd_json_plan(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_scope *scope = file->scope;
    const bool is_array = ctd_json_is_array(file);
    struct json *json = ctd_alloc(&scope->arena, 1, sizeof *json);
    *json = (struct json){
        {cells_of_batch, row_text, NULL}, file, request, .sql = ctd_json_rows_query(file)};
    give_type(json, &json->root, NULL, request->schema);
    for (uint32_t done = 0; done < json->unknown_count;) {
        const bool may_use_lines = !done && scope->faults && !is_array;
        if (!may_use_lines || !ctd_scope_try(scope, search_file, json)) {
            if (may_use_lines)
                read_by_lines(json);
            search_file(scope, json);
        }
        for (const uint32_t searched = json->unknown_count; done < searched; done++)
            pair_keys(json, json->unknown[done]);
    }
    return (struct ctd_result_plan){file->engine, json->sql, &json->root,
                                    .records = &json->records};
}
