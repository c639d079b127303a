/* A type crosses if the same steps from a symbol lead to it on both sides. So a private type is
 * never met, whatever its tag: the way to it passes through a struct that one side cannot see into.
 */
#include "cli/agreement/crossing.h"

#include "cli/idioms/idioms.h"
#include "core/shape/spelling.h"

#include <string.h>

struct crossing *start_crossing(struct ctd_arena *arena, const struct compiled *definer,
                                const struct compiled *user)
{
    struct crossing *crossing = ctd_alloc(arena, 1, sizeof *crossing);
    *crossing = (struct crossing){.arena = arena, .units = {definer, user}};
    for (int side = 0; side < 2; side++)
        ctd_interface_init(&crossing->sides[side], arena,
                           crossing->units[side]->part.interface->table);
    crossing->sides[DEFINER].is_partial = true;
    crossing->routes =
        ctd_alloc(arena, crossing->sides[USER].table->type_count, sizeof(const char *));
    return crossing;
}

static void declare_pair(struct crossing *crossing, const uint32_t types[2])
{
    const char *names[2];
    for (int side = 0; side < 2; side++)
        names[side] = ctd_type_name(crossing->arena, crossing->sides[side].table, types[side]);
    const struct ctd_type *used = &crossing->sides[USER].table->types[types[USER]];
    const struct ctd_type *defined = &crossing->sides[DEFINER].table->types[types[DEFINER]];
    /* The review compares the fields of two C types with different names where it meets them. */
    const bool are_one = used->name && (!strcmp(names[0], names[1]) ||
                                        ((used->flags | defined->flags) & CTD_STAND_IN));
    for (int side = 0; side < 2; side++) {
        const struct merge_part *part = &crossing->units[side]->part;
        if (are_one)
            ctd_interface_add(&crossing->sides[side],
                              &(struct ctd_declaration){.kind = CTD_DECLARES_TYPE,
                                                        .name = names[USER],
                                                        .type = types[side],
                                                        .origin = &part->type_places[types[side]]});
        declare_enumerators(&crossing->sides[side], types[side], &part->type_places[types[side]]);
    }
}

struct pair {
    uint32_t types[2];
};

struct pairs {
    struct pair *items;
    uint32_t count;
    uint32_t capacity;
};

static void push(const struct crossing *crossing, struct pairs *pairs, uint32_t defined,
                 uint32_t used)
{
    const struct pair pair = {{[DEFINER] = defined, [USER] = used}};
    if (defined != CTD_NONE && used != CTD_NONE && !crossing->routes[used])
        CTD_APPEND(crossing->arena, pairs, pair);
}

static void push_members(const struct crossing *crossing, struct pairs *pairs,
                         const struct ctd_type *defined, const struct ctd_type *used)
{
    const struct ctd_table *tables[2] = {crossing->sides[0].table, crossing->sides[1].table};
    for (uint32_t i = 0; defined->count && i < used->count; i++) {
        const struct ctd_member *member = &tables[USER]->members[used->first + i];
        uint32_t partner = defined->first + (i < defined->count ? i : defined->count - 1);
        if (member->name)
            partner = ctd_find_member(tables[DEFINER], defined, partner,
                                      ctd_string(tables[USER], member->name));
        else if (used->kind != CTD_FUNCTION || i >= defined->count)
            continue;
        if (partner != CTD_NONE)
            push(crossing, pairs, tables[DEFINER]->members[partner].type, member->type);
    }
}

void cross_types(struct crossing *crossing, const char *symbol, uint32_t defined, uint32_t used)
{
    struct pairs pairs = {0};
    push(crossing, &pairs, defined, used);
    for (uint32_t next = 0; next < pairs.count; next++) {
        const uint32_t *types = pairs.items[next].types;
        const struct ctd_type *own = &crossing->sides[DEFINER].table->types[types[DEFINER]];
        const struct ctd_type *other = &crossing->sides[USER].table->types[types[USER]];
        const bool are_alike =
            own->kind == other->kind || (ctd_is_record(own) && ctd_is_record(other));
        if (crossing->routes[types[USER]] || !are_alike ||
            ((own->flags | other->flags) & CTD_OPAQUE))
            continue;
        crossing->routes[types[USER]] = symbol;
        if (ctd_is_tagged(other))
            declare_pair(crossing, types);
        push(crossing, &pairs, own->target, other->target);
        push_members(crossing, &pairs, own, other);
    }
}

void cross_symbol(struct crossing *crossing, const struct ctd_declaration *definition,
                  const struct ctd_declaration *use)
{
    const struct ctd_declaration *const declarations[2] = {definition, use};
    for (int side = 0; side < 2; side++) {
        struct ctd_declaration linked = *declarations[side];
        /* The linker has paired the two, whatever each calls it. DWARF says that a variable is
         * thread-local only where it is defined, and the linker checks that. */
        linked.name = use->name;
        linked.symbol = linked.convention = NULL;
        ctd_interface_add(&crossing->sides[side], &linked);
    }
    cross_types(crossing, use->name, definition->type, use->type);
    cross_types(crossing, use->name, origin_of(definition)->owner - 1, origin_of(use)->owner - 1);
    const struct ctd_table *table = crossing->sides[USER].table;
    const struct ctd_type *owner = ctd_linked(table, origin_of(use)->owner);
    if (owner && (owner->flags & CTD_OPAQUE))
        ctd_names_add(crossing->arena, &crossing->undescribed, ctd_string(table, owner->name));
}

static struct ctd_idioms infer_idioms(const struct crossing *crossing,
                                      const struct ctd_locked_interface *earlier)
{
    static const struct header_choice no_choice;
    const struct merge_part *part = &crossing->units[USER]->part;
    struct unit *unit = new_unit(crossing->arena, crossing->sides[USER].table);
    struct scope *scope = new_scope(&(struct words){0}, &no_choice);
    add_word(&scope->folders, "/");
    unit->interface = crossing->sides[USER];
    unit->type_places = (struct source_place *)part->type_places;
    unit->member_places = (struct source_place *)part->member_places;
    FOR_EACH (declaration, declarations_of(&unit->interface)) {
        const char *header = header_of(scope, declaration->origin);
        declaration->header = header ? header : "?";
    }
    return idioms_of(&(struct headers){.unit = unit, .scope = scope}, &unit->interface, earlier);
}

struct ctd_breaks review_crossing(struct crossing *crossing, const char *target,
                                  const struct settings *settings,
                                  const struct ctd_locked_interface *earlier)
{
    const struct ctd_lock_section section = {.target = target};
    struct ctd_locked_interface used = {.section = &section,
                                        .interface = crossing->sides[USER],
                                        .idioms = {.by_name = {.arena = crossing->arena}}};
    const struct gate gate = {
        .settings = settings, .locked = &used, .current = &crossing->sides[DEFINER]};
    const struct ctd_breaks breaks = find_breaks(&gate, crossing->arena);
    /* Inference reads the headers, and most pairs have nothing to excuse. */
    if (!breaks.count)
        return breaks;
    used.idioms = infer_idioms(crossing, earlier);
    return find_breaks(&gate, crossing->arena);
}
