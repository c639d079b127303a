/* A list of strings that grows. */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include <stdbool.h>
#include <stdint.h>

struct words {
    const char **items;
    uint32_t count;
    uint32_t capacity;
};

void add_word(struct words *words, const char *word);
void add_words(struct words *words, const struct words *more);
bool has_word(const struct words *words, const char *word);

/* "1 declaration", "2 declarations". */
const char *counted(uint32_t count, const char *noun);

/* "'a', 'b', 'c' and 5 more". */
const char *names_text(const struct words *names);

#endif
