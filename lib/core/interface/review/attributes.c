/* Judges what a declaration says beyond its type: its attributes, and its written parameters. */
#include "core/interface/review/reviewer.h"

#include <stdlib.h>

/* What it means to lose or to gain each word of plugin/interface/promises.cc; NULL is nothing. An
 * '@' stands for the word. */
static const struct effect {
    const char *words;
    enum ctd_impact impact; /* unless it is a break, it is open */
    const char *lost;
    const char *gained;
} effects[] = {
    {"aligned", CTD_BINARY, "it is no longer '@', and built programs may count on that",
     "it is now '@', and built programs keep the old alignment"},
    {"const pure malloc leaf nothrow returns_nonnull alloc_size alloc_align assume_aligned "
     "no_caller_saved_registers",
     CTD_HARMLESS, "it is no longer '@', and built programs may count on that", NULL},
    {"nonnull restrict returns_twice volatile noexcept", CTD_HARMLESS, NULL,
     "it is now '@', which built programs may not heed"},
    {"shared_statics", CTD_HARMLESS, "it no longer shares its static variables with built programs",
     NULL},
    {"packed pack", CTD_HARMLESS, "it is no longer '@', and built programs keep the old layout",
     "it is now '@', and built programs keep the old layout"},
    {"destructor copying constructor", CTD_HARMLESS,
     "it no longer has its own @, and built programs keep the old one",
     "it now has its own @, and built programs keep what the compiler made in its place"},
};

/* A result that is more aligned keeps the promise. */
static bool has_word(const char *list, const char *word)
{
    static const char assumed[] = "assume_aligned(";
    const char *own =
        list && !strncmp(word, assumed, strlen(assumed)) ? strstr(list, assumed) : NULL;
    if (own && !strchr(word, ','))
        return strtoul(own + strlen(assumed), NULL, 10) >=
               strtoul(word + strlen(assumed), NULL, 10);
    return list && ctd_word_is_in(word, list);
}

/* Reports the first word that matters and that only `own` has. Returns whether there is one. */
static bool report_lone_word(struct ctd_reviewer *reviewer, const char *own, const char *other,
                             bool is_lost)
{
    for (CTD_WORDS(word, reviewer->arena, own)) {
        const char *name = ctd_copy_text(reviewer->arena, word, strcspn(word, "("));
        for (const struct effect *effect = effects; effect < effects + CTD_COUNT_OF(effects);
             effect++) {
            const char *text = is_lost ? effect->lost : effect->gained;
            if (!text || !ctd_word_is_in(name, effect->words) || has_word(other, word))
                continue;
            const char *mark = strchr(text, '@');
            struct ctd_break *added = ctd_add_break(
                reviewer, effect->impact ? CTD_FINDING_ALIGN : CTD_FINDING_MEANING, effect->impact,
                "%.*s%s%s", (int)strcspn(text, "@"), text, mark ? word : "", mark ? mark + 1 : "");
            added->is_open = !effect->impact;
            added->change = ctd_format(reviewer->arena, "%s %s", name, text);
            added->is_shared = true;
            return true;
        }
    }
    return false;
}

/* Each is "(width,height)". Of the names that differ, each must turn up later in the other list. */
static void review_names(struct ctd_reviewer *reviewer, const char *subject, const char *now,
                         const char *was)
{
    while (*now != ')' && *was != ')') {
        const char *names[2] = {ctd_copy_text(reviewer->arena, now + 1, strcspn(now + 1, ",)")),
                                ctd_copy_text(reviewer->arena, was + 1, strcspn(was + 1, ",)"))};
        now += 1 + strlen(names[CTD_PRODUCER]);
        was += 1 + strlen(names[CTD_CONTRACT]);
        if (!*now || !*was)
            return;
        if (ctd_word_is_in(names[CTD_CONTRACT], ctd_names_used_in(reviewer->arena, now)) &&
            ctd_word_is_in(names[CTD_PRODUCER], ctd_names_used_in(reviewer->arena, was))) {
            ctd_add_break(reviewer, CTD_FINDING_MEANING, CTD_HARMLESS,
                          "two parameters of %s have exchanged the names '%s' and '%s'", subject,
                          names[CTD_CONTRACT], names[CTD_PRODUCER])
                ->is_open = true;
            return;
        }
    }
}

static void review_written(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                           const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    struct ctd_map lists = {.arena = arena};
    const bool is_called = was->kind == CTD_DECLARES_FUNCTION || (was->traits & CTD_IS_VIRTUAL);
    for (CTD_WORDS(word, arena, now->written))
        ctd_map_add(&lists, word, strcspn(word, "(["), (void *)word);
    for (CTD_WORDS(word, arena, was->written)) {
        const int key = (int)strcspn(word, "([");
        const char *own = ctd_map_get(&lists, word, (size_t)key);
        if (!own || !word[key] || own[key] != word[key] || !strcmp(own, word))
            continue;
        char *ends[2];
        const unsigned long bounds[2] = {strtoul(own + key + 1, &ends[0], 10),
                                         strtoul(word + key + 1, &ends[1], 10)};
        if (word[key] == '(')
            review_names(reviewer,
                         key ? ctd_format(arena,
                                          ctd_is_digit(*word) ? "parameter %.*s" : "field '%.*s'",
                                          key, word)
                             : "the callback",
                         own + key, word + key);
        else if (*ends[0] != ']' || *ends[1] != ']')
            ctd_add_break(reviewer, CTD_FINDING_SIZE, CTD_HARMLESS,
                          "parameter %.*s is an array of %s, and old callers pass %s", key, word,
                          own + key, word + key)
                ->is_open = true;
        else if (bounds[CTD_CONTRACT] && bounds[CTD_PRODUCER] > bounds[CTD_CONTRACT])
            ctd_add_break(reviewer, CTD_FINDING_SIZE, is_called ? CTD_BINARY : CTD_SOURCE,
                          "parameter %.*s is an array of %lu, but old callers pass %lu", key, word,
                          bounds[CTD_PRODUCER], bounds[CTD_CONTRACT]);
    }
}

/* The code of an inline function is in its callers, so only the library's own makes promises. */
void ctd_review_attributes(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                           const struct ctd_declaration *was)
{
    const struct ctd_table *const *tables = reviewer->tables;
    const bool is_same_kind = now->kind == was->kind;
    if (tables[CTD_CONTRACT]->predates_facts || tables[0]->lacks_marks || tables[1]->lacks_marks)
        return;
    if (!(is_same_kind && report_lone_word(reviewer, now->attributes, was->attributes, false)) &&
        (is_same_kind || was->kind == CTD_DECLARES_INLINE))
        report_lone_word(reviewer, was->attributes, now->attributes, true);
    review_written(reviewer, now, was);
}
