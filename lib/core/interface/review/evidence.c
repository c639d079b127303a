/* A count follows what was inserted, a version rises, and a union of flags only gains. */
#include "core/interface/review/reviewer.h"

#include <stdlib.h>

enum {
    MOST_VERSIONS_TRIED = 256,
    DEEPEST_ALIAS = 8,
};

/* A lock that C made, or one of version 2, knows an enumerator without the scope that C++ gives it.
 */
static const struct ctd_declaration *scoped_enumerator(const struct ctd_reviewer *reviewer,
                                                       const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const uint32_t now = was->type == CTD_NONE ? CTD_NONE : reviewer->successors[was->type];
    if (now == CTD_NONE || !current->aliases.count)
        return NULL;
    return ctd_find_declaration(current,
                                ctd_enumerator_name(reviewer->arena, current->table, now,
                                                    was->name + ctd_scope_length(was->name)));
}

/* A macro hides whatever else has its name. */
const struct ctd_declaration *ctd_successor_constant(const struct ctd_reviewer *reviewer,
                                                     const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *macro = ctd_find_macro(current, was->name);
    const struct ctd_declaration *other = scoped_enumerator(reviewer, was);
    other = other ? other : ctd_find_declaration(current, was->name);
    if (!macro || !other)
        return macro ? macro : other;
    const bool was_hidden = ctd_find_macro(reviewer->sides[CTD_CONTRACT], was->name);
    const bool hides =
        !was_hidden && macro->value && other->value && strcmp(macro->value, other->value) != 0;
    return was->kind == CTD_DECLARES_MACRO || hides ? macro : other;
}

/* The numbers in two texts, in turn: "1.10" comes after "1.9". */
static bool has_fallen(const char *now, const char *was)
{
    for (uint64_t numbers[2];;) {
        now += strcspn(now, "0123456789");
        was += strcspn(was, "0123456789");
        if (!ctd_read_number(&now, &numbers[0]) || !ctd_read_number(&was, &numbers[1]))
            return false;
        if (numbers[0] != numbers[1])
            return numbers[0] < numbers[1];
    }
}

/* A minor version falls when the major rises. Text that does not start with a number, such as the
 * hash of a commit, has no order. */
static bool version_rose(const struct ctd_reviewer *reviewer, enum ctd_idiom_kind kind,
                         const struct ctd_declaration *now, const struct ctd_declaration *was)
{
    const bool is_text = strchr(was->value, '\'');
    if (!has_fallen(now->value, was->value) || (is_text && !strchr(was->value, '.')))
        return true;
    const size_t family =
        strrchr(was->name, '_') ? (size_t)(strrchr(was->name, '_') - was->name) : 0;
    unsigned tried = 0;
    for (uint32_t i = 0; i < reviewer->idioms->count && tried < MOST_VERSIONS_TRIED; i++) {
        const struct ctd_idiom *idiom = &reviewer->idioms->items[i];
        if (idiom->kind != kind ||
            (kind == CTD_IDIOM_PROTOCOL && strncmp(idiom->name, was->name, family) != 0))
            continue;
        const struct ctd_declaration *part =
            ctd_find_constant(reviewer->sides[CTD_CONTRACT], idiom->name);
        const struct ctd_declaration *next = part ? ctd_successor_constant(reviewer, part) : NULL;
        tried++;
        if (next && part->value && next->value && has_fallen(part->value, next->value))
            return true;
    }
    return reviewer->is_partial;
}

/* The distance to the enumerator before it, which is 1 for a macro. */
static int64_t step_of(const struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                       bool *is_gone)
{
    const struct ctd_table *table = reviewer->tables[CTD_CONTRACT];
    const struct ctd_type *type = was->type == CTD_NONE ? NULL : &table->types[was->type];
    const uint32_t own = type && type->count
                             ? ctd_find_member(table, type, type->first + type->count - 1,
                                               was->name + ctd_scope_length(was->name))
                             : CTD_NONE;
    if (own == CTD_NONE || own == type->first)
        return 1;
    const char *before = ctd_enumerator_name(reviewer->arena, table, was->type,
                                             ctd_string(table, table->members[own - 1].name));
    *is_gone = !ctd_find_declaration(reviewer->sides[CTD_PRODUCER], before);
    return (int32_t)(table->members[own].offset - table->members[own - 1].offset);
}

static bool count_followed(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                           const struct ctd_declaration *was, unsigned depth)
{
    int64_t values[2];
    bool has_lost_last = false;
    if (!ctd_read_integer(now->value, &values[0]) || !ctd_read_integer(was->value, &values[1]))
        return false;
    const int64_t step = step_of(reviewer, was, &has_lost_last);
    const int64_t highest[] = {values[0], values[0] - 1, values[0] - step, values[0] / 2};
    for (size_t i = 0; i < CTD_COUNT_OF(highest); i++)
        if (ctd_arrival_at(reviewer, was->name, highest[i]))
            return true;
    /* A macro that is made from a count moves with that. */
    for (CTD_WORDS(word, reviewer->arena, depth < DEEPEST_ALIAS ? now->uses : NULL)) {
        const struct ctd_declaration *used = ctd_find_constant(reviewer->sides[CTD_CONTRACT], word);
        const struct ctd_declaration *next =
            used && used != was ? ctd_successor_constant(reviewer, used) : NULL;
        if (next && ctd_find_idiom(reviewer->idioms, used->name, CTD_IDIOM(COUNT)) &&
            count_followed(reviewer, next, used, depth + 1))
            return true;
    }
    /* A compile sees no new macro, and has no text for an old lock's. */
    return (has_lost_last && values[0] < values[1]) ||
           (now->kind == CTD_DECLARES_MACRO && values[0] > values[1] &&
            (reviewer->is_partial || !now->uses));
}

static bool only_gained_bits(const char *now, const char *was)
{
    const uint64_t values[2] = {strtoull(now, NULL, 10), strtoull(was, NULL, 10)};
    return !strchr(now, '\'') && !(values[1] & ~values[0]);
}

bool ctd_change_agrees(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom,
                       const struct ctd_declaration *now, const struct ctd_declaration *was)
{
    switch (idiom->kind) {
    case CTD_IDIOM_COUNT:
        return count_followed(reviewer, now, was, 0);
    case CTD_IDIOM_PLACEHOLDER:
        return ctd_heir_of(reviewer, was) || reviewer->is_partial;
    case CTD_IDIOM_VARIES:
        return only_gained_bits(now->value, was->value);
    default:
        return version_rose(reviewer, idiom->kind, now, was);
    }
}
