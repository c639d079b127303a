/* testsuite/ctdc.interface/vocabulary.py tries each word of the table. */
#include "core/interface/model/vocabulary.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

/* clang-format off */
/* NOLINTBEGIN(bugprone-suspicious-missing-comma): a long list goes on in a second string */
static const char *const vocabulary[CTD_SENSE_COUNT] = {
    /* A count of its siblings: ACME_KIND_COUNT, ACME_NUM_ENTRIES. */
    [CTD_SAYS_COUNT] = "count cnt max maximum last end ending num number numof nb nr n total sentinel",
    [CTD_SAYS_WHAT_IS_COUNTED] = "entry entries one value values val type types id ids kind kinds "
        "code codes element elements item items enum of marker plus 1 known valid all after state states",
    /* One that repeats the highest of them. */
    [CTD_SAYS_HIGHEST] = "max last highest maxbit lastbit",
    [CTD_SAYS_END] = "end ending",
    /* Beside a sibling with one of these, the word is one more real value. */
    [CTD_OPPOSES_END] = "start begin set home",
    [CTD_OPPOSES_LAST] = "first next",
    [CTD_OPPOSES_NUMBER] = "string str",
    [CTD_OPPOSES_COUNT] = "sum avg average mean",
    [CTD_OPPOSES_MAX] = "min minimum medium high",
    /* A macro that is one more than a count, and one at which a program's own numbers start. */
    [CTD_SAYS_LENGTH] = "size len length",
    [CTD_SAYS_OWN_RANGE] = "user custom vendor first start base",
    /* A union of flags. */
    [CTD_SAYS_ALL] = "all any everything",
    /* Before a number, as in ACME_OBSOLETE20. */
    [CTD_SAYS_PLACEHOLDER] = "obsolete reserved unused spare dummy",

    /* The version of a release, its parts, its other forms, and text that is stamped on it. */
    [CTD_SAYS_VERSION] = "version ver vernum soversion soname",
    [CTD_SAYS_PART] = "major minor patch patchlevel micro sublevel revision subrevision rev release "
        "build teeny nano tweak",
    [CTD_SAYS_FORM_OF_VERSION] = "num number numeric string str s text hex suffix date is point extra "
        "pre prerelease lib library header full level status sonum dllnum id int integer code current age",
    [CTD_SAYS_STAMP] = "timestamp copyright commit git",
    [CTD_SAYS_NEWEST] = "now latest",
    /* The version of something else, which two sides must agree on. */
    [CTD_SAYS_PROTOCOL] = "abi api protocol proto tls ssl dtls http wire format file schema",
    /* No version at all, but a request for one or a complaint about one. */
    [CTD_SAYS_REQUEST] = "get set query bad unsupported unknown wrong invalid mismatch err error",

    /* Beside a word such as `reserved`, the first leave a field spare and the second do not. */
    [CTD_SAYS_FILLING] = "for use space field fields slot slots int ptr pointer bits bit",
    [CTD_SAYS_QUANTITY] = "n nb nr num max min has is no top end",
    [CTD_SAYS_PRIVATE] = "internal internals private priv donotuse",
    [CTD_SAYS_STATE] = "t s u state data fields struct",
    [CTD_SAYS_NOT_PRIVATE] = "is has use allow key exponent",
    /* A namespace of C++. */
    [CTD_SAYS_DETAIL] = "detail details internal impl priv",
    /* The end of the name of a class that is thrown. */
    [CTD_SAYS_EXCEPTION] = "error err exception failure fault",

    /* The first field of a struct that may grow. A bare size needs a name such as `acme_options`,
     * and no payload whose size it may be. */
    [CTD_SAYS_OWN_SIZE] = "structsize structsz structlen structlength sizeofstruct cbsize argsz "
        "selfsize thissize lstructsize dwsize structuresize",
    [CTD_SAYS_SIZE] = "size sz cb",
    [CTD_SAYS_EXTENSIBLE] = "opts options option params parameters param config cfg conf settings "
        "attr attrs args desc callbacks ops",
    [CTD_SAYS_PAYLOAD] = "data buf buffer ptr bytes items elements values array base payload p mem "
        "str addr entries",
    /* An integer beside a pointer, which is then to an array. */
    [CTD_SAYS_ELEMENTS] = "n nb nr num count cnt nmemb nitems",

    /* The first macro of a header, if it has no value. */
    [CTD_SAYS_GUARD] = "h hh hpp included include incl header guard",
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

bool ctd_word_means(const char *word, enum ctd_sense sense)
{
    return ctd_word_is_in(word, vocabulary[sense]);
}

bool ctd_any_word_means(struct ctd_name_words words, enum ctd_sense sense)
{
    return ctd_has_word_in(words, vocabulary[sense]);
}

bool ctd_last_word_means(struct ctd_name_words words, enum ctd_sense sense)
{
    return ctd_word_means(ctd_last_word(words), sense);
}

/* `bytes_reserved`, `pad_mode` and `num_unused` are real fields, so a word that could carry a
 * meaning of its own needs more evidence. */
bool ctd_is_reserved_field(struct ctd_arena *arena, const struct ctd_table *table,
                           const struct ctd_member *field)
{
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
        const bool is_prefix =
            i == 0 && strlen(word) <= 3 && !ctd_word_means(word, CTD_SAYS_QUANTITY);
        if (!is_prefix && !ctd_is_spare_name(word) && !ctd_word_means(word, CTD_SAYS_FILLING))
            return false;
    }
    return true;
}

bool ctd_is_named_private(struct ctd_arena *arena, const char *name)
{
    struct ctd_name_words words = ctd_words_of(arena, name);
    if (ctd_any_word_means(words, CTD_SAYS_NOT_PRIVATE))
        return false;
    while (words.count && ctd_last_word_means(words, CTD_SAYS_STATE))
        words.count--;
    return strstr(name + strspn(name, "_"), "__") || ctd_last_word_means(words, CTD_SAYS_PRIVATE);
}

bool ctd_has_private_prefix(struct ctd_arena *arena, const char *name)
{
    const struct ctd_name_words words = ctd_words_of(arena, name);
    return words.count && !ctd_any_word_means(words, CTD_SAYS_NOT_PRIVATE) &&
           (*name == '_' || ctd_word_means(words.items[0], CTD_SAYS_PRIVATE));
}
