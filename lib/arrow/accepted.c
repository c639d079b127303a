/* Remembers a schema as its nodes in depth-first order, and recognises it again. */
#include "arrow/accepted.h"

#include "core/text.h"

#include <string.h>

struct ctd_accepted {
    const char *format;
    const char *name; /* NULL where names mean nothing */
    int64_t child_count;
    uint32_t minded_flags;
    uint32_t flags;
};

enum role {
    ROOT,
    FIELD,
    ELEMENT,
    ENTRY,
};

struct copying {
    struct ctd_arena *arena;
    struct ctd_accepted *nodes;
    uint32_t count;
    uint32_t capacity;
    bool minds[ENTRY + 1];
};

static const char *copy_string(struct ctd_arena *arena, const char *string)
{
    return ctd_copy_text(arena, string, strlen(string));
}

static void copy(struct copying *copying, const struct ArrowSchema *schema, enum role role)
{
    const uint32_t minded_flags = copying->minds[role] ? ARROW_FLAG_NULLABLE : 0;
    const struct ctd_accepted node = {
        .format = copy_string(copying->arena, schema->format),
        .name = role == FIELD ? copy_string(copying->arena, schema->name) : NULL,
        .child_count = schema->n_children,
        .minded_flags = minded_flags,
        .flags = (uint32_t)schema->flags & minded_flags,
    };
    const enum role inner = !strcmp(schema->format, "+m")                    ? ENTRY
                            : !strcmp(schema->format, "+s") && role != ENTRY ? FIELD
                                                                             : ELEMENT;
    CTD_PUSH(copying->arena, copying->nodes, copying->count, copying->capacity, node);
    for (int64_t i = 0; i < schema->n_children; i++)
        copy(copying, schema->children[i], inner);
}

const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ArrowSchema *schema,
                                      bool minds_fields, bool minds_elements)
{
    struct copying copying = {.arena = arena,
                              .minds = {[FIELD] = minds_fields, [ELEMENT] = minds_elements}};
    copy(&copying, schema, ROOT);
    return copying.nodes;
}

/* These strings are so short that a call to strcmp would cost more. */
static inline bool is_same(const char *known, const char *text)
{
    if (!text)
        return false;
    for (; *known == *text; known++, text++)
        if (!*known)
            return true;
    return false;
}

static inline bool node_matches(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return schema && schema->n_children == node->child_count && !schema->dictionary &&
           ((uint32_t)schema->flags & node->minded_flags) == node->flags &&
           is_same(node->format, schema->format) &&
           (!node->name || is_same(node->name, schema->name));
}

/* Returns the node after those of the children, or NULL. */
static const struct ctd_accepted *match_children(const struct ctd_accepted *node,
                                                 const struct ArrowSchema *schema)
{
    if (!schema->children)
        return NULL;
    for (int64_t i = 0; node && i < schema->n_children; i++) {
        const struct ArrowSchema *child = schema->children[i];
        if (!node_matches(node, child))
            return NULL;
        node = node->child_count ? match_children(node + 1, child) : node + 1;
    }
    return node;
}

bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema)
{
    return node_matches(accepted, schema) && schema->release &&
           match_children(accepted + 1, schema);
}
