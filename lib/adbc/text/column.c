/* Trees of columns, and their Arrow schemas. */
#include "adbc/text/column.h"

#include "adbc/base/exported.h"
#include "adbc/base/metadata.h"

#include <string.h>

void ctd_column_init_struct(struct ctd_scope *scope, struct ctd_text_column *column,
                            const char *const *names, uint32_t count)
{
    column->kind = CTD_COLUMN_STRUCT;
    column->format = "+s";
    column->count = column->capacity = count;
    column->children = ctd_alloc(&scope->arena, count, sizeof *column->children);
    for (uint32_t i = 0; i < count; i++)
        column->children[i] = (struct ctd_text_column){.name = names[i], .format = "u"};
}

/* `schema` is that of `column`. */
static const struct ArrowSchema *find_schema(const struct ctd_text_column *column,
                                             const struct ArrowSchema *schema,
                                             const struct ctd_text_column *wanted)
{
    if (column == wanted)
        return schema;
    const struct ArrowSchema *found = NULL;
    for (uint32_t i = 0; !found && i < column->count; i++)
        found = find_schema(&column->children[i], schema->children[i], wanted);
    return found;
}

const struct ArrowSchema **ctd_column_pair_at(struct ctd_scope *scope,
                                              const struct ctd_text_column *root,
                                              const ctdc_request *request,
                                              const struct ctd_text_column *inner,
                                              const struct ArrowSchema *record)
{
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    int64_t *indices = ctd_alloc(&scope->arena, inner->count, sizeof *indices);
    const struct ArrowSchema **fields =
        ctd_alloc(&scope->arena, inner->count, sizeof(const struct ArrowSchema *));
    ctd_scope_require(scope, ctd_column_export(root, schema, scope->report));
    ctd_scope_require(scope,
                      ctdc_pin_pair_inside_(request->pin, schema, find_schema(root, schema, inner),
                                            indices, scope->report));
    schema->release(schema);
    for (uint32_t i = 0; i < inner->count; i++) {
        fields[i] = indices[i] < 0 ? NULL : record->children[indices[i]];
        inner->children[i].is_refused = indices[i] == CTDC_REFUSED_;
    }
    return fields;
}

const struct ArrowSchema **ctd_column_pair(struct ctd_scope *scope,
                                           const struct ctd_text_column *root,
                                           const ctdc_request *request)
{
    return ctd_column_pair_at(scope, root, request, root, request->schema);
}

void ctd_column_init_leaf(struct ctd_scope *scope, struct ctd_text_column *column,
                          const struct ArrowSchema *field, const char *holder)
{
    if (!column->path)
        column->path = field->name;
    column->format = field->format;
    if (!strcmp(field->format, "u"))
        column->kind = CTD_COLUMN_AS_IS;
    else if (ctd_cell_type_of(field->format, &column->cell))
        column->kind = CTD_COLUMN_PARSED;
    else
        ctd_scope_fail_at(scope, CTDC_INVALID, column->path, 0, "is %s, which %s cannot hold",
                          field->format[0] == '+'   ? "a struct, list or map"
                          : field->format[0] == 'e' ? "a 16-bit float"
                                                    : "bytes",
                          holder);
}

unsigned ctd_json_words_of(const struct ArrowSchema *field)
{
    const struct ctd_chars text = ctd_metadata_value(field, CTD_JSON_WORDS_KEY);
    unsigned words = 0;
    for (const char *at = text.start; at < text.end; at++)
        words = words * 10 + (unsigned)(*at - '0');
    return words;
}

static const char *copy_of(struct ctd_scope *scope, const char *text)
{
    return text ? ctd_copy_text(&scope->arena, text, strlen(text)) : "";
}

static struct ArrowSchema *schema_of(struct ctd_scope *scope, const struct ctd_text_column *column)
{
    struct ArrowSchema *schema = ctd_alloc(&scope->arena, 1, sizeof *schema);
    schema->name = copy_of(scope, column->name);
    schema->format = copy_of(scope, column->format);
    schema->flags = column->is_required ? 0 : ARROW_FLAG_NULLABLE;
    if (column->is_json)
        schema->metadata = ctd_metadata(&scope->arena, CTD_EXTENSION_KEY, CTD_JSON_EXTENSION);
    schema->n_children = column->count;
    schema->children = ctd_alloc(&scope->arena, column->count, sizeof(struct ArrowSchema *));
    for (uint32_t i = 0; i < column->count; i++)
        schema->children[i] = schema_of(scope, &column->children[i]);
    return schema;
}

struct export
{
    const struct ctd_text_column *root;
    struct ArrowSchema *schema;
};

static void export_root(struct ctd_scope *scope, void *argument)
{
    const struct export *export = argument;
    struct ArrowSchema *root = schema_of(scope, export->root);
    root->flags = 0;
    ctd_hand_over_schema(scope, root, export->schema);
}

ctdc_status ctd_column_export(const struct ctd_text_column *root, struct ArrowSchema *schema,
                              ctdc_report **report)
{
    return ctd_scope_open(report, export_root, &(struct export){root, schema});
}
