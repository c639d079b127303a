/* JSON has no header. The real names of a struct are all the keys that its objects have, anywhere
 * in the file. Only the pin can say which keys hold further structs, so finding the names takes one
 * pass for each level of structs. */
#include "adbc/file/file_source.h"

#include "adbc/split/json_rows.h"
#include "adbc/text/json_text.h"
#include "core/base/utf8.h"

#include <inttypes.h>

#define MOST_KEYS 250000

/* A struct whose keys the next pass finds. */
struct unknown {
    struct ctd_data_column *column;
    const struct ArrowSchema *record;
};

struct json {
    struct ctd_records records;
    const struct ctd_file *file;
    const ctdc_request *request;
    struct ctd_json_reader reader;
    uint64_t rows; /* objects, in the latest pass */
    struct ctd_data_column *root;
    uint32_t key_count;
    struct unknown *unknown;
    uint32_t unknown_count;
    uint32_t unknown_capacity;
};

static struct ctd_data_column *add_key(struct json *json, struct ctd_data_column *column,
                                       struct ctd_chars key)
{
    struct ctd_scope *scope = json->file->scope;
    if (++json->key_count > MOST_KEYS)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "has more than %d different keys; keys that vary belong in a CTDC_MAP",
                       MOST_KEYS);
    const size_t length = ctd_chars_length(key);
    const char *name = ctd_copy_text(&scope->arena, key.start, length);
    struct ctd_data_column *added = ctd_column_add(
        scope, column, strlen(name) < length ? ctd_excerpt(&scope->arena, name, length) : name);
    ctd_map_add(&column->keys, name, length, added);
    return added;
}

static void find_keys(struct json *json, struct ctd_arena *scratch, struct ctd_data_column *column,
                      struct ctd_chars value)
{
    struct ctd_chars inside;
    struct ctd_chars key = {0};
    const bool is_list = column->kind == CTD_COLUMN_LIST && strcmp(column->type.format, "+m") != 0;
    if (column->kind < CTD_COLUMN_STRUCT || !ctd_json_enter(value, is_list ? '[' : '{', &inside))
        return;
    while ((is_list || ctd_json_next(&inside, &key)) && ctd_json_next(&inside, &value)) {
        if (column->kind == CTD_COLUMN_LIST) {
            struct ctd_data_column *item = ctd_subcolumn(column, 0);
            find_keys(json, scratch, is_list ? item : ctd_subcolumn(item, 1), value);
            continue;
        }
        struct ctd_data_column *found = ctd_json_key(scratch, column, key);
        found = found ? found : add_key(json, column, ctd_json_plain(scratch, key));
        found->rows += found->latest_row != json->rows;
        found->latest_row = json->rows;
        find_keys(json, scratch, found, value);
    }
}

static bool next_record(struct ctd_scope *scope, struct ctd_records *records,
                        struct ctd_record *record)
{
    struct ctd_json_reader *reader = &((struct json *)records)->reader;
    if (!ctd_json_next_row(scope, reader))
        return false;
    record->text = *record->cells = reader->text;
    record->problem =
        reader->problem ? ctd_format(&scope->arena, "is not valid JSON, on line %" PRIu64 ": %s",
                                     ctd_window_line(scope, reader->window, reader->problem_place),
                                     reader->problem)
                        : NULL;
    return true;
}

static void search_file(struct json *json, struct ctd_arena *scratch)
{
    struct ctd_scope *scope = json->file->scope;
    struct ctd_json_reader *reader = &json->reader;
    for (json->rows = 0; ctd_json_next_row(scope, reader); ctd_arena_release(scratch)) {
        if (!reader->problem && *reader->text.start == '{') {
            json->rows++;
            find_keys(json, scratch, json->root, reader->text);
        }
    }
    *reader = ctd_json_start(scope, reader->window);
}

/* In a run that goes on past bad rows, a key that the rule refuses is a fault of each row that has
 * it. Only one that every row has is a column of the file. */
static void drop_strays(const struct json *json, struct ctd_data_column *column,
                        const struct ArrowSchema **fields)
{
    int64_t kept = 0;
    for (int64_t i = 0; i < column->type.n_children; i++) {
        struct ctd_data_column *key = ctd_subcolumn(column, i);
        key->is_stray = json->file->scope->faults && key->is_refused && key->rows < json->rows;
        key->index = kept;
        fields[kept] = fields[i];
        column->type.children[kept] = &key->type;
        kept += !key->is_stray;
    }
    column->type.n_children = kept;
}

/* Writers leave out keys that are null, so an optional field that no object has is not missing.
 * Beside a key that feeds nothing it may have been renamed, and then the pin must see that. Under a
 * schema each row answers for its own keys, since another may rightly lack the whole object. */
static const struct ArrowSchema **add_omitted(struct json *json, struct unknown found,
                                              const struct ArrowSchema **fields)
{
    const uint32_t count = (uint32_t)found.column->type.n_children;
    const bool has_schema = found.record->n_children && ctd_json_words_of(*found.record->children);
    for (uint32_t i = 0; i < count; i++)
        if (!fields[i] && (!has_schema || ctd_subcolumn(found.column, i)->is_refused))
            return fields;
    const struct ArrowSchema **all = ctd_alloc(
        &json->file->scope->arena, count + (size_t)found.record->n_children, sizeof(void *));
    memcpy((void *)all, (const void *)fields, count * sizeof(void *));
    for (int64_t f = 0; f < found.record->n_children; f++) {
        const struct ArrowSchema *field = found.record->children[f];
        bool is_fed = found.column == json->root && ctd_file_is_given(json->file, field->name);
        for (uint32_t i = 0; i < count; i++)
            is_fed |= fields[i] == field;
        if (!is_fed && (!count || (has_schema && found.column != json->root) ||
                        (field->flags & ARROW_FLAG_NULLABLE)))
            all[add_key(json, found.column, ctd_chars_of(field->name))->index] = field;
    }
    return all;
}

static void give_type(struct json *json, struct ctd_data_column *column, const char *path,
                      const struct ArrowSchema *field)
{
    struct ctd_scope *scope = json->file->scope;
    struct ctd_arena *arena = &scope->arena;
    column->path = path;
    column->words = ctd_json_words_of(field);
    if (field->format[0] == '+')
        ctd_column_nest(column, strchr("sm", field->format[1]) ? field->format : "+l");
    if (!strcmp(field->format, "+s")) {
        CTD_PUSH(arena, json->unknown, json->unknown_count, json->unknown_capacity,
                 ((struct unknown){column, field}));
    } else if (!strcmp(field->format, "+m")) {
        struct ArrowSchema *const *parts = field->children[0]->children;
        struct ctd_data_column *entries = ctd_column_add(scope, column, "item");
        struct ctd_data_column *key = ctd_column_add(scope, entries, "key");
        ctd_column_nest(entries, "+s");
        entries->type.flags = key->type.flags = 0;
        give_type(json, key, ctd_format(arena, "%s<key>", path), parts[0]);
        give_type(json, ctd_column_add(scope, entries, "value"),
                  ctd_format(arena, "%s<value>", path), parts[1]);
        key->words = 0; /* a key is a string, whatever its type */
    } else if (field->format[0] == '+') {
        give_type(json, ctd_column_add(scope, column, "item"), ctd_format(arena, "%s[]", path),
                  field->children[0]);
    } else {
        ctd_column_init_leaf(scope, column, field, "JSON");
        column->cell.takes_exponent = column->words;
        column->cell.may_be_inexact = column->words && column->cell.is_utc && scope->drops_values;
    }
}

static void pair_keys(struct json *json, struct unknown found)
{
    struct ctd_scope *scope = json->file->scope;
    struct ctd_data_column *column = found.column;
    if (column == json->root && !column->type.n_children)
        ctd_scope_require(scope, ctdc_report_add(scope->report, CTDC_OK, NULL, 0,
                                                 "%s: has no keys, so no field was checked",
                                                 scope->subject));
    const struct ArrowSchema **fields =
        ctd_column_pair_at(scope, json->root, json->request, column, found.record);
    drop_strays(json, column, fields);
    fields = add_omitted(json, found, fields);
    for (int64_t i = 0; i < column->type.n_children; i++) {
        struct ctd_data_column *child = ctd_subcolumn(column, i);
        if (fields[i]) {
            give_type(json, child, ctd_path_join(&scope->arena, column->path, fields[i]->name),
                      fields[i]);
        } else if (scope->reads_all && !child->is_refused) {
            child->kind = CTD_COLUMN_AS_IS;
            child->type.metadata = ctd_json_text_metadata(&scope->arena);
        }
    }
}

bool ctd_json_was_array(const struct ctd_records *records)
{
    return ctd_json_is_array(&((const struct json *)records)->reader);
}

struct ctd_records *ctd_json_records(const struct ctd_file *file)
{
    struct ctd_scope *scope = file->scope;
    const char *start = ctd_file_peek(file, 0);
    if (!strncmp(start, "\xff\xfe", 2) || !strncmp(start, "\xfe\xff", 2))
        ctd_scope_fail(scope, CTDC_FAILED, "is UTF-16, but JSON must be UTF-8");
    struct json *json = ctd_alloc(&scope->arena, 1, sizeof *json);
    struct ctd_data_column *root = ctd_column_add(scope, NULL, "");
    *json = (struct json){{scope, root, .are_objects = true, .next = next_record},
                          file,
                          .root = root,
                          .reader = ctd_json_start(scope, ctd_window_new(scope, file->descriptor))};
    return &json->records;
}

struct ctd_records *ctd_json_open(const struct ctd_file *file, const ctdc_request *request)
{
    struct json *json = (struct json *)ctd_json_records(file);
    struct ctd_arena *scratch = ctd_scope_scratch(file->scope);
    json->request = request;
    give_type(json, json->root, NULL, request->schema);
    for (uint32_t done = 0; done < json->unknown_count;) {
        search_file(json, scratch);
        for (const uint32_t searched = json->unknown_count; done < searched; done++)
            pair_keys(json, json->unknown[done]);
    }
    return &json->records;
}
