/* Partitions are parsed as the cells of a text file are. */
#include "adbc/dataset/partition_columns.h"

#include "adbc/text/new_arrays.h"
#include "adbc/text/typed_batch.h"

static bool has_name(const char *const *names, uint32_t count, const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (ctd_equal_ignoring_case(names[i], name))
            return true;
    return false;
}

static void join_schemas(struct ctd_scope *scope, struct ctd_partition_columns *columns,
                         const struct ArrowSchema *of_file)
{
    struct ArrowSchema *own = ctd_scope_schema(scope);
    struct ArrowSchema *joined = &columns->schema;
    ctd_scope_require(scope, ctd_column_export(&columns->root, own, scope->report));
    *joined = *of_file;
    joined->n_children += own->n_children;
    joined->children = ctd_alloc(&scope->arena, (size_t)joined->n_children, sizeof(void *));
    for (int64_t i = 0; i < joined->n_children; i++)
        joined->children[i] =
            i < of_file->n_children ? of_file->children[i] : own->children[i - of_file->n_children];
}

const struct ctd_partition_columns *
ctd_partition_columns_new(struct ctd_scope *scope, const struct ArrowSchema *of_file,
                          const struct ctd_partition *partitions, uint32_t count,
                          const ctdc_request *request)
{
    struct ctd_arena *arena = &scope->arena;
    const uint32_t first = (uint32_t)of_file->n_children;
    const char **names = ctd_alloc(arena, (size_t)first + count, sizeof *names);
    struct ctd_partition *added = ctd_alloc(arena, count, sizeof *added);
    uint32_t width = 0;
    for (; width < first; width++)
        names[width] = of_file->children[width]->name ? of_file->children[width]->name : "";
    for (uint32_t i = 0; i < count; i++) {
        if (!has_name(names, width, partitions[i].name)) {
            added[width - first] = partitions[i];
            names[width++] = partitions[i].name;
        }
    }
    struct ctd_text_column all = {0};
    ctd_column_init_struct(scope, &all, names, width);
    const struct ArrowSchema **fields =
        width > first ? ctd_column_pair(scope, &all, request) : NULL;

    struct ctd_partition_columns *columns = ctd_alloc(arena, 1, sizeof *columns);
    struct ctd_text_column *root = &columns->root;
    ctd_column_init_struct(scope, root, names + first, width - first);
    columns->values = ctd_alloc(arena, count, sizeof *columns->values);
    root->count = 0;
    for (uint32_t i = first; i < width; i++) {
        if (!fields[i] && added[i - first].is_optional)
            continue;
        struct ctd_text_column *column = &root->children[root->count];
        column->name = names[i];
        column->kind = CTD_COLUMN_AS_IS;
        if (fields[i])
            ctd_column_init_leaf(scope, column, fields[i], "the name of a folder");
        columns->values[root->count++] = added[i - first].value;
    }
    join_schemas(scope, columns, of_file);
    return columns;
}

static struct ArrowArray *repeated(struct ctd_scope *scope, const char *value, int64_t length)
{
    struct ctd_chars *texts = ctd_alloc(&scope->arena, (size_t)length, sizeof *texts);
    for (int64_t i = 0; value && i < length; i++)
        texts[i] = i ? texts[0] : ctd_chars_of(value);
    return ctd_new_strings(scope, texts, length);
}

struct ArrowArray ctd_with_partitions(struct ctd_scope *scope,
                                      const struct ctd_partition_columns *columns,
                                      const struct ArrowArray *batch, uint64_t first_row)
{
    const uint32_t count = columns->root.count;
    const int64_t length = batch->offset + batch->length;
    struct ArrowArray *texts = ctd_new_array(scope, length, 1, count);
    for (uint32_t i = 0; i < count; i++)
        texts->children[i] = repeated(scope, columns->values[i], length);
    const struct ArrowArray *own = ctd_typed_batch(scope, &columns->root, texts, first_row);
    struct ArrowArray joined = ctd_array_view(batch);
    joined.n_children += count;
    joined.children = ctd_alloc(&scope->arena, (size_t)joined.n_children, sizeof(void *));
    for (int64_t i = 0; i < joined.n_children; i++)
        joined.children[i] =
            i < batch->n_children ? batch->children[i] : own->children[i - batch->n_children];
    return joined;
}
