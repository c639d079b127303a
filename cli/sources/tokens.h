/* C and C++ as tokens, just as they are written: no macro is expanded. */
#ifndef CLI_TOKENS_H
#define CLI_TOKENS_H

#include "core/base/text.h"

#include <string.h>

/* A name, a number, a literal, or any other one character. */
struct token {
    const char *start;
    uint32_t length;
    uint32_t line;
    uint32_t column;
    bool is_in_directive;
};

/* A blank item follows the last. */
struct tokens {
    struct token *items;
    uint32_t count;
    struct token *comments;
    uint32_t comment_count;
};

/* The text is read up to its end, or with `is_one_line` to its first line's. */
struct tokens tokens_of(const char *text, bool is_one_line);

/* It has none unless the file can be read again. */
struct tokens tokens_of_file(const char *path);

static inline bool is_token(const struct token *token, const char *text)
{
    return token->length == strlen(text) && !memcmp(token->start, text, token->length);
}

static inline bool is_name_token(const struct token *token)
{
    return token->length && ctd_is_name_char(*token->start) && !ctd_is_digit(*token->start) &&
           ctd_is_name_char(token->start[token->length - 1]);
}

/* Whether it follows `.`, `->` or `::`. */
bool names_a_member(const struct token *first, const struct token *token);

#endif
