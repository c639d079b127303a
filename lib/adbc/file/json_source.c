/* Reads JSON: an array of objects, or one object after another.
 *
 * JSON has no header. The real names of a struct are all the keys that its objects have, anywhere
 * in the file, and finding them takes one pass for each struct. Then DuckDB reads the nesting, and
 * leaves each leaf as JSON text. */
#include "adbc/file/file.h"

#include "adbc/base/sql.h"

#include <string.h>

/* The values that one column has in the whole file. */
struct place {
    const struct ctd_file *file;
    const char *values; /* a query, with one column `v` */
    const char *path;
};

static struct place below(const struct place *place, const char *expression, const char *step)
{
    struct ctd_arena *arena = &place->file->scope->arena;
    return (struct place){place->file,
                          ctd_format(arena, "SELECT %s AS v FROM (%s)", expression, place->values),
                          ctd_format(arena, "%s%s", place->path, step)};
}

/* The key goes in a JSON Pointer, where only `~` and `/` mean anything. */
static struct place at_key(const struct place *place, const char *key, const char *field)
{
    struct ctd_scope *scope = place->file->scope;
    return below(place,
                 ctd_format(&scope->arena,
                            "json_extract(v, '/' || replace(replace(%s, '~', '~0'), '/', '~1'))",
                            ctd_sql_string(scope, key)),
                 ctd_format(&scope->arena, "%s%s", *place->path ? "." : "", field));
}

/* Makes `column` a struct of the keys, in the order in which they first appear. */
static void find_keys(const struct place *place, struct ctd_text_column *column)
{
    struct ctd_scope *scope = place->file->scope;
    const struct ctd_grid keys = ctd_engine_grid(
        place->file->engine,
        ctd_format(&scope->arena,
                   "SELECT k FROM (SELECT k, row_number() OVER () AS n FROM "
                   "(SELECT unnest(json_keys(v)) AS k FROM (%s))) GROUP BY k ORDER BY min(n)",
                   place->values));
    const char **names = ctd_alloc(&scope->arena, keys.count, sizeof *names);
    for (uint32_t i = 0; i < keys.count; i++)
        names[i] = keys.rows[i][0];
    ctd_column_init_struct(scope, column, names, keys.count);
}

/* A pin only says how it pairs the top level. Below that this stands in, and is confirmed later. */
static const struct ArrowSchema **pair_by_name(struct ctd_scope *scope,
                                               const struct ctd_text_column *column,
                                               const struct ArrowSchema *record)
{
    const struct ArrowSchema **fields =
        ctd_alloc(&scope->arena, column->count, sizeof(const struct ArrowSchema *));
    for (int64_t f = 0; f < record->n_children; f++) {
        const char *name = record->children[f]->name;
        uint32_t found = column->count;
        for (uint32_t i = 0; i < column->count; i++)
            if (!strcmp(column->children[i].name, name) ||
                (found == column->count && !fields[i] &&
                 ctd_equal_ignoring_case(column->children[i].name, name)))
                found = i;
        if (found < column->count)
            fields[found] = record->children[f];
    }
    return fields;
}

/* Writers leave out keys that are null, so an optional field that no object has is not missing.
 * Beside a key that feeds nothing it may have been renamed, and then the pin must see that. */
static const struct ArrowSchema **add_omitted(struct ctd_scope *scope,
                                              struct ctd_text_column *column,
                                              const struct ArrowSchema **fields,
                                              const struct ArrowSchema *record)
{
    const size_t most = column->count + (size_t)record->n_children;
    const char **names = ctd_alloc(&scope->arena, most, sizeof *names);
    const struct ArrowSchema **all = ctd_alloc(&scope->arena, most, sizeof(struct ArrowSchema *));
    uint32_t count = 0;
    for (; count < column->count; count++) {
        if (!fields[count])
            return fields;
        names[count] = column->children[count].name;
        all[count] = fields[count];
    }
    for (int64_t f = 0; f < record->n_children; f++) {
        const struct ArrowSchema *field = record->children[f];
        bool is_fed = false;
        for (uint32_t i = 0; i < column->count; i++)
            is_fed |= fields[i] == field;
        if (!is_fed && (!column->count || (field->flags & ARROW_FLAG_NULLABLE))) {
            names[count] = field->name;
            all[count++] = field;
        }
    }
    ctd_column_init_struct(scope, column, names, count);
    return all;
}

static const char *plan_value(const struct place *place, struct ctd_text_column *column,
                              const struct ArrowSchema *field);

/* Returns the columns to read, as `"name" TYPE` or, for read_json itself, as `"name": 'TYPE'`. */
static const char *plan_struct(const struct place *place, struct ctd_text_column *column,
                               const struct ArrowSchema *record, const ctdc_request *root_request)
{
    struct ctd_scope *scope = place->file->scope;
    find_keys(place, column);
    const struct ArrowSchema **fields = root_request ? ctd_column_pair(scope, column, root_request)
                                                     : pair_by_name(scope, column, record);
    if (root_request && !column->count)
        ctd_scope_require(scope, ctdc_report_add(scope->report, CTDC_OK, NULL, 0,
                                                 "%s: has no keys, so there was nothing to pin",
                                                 scope->subject));
    fields = add_omitted(scope, column, fields, record);
    struct ctd_text members = {.arena = &scope->arena};
    for (uint32_t i = 0; i < column->count; i++) {
        if (!fields[i])
            continue;
        struct ctd_text_column *child = &column->children[i];
        const struct place inner = at_key(place, child->name, fields[i]->name);
        const char *type = plan_value(&inner, child, fields[i]);
        ctd_sql_list_add(&members, "%s%s %s", ctd_sql_name(scope, child->name),
                         root_request ? ":" : "",
                         root_request ? ctd_sql_string(scope, type) : type);
    }
    /* DuckDB has no empty struct. No column takes this member. */
    if (!members.length)
        return root_request ? "unread: 'JSON'" : "unread JSON";
    return ctd_text_string(&members);
}

static struct ctd_text_column *init_list(struct ctd_scope *scope, struct ctd_text_column *column,
                                         const char *format)
{
    ctd_column_init_struct(scope, column, (const char *[]){"item"}, 1);
    column->kind = CTD_COLUMN_LIST;
    column->format = format;
    return column->children;
}

static const char *plan_map(const struct place *place, struct ctd_text_column *column,
                            const struct ArrowSchema *entry)
{
    struct ctd_scope *scope = place->file->scope;
    struct ctd_text_column *entries = init_list(scope, column, "+m");
    ctd_column_init_struct(scope, entries, (const char *[]){"key", "value"}, 2);
    struct ctd_text_column *key = &entries->children[0];
    entries->is_required = key->is_required = true;
    key->path = ctd_format(&scope->arena, "%s<key>", place->path);
    ctd_column_init_leaf(scope, key, entry->children[0], "JSON");
    const struct place values = below(place, "unnest(json_extract(v, '$.*'))", "<value>");
    return ctd_format(&scope->arena, "MAP(VARCHAR, %s)",
                      plan_value(&values, &entries->children[1], entry->children[1]));
}

/* Returns the type to read it as. */
static const char *plan_value(const struct place *place, struct ctd_text_column *column,
                              const struct ArrowSchema *field)
{
    struct ctd_scope *scope = place->file->scope;
    column->path = place->path;
    if (!strcmp(field->format, "+s"))
        return ctd_format(&scope->arena, "STRUCT(%s)", plan_struct(place, column, field, NULL));
    if (!strcmp(field->format, "+m"))
        return plan_map(place, column, field->children[0]);
    if (field->format[0] == '+') {
        const struct place elements = below(place, "unnest(json_extract(v, '$[*]'))", "[]");
        return ctd_format(
            &scope->arena, "%s[]",
            plan_value(&elements, init_list(scope, column, "+l"), field->children[0]));
    }
    ctd_column_init_leaf(scope, column, field, "JSON");
    column->is_json = true;
    return "JSON";
}

static void free_report(void *object)
{
    ctdc_report_free(*(ctdc_report **)object);
}

static void retype_unread(struct ctd_text_column *column, const char *format)
{
    if (column->kind == CTD_COLUMN_UNREAD)
        column->format = format;
    for (uint32_t i = 0; i < column->count; i++)
        retype_unread(&column->children[i], format);
}

/* Each key has the type of the field that it was paired with, so a finding about a type shows that
 * the rule pairs it otherwise. An unread key is tried as two types, as no field can have both. */
static void confirm_pairing(struct ctd_scope *scope, struct ctd_text_column *root,
                            const ctdc_pin *pin)
{
    static const char *const formats[] = {"b", "u"};
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++) {
        struct ArrowSchema *schema = ctd_scope_schema(scope);
        ctdc_report **report = ctd_scope_own(scope, sizeof(ctdc_report *), free_report);
        retype_unread(root, formats[i]);
        ctd_scope_require(scope, ctd_column_export(root, schema, scope->report));
        if (ctdc_pin_check(pin, schema, report) == CTDC_NO_MEMORY)
            ctd_scope_fail(scope, CTDC_NO_MEMORY, "out of memory");
        const ctdc_finding *finding;
        for (size_t n = 0; (finding = ctdc_report_finding(*report, n)); n++)
            if (!strcmp(finding->kind, "type"))
                ctd_scope_fail_at(scope, CTDC_INVALID, finding->path, 0,
                                  "is fed by a key of another name, but below the top level JSON "
                                  "is only paired by name; use CTDC_NAME");
    }
}

/* DuckDB's own test misses an array after a byte-order mark. */
bool ctd_json_is_array(const struct ctd_file *file)
{
    const char *start = ctd_file_peek(file, 0);
    return start[strcspn(start, "[{")] == '[';
}

struct ctd_result_plan ctd_json_plan(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_arena *arena = &file->scope->arena;
    const char *arguments = ctd_format(arena, "%s, format = '%s'", file->sql_path,
                                       ctd_json_is_array(file) ? "array" : "auto");
    const struct place records = {
        file, ctd_format(arena, "SELECT json AS v FROM read_json_objects(%s)", arguments), ""};
    struct ctd_text_column *root = ctd_alloc(arena, 1, sizeof *root);
    const char *sql =
        ctd_format(arena, "SELECT * FROM read_json(%s, records = true, columns = {%s})", arguments,
                   plan_struct(&records, root, request->schema, request));
    confirm_pairing(file->scope, root, request->pin);
    return (struct ctd_result_plan){.engine = file->engine, .sql = sql, .columns = root};
}
