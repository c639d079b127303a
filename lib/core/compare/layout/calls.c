/* Conventions, registers, names and defaults. A fact that either side lacks is not compared. */
#include "core/compare/layout/layout.h"

#include "core/shape/spelling.h"

#include <inttypes.h>

/* NULL if it is unknown. To spell out the usual convention changes nothing. */
static const char *convention_of(const struct ctd_table *table, const struct ctd_type *function)
{
    const char *word = ctd_string(table, function->convention);
    if (table->lacks_marks || (table->predates_facts && !(function->flags & CTD_KNOWN_CONVENTION)))
        return NULL;
    return !*word || !strcmp(word, "cdecl") || !strcmp(word, "sysv_abi") ? "the default" : word;
}

static bool has_promoted_parameter(const struct ctd_table *table, const struct ctd_type *function)
{
    for (CTD_MEMBERS(parameter, table, function)) {
        const struct ctd_type *type = &table->types[parameter->type];
        if (type->kind == CTD_FLOAT
                ? type->detail == CTD_FLOAT32
                : type->kind >= CTD_BOOL && type->kind <= CTD_INT && type->size <= 2)
            return true;
    }
    return false;
}

static const char *arity_text(struct ctd_arena *arena, const struct ctd_type *now,
                              const struct ctd_type *was)
{
    return ctd_format(arena, "takes %" PRIu32 "%s parameter%s, expected %" PRIu32 "%s", now->count,
                      now->flags & CTD_VARIADIC ? " or more" : "",
                      now->count == 1 && !(now->flags & CTD_VARIADIC) ? "" : "s", was->count,
                      was->flags & CTD_VARIADIC ? " or more" : "");
}

bool ctd_compare_calls(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                       const struct ctd_slot slots[2], enum ctd_role role)
{
    const struct ctd_table *const *tables = comparer->tables;
    const struct ctd_type *now = &tables[CTD_PRODUCER]->types[slots[CTD_PRODUCER].type];
    const struct ctd_type *was = &tables[CTD_CONTRACT]->types[slots[CTD_CONTRACT].type];
    const char *conventions[2] = {convention_of(tables[0], now), convention_of(tables[1], was)};
    const uint32_t changed = now->flags ^ was->flags;
    const bool know_flags = !tables[0]->predates_facts && !tables[1]->predates_facts;
    struct ctd_difference found = {CTD_NO_DIFFERENCE, origin, slots, role, NULL};
    const bool do_pair = now->count == was->count && !(changed & CTD_VARIADIC);
    if (!do_pair) {
        found.kind =
            (now->flags | was->flags) & CTD_UNPROTOTYPED ? CTD_PROTOTYPE_GIVEN : CTD_OTHER_ARITY;
        found.detail = arity_text(comparer->arena, now, was);
        ctd_differ(comparer, &found);
    }
    if ((was->flags & CTD_UNPROTOTYPED) && has_promoted_parameter(tables[CTD_PRODUCER], now) &&
        !do_pair) {
        found.kind = CTD_PROMOTED_PARAMETER;
        found.detail =
            "now has a prototype, with a parameter that old callers passed as a wider type";
    } else if (changed & CTD_METHOD) {
        found.kind = CTD_OTHER_CONVENTION;
        found.detail = now->flags & CTD_METHOD ? "is no longer static, so it takes 'this'"
                                               : "is now static, so it does not take 'this'";
    } else if (conventions[0] && conventions[1] && strcmp(conventions[0], conventions[1]) != 0) {
        found.kind = CTD_OTHER_CONVENTION;
        found.detail = ctd_format(comparer->arena, "has the convention %s, expected %s",
                                  conventions[CTD_PRODUCER], conventions[CTD_CONTRACT]);
    } else if (know_flags && (changed & CTD_NORETURN) &&
               (role != CTD_ARGUMENT || (was->flags & CTD_NORETURN))) {
        found.kind = CTD_NOW_RETURNS;
        found.detail = was->flags & CTD_NORETURN ? "is no longer noreturn" : "is now noreturn";
    } else {
        return do_pair;
    }
    ctd_differ(comparer, &found);
    return do_pair;
}

/* Empty if it is unknown. */
static const char *place_of(struct ctd_arena *arena, const char *passing, uint32_t position)
{
    for (; position && *passing; position--) {
        passing += strcspn(passing, ",");
        passing += strspn(passing, ", ");
    }
    return ctd_copy_text(arena, passing, strcspn(passing, ","));
}

static const char *place_words(struct ctd_arena *arena, const char *place)
{
    if (*place == '&')
        return "by address";
    return strncmp(place, "stack", strlen("stack")) ? ctd_format(arena, "in %s", place)
                                                    : "on the stack";
}

/* NULL if it travels as it did. A new result in a register is a difference of types. */
static const char *passing_text(const struct ctd_comparer *comparer,
                                const struct ctd_origin *origin,
                                const struct ctd_type *const functions[2])
{
    struct ctd_arena *arena = comparer->arena;
    const struct ctd_table *const *tables = comparer->tables;
    const uint32_t types[2] = {origin->slots[0].type, origin->slots[1].type};
    const uint32_t position = origin->parameter == CTD_THE_RESULT ? 0 : origin->parameter;
    const char *wholes[2] = {ctd_string(tables[0], functions[0]->passing),
                             ctd_string(tables[1], functions[1]->passing)};
    const uint32_t flags[2] = {tables[0]->types[types[0]].flags, tables[1]->types[types[1]].flags};
    const bool is_known = *wholes[0] && *wholes[1];
    if (is_known ? !strcmp(wholes[0], wholes[1]) : !ctd_may_travel_apart(comparer, types))
        return NULL;
    const char *type = ctd_spelled(arena, tables[0], types[0], 0);
    const char *now = place_of(arena, wholes[0], position);
    const char *was = place_of(arena, wholes[1], position);
    if (is_known)
        return *was == '-' || !strcmp(now, was)
                   ? NULL
                   : ctd_format(arena, "(%s) is passed %s, expected %s", type,
                                place_words(arena, now), place_words(arena, was));
    if ((flags[0] ^ flags[1]) & CTD_BY_ADDRESS)
        return ctd_format(arena, "(%s) is %s passed by address", type,
                          flags[0] & CTD_BY_ADDRESS ? "now" : "no longer");
    return ctd_format(
        arena, "(%s) holds other kinds of member, so it may be passed in another place", type);
}

static const char *label_of(const struct ctd_comparer *comparer,
                            const struct ctd_type *const functions[2], enum ctd_side side,
                            uint32_t position, bool is_type)
{
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_member *parameter = &table->members[functions[side]->first + position - 1];
    return is_type ? ctd_qualified(comparer->arena, table, parameter->type)
                   : ctd_string(table, parameter->name);
}

/* NULL, unless a later parameter has taken this one's name or type, and this one a later one's. */
static const char *exchange_text(const struct ctd_comparer *comparer,
                                 const struct ctd_type *const functions[2], uint32_t position,
                                 bool of_types)
{
    const char *now = label_of(comparer, functions, CTD_PRODUCER, position, of_types);
    const char *was = label_of(comparer, functions, CTD_CONTRACT, position, of_types);
    uint32_t taker = 0;
    bool has_taken = false;
    if (!*now || !*was || !strcmp(now, was))
        return NULL;
    for (uint32_t other = position + 1; other <= functions[CTD_CONTRACT]->count; other++) {
        const char *later[2] = {label_of(comparer, functions, CTD_PRODUCER, other, of_types),
                                label_of(comparer, functions, CTD_CONTRACT, other, of_types)};
        if (!strcmp(later[CTD_PRODUCER], later[CTD_CONTRACT]))
            continue;
        taker = strcmp(later[CTD_PRODUCER], was) ? taker : other;
        has_taken |= !strcmp(later[CTD_CONTRACT], now);
    }
    return has_taken && taker
               ? ctd_format(comparer->arena,
                            "and parameter %" PRIu32 " have exchanged the %s '%s' and '%s'", taker,
                            of_types ? "types" : "names", was, now)
               : NULL;
}

static void differ(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                   enum ctd_role role, enum ctd_difference_kind kind, const char *detail)
{
    if (detail)
        ctd_differ(comparer, &(struct ctd_difference){kind, origin, origin->slots, role, detail});
}

void ctd_compare_argument(struct ctd_comparer *comparer, const struct ctd_origin *origin,
                          const struct ctd_type *const functions[2], enum ctd_role role,
                          bool has_new_type)
{
    struct ctd_arena *arena = comparer->arena;
    const struct ctd_table *const *tables = comparer->tables;
    if (!comparer->check->listener)
        return;
    differ(comparer, origin, role, CTD_OTHER_PASSING, passing_text(comparer, origin, functions));
    if (origin->parameter == CTD_THE_RESULT)
        return;
    const struct ctd_member *now = &tables[0]->members[functions[0]->first + origin->parameter - 1];
    const struct ctd_member *was = &tables[1]->members[functions[1]->first + origin->parameter - 1];
    const struct ctd_type *arrays[2] = {&tables[0]->types[now->type], &tables[1]->types[was->type]};
    if ((arrays[0]->flags & arrays[1]->flags & CTD_DECAYED) && arrays[1]->length &&
        arrays[0]->length > arrays[1]->length)
        differ(comparer, origin, role, CTD_LONGER_BOUND,
               ctd_format(arena, "is an array of %" PRIu64 ", but old callers pass %" PRIu64,
                          arrays[0]->length, arrays[1]->length));
    const bool keeps_name =
        was->name && !strcmp(ctd_string(tables[0], now->name), ctd_string(tables[1], was->name));
    const char *swap = has_new_type && !keeps_name
                           ? exchange_text(comparer, functions, origin->parameter, true)
                           : NULL;
    differ(comparer, origin, role, swap ? CTD_TYPES_EXCHANGED : CTD_NAMES_EXCHANGED,
           swap ? swap : exchange_text(comparer, functions, origin->parameter, false));
    const char *defaults[2] = {ctd_string(tables[0], now->default_text),
                               ctd_string(tables[1], was->default_text)};
    if (*defaults[1] && !tables[0]->lacks_marks && strcmp(defaults[0], defaults[1]) != 0)
        differ(comparer, origin, role, *defaults[0] ? CTD_OTHER_DEFAULT : CTD_DEFAULT_GONE,
               *defaults[0] ? ctd_format(arena, "has the default %s, and built programs pass %s",
                                         defaults[0], defaults[1])
                            : "has lost its default");
}
