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
}

static void share_array(struct share *share, struct ArrowArray *array)
{
    share->nodes++;
    array->private_data = share;
    array->release = release_array;
    for (int64_t i = 0; i < array->n_children; i++)
        share_array(share, array->children[i]);
}

void ctd_hand_over_schema(struct ctd_scope *scope, struct ArrowSchema *root,
                          struct ArrowSchema *output)
{
    share_schema(new_share(scope), root);
    *output = *root;
}

void ctd_hand_over_array(struct ctd_scope *scope, struct ArrowArray *root,
                         struct ArrowArray *output)
{
    share_array(new_share(scope), root);
    *output = *root;
}
