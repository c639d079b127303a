/* Trees of columns, and their pairing with fields. */
#include "adbc/text/column.h"

struct ctd_data_column *ctd_column_add(struct ctd_scope *scope, struct ctd_data_column *parent,
                                       const char *name)
{
    struct ctd_data_column *column = ctd_alloc(&scope->arena, 1, sizeof *column);
    column->type = (struct ArrowSchema){"u", name, .release = ctd_release_schema_view};
    column->keys.arena = &scope->arena;
    if (!parent) {
        ctd_column_nest(column, "+s");
        return column;
    }
    column->type.flags = ARROW_FLAG_NULLABLE;
    column->index = parent->type.n_children;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    CTD_PUSH(&scope->arena, parent->type.children, parent->type.n_children, parent->capacity,
             &column->type);
    return column;
}

void ctd_column_nest(struct ctd_data_column *column, const char *format)
{
    column->kind = strcmp(format, "+s") != 0 ? CTD_COLUMN_LIST : CTD_COLUMN_STRUCT;
    column->type.format = format;
}

const struct ArrowSchema **ctd_column_pair_at(struct ctd_scope *scope,
                                              const struct ctd_data_column *root,
                                              const ctdc_request *request,
                                              const struct ctd_data_column *inner,
                                              const struct ArrowSchema *record)
{
    const size_t count = (size_t)inner->type.n_children;
    int64_t *indices = ctd_alloc(&scope->arena, count, sizeof *indices);
    const struct ArrowSchema **fields = ctd_alloc(&scope->arena, count, sizeof(void *));
    ctd_scope_require(scope, ctdc_pin_pair_inside_(request->pin, &root->type, &inner->type, indices,
                                                   scope->report));
    for (int64_t i = 0; i < inner->type.n_children; i++) {
        fields[i] = indices[i] < 0 ? NULL : record->children[indices[i]];
        ctd_subcolumn(inner, i)->is_refused = indices[i] == CTDC_REFUSED_;
    }
    return fields;
}

const struct ArrowSchema **ctd_column_pair(struct ctd_scope *scope,
                                           const struct ctd_data_column *root,
                                           const ctdc_request *request)
{
    return ctd_column_pair_at(scope, root, request, root, request->schema);
}

void ctd_column_init_leaf(struct ctd_scope *scope, struct ctd_data_column *column,
                          const struct ArrowSchema *field, const char *holder)
{
    if (!column->path)
        column->path = field->name;
    column->type.format = field->format;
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
