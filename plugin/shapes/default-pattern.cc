/* The match is made in the C locale, so that the verdict is the same for every user. There a
 * character is a byte, so each one past ASCII gets a byte of its own, in the same order. */
#include <locale.h>
#include <regex.h>

#include "plugin/shapes/default-pattern.h"

extern "C" {
#include "core/base/utf8.h"
#include "core/shape/notes.h"
}

static const uint32_t first_wide = 0x80;

/* Keeps them sorted, and stops when there are more than bytes for them. */
static void list_wide_characters(const char *text, vec<uint32_t> *wide)
{
    while (*text && wide->length() <= first_wide) {
        const uint32_t character = ctd_next_character(&text);
        unsigned at = 0;
        while (at < wide->length() && (*wide)[at] < character)
            at++;
        if (character >= first_wide && !wide->contains(character))
            wide->safe_insert(at, character);
    }
}

static const char *narrowed(ctd_arena *arena, const char *text, const vec<uint32_t> &wide)
{
    char *bytes = static_cast<char *>(ctd_alloc(arena, strlen(text) + 1, 1));
    for (char *to = bytes; *text; to++) {
        const uint32_t character = ctd_next_character(&text);
        uint32_t byte = MIN(character, first_wide);
        for (uint32_t other : wide)
            byte += other < character;
        *to = static_cast<char>(byte);
    }
    return bytes;
}

/* What cannot be told here is left to libctdc, which checks a default as it does any value. */
static bool is_mismatch(ctd_arena *arena, const char *pattern, const char *text)
{
    auto_vec<uint32_t> wide;
    list_wide_characters(pattern, &wide);
    list_wide_characters(text, &wide);
    locale_t plain = wide.length() <= first_wide ? newlocale(LC_ALL_MASK, "C", nullptr) : nullptr;
    if (!plain)
        return false;
    locale_t own = uselocale(plain);
    regex_t compiled;
    int result = regcomp(&compiled, ctd_format(arena, "^(%s)$", narrowed(arena, pattern, wide)),
                         REG_EXTENDED | REG_NOSUB);
    if (!result) {
        result = regexec(&compiled, narrowed(arena, text, wide), 0, nullptr, 0);
        regfree(&compiled);
    }
    uselocale(own);
    freelocale(plain);
    return result == REG_NOMATCH;
}

const char *default_pattern_problem(ctd_arena *arena, const ctd_table *table, uint32_t member)
{
    const ctd_note *note = ctd_find_note(table, member, CTD_NOTE_PATTERN);
    const char *text = ctd_string(table, table->members[member].default_text);
    if (!note || table->members[member].default_kind != CTD_DEFAULT_STRING ||
        (ctd_is_utf8(text, strlen(text)) &&
         !is_mismatch(arena, ctd_note_text(table, note, 0), text)))
        return nullptr;
    return ctd_format(arena, "has the default \"%s\", which does not match its pattern '%s'", text,
                      ctd_note_text(table, note, 0));
}
