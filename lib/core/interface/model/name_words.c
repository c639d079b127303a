/* Splits names into words, and knows those of reserved fields. */
#include "core/interface/model/name_words.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

static bool is_letter(char c)
{
    return ctd_is_upper(c) || ctd_is_lower(c);
}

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
        if (is_letter(*start) || ctd_is_digit(*start)) {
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

bool ctd_has_word_in(const struct ctd_name_words *words, const char *list)
{
    for (uint32_t i = 0; i < words->count; i++)
        if (ctd_word_is_in(words->items[i], list))
            return true;
    return false;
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

/* `bytes_reserved`, `pad_mode` and `num_unused` are real fields, so a word that could carry a
 * meaning of its own needs more evidence. */
bool ctd_is_reserved_field(struct ctd_arena *arena, const struct ctd_table *table,
                           const struct ctd_member *field)
{
    static const char filling[] = "for use space field fields slot slots int ptr pointer bits bit";
    static const char counting[] = "n nb nr num max min has is no use top end";
    const char *name = ctd_string(table, field->name);
    if (field->marks & (CTD_RESERVED | CTD_IGNORE))
        return true;
    if (*name == '_' && table->types[field->type].kind == CTD_ARRAY &&
        !strcmp(name + strspn(name, "_"), "align"))
        return true;
    if (!ctd_is_spare_name(name))
        return false;
    const struct ctd_name_words words = ctd_words_of(arena, name);
    const bool is_numbered = ctd_is_digit(*words.items[words.count - 1]);
    if (table->types[field->type].kind == CTD_ARRAY || is_numbered || *name == '_')
        return true;
    for (uint32_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const bool is_prefix = i == 0 && strlen(word) <= 3 && !ctd_word_is_in(word, counting);
        if (!is_prefix && !ctd_is_spare_name(word) && !ctd_word_is_in(word, filling))
            return false;
    }
    return true;
}
