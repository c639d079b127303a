/* Text from a schema, made safe for a C string or a C comment. */
#include "schema/header.h"

#include "core/base/utf8.h"

#include <string.h>

enum {
    LAST_COLUMN = 97 /* leaves room to close a comment in 100 */
};

void ctd_add_literal(struct ctd_text *text, const char *string)
{
    ctd_text_puts(text, "\"");
    for (const char *at = string; *at;) {
        const bool may_start_trigraph = *at == '?' && at > string && at[-1] == '?';
        if (*at == '"' || *at == '\\' || may_start_trigraph)
            ctd_text_puts(text, "\\");
        const char *start = at;
        ctd_next_character(&at);
        ctd_add_printable(text, start, (size_t)(at - start));
    }
    ctd_text_puts(text, "\"");
}

/* Moves past blanks, or past all that is not blank. */
static const char *skip(const char *at, bool blanks)
{
    for (const char *next = at; *at; at = next) {
        const uint32_t character = ctd_next_character(&next);
        if ((character == ' ' || ctd_is_control(character)) != blanks)
            break;
    }
    return at;
}

/* A space splits whatever would open or close a comment, or make a trigraph. */
static void add_word(struct ctd_text *text, const char *word, const char *end)
{
    for (const char *at = word; at < end; at++) {
        const bool follows_marks = at - word >= 2 && at[-1] == '?' && at[-2] == '?';
        if ((at > word && (!strncmp(at - 1, "*/", 2) || !strncmp(at - 1, "/*", 2))) ||
            (follows_marks && strchr("=/'()!<>-", *at)))
            ctd_text_puts(text, " ");
        ctd_text_add(text, at, 1);
    }
}

void ctd_add_comment(struct ctd_text *text, unsigned indent, const char *prose)
{
    const char *word = prose ? skip(prose, true) : "";
    uint32_t line_start = text->length;
    if (!*word)
        return;
    ctd_text_printf(text, "%*s/*", (int)indent, "");
    for (bool is_first = true; *word; is_first = false) {
        const char *end = skip(word, false);
        /* A backslash at the end of a line would join it to the next. */
        const bool may_break = !is_first && text->bytes[text->length - 1] != '\\';
        if (may_break && text->length - line_start + (size_t)(end - word) >= LAST_COLUMN) {
            ctd_text_puts(text, "\n");
            line_start = text->length;
            ctd_text_printf(text, "%*s *", (int)indent, "");
        }
        ctd_text_puts(text, " ");
        add_word(text, word, end);
        word = skip(end, true);
    }
    ctd_text_puts(text, " */\n");
}
