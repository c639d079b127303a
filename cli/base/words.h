/* A list of strings that grows. */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include "cli/base/program.h"

struct words {
    const char **items;
    uint32_t count;
    uint32_t capacity;
};

struct list_walk {
    uint32_t next;
    bool is_begun;
    bool is_inside; /* a `break` leaves it set, which ends the loops around */
};

/* Runs a statement for each item that a list has now. The list, which is any struct with `items`
 * and `count`, is evaluated once. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name to declare */
#define FOR_EACH(item, list)                                                                       \
    for (struct list_walk item##_walk = {0}; !item##_walk.is_begun; item##_walk.is_begun = true)   \
        for (__typeof__(list) item##_list = (list);                                                \
             !item##_walk.is_inside && item##_walk.next < item##_list.count;)                      \
            for (__typeof__(*item##_list.items) item = item##_list.items[item##_walk.next++];      \
                 (item##_walk.is_inside = !item##_walk.is_inside);)
/* NOLINTEND(bugprone-macro-parentheses) */

void add_word(struct words *words, const char *word);
void add_words(struct words *words, const struct words *more);
bool has_word(const struct words *words, const char *word);
void add_new_word(struct words *words, const char *word);
void sort_words(struct words *words);

/* A list of the arguments. */
#define WORDS(...) words_until_null((const char *const[]){__VA_ARGS__, NULL})
struct words words_until_null(const char *const *items);

/* A new list with the words of one, and then those of the other. */
struct words both_words(struct words first, struct words second);

/* Splits text at its spaces, with a shell's quotes and backslashes but none of its expansions.
 * `what` names the text, for the error if a quote is not closed. */
struct words split_words(const char *text, const char *what);

/* The text between separators, without what is empty. */
struct words split_at(const char *text, const char *separators);

/* The words with spaces between them, and with quotes where split_words would need them. */
const char *joined_words(const struct words *words);

/* A shell's pattern, which may have "@(this|that)" and the like. */
bool matches_pattern(const char *text, const char *pattern);

/* "1 declaration", "2 declarations". */
const char *counted(uint32_t count, const char *noun);

/* "'a', 'b', 'c' and 5 more". */
const char *names_text(const struct words *names);

/* "'a', 'b'", however many there are. */
const char *quoted_words(const struct words *words);

#endif
