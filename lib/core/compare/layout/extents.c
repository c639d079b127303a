/* A fact that either side lacks is not compared. */
#include "core/compare/layout/layout.h"

#include <inttypes.h>

static bool differ(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                   const uint32_t types[2], enum ctd_difference_kind kind, const char *detail)
{
    const struct ctd_slot slots[2] = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])};
    ctd_differ(comparer, &(struct ctd_difference){kind, origin, slots, CTD_STORED, detail});
    return true;
}

bool ctd_compare_size(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                      const uint32_t types[2], bool may_grow)
{
    const uint64_t size = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER])->size;
    const uint64_t expected = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->size;
    return size != expected && !(may_grow && size > expected) &&
           differ(comparer, origin, types, CTD_OTHER_SIZE,
                  ctd_format(comparer->arena, "has size %" PRIu64 ", expected %s%" PRIu64, size,
                             may_grow ? "at least " : "", expected));
}

bool ctd_compare_alignment(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                           const uint32_t types[2], bool may_grow)
{
    const uint32_t align = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER])->align;
    const uint32_t expected = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT])->align;
    return align != expected && align && expected && !(may_grow && align > expected) &&
           differ(comparer, origin, types, CTD_OTHER_ALIGNMENT,
                  ctd_format(comparer->arena, "has alignment %" PRIu32 ", expected %s%" PRIu32 "%s",
                             align, may_grow ? "at least " : "", expected,
                             ctd_packing_cause(comparer, types)));
}

void ctd_compare_extent(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                        const uint32_t types[2], bool may_grow)
{
    if (!ctd_compare_size(comparer, origin, types, may_grow))
        ctd_compare_alignment(comparer, origin, types, may_grow);
}

/* The slots of one virtual table. */
struct slot_run {
    const struct ctd_table *table;
    const struct ctd_member *first;
    uint32_t count;
};

/* Debug information numbers only the functions that a class declares, and starts with this. */
static bool has_gaps(struct slot_run run)
{
    return run.count && !strcmp(ctd_string(run.table, run.first->name), "?");
}

static struct slot_run run_for(const struct ctd_table *table, const struct ctd_type *record,
                               const char *base)
{
    const struct ctd_type *slots = ctd_linked(table, record->slots);
    struct slot_run run = {.table = table};
    for (uint32_t i = 0; slots && i < slots->count; i++) {
        const struct ctd_member *slot = &table->members[slots->first + i];
        const bool is_of_base = !strcmp(ctd_string(table, slot->alias), base);
        if (run.count && (!is_of_base || (!slot->offset && !has_gaps(run))))
            break;
        run.first = run.count || !is_of_base ? run.first : slot;
        run.count += is_of_base;
    }
    return run;
}

static const char *slot_text(struct ctd_arena *arena, struct slot_run run, uint32_t number)
{
    return number < run.count
               ? ctd_format(arena, "'%s'", ctd_string(run.table, run.first[number].name))
               : "nothing";
}

static bool compare_numbers(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                            const uint32_t types[2], struct slot_run now, struct slot_run was)
{
    struct ctd_map numbers = {.arena = comparer->arena};
    for (uint32_t i = has_gaps(now); i < now.count; i++)
        ctd_map_add_name(&numbers, ctd_string(now.table, now.first[i].name), (void *)&now.first[i]);
    for (uint32_t i = has_gaps(was); i < was.count; i++) {
        const char *name = ctd_string(was.table, was.first[i].name);
        const struct ctd_member *slot = ctd_map_get_name(&numbers, name);
        if (slot && slot->offset != was.first[i].offset && *name != '~')
            return differ(comparer, origin, types, CTD_OTHER_SLOT,
                          ctd_format(comparer->arena,
                                     "has '%s' in slot %" PRIu64
                                     " of its virtual table, expected %" PRIu64,
                                     name, slot->offset, was.first[i].offset));
    }
    return false;
}

/* Returns whether the tables differ. What follows the first such slot is its effect. */
static bool compare_table(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                          const uint32_t types[2], const char *base)
{
    struct ctd_arena *arena = comparer->arena;
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const struct slot_run now = run_for(comparer->tables[CTD_PRODUCER],
                                        ctd_type_at(comparer, CTD_PRODUCER, types[0]), base);
    const struct slot_run was = run_for(comparer->tables[CTD_CONTRACT], contract, base);
    const char *table =
        *base ? ctd_format(arena, "its virtual table for '%s'", base) : "its virtual table";
    uint32_t number = 0;
    if (has_gaps(now) || has_gaps(was))
        return compare_numbers(comparer, origin, types, now, was);
    while (number < now.count && number < was.count &&
           !strcmp(ctd_string(now.table, now.first[number].name),
                   ctd_string(was.table, was.first[number].name)))
        number++;
    if (number < was.count)
        return (now.count || !*base) &&
               differ(comparer, origin, types, CTD_OTHER_SLOT,
                      ctd_format(arena, "has %s in slot %" PRIu32 " of %s, expected %s",
                                 slot_text(arena, now, number), number, table,
                                 slot_text(arena, was, number)));
    const bool has_no_heirs =
        comparer->check->listener && (contract->flags & (CTD_FINAL | CTD_SEALED));
    /* A class with a virtual base has a table, though it may have no function in it. */
    const bool had_table =
        was.count || contract->size == ctd_type_at(comparer, CTD_PRODUCER, types[0])->size;
    return number < now.count && had_table && !has_no_heirs &&
           differ(comparer, origin, types, CTD_SLOT_APPENDED,
                  ctd_format(arena,
                             "has the new %s in slot %" PRIu32
                             " of %s, which a class that was derived from it lacks",
                             slot_text(arena, now, number), number, table));
}

/* Debug information has only the class's own table. */
static void compare_tables(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                           const uint32_t types[2], bool are_compiled)
{
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    const struct ctd_type *slots = ctd_linked(table, table->types[types[CTD_CONTRACT]].slots);
    if (compare_table(comparer, origin, types, ""))
        return;
    for (uint32_t i = 0; are_compiled && slots && i < slots->count; i++) {
        const struct ctd_member *slot = &table->members[slots->first + i];
        if (!slot->offset && slot->alias &&
            compare_table(comparer, origin, types, ctd_string(table, slot->alias)))
            return;
    }
}

static bool derives_from(const struct ctd_table *table, const struct ctd_type *record,
                         const char *base, unsigned *steps)
{
    for (CTD_MEMBERS(member, table, record)) {
        if (!(member->marks & CTD_BASE) || !*steps)
            break;
        --*steps;
        if (!strcmp(ctd_string(table, member->name), base) ||
            derives_from(table, &table->types[member->type], base, steps))
            return true;
    }
    return false;
}

static void compare_bases(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                          const uint32_t types[2])
{
    const struct ctd_table *table = comparer->tables[CTD_CONTRACT];
    for (CTD_MEMBERS(base, table, &table->types[types[CTD_CONTRACT]])) {
        const char *name = ctd_string(table, base->name);
        unsigned steps = CTD_MAX_DEPTH / 4;
        if ((base->marks & (CTD_BASE | CTD_PRIVATE)) == CTD_BASE &&
            !derives_from(comparer->tables[CTD_PRODUCER],
                          ctd_type_at(comparer, CTD_PRODUCER, types[0]), name, &steps))
            differ(comparer, origin, types, CTD_BASE_GONE,
                   ctd_format(comparer->arena, "no longer derives from '%s'", name));
    }
}

/* Debug information has no offsets for them, but their order gives those. */
static void compare_virtual_bases(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                                  const uint32_t types[2])
{
    struct ctd_text names[2] = {{.arena = comparer->arena}, {.arena = comparer->arena}};
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++)
        for (CTD_MEMBERS(base, comparer->tables[side], ctd_type_at(comparer, side, types[side])))
            if (base->marks & CTD_VIRTUAL)
                ctd_text_printf(&names[side], "%s%s", names[side].length ? ", " : "",
                                ctd_string(comparer->tables[side], base->name));
    if (names[0].length && names[0].length == names[1].length &&
        strcmp(names[0].bytes, names[1].bytes) != 0)
        differ(comparer, origin, types, CTD_OTHER_SLOT,
               ctd_format(comparer->arena, "has the virtual bases %s, expected %s",
                          names[CTD_PRODUCER].bytes, names[CTD_CONTRACT].bytes));
}

void ctd_compare_classes(struct ctd_comparer *comparer, const struct ctd_site *site,
                         const uint32_t types[2])
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const struct ctd_origin origin = {site, NULL, 0, NULL};
    const bool are_compiled =
        !comparer->tables[0]->lacks_marks && !comparer->tables[1]->lacks_marks;
    const uint32_t gained = are_compiled ? producer->flags & ~contract->flags : 0;
    if (comparer->tables[0]->predates_facts || comparer->tables[1]->predates_facts)
        return;
    if (producer->slots || contract->slots)
        compare_tables(comparer, &origin, types, are_compiled);
    if (comparer->tables[0]->lacks_marks && comparer->tables[1]->lacks_marks)
        compare_virtual_bases(comparer, &origin, types);
    if (comparer->check->listener)
        compare_bases(comparer, &origin, types);
    /* A policy holds a class to a C struct, from which nothing derives. */
    const bool has_heirs = comparer->check->listener
                               ? !(contract->flags & (CTD_FINAL | CTD_SEALED))
                               : producer->flags & contract->flags & CTD_IRREGULAR;
    if (are_compiled && has_heirs && producer->size == contract->size &&
        producer->detail < contract->detail)
        differ(comparer, &origin, types, CTD_LONGER_AS_BASE,
               ctd_format(comparer->arena,
                          "has size %" PRIu64 " as a base, expected %" PRIu64
                          ", and a derived class keeps its own fields in the rest",
                          producer->size - producer->detail, contract->size - contract->detail));
    if ((gained & CTD_FINAL) && !(contract->flags & CTD_SEALED))
        differ(comparer, &origin, types, CTD_LESS_USABLE, "is now final");
    if (are_compiled && contract->slots && (contract->flags & ~producer->flags & CTD_FINAL))
        differ(comparer, &origin, types, CTD_ASSUMPTION_LOST,
               "is no longer final, and built programs may count on that");
    if (gained & CTD_UNCOPYABLE)
        differ(comparer, &origin, types, CTD_LESS_USABLE, "can no longer be copied");
}
