/* Twins are equal in every fact, and hold nothing that could fail a check against itself. Only what
 * is listed here can be a twin, so a new kind or mark takes the long way until it is added. */
#include "core/compare/common/comparer.h"

#include "core/shape/marks.h"

#include <string.h>

enum {
    DEEPEST = 16,             /* which also ends a recursive type */
    WIDEST_WITHOUT_CASE = 64, /* names are kept apart by comparing each with each */
    HARMLESS_FLAGS = CTD_SIGNED | CTD_FLEXIBLE | CTD_TYPEDEF_NAME | CTD_PACKED,
    HARMLESS_MARKS = CTD_OPTIONAL | CTD_COUNTED | CTD_NONSTRING | CTD_CONTAINED | CTD_CONST |
                     CTD_VOLATILE | CTD_RAW_BYTE | CTD_FOLLOWS_FILE_OFFSET_BITS |
                     CTD_FOLLOWS_TIME_BITS,
};

static bool are_twin_types(struct ctd_comparer *comparer, uint32_t produced, uint32_t expected,
                           unsigned steps, unsigned depth);

/* One of 64 bits, which is the same for names that differ only in case. */
static uint64_t bit_of(const char *name)
{
    return UINT64_C(1) << (*name ? (name[0] & 0x1f) * 5 + (name[1] & 0x1f) : 0) % 64;
}

static bool collides(const struct ctd_table *table, const struct ctd_member *first,
                     const struct ctd_member *member)
{
    for (; first < member; first++)
        if (ctd_equal_ignoring_case(ctd_string(table, first->name),
                                    ctd_string(table, member->name)))
            return true;
    return false;
}

static bool are_same_sibling(uint32_t left, uint32_t right, uint32_t distance)
{
    return left == CTD_NONE ? right == CTD_NONE : right != CTD_NONE && right - left == distance;
}

/* In all but their names and types. `distance` is that between the members of their structs. */
static bool are_alike(const struct ctd_member *left, const struct ctd_member *right,
                      uint32_t distance)
{
    return left->offset == right->offset && left->marks == right->marks &&
           left->bits == right->bits && !right->alias &&
           are_same_sibling(left->count, right->count, distance) &&
           are_same_sibling(left->flag, right->flag, distance);
}

static bool are_twin_structs(struct ctd_comparer *comparer, const struct ctd_type *producer,
                             const struct ctd_type *contract, unsigned steps, unsigned depth)
{
    const struct ctd_table *table = comparer->tables[CTD_PRODUCER];
    const struct ctd_table *other = comparer->tables[CTD_CONTRACT];
    const bool ignores_case = comparer->flags & CTD_IGNORES_CASE;
    if (!producer->count || producer->count > comparer->twin_budget ||
        (ignores_case && producer->count > WIDEST_WITHOUT_CASE))
        return false;
    comparer->twin_budget -= producer->count;
    const struct ctd_member *first = &table->members[producer->first];
    const struct ctd_member *right = &other->members[contract->first];
    uint64_t bits = 0;
    for (const struct ctd_member *left = first; left < first + producer->count; left++, right++) {
        const char *name = ctd_string(table, left->name);
        if (!(left == right || (are_alike(left, right, contract->first - producer->first) &&
                                !strcmp(name, ctd_string(other, right->name)))) ||
            left->alias || (left->marks & ~(uint32_t)(HARMLESS_MARKS | CTD_KEYED)) ||
            ((left->marks & CTD_KEYED) && !ctd_is_plain_map(table, left->type, left->marks)) ||
            (ignores_case && (bits & bit_of(name)) && collides(table, first, left)))
            return false;
        bits |= bit_of(name);
        /* Within one table, most fields of twins have the very same scalar type. */
        const struct ctd_type *type = &table->types[left->type];
        const bool is_contained = left->marks & CTD_CONTAINED;
        if ((type != &other->types[right->type] || type->kind > CTD_LOGICAL ||
             (type->flags & ~HARMLESS_FLAGS) || (is_contained && steps >= CTD_MAX_STEPS)) &&
            !are_twin_types(comparer, left->type, right->type, is_contained ? steps + 1 : 1, depth))
            return false;
    }
    return true;
}

/* `steps` is at least the number that a value would have taken to get here. */
static bool are_twin_types(struct ctd_comparer *comparer, uint32_t produced, uint32_t expected,
                           unsigned steps, unsigned depth)
{
    const struct ctd_type *producer = ctd_type_at(comparer, CTD_PRODUCER, produced);
    const struct ctd_type *contract = ctd_type_at(comparer, CTD_CONTRACT, expected);
    if ((producer->flags & ~HARMLESS_FLAGS) || steps > CTD_MAX_STEPS || depth == DEEPEST)
        return false;
    if (producer != contract &&
        (producer->kind != contract->kind || producer->size != contract->size ||
         producer->align != contract->align || producer->length != contract->length ||
         producer->flags != contract->flags || producer->detail != contract->detail ||
         producer->count != contract->count || producer->target_marks != contract->target_marks))
        return false;
    if (producer->kind <= CTD_LOGICAL)
        return true;
    if (producer->kind == CTD_STRUCT)
        return are_twin_structs(comparer, producer, contract, steps, depth + 1);
    return (producer->kind == CTD_POINTER || producer->kind == CTD_ARRAY) &&
           !(producer->target_marks & ~(uint32_t)HARMLESS_MARKS) &&
           are_twin_types(comparer, producer->target, contract->target, steps + 1, depth + 1);
}

bool ctd_may_have_twins(const struct ctd_check *check)
{
    const struct ctd_table *producer = check->shapes[CTD_PRODUCER].table;
    const struct ctd_table *contract = check->shapes[CTD_CONTRACT].table;
    return !check->listener && !check->wants_plan && !check->is_data && !contract->note_count &&
           producer->big_endian == contract->big_endian;
}

bool ctd_are_twins(struct ctd_comparer *comparer, const struct ctd_site *site,
                   const struct ctd_slot slots[2])
{
    const struct ctd_slot *producer = &slots[CTD_PRODUCER];
    const struct ctd_slot *contract = &slots[CTD_CONTRACT];
    const bool are_twins =
        comparer->twin_budget && !site->state && producer->marks == contract->marks &&
        !(producer->marks & ~(uint32_t)HARMLESS_MARKS) && producer->bits == contract->bits &&
        producer->flag == CTD_NONE && contract->flag == CTD_NONE &&
        are_twin_types(comparer, producer->type, contract->type, 1, 0);
    comparer->compared_a_field |= are_twins;
    return are_twins;
}
