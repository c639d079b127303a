/* Adds a file's partitions to its columns. They are parsed as the cells of a text file are. */
#include "adbc/dataset/sieve.h"

#include "adbc/text/new_arrays.h"

static bool has_name(const struct ctd_data_column *root, const char *name)
{
    for (int64_t i = 0; i < root->type.n_children; i++)
        if (ctd_equal_ignoring_case(root->type.children[i]->name, name))
            return true;
    return false;
}

/* Two arrays of pointers, as one. */
static void *joined(struct ctd_scope *scope, const void *first, int64_t first_count,
                    const void *second, int64_t second_count)
{
    void **both = ctd_alloc(&scope->arena, (size_t)(first_count + second_count), sizeof *both);
    if (first_count)
        memcpy((void *)both, first, (size_t)first_count * sizeof *both);
    if (second_count)
        memcpy((void *)(both + first_count), second, (size_t)second_count * sizeof *both);
    return (void *)both;
}

struct ctd_partition_columns ctd_partition_columns_of(struct ctd_scope *scope,
                                                      const struct ArrowSchema *of_file,
                                                      const struct ctd_listed_file *file,
                                                      const ctdc_request *request)
{
    const int64_t first = of_file->n_children;
    struct ctd_data_column *all = ctd_column_add(scope, NULL, "");
    struct ctd_data_column *own = ctd_column_add(scope, NULL, "");
    struct ctd_partition *added = ctd_alloc(&scope->arena, file->partition_count, sizeof *added);
    for (int64_t i = 0; i < first; i++)
        ctd_column_add(scope, all, of_file->children[i]->name ? of_file->children[i]->name : "");
    for (uint32_t i = 0; i < file->partition_count; i++)
        if (!has_name(all, file->partitions[i].name))
            added[ctd_column_add(scope, all, file->partitions[i].name)->index - first] =
                file->partitions[i];
    const struct ArrowSchema **fields =
        all->type.n_children > first ? ctd_column_pair(scope, all, request) : NULL;
    for (int64_t i = first; i < all->type.n_children; i++) {
        if (!fields[i] && added[i - first].is_optional)
            continue;
        struct ctd_data_column *column = ctd_column_add(scope, own, added[i - first].name);
        column->kind = CTD_COLUMN_AS_IS;
        if (fields[i])
            ctd_column_init_leaf(scope, column, fields[i], "the name of a folder");
        added[column->index] = added[i - first];
    }
    struct ctd_partition_columns columns = {*of_file, own, added};
    columns.schema.n_children += own->type.n_children;
    columns.schema.children =
        joined(scope, of_file->children, first, own->type.children, own->type.n_children);
    return columns;
}

static struct ArrowArray *repeated(struct ctd_scope *scope, const char *value, int64_t length)
{
    const struct ctd_chars text = value ? ctd_chars_of(value) : (struct ctd_chars){0};
    struct ctd_strings strings = ctd_strings_start(scope, length);
    while (strings.length < length)
        ctd_strings_add(&strings, text);
    return ctd_strings_finish(scope, &strings);
}

struct ArrowArray ctd_with_partitions(struct ctd_scope *scope,
                                      const struct ctd_partition_columns *columns,
                                      const struct ArrowArray *batch, uint64_t first_row)
{
    const int64_t count = columns->root->type.n_children;
    const int64_t length = batch->offset + batch->length;
    struct ArrowArray *texts = ctd_new_array(scope, length, 1, count);
    for (int64_t i = 0; i < count; i++)
        texts->children[i] = repeated(scope, columns->partitions[i].value, length);
    const struct ArrowArray *own = ctd_typed_batch(scope, columns->root, texts, first_row);
    struct ArrowArray all = ctd_array_view(batch);
    all.n_children += count;
    all.children = joined(scope, batch->children, batch->n_children, own->children, count);
    return all;
}
