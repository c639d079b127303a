/* A list of strings that grows. */
#include "cli/base/words.h"

#include "cli/base/program.h"
#include "core/interface/review/breaks.h"

#include <inttypes.h>
#include <string.h>

void add_word(struct words *words, const char *word)
{
    words->items = ctd_grow(program_arena, (void *)words->items, sizeof(const char *), words->count,
                            1, &words->capacity);
    words->items[words->count++] = word;
}

void add_words(struct words *words, const struct words *more)
{
    for (uint32_t i = 0; i < more->count; i++)
        add_word(words, more->items[i]);
}

bool has_word(const struct words *words, const char *word)
{
    for (uint32_t i = 0; i < words->count; i++)
        if (!strcmp(words->items[i], word))
            return true;
    return false;
}

const char *counted(uint32_t count, const char *noun)
{
    return ctd_format(program_arena, "%" PRIu32 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *names_text(const struct words *names)
{
    return ctd_names_text(program_arena,
                          &(struct ctd_names){names->items, names->count, names->count});
}
