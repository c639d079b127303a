/* One tree has the fields, and the rest. Each of its nodes knows its place in the latest source. */
#include "adbc/dataset/whole.h"

#include "adbc/base/exported.h"
#include "adbc/text/copied.h"
#include "adbc/text/new_arrays.h"
#include "core/base/map.h"

#define MOST_ADDED 10000

struct node {
    const char *name;
    const struct ArrowSchema *type;  /* NULL for the text of JSON */
    bool is_typed;                   /* false while only nulls have been met */
    const struct ArrowSchema *given; /* NULL if the source lacks it */
    int64_t given_index;
    bool has_rest;          /* below it */
    struct node **children; /* the type's own, and then the rest */
    uint32_t count;
    uint32_t capacity;
    struct ctd_map names;
};

struct ctd_whole {
    struct ctd_arena *arena;
    const ctdc_pin *pin;
    ctdc_format format;
    struct node *root;
    uint32_t added;
    bool is_settled;
};

static void add_child(struct ctd_arena *arena, struct node *parent, struct node *child)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    CTD_PUSH(arena, parent->children, parent->count, parent->capacity, child);
}

/* DuckDB, which writes all but JSON, takes names that differ in case for one. */
static struct node *node_of_field(struct ctd_arena *arena, const struct ArrowSchema *field,
                                  bool ignores_case)
{
    struct node *node = ctd_alloc(arena, 1, sizeof *node);
    *node =
        (struct node){field->name, field, .names = {.arena = arena, .ignores_case = ignores_case}};
    for (int64_t i = 0; i < field->n_children; i++) {
        struct node *child = node_of_field(arena, field->children[i], ignores_case);
        add_child(arena, node, child);
        ctd_map_add_name(&node->names, child->name, node);
    }
    return node;
}

struct ctd_whole *ctd_whole_new(struct ctd_arena *arena, const ctdc_request *request,
                                ctdc_format format)
{
    struct ctd_whole *whole = ctd_alloc(arena, 1, sizeof *whole);
    *whole = (struct ctd_whole){arena, request->pin, format,
                                .root = node_of_field(arena, request->schema, format != CTDC_JSON)};
    return whole;
}

static bool is_held(ctdc_format format, const struct ArrowSchema *type)
{
    bool is_all = ctd_can_copy(type) && !ctd_is_json_text(type) &&
                  (*type->format == 'z'   ? format == CTDC_PARQUET
                   : *type->format == '+' ? format != CTDC_CSV && type->n_children
                                          : true);
    for (int64_t i = 0; i < type->n_children; i++)
        is_all &= is_held(format, type->children[i]);
    return is_all;
}

static bool are_alike(const struct ArrowSchema *left, const struct ArrowSchema *right)
{
    bool is_all = !strcmp(left->format, right->format) && left->n_children == right->n_children;
    for (int64_t i = 0; is_all && i < left->n_children; i++)
        is_all =
            are_alike(left->children[i], right->children[i]) &&
            (left->format[1] != 's' || !strcmp(left->children[i]->name, right->children[i]->name));
    return is_all;
}

static void require_unsettled(struct ctd_scope *scope, const struct ctd_whole *whole)
{
    if (whole->is_settled)
        ctd_scope_fail(scope, CTDC_FAILED, "changed while it was read");
}

/* A name that is taken, by a field or by another column of this source, gets an underscore. */
static struct node *rest_named(struct ctd_scope *scope, struct ctd_whole *whole,
                               struct node *parent, const char *name)
{
    struct node *node;
    while ((node = ctd_map_get_name(&parent->names, name)) && (node == parent || node->given))
        name = ctd_format(&scope->arena, "%s_", name);
    if (node)
        return node;
    require_unsettled(scope, whole);
    if (++whole->added > MOST_ADDED)
        ctd_scope_fail(scope, CTDC_FAILED,
                       "has more than %d columns and keys that fill no field, which is too many "
                       "to write; keys that vary belong in a CTDC_MAP",
                       MOST_ADDED);
    node = ctd_alloc(whole->arena, 1, sizeof *node);
    node->name = ctd_format(whole->arena, "%s", name);
    ctd_map_add_name(&parent->names, node->name, node);
    add_child(whole->arena, parent, node);
    return node;
}

static void give_type(struct ctd_scope *scope, const struct ctd_whole *whole, struct node *node)
{
    const bool keeps_type = is_held(whole->format, node->given);
    if (!strcmp(node->given->format, "n") ||
        (node->is_typed && (!node->type || (keeps_type && are_alike(node->type, node->given)))))
        return;
    require_unsettled(scope, whole);
    node->type = keeps_type && !node->is_typed ? ctd_schema_copy(whole->arena, node->given) : NULL;
    node->is_typed = true;
}

static void forget_source(struct node *node)
{
    node->given = NULL;
    for (uint32_t i = 0; i < node->count; i++)
        forget_source(node->children[i]);
}

static void meet(struct ctd_scope *scope, struct ctd_whole *whole, struct node *node)
{
    const struct ArrowSchema *given = node->given;
    if (*node->type->format != '+' || *given->format != '+')
        return;
    int64_t *fields = ctd_alloc(&scope->arena, (size_t)given->n_children, sizeof *fields);
    if (!strcmp(given->format, "+s"))
        ctd_scope_require(scope, ctdc_pin_pair_inside_(whole->pin, whole->root->given, given,
                                                       fields, scope->report));
    for (int64_t i = 0; i < given->n_children; i++) {
        struct node *child = fields[i] >= 0
                                 ? node->children[fields[i]]
                                 : rest_named(scope, whole, node, given->children[i]->name);
        child->given = given->children[i];
        child->given_index = i;
        if (fields[i] >= 0)
            meet(scope, whole, child);
        else
            give_type(scope, whole, child);
        node->has_rest |= fields[i] < 0 || child->has_rest;
    }
    if (node->has_rest && !ctd_can_copy(given) && strncmp(given->format, "+w", 2) != 0)
        ctd_scope_fail_at(scope, CTDC_FAILED, node->name, 0,
                          "has the Arrow format '%s', whose rows cannot be kept whole",
                          given->format);
}

void ctd_whole_meet(struct ctd_scope *scope, struct ctd_whole *whole,
                    const struct ArrowSchema *given)
{
    forget_source(whole->root);
    whole->root->given = given;
    meet(scope, whole, whole->root);
}

static struct ArrowSchema *schema_of(const struct ctd_whole *whole, const struct node *node)
{
    struct ctd_arena *arena = whole->arena;
    struct ArrowSchema json = {.format = "u"};
    if (whole->format == CTDC_JSON)
        json.metadata = ctd_json_text_metadata(arena);
    struct ArrowSchema *schema = ctd_alloc(arena, 1, sizeof *schema);
    *schema = node->type ? *node->type : json;
    schema->name = node->name;
    if (!node->has_rest)
        return schema;
    const int64_t own_count = schema->n_children;
    schema->n_children = node->count;
    schema->children = ctd_alloc(arena, node->count, sizeof(struct ArrowSchema *));
    for (uint32_t i = 0; i < node->count; i++) {
        schema->children[i] = schema_of(whole, node->children[i]);
        schema->children[i]->flags |= i < own_count ? 0 : ARROW_FLAG_NULLABLE;
    }
    return schema;
}

const struct ArrowSchema *ctd_whole_schema(struct ctd_whole *whole)
{
    whole->is_settled = true;
    return schema_of(whole, whole->root);
}

/* The lists of `array` are those that were picked, and so are as long. */
static struct ctd_picks picked_elements(struct ctd_scope *scope, const struct node *node,
                                        const struct ArrowArray *array, struct ctd_picks from)
{
    const int64_t count = array->children[0]->length;
    int64_t *indices = ctd_alloc_raw(&scope->arena, (size_t)count, sizeof *indices);
    memset(indices, -1, (size_t)count * sizeof *indices);
    for (int64_t i = 0; i < from.count; i++) {
        if (!ctd_is_picked(from, i))
            continue;
        struct ctd_elements own = ctd_elements_at(node->type->format, array, i);
        struct ctd_elements given =
            ctd_elements_at(node->given->format, from.array, from.indices[i]);
        while (own.first < own.end && given.first < given.end)
            indices[own.first++] = given.first++;
    }
    return (struct ctd_picks){NULL, indices, count};
}

/* `array` is the scope's own, and has no offset. For each of its values, `from` has the source's.
 */
static void complete(struct ctd_scope *scope, const struct ctd_whole *whole,
                     const struct node *node, struct ArrowArray *array, struct ctd_picks from)
{
    if (!node->has_rest)
        return;
    const bool is_struct = !strcmp(node->type->format, "+s");
    struct ArrowArray **children = ctd_alloc(&scope->arena, node->count, sizeof(void *));
    struct ctd_picks inner =
        is_struct ? ctd_picked_members(scope, from) : picked_elements(scope, node, array, from);
    for (uint32_t i = 0; i < node->count; i++) {
        const struct node *child = node->children[i];
        const bool is_given = from.array && child->given && strcmp(child->given->format, "n") != 0;
        inner.array = is_given ? from.array->children[child->given_index] : NULL;
        if (i < array->n_children)
            complete(scope, whole, child, children[i] = array->children[i], inner);
        else if (child->type)
            children[i] = ctd_copy_values(scope, child->type, inner);
        else
            children[i] = ctd_copy_as_json(scope, child->given, inner, whole->format != CTDC_JSON);
    }
    array->children = children;
    array->n_children = node->count;
}

struct completion {
    const struct ctd_whole *whole;
    struct ctd_picks rows;
    struct ArrowArray *batch;
};

static void complete_batch(struct ctd_scope *scope, void *argument)
{
    const struct completion *call = argument;
    struct ArrowArray *fields = ctd_scope_array(scope);
    *fields = *call->batch;
    call->batch->release = NULL;
    struct ArrowArray *batch = ctd_array_copy(scope, fields);
    complete(scope, call->whole, call->whole->root, batch, call->rows);
    ctd_hand_over_array(scope, batch, call->batch);
}

void ctd_whole_complete(struct ctd_scope *scope, const struct ctd_whole *whole,
                        const struct ArrowArray *given, const int64_t *rows,
                        struct ArrowArray *batch)
{
    struct completion call = {whole, {given, rows, batch->length}, batch};
    if (whole->root->has_rest)
        ctd_scope_branch(scope, complete_batch, &call);
}
