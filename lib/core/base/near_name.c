/* Whether one name looks like a new spelling of another. */
#include "core/base/near_name.h"

#include "core/base/text.h"

#include <stdint.h>
#include <string.h>

enum {
    LONGEST_NAME = 63,
    SHORTEST_ABBREVIATION = 3,
    SHORTEST_TYPO = 5, /* `date` and `rate` are different words */
};

/* A name in lower case without underscores, and where each of its words began. */
struct letters {
    char text[LONGEST_NAME + 1];
    uint64_t word_starts;
    size_t length;
};

static bool read_letters(const char *name, struct letters *letters)
{
    *letters = (struct letters){0};
    for (const char *at = name; *at; at++) {
        if (*at == '_')
            continue;
        if (letters->length == LONGEST_NAME)
            return false;
        if (at > name && (at[-1] == '_' || ctd_is_digit(*at) ||
                          (ctd_lower(*at) != *at && ctd_lower(at[-1]) == at[-1])))
            letters->word_starts |= UINT64_C(1) << letters->length;
        letters->text[letters->length++] = ctd_lower(*at);
    }
    return true;
}

bool ctd_same_letters(const char *left, const char *right)
{
    for (;; left++, right++) {
        left += strspn(left, "_");
        right += strspn(right, "_");
        if (ctd_lower(*left) != ctd_lower(*right))
            return false;
        if (!*left)
            return true;
    }
}

/* One letter added, changed, or swapped with its neighbour. `line1` and `line2` are no typo. */
static bool is_typo(const struct letters *shorter, const struct letters *longer)
{
    const char *left = shorter->text;
    const char *right = longer->text;
    for (; *left && *left == *right; left++, right++)
        ;
    if (ctd_is_digit(*left) || ctd_is_digit(*right) || longer->length < SHORTEST_TYPO - 1)
        return false;
    if (longer->length != shorter->length)
        return !strcmp(left, right + 1);
    if (left[0] == right[1] && left[1] == right[0] && !strcmp(left + 2, right + 2))
        return true;
    return longer->length >= SHORTEST_TYPO && !strcmp(left + 1, right + 1) &&
           !(longer->word_starts >> (right - longer->text) & 1 && !right[1]);
}

/* `amt` for `amount`, `user_cnt` for `user_count`: a shared start, then only consonants. */
static bool is_contraction(const struct letters *shorter, const struct letters *longer)
{
    const char *left = shorter->text;
    const char *right = longer->text;
    for (; *left && *left == *right; left++, right++)
        ;
    if (left == shorter->text || !*left)
        return false;
    for (; *left; left++, right++) {
        right = strchr(right, *left);
        if (!right || strchr("aeiou", *left) || ctd_is_digit(*left))
            return false;
    }
    return true;
}

enum ctd_nearness ctd_name_nearness(const char *left, const char *right)
{
    struct letters sides[2];
    if (ctd_same_letters(left, right))
        return CTD_RESPELT;
    if (!read_letters(left, &sides[0]) || !read_letters(right, &sides[1]))
        return CTD_FAR;
    const bool first_is_longer = sides[0].length > sides[1].length;
    const struct letters *shorter = &sides[first_is_longer];
    const struct letters *longer = &sides[!first_is_longer];
    const size_t added = longer->length - shorter->length;
    const bool is_prefix = !strncmp(shorter->text, longer->text, shorter->length);
    if (is_prefix && (longer->word_starts >> shorter->length & 1))
        return CTD_LENGTHENED;
    if ((longer->word_starts >> added & 1) && !strcmp(shorter->text, longer->text + added))
        return CTD_RELATED;
    if (is_typo(shorter, longer))
        return CTD_NEAR;
    if (shorter->length >= SHORTEST_ABBREVIATION && added &&
        (is_prefix ? !(longer->word_starts >> shorter->length) : is_contraction(shorter, longer)))
        return CTD_NEAR;
    return CTD_FAR;
}

bool ctd_is_spare_name(const char *name)
{
    static const char *const words[] = {"reserved", "reserve", "rsvd", "rsv",     "resv",
                                        "spare",    "unused",  "pad",  "padding", "filler",
                                        "dummy",    "future",  "mbz",  "rfu"};
    struct letters letters;
    if (!read_letters(name, &letters))
        return false;
    for (size_t start = 0, end = 1; end <= letters.length; end++) {
        if (end < letters.length && !(letters.word_starts >> end & 1))
            continue;
        for (size_t i = 0; i < CTD_COUNT_OF(words); i++)
            if (strlen(words[i]) == end - start &&
                !memcmp(letters.text + start, words[i], end - start))
                return true;
        start = end;
    }
    return false;
}
