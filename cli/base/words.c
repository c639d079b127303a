/* A list of strings that grows. */
#include "cli/base/words.h"

#include "core/base/names.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void add_word(struct words *words, const char *word)
{
    words->items = ctd_grow(program_arena, (void *)words->items, sizeof(const char *), words->count,
                            1, &words->capacity);
    words->items[words->count++] = word;
}

void add_words(struct words *words, const struct words *more)
{
    FOR_EACH (word, *more)
        add_word(words, word);
}

bool has_word(const struct words *words, const char *word)
{
    FOR_EACH (item, *words)
        if (!strcmp(item, word))
            return true;
    return false;
}

void add_new_word(struct words *words, const char *word)
{
    if (!has_word(words, word))
        add_word(words, word);
}

static int order_words(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void sort_words(struct words *words)
{
    if (words->count)
        qsort((void *)words->items, words->count, sizeof(const char *), order_words);
}

struct words words_until_null(const char *const *items)
{
    struct words words = {0};
    while (*items)
        add_word(&words, *items++);
    return words;
}

struct words both_words(struct words first, struct words second)
{
    struct words both = {0};
    add_words(&both, &first);
    add_words(&both, &second);
    return both;
}

struct words split_words(const char *text, const char *what)
{
    struct words words = {0};
    for (const char *at = text; *(at += strspn(at, " \t\r\n"));) {
        struct ctd_text word = {.arena = program_arena};
        char quote = 0;
        for (; *at && (quote || !strchr(" \t\r\n", *at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\$`", at[1]))))
                ctd_text_add(&word, ++at, 1);
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? 0 : *at);
            else
                ctd_text_add(&word, at, 1);
        }
        if (quote)
            fail("%s has a quote that is not closed", what);
        add_word(&words, ctd_text_string(&word));
    }
    return words;
}

struct words split_at(const char *text, const char *separators)
{
    struct words words = {0};
    for (size_t length; *(text += strspn(text, separators)); text += length) {
        length = strcspn(text, separators);
        add_word(&words, ctd_copy_text(program_arena, text, length));
    }
    return words;
}

const char *joined_words(const struct words *words)
{
    struct ctd_text text = {.arena = program_arena};
    for (uint32_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *quote = !*word || strpbrk(word, " \t\r\n\"'\\$`*?[]()<>|&;#") ? "'" : "";
        ctd_text_printf(&text, "%s%s", i ? " " : "", quote);
        for (; *word; word++)
            ctd_text_printf(&text, *word == '\'' ? "'\\%c'" : "%c", *word);
        ctd_text_puts(&text, quote);
    }
    return ctd_text_string(&text);
}

bool matches_pattern(const char *text, const char *pattern)
{
    return !fnmatch(pattern, text, FNM_EXTMATCH);
}

const char *counted(uint32_t count, const char *noun)
{
    return formatted("%" PRIu32 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *names_text(const struct words *names)
{
    return ctd_names_text(program_arena,
                          &(struct ctd_names){names->items, names->count, names->count});
}

const char *quoted_words(const struct words *words)
{
    struct ctd_text text = {.arena = program_arena};
    FOR_EACH (word, *words)
        ctd_text_printf(&text, "%s'%s'", text.length ? ", " : "", word);
    return ctd_text_string(&text);
}
