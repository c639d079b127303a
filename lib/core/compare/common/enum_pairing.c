/* Enumerators pair by name. Two enums in one translation unit cannot share a name, so when they
 * share none each loses the common PREFIX_ that pairs the most, the longest on a tie. */
#include "core/compare/common/enum_pairing.h"

#include <string.h>

enum {
    MOST_PREFIXES = 8 /* that are tried on each side, beside the empty one */
};

static bool is_ignored(struct ctd_comparer *comparer, const char *name)
{
    const struct ctd_rule *rule = comparer->check->rule;
    const struct ctd_path_state *state =
        ctd_path_advance(&comparer->matcher, comparer->root_state, name);
    bool ignored = false;
    for (uint32_t i = 0; state && i < state->count; i++) {
        const uint32_t path = state->positions[i].path;
        if (rule->paths[path].option == CTD_OPTION_IGNORE &&
            ctd_path_is_complete(rule, &state->positions[i])) {
            comparer->uses[path].named = comparer->uses[path].applied = true;
            comparer->excluded_a_field = ignored = true;
        }
    }
    return ignored;
}

static void collect(struct ctd_enum_pairing *enums, enum ctd_side side, uint32_t type)
{
    struct ctd_comparer *comparer = enums->comparer;
    const struct ctd_table *table = comparer->tables[side];
    const struct ctd_type *enumeration = &table->types[type];
    struct ctd_enumerator *items =
        ctd_alloc_raw(comparer->arena, enumeration->count, sizeof *items);
    for (uint32_t i = 0; i < enumeration->count; i++) {
        const struct ctd_member *member = &table->members[enumeration->first + i];
        const char *name = ctd_string(table, member->name);
        items[i] = (struct ctd_enumerator){.member = member,
                                           .name = name,
                                           .is_ignored =
                                               comparer->root_state && is_ignored(comparer, name)};
    }
    enums->sides[side] = (struct ctd_enumerators){items, enumeration->count};
}

/* Lists the lengths of the common prefixes that end in '_', longest first, and then 0. */
static uint32_t list_prefixes(const struct ctd_enumerators *side, const char **prefix,
                              size_t lengths[MOST_PREFIXES + 1])
{
    size_t common = 0;
    uint32_t count = 0;
    *prefix = NULL;
    for (CTD_EACH(item, *side)) {
        const char *name = item->name;
        if (item->is_ignored || item->is_renamed)
            continue;
        size_t length = 0;
        while (name[length] && name[length + 1] &&
               (!*prefix || (length < common && name[length] == (*prefix)[length])))
            length++;
        common = length;
        *prefix = name;
    }
    for (; common && count < MOST_PREFIXES; common--)
        if ((*prefix)[common - 1] == '_')
            lengths[count++] = common;
    lengths[count++] = 0;
    return count;
}

/* An ignored enumerator may lack the prefix; it then keeps its whole name. */
static const char *key_of(const struct ctd_enum_pairing *enums, const char *name,
                          const char *prefix, size_t length)
{
    name += length && !strncmp(name, prefix, length) ? length : 0;
    if (!enums->crosses_languages)
        return name;
    /* Rust writes NO_DELAY as NoDelay. */
    char *key = ctd_alloc(enums->comparer->arena, strlen(name) + 1, 1);
    for (char *end = key; *name; name++)
        if (*name != '_')
            *end++ = ctd_lower(*name);
    return key;
}

static struct ctd_map index_producers(const struct ctd_enum_pairing *enums, const char *prefix,
                                      size_t length)
{
    const struct ctd_enumerators *producers = &enums->sides[CTD_PRODUCER];
    struct ctd_map names = {.arena = enums->comparer->arena};
    ctd_map_reserve(&names, producers->count);
    for (CTD_EACH(producer, *producers))
        if (!producer->is_renamed)
            ctd_map_add_name(&names, key_of(enums, producer->name, prefix, length), producer);
    return names;
}

static void join(struct ctd_enumerator *producer, struct ctd_enumerator *contract)
{
    producer->partner = contract;
    contract->partner = producer;
}

static struct ctd_enumerator *find(const struct ctd_enumerators *side, const char *name)
{
    for (uint32_t i = 0; i < side->count; i++)
        if (!strcmp(side->items[i].name, name))
            return &side->items[i];
    return NULL;
}

/* A survey has one enum on both sides, and speaks only for that side. */
static void pair_renamed(const struct ctd_enum_pairing *enums)
{
    struct ctd_comparer *comparer = enums->comparer;
    const struct ctd_rule *rule = comparer->check->rule;
    for (uint32_t i = 0; i < rule->path_count; i++) {
        if (rule->paths[i].option != CTD_OPTION_RENAME || rule->paths[i].is_rename_target)
            continue;
        struct ctd_enumerator *items[2];
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
            items[side] = find(&enums->sides[side], rule->paths[i + side].path);
            if (items[side] && (!comparer->is_survey || comparer->surveyed == side))
                comparer->uses[i + side].named = comparer->uses[i + side].applied = true;
        }
        if (items[CTD_PRODUCER] && items[CTD_CONTRACT] && !comparer->is_survey) {
            join(items[CTD_PRODUCER], items[CTD_CONTRACT]);
            items[CTD_PRODUCER]->is_renamed = items[CTD_CONTRACT]->is_renamed = true;
            comparer->uses[i].paired = true;
        }
    }
}

void ctd_use_renamed_symbols(struct ctd_comparer *comparer, uint32_t type)
{
    const struct ctd_rule *rule = comparer->check->rule;
    struct ctd_enum_pairing enums = {.comparer = comparer};
    if (rule->path_count)
        collect(&enums, CTD_CONTRACT, type);
    for (uint32_t i = 1; i < rule->path_count; i++) {
        if (!rule->paths[i].is_rename_target ||
            !find(&enums.sides[CTD_CONTRACT], rule->paths[i].path))
            continue;
        for (uint32_t path = i - 1; path <= i; path++)
            comparer->uses[path].named = comparer->uses[path].applied = true;
        comparer->uses[i - 1].paired = true;
    }
}

enum action {
    COUNT,
    JOIN,
    NOTE_RIVALS,
};

/* Returns how many of the pairs take part. */
static uint32_t match_contracts(const struct ctd_enum_pairing *enums, const struct ctd_map *names,
                                const char *prefix, size_t length, enum action action)
{
    const struct ctd_enumerators *contracts = &enums->sides[CTD_CONTRACT];
    uint32_t count = 0;
    for (CTD_EACH(contract, *contracts)) {
        struct ctd_enumerator *producer =
            ctd_map_get_name(names, key_of(enums, contract->name, prefix, length));
        if (!producer || contract->is_renamed)
            continue;
        const bool takes_part = !producer->is_ignored && !contract->is_ignored;
        count += takes_part;
        if (action == JOIN)
            join(producer, contract);
        else if (action == NOTE_RIVALS && takes_part && producer->partner &&
                 producer->partner != contract)
            producer->rival = contract;
    }
    return count;
}

static void pair_without_prefixes(const struct ctd_enum_pairing *enums)
{
    const char *prefixes[2];
    size_t lengths[2][MOST_PREFIXES + 1];
    const uint32_t producer_count = list_prefixes(&enums->sides[0], &prefixes[0], lengths[0]);
    const uint32_t contract_count = list_prefixes(&enums->sides[1], &prefixes[1], lengths[1]);
    struct ctd_map names[MOST_PREFIXES + 1] = {{0}};
    uint32_t best[2] = {0, 0};
    uint32_t best_count = 0;
    for (uint32_t i = 0; i < producer_count; i++) {
        names[i] = index_producers(enums, prefixes[0], lengths[0][i]);
        for (uint32_t j = 0; j < contract_count; j++) {
            const uint32_t count =
                match_contracts(enums, &names[i], prefixes[1], lengths[1][j], COUNT);
            if (count > best_count) {
                best[0] = i;
                best[1] = j;
                best_count = count;
            }
        }
    }
    if (!best_count)
        return;
    match_contracts(enums, &names[best[0]], prefixes[1], lengths[1][best[1]], JOIN);
    for (uint32_t i = 0; enums->comparer->check->wants_plan && i < producer_count; i++)
        for (uint32_t j = 0; j < contract_count; j++)
            match_contracts(enums, &names[i], prefixes[1], lengths[1][j], NOTE_RIVALS);
}

static void pair_by_name(const struct ctd_enum_pairing *enums)
{
    const struct ctd_enumerators *producers = &enums->sides[CTD_PRODUCER];
    const struct ctd_enumerators *contracts = &enums->sides[CTD_CONTRACT];
    uint32_t same = 0;
    for (; same < producers->count && same < contracts->count &&
           !producers->items[same].is_renamed && !contracts->items[same].is_renamed &&
           !strcmp(producers->items[same].name, contracts->items[same].name);
         same++)
        join(&producers->items[same], &contracts->items[same]);
    if (same == contracts->count)
        return;
    const struct ctd_map names = index_producers(enums, NULL, 0);
    if (!match_contracts(enums, &names, NULL, 0, JOIN) && !enums->comparer->check->is_lock)
        pair_without_prefixes(enums);
}

bool ctd_same_enum_value(const struct ctd_member *left, const struct ctd_member *right)
{
    return left->offset == right->offset && !((left->marks ^ right->marks) & CTD_NEGATIVE);
}

/* Aliases share a value, so here many may have one partner. */
static void pair_by_value(const struct ctd_enum_pairing *enums)
{
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_enumerators *others = &enums->sides[!side];
        struct ctd_map values = {.arena = enums->comparer->arena};
        for (CTD_EACH(other, *others))
            if (!other->is_ignored)
                ctd_map_add(&values, &other->member->offset, sizeof(uint64_t), other);
        for (CTD_EACH(item, enums->sides[side])) {
            struct ctd_enumerator *other =
                ctd_map_get(&values, &item->member->offset, sizeof(uint64_t));
            item->partner =
                other && ctd_same_enum_value(other->member, item->member) ? other : NULL;
        }
    }
}

void ctd_pair_enumerators(struct ctd_enum_pairing *enums, const uint32_t types[2])
{
    enums->crosses_languages = (ctd_type_at(enums->comparer, CTD_PRODUCER, types[0])->flags ^
                                ctd_type_at(enums->comparer, CTD_CONTRACT, types[1])->flags) &
                               CTD_STAND_IN;
    collect(enums, CTD_PRODUCER, types[CTD_PRODUCER]);
    collect(enums, CTD_CONTRACT, types[CTD_CONTRACT]);
    if (enums->comparer->flags & CTD_BY_POSITION) {
        pair_by_value(enums);
    } else {
        pair_renamed(enums);
        pair_by_name(enums);
    }
}
