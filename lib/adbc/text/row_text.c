/* Rows as JSON: see row_text.h. */
#include "adbc/text/row_text.h"

#include "adbc/text/new_arrays.h"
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
static struct ctd_text_column as_given(struct ctd_scope *scope,
                                       const struct ctd_text_column *column)
{
    struct ctd_text_column given = *column;
    given.format = column->kind == CTD_COLUMN_PARSED ? "u" : column->format;
    given.children = ctd_alloc(&scope->arena, column->count, sizeof *given.children);
    given.count = 0;
    for (uint32_t i = 0; i < column->count; i++)
        if (column->children[i].kind != CTD_COLUMN_UNREAD)
            given.children[given.count++] = as_given(scope, &column->children[i]);
    return given;
}

const char *ctd_cells_text(struct ctd_scope *scope, const struct ctd_text_column *root,
                           const struct ArrowArray *batch, int64_t index)
{
    const struct ctd_text_column given = as_given(scope, root);
    struct ArrowSchema *schema = ctd_scope_schema(scope);
    struct ArrowArray cells = ctd_array_view(batch);
    cells.n_children = given.count;
    ctd_scope_require(scope, ctd_column_export(&given, schema, scope->report));
    const char *text = ctd_row_text(scope, schema, &cells, index);
    schema->release(schema);
    return text;
}

const char *ctd_line_text(struct ctd_scope *scope, struct ctd_chars line)
{
    struct ctd_text_column root = {0};
    struct ArrowArray *batch = ctd_new_array(scope, 1, 1, 1);
    ctd_column_init_struct(scope, &root, (const char *[]){"line"}, 1);
    root.children->kind = CTD_COLUMN_AS_IS;
    batch->children[0] = ctd_new_strings(scope, &line, 1);
    return ctd_cells_text(scope, &root, batch, 0);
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
