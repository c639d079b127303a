/* A row as it was read, in a JSON object, for when it has been rejected. */
#include "adbc/text/column.h"

#include "core/base/utf8.h"

#include <stdlib.h>

static void free_text(void *object)
{
    free(*(char **)object);
}

const char *ctd_row_text(struct ctd_scope *scope, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, int64_t index)
{
    char **text = ctd_scope_own(scope, sizeof *text, free_text);
    ctd_scope_require(scope, ctdc_row_to_json(schema, batch, index, text, scope->report));
    return *text;
}

/* The columns that the engine gives, with their types before they are parsed. */
static struct ArrowSchema *as_given(struct ctd_scope *scope, const struct ctd_data_column *column)
{
    struct ArrowSchema *given = ctd_alloc(&scope->arena, 1, sizeof *given);
    *given = column->type;
    given->format = column->kind == CTD_COLUMN_PARSED ? "u" : given->format;
    given->children = ctd_alloc(&scope->arena, (size_t)given->n_children, sizeof(void *));
    given->n_children = 0;
    for (int64_t i = 0; i < column->type.n_children; i++)
        if (ctd_subcolumn(column, i)->kind != CTD_COLUMN_UNREAD)
            given->children[given->n_children++] = as_given(scope, ctd_subcolumn(column, i));
    return given;
}

const char *ctd_cells_text(struct ctd_scope *scope, const struct ctd_data_column *root,
                           const struct ArrowArray *batch, int64_t index)
{
    const struct ArrowSchema *schema = as_given(scope, root);
    struct ArrowArray cells = ctd_array_view(batch);
    cells.n_children = schema->n_children;
    return ctd_row_text(scope, schema, &cells, index);
}

const char *ctd_field_text(struct ctd_scope *scope, struct ArrowSchema field,
                           struct ArrowArray values, int64_t index)
{
    const struct ArrowSchema row = {"+s", .n_children = 1,
                                    .children = &(struct ArrowSchema *){&field},
                                    .release = ctd_release_schema_view};
    const struct ArrowArray rows = {values.length,
                                    .n_buffers = 1,
                                    .n_children = 1,
                                    .buffers = &(const void *){NULL},
                                    .children = &(struct ArrowArray *){&values},
                                    .release = ctd_release_view};
    return ctd_row_text(scope, &row, &rows, index);
}

const char *ctd_object_text(struct ctd_scope *scope, struct ctd_chars object)
{
    struct ctd_text text = {.arena = &scope->arena};
    const char *at = ctd_copy_text(&scope->arena, object.start, ctd_chars_length(object));
    while (*at) {
        const char *start = at;
        const uint32_t character = ctd_next_character(&at);
        if (character < ' ')
            ctd_text_puts(&text, " ");
        else if (ctd_is_control(character))
            ctd_text_printf(&text, "\\u%04x", (unsigned)character);
        else
            ctd_text_add(&text, start, (size_t)(at - start));
    }
    return ctd_text_string(&text);
}
