/* UTF-8: checking it, reading it, and making any text safe to print. */
#ifndef CTD_UTF8_H
#define CTD_UTF8_H

#include "core/base/text.h"

/* What a byte that starts no valid character reads as. */
#define CTD_NO_CHARACTER UINT32_MAX

static inline bool ctd_continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Reads one character of terminated text, and moves past it. */
uint32_t ctd_next_character(const char **cursor);

void ctd_add_character(struct ctd_text *text, uint32_t character);

bool ctd_is_ascii(const char *bytes, size_t length);
bool ctd_is_utf8(const char *bytes, size_t length);

/* In characters. */
size_t ctd_utf8_length(const char *bytes, size_t length);

/* Line separators and the marks that reorder text count too: they can disguise what is printed. */
bool ctd_is_control(uint32_t character);

/* Control characters, and bytes that are not UTF-8, become the escapes of a C string. A backslash
 * stays as it is, so text may pass through more than once. */
void ctd_add_printable(struct ctd_text *text, const char *bytes, size_t length);
const char *ctd_printable(struct ctd_arena *arena, const char *string);

/* The same for a value that a message quotes, which is cut short if it is long. */
const char *ctd_excerpt(struct ctd_arena *arena, const char *bytes, size_t length);

#endif
