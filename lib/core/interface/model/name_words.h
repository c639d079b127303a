/* The words of a C name, by which idioms are recognised. */
#ifndef CTD_NAME_WORDS_H
#define CTD_NAME_WORDS_H

#include "core/shape/shape.h"

/* In lower case. `__SDL_padBytes2` is "sdl", "pad", "bytes" and "2". */
struct ctd_name_words {
    const char **items;
    uint32_t count;
};

struct ctd_name_words ctd_words_of(struct ctd_arena *arena, const char *name);

/* `list` has a space between its words. */
bool ctd_word_is_in(const char *word, const char *list);
bool ctd_has_word_in(struct ctd_name_words words, const char *list);

/* The names in the first line of a macro's body, as a declaration's `uses` has them. */
const char *ctd_names_used_in(struct ctd_arena *arena, const char *body);

/* The next word of a list with spaces between them, which may be NULL; NULL after the last. */
const char *ctd_next_word(struct ctd_arena *arena, const char **rest);

/* The head of a `for` loop over such a list. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `word` is a name to declare */
#define CTD_WORDS(word, arena, list)                                                               \
    const char *word##_rest = (list), *word;                                                       \
    (word = ctd_next_word(arena, &word##_rest));

/* Whether one may be the other under a new spelling, since they have a word in common. */
bool ctd_are_related(struct ctd_arena *arena, const char *left, const char *right,
                     bool share_prefix);

static inline const char *ctd_last_word(struct ctd_name_words words)
{
    return words.count ? words.items[words.count - 1] : "";
}

/* In lower case and without underscores, so that `width_` and `Width` are one. */
const char *ctd_letters_of(struct ctd_arena *arena, const char *name);

#endif
