/* A release's version is not ABI. The version of a protocol, a format or the ABI itself may be, and
 * a request for a version is a constant like any other. */
#include "cli/idioms/inference.h"

#include <fnmatch.h>
#include <string.h>

enum {
    MOST_MINOR_DIGITS = 3, /* a larger number is the code of an attribute */
    MOST_PARTS = 6,
    LONGEST_CHAIN = 8, /* of macros that are made from one that comes after them */
};

/* A constant whose name is a prefix, and then only words that speak of versions. */
struct candidate {
    const struct ctd_interface *interface;
    const struct ctd_declaration *constant;
    uint32_t index;
    struct ctd_name_words words;
    uint32_t prefix; /* in words */
};

static bool is_text(const struct ctd_declaration *constant)
{
    return strchr(constant->value, '\'');
}

static bool speaks_of_versions(const char *word)
{
    return ctd_word_means(word, CTD_SAYS_VERSION) || ctd_word_means(word, CTD_SAYS_PART) ||
           ctd_word_means(word, CTD_SAYS_FORM_OF_VERSION);
}

static struct candidate candidate_at(const struct ctd_interface *interface, uint32_t index)
{
    const struct ctd_declaration *constant = interface->declarations[index];
    struct candidate candidate = {interface, constant, index, words_of(constant->name), 0};
    candidate.prefix = candidate.words.count;
    while (candidate.prefix && speaks_of_versions(candidate.words.items[candidate.prefix - 1]))
        candidate.prefix--;
    return candidate;
}

static struct ctd_name_words ending_of(const struct candidate *candidate)
{
    return (struct ctd_name_words){candidate->words.items + candidate->prefix,
                                   candidate->words.count - candidate->prefix};
}

static bool shares_words(const struct candidate *left, const struct candidate *right,
                         uint32_t count)
{
    bool shares = left->words.count >= count && right->words.count >= count;
    for (uint32_t i = 0; shares && i < count; i++)
        shares = !strcmp(left->words.items[i], right->words.items[i]);
    return shares;
}

/* What the constants around it that have its prefix say. */
struct family {
    bool has_major;
    bool has_minor;
    bool has_third;     /* a patch level, or the whole version */
    bool has_strangers; /* numbers that are no versions, as OPTION_NAME is beside OPTION_VERSION */
    bool is_in_row;     /* the one before or after it is such a number, and is one less or more */
    bool is_librarys;   /* most names have the prefix, as with RD_KAFKA_ */
};

static struct family family_of(const struct candidate *own)
{
    const struct neighbours near = neighbours_of(own->index, own->interface->count);
    struct family family = {0};
    uint32_t sharing = 0;
    int64_t values[2];
    for (uint32_t i = near.first; i < near.end; i++) {
        const struct candidate other = candidate_at(own->interface, i);
        const struct ctd_name_words ending = ending_of(&other);
        const char *value = other.constant->value;
        const bool is_stranger = value && !is_text(other.constant) &&
                                 !ctd_any_word_means(ending, CTD_SAYS_VERSION) &&
                                 !ctd_any_word_means(ending, CTD_SAYS_PART);
        family.is_in_row |= is_stranger && other.constant->kind == own->constant->kind &&
                            (i + 1 == own->index || i == own->index + 1) &&
                            shares_words(own, &other, own->prefix > 0) &&
                            ctd_read_integer(value, &values[0]) &&
                            ctd_read_integer(own->constant->value, &values[1]) &&
                            values[0] - values[1] == (i < own->index ? -1 : 1);
        if (!shares_words(own, &other, own->prefix))
            continue;
        sharing++;
        family.has_strangers |= is_stranger && other.prefix > own->prefix;
        if (other.prefix != own->prefix)
            continue;
        const bool is_minor = ctd_has_word_in(ending, "minor");
        family.has_major |= ctd_has_word_in(ending, "major");
        family.has_minor |= is_minor && (!value || strlen(value) <= MOST_MINOR_DIGITS);
        family.has_third |=
            !is_minor && !ctd_has_word_in(ending, "major") && ending.count && !is_stranger;
    }
    family.is_librarys = sharing > MOST_PARTS && sharing > (near.end - near.first) / 2;
    return family;
}

/* MI_MALLOC_VERSION, in mimalloc.h. */
static bool is_named_after_header(const struct candidate *candidate)
{
    bool is_named = candidate->constant->header;
    for (uint32_t i = 1; is_named && i < candidate->prefix; i++)
        is_named = strcasestr(candidate->constant->header, candidate->words.items[i]);
    return is_named;
}

/* ACME_TIMESTAMP and ACME_GIT_BRANCH, but not ACME_TIMESTAMP_FORMAT or libgit2's GIT_DEFAULT_PORT.
 */
static bool is_stamp(const struct candidate *candidate)
{
    struct ctd_name_words start = {candidate->words.items, candidate->prefix};
    while (ctd_is_digit(*ctd_last_word(start)) ||
           ctd_word_is_in(ctd_last_word(start), "hash sha year years notice time"))
        start.count--;
    return ctd_last_word_means(start, CTD_SAYS_STAMP) ||
           strcasestr(candidate->constant->name, "_git_");
}

/* Not the text "app.version", which is what a caller passes to ask for one. */
static bool is_version_text(const struct candidate *candidate)
{
    const struct ctd_name_words ending = ending_of(candidate);
    const char *value = candidate->constant->value;
    if (strcasestr(value, "ver") && !strpbrk(value, "0123456789"))
        return false;
    /* Whatever follows ACME_VERSION_ beside ACME_VERSION_MAJOR is one more part. */
    const char *name = candidate->constant->name;
    const char *last = strrchr(name, '_');
    const char *major = formatted("%.*s_MAJOR", last ? (int)(last - name) : 0, name);
    return ctd_any_word_means(ending, CTD_SAYS_VERSION) ||
           (strstr(major, "_VERSION_MAJOR") && ctd_find_macro(candidate->interface, major)) ||
           is_stamp(candidate) || ctd_has_word_in(ending, "release") ||
           ctd_has_word_in(candidate->words, "build");
}

/* An enum with a name, whose values run on from 0, says which part a caller asks for. */
static bool lists_the_parts(const struct candidate *candidate)
{
    const struct ctd_table *table = candidate->interface->table;
    const struct ctd_type *type = &table->types[candidate->constant->type];
    bool runs_on = type->name && type->count > 1;
    for (uint32_t i = 0; i < type->count; i++)
        runs_on &= table->members[type->first + i].offset == i;
    return runs_on;
}

/* Returns CTD_IDIOM_KIND_COUNT for a constant that is neither kind of version. */
static enum ctd_idiom_kind kind_of(const struct candidate *candidate)
{
    const struct ctd_declaration *constant = candidate->constant;
    const struct ctd_name_words ending = ending_of(candidate);
    const struct ctd_name_words after_library = {candidate->words.items + (candidate->prefix > 0),
                                                 candidate->words.count - (candidate->prefix > 0)};
    const bool names_protocol = ctd_any_word_means(after_library, CTD_SAYS_PROTOCOL);
    const bool says_version = ctd_any_word_means(ending, CTD_SAYS_VERSION);
    const bool is_in_long_enum =
        constant->kind == CTD_DECLARES_ENUMERATOR &&
        (candidate->interface->table->types[constant->type].count > MOST_PARTS ||
         lists_the_parts(candidate));
    if (ctd_any_word_means(after_library, CTD_SAYS_REQUEST) || is_in_long_enum)
        return CTD_IDIOM_KIND_COUNT;
    if (is_text(constant))
        return !is_version_text(candidate) ? CTD_IDIOM_KIND_COUNT
               : names_protocol            ? CTD_IDIOM_PROTOCOL
                                           : CTD_IDIOM_VERSION;
    const bool is_part = ctd_any_word_means(ending, CTD_SAYS_PART);
    const bool is_numbered = candidate->prefix > 1 &&
                             ctd_is_digit(*candidate->words.items[candidate->prefix - 1]) &&
                             ctd_word_means(candidate->words.items[0], CTD_SAYS_PROTOCOL);
    if ((!says_version && !is_part) || is_numbered)
        return CTD_IDIOM_KIND_COUNT;
    const struct family family = family_of(candidate);
    const bool is_whole =
        family.has_major && family.has_minor && (says_version || family.has_third);
    const bool is_code = !is_whole && is_part && strlen(constant->value) > MOST_MINOR_DIGITS;
    const bool has_librarys_prefix =
        candidate->prefix <= 1 || family.is_librarys || is_named_after_header(candidate);
    if (names_protocol && is_part && family.has_major && family.has_minor)
        return CTD_IDIOM_PROTOCOL;
    if (!is_whole && (!says_version || is_code || (family.is_in_row && ending.count == 1) ||
                      (family.has_strangers && !has_librarys_prefix && !names_protocol)))
        return CTD_IDIOM_KIND_COUNT;
    return !names_protocol && (has_librarys_prefix || (is_whole && family.has_third))
               ? CTD_IDIOM_VERSION
               : CTD_IDIOM_PROTOCOL;
}

/* ACMEVERSION_NOW, as another name for ACMEVERSION_THIRD, whose own value is locked. */
static bool is_newest_version(const struct ctd_interface *interface,
                              const struct ctd_declaration *macro, const char *used)
{
    const struct ctd_declaration *version = ctd_find_constant(interface, used);
    return ctd_last_word_means(words_of(macro->name), CTD_SAYS_NEWEST) &&
           strcasestr(macro->name, "ver") && version && version->value && macro->value &&
           !strcmp(version->value, macro->value);
}

static bool follows_a_version(const struct inference *inference,
                              const struct ctd_declaration *macro)
{
    for (CTD_WORDS(used, program_arena, macro->uses))
        if (ctd_find_idiom(&inference->idioms, used, CTD_IDIOM(VERSION)) ||
            is_newest_version(inference->interface, macro, used))
            return true;
    return false;
}

/* After `#define ACME_VERSION_MAJOR ACME_API_MAJOR`, the two are one number. */
static void infer_source_of(struct inference *inference, const struct ctd_declaration *part)
{
    const struct ctd_name_words words = words_of(part->name);
    const char *used =
        part->uses ? ctd_copy_text(program_arena, part->uses + 1, strcspn(part->uses + 1, " "))
                   : "";
    const struct ctd_declaration *source = ctd_find_macro(inference->interface, used);
    if (source && source->value && !strcmp(source->value, part->value) &&
        !strcmp(ctd_last_word(words), ctd_last_word(words_of(used))) &&
        !ctd_last_word_means(words, CTD_SAYS_VERSION))
        infer(inference, CTD_IDIOM_VERSION, source->name);
}

void infer_versions(struct inference *inference)
{
    const struct ctd_interface *interface = inference->interface;
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *constant = interface->declarations[i];
        if (!ctd_is_constant(constant) || !constant->value)
            continue;
        const struct candidate candidate = candidate_at(interface, i);
        /* The C library's feature macros name the version of a standard. */
        const enum ctd_idiom_kind kind =
            fnmatch("_*_SOURCE", constant->name, 0) ? kind_of(&candidate) : CTD_IDIOM_VERSION;
        if (kind != CTD_IDIOM_KIND_COUNT)
            infer(inference, kind, constant->name);
        if (kind == CTD_IDIOM_VERSION)
            infer_source_of(inference, constant);
    }
    for (uint32_t known = UINT32_MAX, round = 0;
         known != inference->idioms.count && round < LONGEST_CHAIN; round++) {
        known = inference->idioms.count;
        for (uint32_t i = 0; i < interface->count; i++) {
            const struct ctd_declaration *macro = interface->declarations[i];
            if (macro->kind == CTD_DECLARES_MACRO && !macro->parameters &&
                follows_a_version(inference, macro))
                infer(inference, CTD_IDIOM_VERSION, macro->name);
        }
    }
}
