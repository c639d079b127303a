/* Strings that grow in an arena, and ASCII character classes that no locale can change. */
#ifndef CTD_TEXT_H
#define CTD_TEXT_H

#include "core/base/arena.h"

#include <stdarg.h>
#include <stdbool.h>

#define CTD_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Start one as `{.arena = arena}`. */
struct ctd_text {
    struct ctd_arena *arena;
    char *bytes;
    uint32_t length;
    uint32_t capacity;
};

void ctd_text_add(struct ctd_text *text, const char *bytes, size_t length);
void ctd_text_puts(struct ctd_text *text, const char *string);
void ctd_text_printf(struct ctd_text *text, const char *format, ...) CTD_PRINTF(2, 3);
void ctd_text_vprintf(struct ctd_text *text, const char *format, va_list arguments)
    CTD_PRINTF(2, 0);
const char *ctd_text_string(const struct ctd_text *text);

const char *ctd_format(struct ctd_arena *arena, const char *format, ...) CTD_PRINTF(2, 3);

/* Adds a field's name to a path, or else "[]", "<key>" or "<value>". */
void ctd_path_add(struct ctd_text *path, const char *segment, bool is_field);

/* The path of `field` in the struct at `parent`, which is empty or NULL at the root. */
const char *ctd_path_join(struct ctd_arena *arena, const char *parent, const char *field);

/* Reads decimal digits at `*cursor` and moves past them. False if there are none or too many. */
bool ctd_read_number(const char **cursor, uint64_t *number);

bool ctd_is_identifier(const char *text);
bool ctd_equal_ignoring_case(const char *left, const char *right);

static inline bool ctd_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool ctd_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline char ctd_lower(char c)
{
    return (char)(ctd_is_upper(c) ? c + ('a' - 'A') : c);
}

static inline bool ctd_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool ctd_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* True for the bytes of a GNU C identifier, UTF-8 included. */
static inline bool ctd_is_name_char(char c)
{
    return (unsigned char)((c | ' ') - 'a') <= 'z' - 'a' || c == '_' || ctd_is_digit(c) ||
           c == '$' || (c & 0x80);
}

#endif
