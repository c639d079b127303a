/* Splits names into words. */
#include "core/interface/model/name_words.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

static bool goes_on(const char *at)
{
    if (ctd_is_digit(at[-1]))
        return ctd_is_digit(*at);
    return ctd_is_lower(*at) || (ctd_is_upper(*at) && ctd_is_upper(at[-1]) && !ctd_is_lower(at[1]));
}

struct ctd_name_words ctd_words_of(struct ctd_arena *arena, const char *name)
{
    struct ctd_name_words words = {ctd_alloc_raw(arena, strlen(name), sizeof(const char *)), 0};
    for (const char *start = name; *start;) {
        const char *end = start + 1;
        if (ctd_is_lower(ctd_lower(*start)) || ctd_is_digit(*start)) {
            while (goes_on(end))
                end++;
            char *word = ctd_copy_text(arena, start, (size_t)(end - start));
            for (char *at = word; *at; at++)
                *at = ctd_lower(*at);
            words.items[words.count++] = word;
        }
        start = end;
    }
    return words;
}

bool ctd_word_is_in(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

bool ctd_has_word_in(struct ctd_name_words words, const char *list)
{
    for (uint32_t i = 0; i < words.count; i++)
        if (ctd_word_is_in(words.items[i], list))
            return true;
    return false;
}

const char *ctd_next_word(struct ctd_arena *arena, const char **rest)
{
    const char *word = *rest ? *rest + strspn(*rest, " ") : "";
    *rest = word + strcspn(word, " ");
    return *word ? ctd_copy_text(arena, word, (size_t)(*rest - word)) : NULL;
}

const char *ctd_names_used_in(struct ctd_arena *arena, const char *body)
{
    struct ctd_text uses = {.arena = arena};
    bool is_quoted = false;
    ctd_text_puts(&uses, " ");
    for (const char *at = body, *end; *at && *at != '\n'; at = end + (end == at)) {
        for (end = at; ctd_is_name_char(*end);)
            end++;
        is_quoted ^= *at == '"' && (at == body || at[-1] != '\\');
        if (end > at && !is_quoted && !ctd_is_digit(*at))
            ctd_text_printf(&uses, "%.*s ", (int)(end - at), at);
    }
    return uses.bytes;
}

/* The words that both start with say only whose names they are. */
bool ctd_are_related(struct ctd_arena *arena, const char *left, const char *right,
                     bool share_prefix)
{
    const struct ctd_name_words words[2] = {ctd_words_of(arena, left), ctd_words_of(arena, right)};
    uint32_t shared = 0;
    while (share_prefix && shared < words[0].count && shared < words[1].count &&
           !strcmp(words[0].items[shared], words[1].items[shared]))
        shared++;
    if ((share_prefix && (shared == words[0].count || shared == words[1].count)) ||
        ctd_name_nearness(left, right) != CTD_FAR)
        return true;
    for (uint32_t i = shared; i < words[0].count; i++)
        for (uint32_t j = shared; j < words[1].count; j++)
            if (ctd_name_nearness(words[0].items[i], words[1].items[j]) != CTD_FAR)
                return true;
    return false;
}

const char *ctd_letters_of(struct ctd_arena *arena, const char *name)
{
    struct ctd_text letters = {.arena = arena};
    for (; *name; name++)
        ctd_text_add(&letters, (char[]){ctd_lower(*name)}, *name != '_');
    return ctd_text_string(&letters);
}
