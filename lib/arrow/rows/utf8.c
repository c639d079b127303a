/* Validates UTF-8. The C library can only do so through the locale, which is the program's. */
#include "arrow/rows/utf8.h"

#include <stdint.h>
#include <string.h>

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
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < length;) {
        uint32_t code = (unsigned char)bytes[at++];
        if (code < 0x80)
            continue;
        const unsigned more = (unsigned)(code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if (!more || code >= 0xf8 || more > length - at)
            return false;
        code &= 0x3fU >> more;
        for (unsigned i = 0; i < more; i++, at++) {
            if ((bytes[at] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (bytes[at] & 0x3f);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
            return false;
    }
    return true;
}
