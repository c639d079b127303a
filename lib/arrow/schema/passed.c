/* Copies schemas, and tells whether another says the same. A column takes about three nanoseconds,
 * so a call or a taken branch counts, and each usual kind of node has a test of its own. No test
 * reads a byte of text before it knows that the one before was no terminator. */
#include "arrow/schema/passed.h"

#include "arrow/schema/schema_shape.h"
#include "runtime/guard.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define RARELY(condition) __builtin_expect(!!(condition), false)

enum {
    MOST_SCHEMAS = 8,
    MOST_NODES = 1 << 17,
    ROOM_WORDS = 2048, /* so that a hundred or so columns need no malloc */
};

struct node;

/* Given that the flags and the first letter of the format are the same. */
typedef bool test_fn(const struct node *node, const struct ArrowSchema *schema);

struct node {
    test_fn *test; /* NULL for a leaf: a format of one letter, and nothing else */
    char letters[2];
    int64_t flags;
    int64_t child_count;
    const char *name; /* NULL where Arrow gives names no meaning */
    const char *format;
    const char *metadata;
    struct node *children;
    struct node *dictionary;
};

struct ctd_passed {
    pthread_mutex_t lock;
    struct ctd_guard memory;
    struct node roots[MOST_SCHEMAS];
    unsigned count;
    uint64_t room[ROOM_WORDS];
};

static void forget_all(struct ctd_passed *passed)
{
    struct ctd_arena *arena = &passed->memory.arena;
    ctd_arena_release(arena);
    ctd_arena_init(arena, passed->room, sizeof passed->room, arena->out_of_memory);
    passed->count = 0;
}

struct ctd_passed *ctd_passed_new(void)
{
    struct ctd_passed *passed = malloc(sizeof *passed);
    if (!passed || pthread_mutex_init(&passed->lock, NULL)) {
        free(passed);
        return NULL;
    }
    ctd_guard_init(&passed->memory);
    forget_all(passed);
    return passed;
}

void ctd_passed_free(struct ctd_passed *passed)
{
    if (!passed)
        return;
    pthread_mutex_destroy(&passed->lock);
    ctd_arena_release(&passed->memory.arena);
    free(passed);
}

static inline bool is_leaf(const struct ArrowSchema *schema)
{
    return !RARELY((uint8_t)schema->format[1] | (uint64_t)schema->n_children |
                   (uintptr_t)schema->metadata | (uintptr_t)schema->dictionary);
}

static inline bool starts_same(const struct node *node, const struct ArrowSchema *schema)
{
    return !RARELY(!schema) && !RARELY(!schema->format) &&
           !RARELY(*schema->format != *node->letters) && !RARELY(schema->flags != node->flags);
}

static inline bool is_same(const struct node *node, const struct ArrowSchema *schema)
{
    return starts_same(node, schema) && (node->test ? node->test(node, schema) : is_leaf(schema));
}

static inline const char *name_of(const struct ArrowSchema *schema)
{
    return RARELY(!schema->name) ? "" : schema->name;
}

static inline bool has_name(const struct node *node, const struct ArrowSchema *schema)
{
    return !strcmp(node->name, name_of(schema));
}

/* A format of two letters, with no metadata. */
static inline bool is_short(const struct node *node, const struct ArrowSchema *schema)
{
    return !RARELY(schema->format[1] != node->letters[1]) &&
           !RARELY((uint8_t)schema->format[2] | (uint64_t)(schema->n_children ^ node->child_count) |
                   (uintptr_t)schema->metadata | (uintptr_t)schema->dictionary);
}

static inline bool is_nested(const struct node *node, const struct ArrowSchema *schema)
{
    return is_short(node, schema) && !RARELY(!schema->children);
}

static bool is_list(const struct node *node, const struct ArrowSchema *schema)
{
    return is_nested(node, schema) && is_same(node->children, *schema->children);
}

/* An entry or runs, of which the first part is a leaf. */
static bool is_pair(const struct node *node, const struct ArrowSchema *schema)
{
    return is_nested(node, schema) && starts_same(node->children, *schema->children) &&
           is_leaf(*schema->children) && is_same(&node->children[1], schema->children[1]);
}

static bool is_struct(const struct node *node, const struct ArrowSchema *schema)
{
    if (!is_nested(node, schema))
        return false;
    struct ArrowSchema *const *column = schema->children;
    for (const struct node *child = node->children, *end = child + node->child_count; child < end;
         child++, column++)
        if (RARELY(!is_same(child, *column)) || RARELY(!has_name(child, *column)))
            return false;
    return true;
}

static bool is_dictionary(const struct node *node, const struct ArrowSchema *schema)
{
    return !RARELY((uint8_t)schema->format[1] | (uint64_t)schema->n_children |
                   (uintptr_t)schema->metadata) &&
           is_same(node->dictionary, schema->dictionary);
}

static bool has_metadata(const struct node *node, const struct ArrowSchema *schema)
{
    if (!node->metadata || !schema->metadata)
        return node->metadata == schema->metadata;
    const size_t size = ctd_metadata_size(node->metadata);
    return size == ctd_metadata_size(schema->metadata) &&
           !memcmp(node->metadata, schema->metadata, size);
}

static bool is_any(const struct node *node, const struct ArrowSchema *schema)
{
    if (strcmp(node->format, schema->format) != 0 || schema->n_children != node->child_count ||
        (schema->n_children && !schema->children) || !has_metadata(node, schema))
        return false;
    for (int64_t i = 0; i < node->child_count; i++)
        if (!is_same(&node->children[i], schema->children[i]) ||
            (node->children[i].name && !has_name(&node->children[i], schema->children[i])))
            return false;
    return node->dictionary ? is_same(node->dictionary, schema->dictionary) : !schema->dictionary;
}

bool ctd_has_passed(struct ctd_passed *passed, const struct ArrowSchema *schema)
{
    bool is_found = false;
    if (!schema->release || pthread_mutex_lock(&passed->lock))
        return false;
    for (unsigned i = passed->count; !is_found && i--;)
        is_found = is_same(&passed->roots[i], schema);
    pthread_mutex_unlock(&passed->lock);
    return is_found;
}

enum role {
    COLUMN,
    ENTRY, /* of a map, whose own children are no columns */
    PART,
};

static test_fn *test_for(const struct node *node)
{
    const size_t length = strlen(node->format);
    if (length == 1 && !node->metadata && !node->child_count)
        return node->dictionary ? is_dictionary : NULL;
    if (length != 2 || node->metadata || node->dictionary)
        return is_any;
    if (!node->child_count)
        return is_short;
    if (node->children->name)
        return is_struct;
    return node->child_count == 1                            ? is_list
           : node->child_count == 2 && !node->children->test ? is_pair
                                                             : is_any;
}

struct copying {
    const struct ArrowSchema *schema;
    struct node *root;
    uint64_t nodes_left;
};

/* The comparer does not look inside a type that it does not know, so that may be malformed. */
static bool copy(struct ctd_arena *arena, struct copying *copying, const struct ArrowSchema *schema,
                 struct node *node, enum role role, unsigned depth)
{
    if (!schema || !schema->format || !*schema->format ||
        (schema->n_children && !schema->children) || depth > CTD_MAX_NESTING ||
        (uint64_t)schema->n_children > copying->nodes_left)
        return false;
    const char *format = schema->format;
    copying->nodes_left -= (uint64_t)schema->n_children;
    *node = (struct node){
        .letters = {format[0], format[1]},
        .flags = schema->flags,
        .child_count = schema->n_children,
        .name =
            role == COLUMN ? ctd_copy_text(arena, name_of(schema), strlen(name_of(schema))) : NULL,
        .format = ctd_copy_text(arena, format, strlen(format)),
        .children = ctd_alloc_raw(arena, (size_t)schema->n_children, sizeof *node),
        .dictionary = schema->dictionary ? ctd_alloc_raw(arena, 1, sizeof *node) : NULL,
    };
    if (schema->metadata)
        node->metadata =
            ctd_copy_text(arena, schema->metadata, ctd_metadata_size(schema->metadata));
    role = !strcmp(format, "+m") ? ENTRY : role != ENTRY && !strcmp(format, "+s") ? COLUMN : PART;
    for (int64_t i = 0; i < schema->n_children; i++)
        if (!copy(arena, copying, schema->children[i], &node->children[i], role, depth + 1))
            return false;
    node->test = test_for(node);
    return !node->dictionary ||
           copy(arena, copying, schema->dictionary, node->dictionary, PART, depth + 1);
}

static ctdc_status copy_root(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    struct copying *copying = context;
    (void)report;
    return copy(arena, copying, copying->schema, copying->root, PART, 0) ? CTDC_OK : CTDC_INVALID;
}

void ctd_passed_add(struct ctd_passed *passed, const struct ArrowSchema *schema)
{
    if (pthread_mutex_lock(&passed->lock))
        return;
    if (passed->count == MOST_SCHEMAS)
        forget_all(passed);
    struct copying copying = {schema, &passed->roots[passed->count++], MOST_NODES};
    if (ctd_guard_run(&passed->memory, copy_root, &copying, NULL))
        forget_all(passed);
    pthread_mutex_unlock(&passed->lock);
}
