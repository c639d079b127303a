/* The C library can only read UTF-8 through the locale, which is the program's. */
#include "core/base/utf8.h"

#include <string.h>

enum {
    LONGEST_CHARACTER = 4,
    LONGEST_EXCERPT = 60,
};

/* Reads no more than `room` bytes, and none after a terminator. */
static inline uint32_t decode(const char **cursor, size_t room)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint32_t code = (unsigned char)*(*cursor)++;
    if (code < 0x80)
        return code;
    const unsigned more = (unsigned)(code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
    if (!more || code >= 0xf8 || more >= room)
        return CTD_NO_CHARACTER;
    code &= 0x3fU >> more;
    for (unsigned i = 0; i < more; i++) {
        if (!ctd_continues_character((*cursor)[i]))
            return CTD_NO_CHARACTER;
        code = code << 6 | ((*cursor)[i] & 0x3f);
    }
    if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return CTD_NO_CHARACTER;
    *cursor += more;
    return code;
}

uint32_t ctd_next_character(const char **cursor)
{
    return decode(cursor, LONGEST_CHARACTER);
}

void ctd_add_character(struct ctd_text *text, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    ctd_text_add(text, &(char){(char)(leads[rest] | character >> 6 * rest)}, 1);
    for (int i = rest - 1; i >= 0; i--)
        ctd_text_add(text, &(char){(char)(0x80 | (character >> 6 * i & 0x3f))}, 1);
}

bool ctd_is_ascii(const char *bytes, size_t length)
{
    uint64_t seen = 0;
    for (uint64_t words[4]; length >= sizeof words; bytes += sizeof words, length -= sizeof words) {
        memcpy(words, bytes, sizeof words);
        seen |= (words[0] | words[1]) | (words[2] | words[3]);
    }
    for (uint64_t word; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        seen |= word;
    }
    while (length--)
        seen |= (unsigned char)*bytes++;
    return !(seen & UINT64_C(0x8080808080808080));
}

bool ctd_is_utf8(const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;)
        if (decode(&bytes, (size_t)(end - bytes)) == CTD_NO_CHARACTER)
            return false;
    return true;
}

size_t ctd_utf8_length(const char *bytes, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !ctd_continues_character(bytes[i]);
    return count;
}

bool ctd_is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character <= 0x9f) || character == 0x200e ||
           character == 0x200f || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == CTD_NO_CHARACTER;
}

/* Octal, as in a C string a hexadecimal escape would swallow the digits after it. */
void ctd_add_printable(struct ctd_text *text, const char *bytes, size_t length)
{
    const char *plain = bytes;
    for (const char *end = bytes + length; bytes < end;) {
        const char *start = bytes;
        if (!ctd_is_control(decode(&bytes, (size_t)(end - bytes))))
            continue;
        ctd_text_add(text, plain, (size_t)(start - plain));
        for (plain = start; plain < bytes; plain++)
            ctd_text_printf(text,
                            *plain == '\n'   ? "\\n"
                            : *plain == '\t' ? "\\t"
                                             : "\\%03o",
                            (unsigned char)*plain);
    }
    ctd_text_add(text, plain, (size_t)(bytes - plain));
}

const char *ctd_printable(struct ctd_arena *arena, const char *string)
{
    struct ctd_text text = {.arena = arena};
    ctd_add_printable(&text, string, strlen(string));
    return text.bytes;
}

const char *ctd_excerpt(struct ctd_arena *arena, const char *bytes, size_t length)
{
    struct ctd_text text = {.arena = arena};
    const char *end = bytes;
    while (end < bytes + length && end - bytes < LONGEST_EXCERPT)
        decode(&end, (size_t)(bytes + length - end));
    ctd_add_printable(&text, bytes, (size_t)(end - bytes));
    ctd_text_puts(&text, end < bytes + length ? "..." : "");
    return text.bytes;
}
