/* A breadth-first walk over the types of a shape. */
#include "core/shape/reach.h"

#include "core/base/text.h"

/* The types in the order in which they were first reached, each from an earlier one. */
struct walk {
    uint32_t *types;
    uint32_t *from;
    const char **segments;
    uint32_t count;
    bool *is_reached;
};

static void arrive(struct walk *walk, uint32_t type, uint32_t from, const char *segment)
{
    if (type != CTD_NONE && !walk->is_reached[type]) {
        walk->is_reached[type] = true;
        walk->types[walk->count] = type;
        walk->from[walk->count] = from;
        walk->segments[walk->count++] = segment;
    }
}

static const char *path_to(struct ctd_arena *arena, const struct walk *walk, uint32_t last)
{
    struct ctd_text path = {.arena = arena};
    const char **segments = ctd_alloc(arena, walk->count, sizeof(const char *));
    uint32_t count = 0;
    for (uint32_t at = last; at; at = walk->from[at])
        segments[count++] = walk->segments[at];
    while (count--)
        ctd_path_add(&path, segments[count], *segments[count] != '[');
    return ctd_text_string(&path);
}

static struct walk walk_shape(struct ctd_arena *arena, const struct ctd_shape *shape,
                              uint32_t skipped_marks)
{
    const struct ctd_table *table = shape->table;
    struct walk walk = {
        .types = ctd_alloc_raw(arena, table->type_count, sizeof *walk.types),
        .from = ctd_alloc_raw(arena, table->type_count, sizeof *walk.from),
        .segments = ctd_alloc_raw(arena, table->type_count, sizeof(const char *)),
        .is_reached = ctd_alloc(arena, table->type_count, sizeof *walk.is_reached),
    };
    arrive(&walk, shape->type, 0, "");
    for (uint32_t next = 0; next < walk.count; next++) {
        const struct ctd_type *type = &table->types[walk.types[next]];
        arrive(&walk, type->target, next, type->kind == CTD_ARRAY ? "[]" : "");
        for (CTD_MEMBERS(member, table, type))
            if (!(member->marks & skipped_marks))
                arrive(&walk, member->type, next, ctd_member_name(table, member));
    }
    return walk;
}

const uint32_t *ctd_reached_types(struct ctd_arena *arena, const struct ctd_shape *shape,
                                  uint32_t *count)
{
    const struct walk walk = walk_shape(arena, shape, 0);
    *count = walk.count;
    return walk.types;
}

const char *ctd_unsupported_part(struct ctd_arena *arena, const struct ctd_shape *shape)
{
    const struct walk walk = walk_shape(arena, shape, CTD_IGNORE);
    for (uint32_t i = 0; i < walk.count; i++) {
        const struct ctd_type *type = &shape->table->types[walk.types[i]];
        const char *what = ctd_why_no_value(shape->table, type);
        if (what)
            return ctd_format(
                arena, "%s is %s, which ctdc cannot model",
                i ? ctd_format(arena, "field '%s'", path_to(arena, &walk, i)) : "the type", what);
    }
    return NULL;
}
