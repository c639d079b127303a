/* Remembers a schema as its nodes in depth-first order, and recognises it again. */
#include "arrow/schema/accepted.h"

#include "core/base/text.h"

#include <string.h>

enum {
    MOST_SHUFFLED_FIELDS = 64 /* the bits of a word; and the search is quadratic */
};

struct ctd_accepted {
    const char *format;
    const char *name; /* NULL where names mean nothing */
    int64_t child_count;
    uint32_t size; /* in nodes, with all that are under it */
    uint8_t minded_flags;
    uint8_t flags;
    bool ignores_case;
    bool may_shuffle; /* its children */
};

enum role {
    ROOT,
    FIELD,
    ELEMENT,
    ENTRY,
};

struct copying {
    struct ctd_arena *arena;
    const struct ctd_minded *minded;
    struct ctd_accepted *nodes;
    uint32_t count;
    uint32_t capacity;
};

static const char *copy_string(struct ctd_arena *arena, const char *string)
{
    return ctd_copy_text(arena, string, strlen(string));
}

static void copy(struct copying *copying, const struct ArrowSchema *schema, enum role role)
{
    const struct ctd_minded *minded = copying->minded;
    const bool minds_null =
        role == FIELD ? minded->field_nulls : role == ELEMENT && minded->element_nulls;
    const enum role inner = !strcmp(schema->format, "+m")                    ? ENTRY
                            : !strcmp(schema->format, "+s") && role != ENTRY ? FIELD
                                                                             : ELEMENT;
    const uint32_t index = copying->count;
    const struct ctd_accepted node = {
        .format = copy_string(copying->arena, schema->format),
        .name = role == FIELD ? copy_string(copying->arena, schema->name) : NULL,
        .child_count = schema->n_children,
        .minded_flags = minds_null ? ARROW_FLAG_NULLABLE : 0,
        .flags = minds_null ? schema->flags & ARROW_FLAG_NULLABLE : 0,
        .ignores_case = !minded->letter_case,
        .may_shuffle =
            inner == FIELD && !minded->order && schema->n_children <= MOST_SHUFFLED_FIELDS,
    };
    CTD_PUSH(copying->arena, copying->nodes, copying->count, copying->capacity, node);
    for (int64_t i = 0; i < schema->n_children; i++)
        copy(copying, schema->children[i], inner);
    copying->nodes[index].size = copying->count - index;
}

const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                      const struct ctd_minded *minded)
{
    struct copying copying = {.arena = arena, .minded = minded};
    copy(&copying, schema, ROOT);
    return copying.nodes;
}

/* These strings are so short that a call to strcmp would cost more. */
static inline bool is_same(const char *known, const char *text, bool ignores_case)
{
    if (!text)
        return false;
    size_t i = 0;
    for (; known[i] == text[i]; i++)
        if (!known[i])
            return true;
    return ignores_case && ctd_lower(known[i]) == ctd_lower(text[i]) &&
           ctd_equal_ignoring_case(known + i, text + i);
}

static inline bool has_name(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return schema && (!node->name || is_same(node->name, schema->name, node->ignores_case));
}

static bool children_match(const struct ctd_accepted *parent, const struct ArrowSchema *schema);

static inline bool type_matches(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return schema->n_children == node->child_count && !schema->dictionary &&
           (schema->flags & node->minded_flags) == node->flags &&
           is_same(node->format, schema->format, false) &&
           (!node->child_count || children_match(node, schema));
}

/* Each of the `count` children must match another of as many nodes. Most stay in their places. */
static bool match_shuffled(const struct ctd_accepted *first, struct ArrowSchema *const *children,
                           int64_t count)
{
    uint64_t taken = 0;
    const struct ctd_accepted *own = first;
    for (int64_t i = 0; i < count; i++, own += own->size) {
        const struct ctd_accepted *node = own;
        int64_t place = i;
        if (!has_name(own, children[i]))
            for (node = first, place = 0; place < count && !has_name(node, children[i]); place++)
                node += node->size;
        if (place == count || taken >> place & 1 || !type_matches(node, children[i]))
            return false;
        taken |= UINT64_C(1) << place;
    }
    return true;
}

static bool children_match(const struct ctd_accepted *parent, const struct ArrowSchema *schema)
{
    const struct ctd_accepted *node = parent + 1;
    for (int64_t i = 0; schema->children && i < parent->child_count; i++, node += node->size) {
        if (!has_name(node, schema->children[i]))
            return parent->may_shuffle &&
                   match_shuffled(node, schema->children + i, parent->child_count - i);
        if (!type_matches(node, schema->children[i]))
            return false;
    }
    return schema->children;
}

bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema)
{
    return schema->release && type_matches(accepted, schema);
}
