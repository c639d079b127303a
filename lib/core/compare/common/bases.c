/* So a class may match a C struct, and a field may move into a new base. */
#include "core/compare/common/candidates.h"

static struct ctd_map names_of(struct ctd_arena *arena, const struct ctd_candidates *candidates)
{
    struct ctd_map names = {.arena = arena};
    for (uint32_t i = 0; i < candidates->count; i++)
        ctd_map_add_name(&names, candidates->items[i].name, &candidates->items[i]);
    return names;
}

/* Only the whole object says where a virtual base lies, and that has its own candidate. */
static bool open_side(struct ctd_comparer *comparer, const struct ctd_site *site,
                      enum ctd_side side, struct ctd_candidates sides[2])
{
    struct ctd_arena *arena = comparer->arena;
    const struct ctd_candidates outer = sides[side];
    const struct ctd_map others = names_of(arena, &sides[!side]);
    struct ctd_map own = names_of(arena, &outer);
    struct ctd_candidates *opened = &sides[side];
    uint32_t capacity = 0;
    bool has_opened = false;
    opened->items = NULL;
    opened->count = 0;
    for (CTD_EACH(base, outer)) {
        struct ctd_candidates inner;
        if ((base->slot.marks & (CTD_BASE | CTD_VIRTUAL)) != CTD_BASE || !base->takes_part ||
            base->rename || ctd_map_get_name(&others, base->name) ||
            (ctd_type_at(comparer, side, base->slot.type)->flags & CTD_OPAQUE)) {
            CTD_PUSH(arena, opened->items, opened->count, capacity, *base);
            continue;
        }
        ctd_collect_candidates(comparer, site, side, base->slot.type, &inner);
        has_opened = true;
        for (CTD_EACH(field, inner)) {
            if (field->slot.marks & CTD_VIRTUAL)
                continue;
            if (*field->name && ctd_map_add_name(&own, field->name, field))
                field->name = ctd_path_join(arena, base->name, field->name);
            field->offset += base->offset;
            field->outer_member = base->is_spliced ? base->outer_member : base->slot.member;
            field->is_spliced = true;
            CTD_PUSH(arena, opened->items, opened->count, capacity, *field);
        }
        opened->has_ignored |= inner.has_ignored;
        opened->has_renamed |= inner.has_renamed;
    }
    return has_opened;
}

/* The producer's go first, since a new base may hold an old one. */
void ctd_open_lone_bases(struct ctd_comparer *comparer, const struct ctd_site *site,
                         struct ctd_candidates sides[2])
{
    /* A damaged lock may have a class derive from itself. */
    const unsigned deepest = 64;
    const uint32_t most_fields = 1 << 16;
    for (unsigned depth = 0; depth < deepest && sides[0].count + sides[1].count < most_fields;
         depth++)
        if (!open_side(comparer, site, CTD_PRODUCER, sides) &&
            !open_side(comparer, site, CTD_CONTRACT, sides))
            return;
}
