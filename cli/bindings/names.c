/* Each pass gives every name a key, and pairs those whose key only one thing of the header has. */
#include "cli/bindings/names.h"

#include "cli/base/program.h"
#include "core/base/map.h"
#include "core/interface/model/name_words.h"

#include <string.h>

enum {
    BINDING,
    HEADER
};

static const struct pass {
    enum likeness likeness;
    uint32_t prefixes[2]; /* the words that each side loses */
} passes[] = {
    {SAME_NAME, {0, 0}},  {SAME_LETTERS, {0, 0}},  {TYPE_LIKE, {0, 0}}, {FIELD_LIKE, {0, 1}},
    {FIELD_LIKE, {1, 0}}, {CONSTANT_LIKE, {0, 1}}, {TYPE_LIKE, {0, 1}}, {TYPE_LIKE, {0, 2}},
    {TYPE_LIKE, {0, 3}},  {TYPE_LIKE, {1, 0}},
};

struct side {
    const struct namesakes *names;
    struct ctd_name_words *words;
    struct ctd_map prefixes; /* to the number of names that start so */
    bool *is_taken;          /* by identity */
};

void add_namesake(struct namesakes *list, struct namesake item)
{
    CTD_APPEND(program_arena, list, item);
    list->identities = item.identity < list->identities ? list->identities : item.identity + 1;
}

const char *unscoped_name(const char *name)
{
    const char *start = name + strlen(name);
    while (start > name && start[-1] != ' ' && start[-1] != ':')
        start--;
    return start;
}

static const char *joined(const char *const *words, uint32_t count)
{
    struct ctd_text text = {.arena = program_arena};
    for (uint32_t i = 0; i < count; i++)
        ctd_text_puts(&text, words[i]);
    return ctd_text_string(&text);
}

/* Generators write `struct_acme_options` and `_Ctype_struct_acme_options`. */
static struct ctd_name_words without_affixes(struct ctd_name_words words)
{
    while (words.count > 1 && ctd_word_is_in(*words.items, "ctype struct union enum"))
        words.items++, words.count--;
    words.count -= words.count > 1 && ctd_word_is_in(words.items[words.count - 1], "t s e");
    return words;
}

static struct side side_of(const struct namesakes *names)
{
    struct side side = {names,
                        ctd_alloc(program_arena, names->count, sizeof *side.words),
                        {.arena = program_arena},
                        ctd_alloc(program_arena, names->identities, sizeof(bool))};
    for (uint32_t i = 0; i < names->count; i++) {
        side.words[i] = ctd_words_of(program_arena, unscoped_name(names->items[i].name));
        const struct ctd_name_words words = without_affixes(side.words[i]);
        for (uint32_t length = 1; length < words.count && length <= 3; length++)
            ++*(uint32_t *)entry_in(&side.prefixes, joined(words.items, length), sizeof(uint32_t));
    }
    return side;
}

/* A header may have several first words, as of its modules, but only one longer prefix. */
static bool is_common(const struct side *side, const char *prefix, const struct pass *pass)
{
    const uint32_t *users = ctd_map_get_name(&side->prefixes, prefix);
    const uint32_t all = side->names->count;
    if (pass->likeness == FIELD_LIKE)
        return users && *users == all && all > 1;
    return users && (2 * *users >= all || (pass->prefixes[HEADER] == 1 && *users > 1));
}

/* NULL if the name takes no part in this pass. */
static const char *key_of(const struct side *sides, int side, uint32_t index,
                          const struct pass *pass)
{
    const struct namesake *item = &sides[side].names->items[index];
    const uint32_t lost = pass->prefixes[side];
    struct ctd_name_words words = sides[side].words[index];
    words = pass->likeness == TYPE_LIKE ? without_affixes(words) : words;
    if (sides[side].is_taken[item->identity] || words.count <= lost ||
        (lost && !is_common(&sides[side], joined(words.items, lost), pass)))
        return NULL;
    return formatted("%u %s", item->sort,
                     pass->likeness == SAME_NAME ? unscoped_name(item->name)
                                                 : joined(words.items + lost, words.count - lost));
}

static void run_pass(const struct side sides[2], const struct pass *pass)
{
    struct ctd_map keys = {.arena = program_arena};
    struct ctd_map shared = {.arena = program_arena};
    const struct namesakes *binding = sides[BINDING].names;
    for (uint32_t i = 0; i < sides[HEADER].names->count; i++) {
        struct namesake *item = &sides[HEADER].names->items[i];
        const char *key = key_of(sides, HEADER, i, pass);
        const struct namesake *first = key ? ctd_map_add_name(&keys, key, item) : NULL;
        if (first && first->identity != item->identity && pass->likeness != SAME_NAME)
            ctd_map_add_name(&shared, key, item);
    }
    for (uint32_t i = 0; keys.count && i < binding->count; i++) {
        const bool takes_part = binding->items[i].likeness >= pass->likeness;
        const char *key = takes_part ? key_of(sides, BINDING, i, pass) : NULL;
        if (key && !ctd_map_get_name(&shared, key))
            binding->items[i].partner = ctd_map_get_name(&keys, key);
    }
    for (CTD_EACH(item, *binding))
        if (item->partner) {
            sides[BINDING].is_taken[item->identity] = true;
            sides[HEADER].is_taken[item->partner->identity] |= !item->shares;
        }
}

void pair_names(struct namesakes *binding, const struct namesakes *header)
{
    if (!binding->count || !header->count)
        return;
    const struct side sides[2] = {side_of(binding), side_of(header)};
    for (size_t i = 0; i < CTD_COUNT_OF(passes); i++)
        run_pass(sides, &passes[i]);
}
