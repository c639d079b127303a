/* Release callbacks that share a scope: see exported.h. */
#include "adbc/base/exported.h"

#include <stdatomic.h>

struct share {
    struct ctd_scope *scope;
    atomic_size_t nodes;
};

static struct share *new_share(struct ctd_scope *scope)
{
    struct share *share = ctd_alloc(&scope->arena, 1, sizeof *share);
    share->scope = scope;
    atomic_init(&share->nodes, 0);
    return share;
}

static void leave(struct share *share)
{
    if (atomic_fetch_sub(&share->nodes, 1) == 1)
        ctd_scope_free(share->scope);
}

static void release_schema(struct ArrowSchema *schema)
{
    for (int64_t i = 0; i < schema->n_children; i++)
        if (schema->children[i]->release)
            schema->children[i]->release(schema->children[i]);
    if (schema->dictionary && schema->dictionary->release)
        schema->dictionary->release(schema->dictionary);
    schema->release = NULL;
    leave(schema->private_data);
}

static void release_array(struct ArrowArray *array)
{
    for (int64_t i = 0; i < array->n_children; i++)
        if (array->children[i]->release)
            array->children[i]->release(array->children[i]);
    array->release = NULL;
    leave(array->private_data);
}

static void share_schema(struct share *share, struct ArrowSchema *schema)
{
    share->nodes++;
    schema->private_data = share;
    schema->release = release_schema;
    for (int64_t i = 0; i < schema->n_children; i++)
        share_schema(share, schema->children[i]);
    if (schema->dictionary)
        share_schema(share, schema->dictionary);
}

static void share_array(struct share *share, struct ArrowArray *array)
{
    share->nodes++;
    array->private_data = share;
    array->release = release_array;
    for (int64_t i = 0; i < array->n_children; i++)
        share_array(share, array->children[i]);
}

void ctd_hand_over_array(struct ctd_scope *scope, struct ArrowArray *root,
                         struct ArrowArray *output)
{
    share_array(new_share(scope), root);
    *output = *root;
}

struct ArrowSchema *ctd_schema_copy(struct ctd_arena *arena, const struct ArrowSchema *schema)
{
    struct ArrowSchema *copy = ctd_alloc(arena, 1, sizeof *copy);
    copy->format = ctd_format(arena, "%s", schema->format);
    copy->name = ctd_format(arena, "%s", schema->name ? schema->name : "");
    copy->metadata = ctd_metadata_copy(arena, schema->metadata);
    copy->flags = schema->flags;
    copy->dictionary = schema->dictionary ? ctd_schema_copy(arena, schema->dictionary) : NULL;
    copy->release = ctd_release_schema_view;
    copy->n_children = schema->n_children;
    copy->children = ctd_alloc(arena, (size_t)schema->n_children, sizeof(struct ArrowSchema *));
    for (int64_t i = 0; i < schema->n_children; i++)
        copy->children[i] = ctd_schema_copy(arena, schema->children[i]);
    return copy;
}

struct ArrowArray *ctd_array_copy(struct ctd_scope *scope, const struct ArrowArray *array)
{
    struct ctd_arena *arena = &scope->arena;
    struct ArrowArray *copy = ctd_alloc(arena, 1, sizeof *copy);
    *copy = *array;
    copy->buffers = ctd_alloc(arena, (size_t)array->n_buffers, sizeof *copy->buffers);
    for (int64_t i = 0; i < array->n_buffers; i++)
        copy->buffers[i] = array->buffers[i];
    copy->children = ctd_alloc(arena, (size_t)array->n_children, sizeof(struct ArrowArray *));
    for (int64_t i = 0; i < array->n_children; i++)
        copy->children[i] = ctd_array_copy(scope, array->children[i]);
    return copy;
}

struct schema_export {
    const struct ArrowSchema *schema;
    struct ArrowSchema *output;
};

static void export_schema(struct ctd_scope *scope, void *argument)
{
    const struct schema_export *call = argument;
    struct ArrowSchema *root = ctd_schema_copy(&scope->arena, call->schema);
    share_schema(new_share(scope), root);
    *call->output = *root;
}

ctdc_status ctd_schema_export(const struct ArrowSchema *schema, struct ArrowSchema *output,
                              ctdc_report **report)
{
    return ctd_scope_open(report, export_schema, &(struct schema_export){schema, output});
}
