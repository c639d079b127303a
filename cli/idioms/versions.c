/* A release's version is not ABI, but the versions of a protocol, a format or the ABI itself are.
 */
#include "cli/idioms/versions.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MINOR_DIGITS = 3, /* a larger number is the code of an attribute */
    MOST_PARTS = 6,
};

static const char parts[] = "major minor patch patchlevel micro sublevel revision subrevision rev "
                            "release build teeny nano tweak";
static const char version_words[] =
    "version ver vernum soversion soname major minor patch patchlevel micro release revision "
    "subrevision "
    "rev num "
    "number numeric string str text hex suffix build date is nano teeny point tweak extra pre "
    "prerelease api lib library header full level status sonum dllnum sublevel id int integer code "
    "current "
    "age";
static const char other_versions[] = "abi protocol proto tls ssl dtls http wire format file schema";
static const char complaints[] = "bad unsupported unknown wrong invalid mismatch err error";

static bool is_text(const struct ctd_declaration *constant)
{
    return *constant->value == '\'';
}

/* Whether there is both a major and a minor version that start as `name` does. */
static bool has_parts(const struct ctd_interface *interface, const char *name, size_t prefix)
{
    bool has_major = false;
    bool has_minor = false;
    for (uint32_t i = 0; i < interface->count; i++) {
        const char *other = interface->declarations[i]->name;
        const char *value = interface->declarations[i]->value;
        if (strncmp(other, name, prefix) != 0)
            continue;
        const struct ctd_name_words words = ctd_words_of(program_arena, other + prefix);
        has_major |= words.count <= 2 && ctd_has_word_in(&words, "major");
        has_minor |= words.count <= 2 && ctd_has_word_in(&words, "minor") &&
                     (!value || strlen(value) <= MOST_MINOR_DIGITS);
    }
    return has_major && has_minor;
}

/* TLS1_2_VERSION is a protocol's. A library that is named after one has a version in three parts.
 */
static bool starts_with_protocol(const struct ctd_interface *interface, const char *name)
{
    const struct ctd_name_words words = ctd_words_of(program_arena, name);
    const size_t prefix = strcspn(name, "_") + 1;
    if (!words.count || !ctd_word_is_in(words.items[0], other_versions))
        return false;
    for (uint32_t i = 0; i < interface->count; i++) {
        const char *other = interface->declarations[i]->name;
        if (strncmp(other, name, prefix) != 0)
            continue;
        const struct ctd_name_words own = ctd_words_of(program_arena, other);
        if (ctd_has_word_in(&own, "patch patchlevel micro"))
            return false;
    }
    return true;
}

/* OPTION_VERSION, between OPTION_NAME and OPTION_DATE, is one of a numbered list. */
static bool is_in_numbered_list(const struct ctd_interface *interface, uint32_t index,
                                size_t prefix)
{
    const struct ctd_declaration *constant = interface->declarations[index];
    for (uint32_t i = index ? index - 1 : 1; i <= index + 1 && i < interface->count; i += 2) {
        const struct ctd_declaration *other = interface->declarations[i];
        if (!other->value || is_text(other) || strncmp(other->name, constant->name, prefix) != 0)
            continue;
        const struct ctd_name_words words = ctd_words_of(program_arena, other->name + prefix);
        const double step = strtod(other->value, NULL) - strtod(constant->value, NULL);
        if (step == (i < index ? -1 : 1) && !ctd_has_word_in(&words, version_words))
            return true;
    }
    return false;
}

/* The length of the name before the words at its end that only speak of versions. */
static size_t prefix_length(const char *name)
{
    size_t length = strlen(name);
    for (const char *at; (at = memrchr(name, '_', length - (length > 0)));) {
        const struct ctd_name_words words = ctd_words_of(
            program_arena, ctd_copy_text(program_arena, at, length - (size_t)(at - name)));
        if (words.count > 1 || (words.count && !ctd_word_is_in(words.items[0], version_words)))
            break;
        length = (size_t)(at - name) + 1;
    }
    return length;
}

/* What a caller passes to ask for a version: the text "app.version", or one of a long enum. */
static bool is_key(const struct ctd_interface *interface, const struct ctd_declaration *constant)
{
    if (is_text(constant))
        return strcasestr(constant->value, "ver") && !strpbrk(constant->value, "0123456789");
    return constant->kind == CTD_DECLARES_ENUMERATOR &&
           interface->table->types[constant->type].count > MOST_PARTS;
}

/* The first word of a name, or more if most of the library's names start with them, as RD_KAFKA_.
 */
static bool is_library_prefix(const struct ctd_interface *interface, const char *name,
                              size_t length)
{
    uint32_t sharing = 0;
    if (name + length == strchrnul(name + strspn(name, "_"), '_') + 1)
        return true;
    for (uint32_t i = 0; length && i < interface->count; i++)
        sharing += !strncasecmp(interface->declarations[i]->name, name, length);
    return sharing > MOST_PARTS && sharing > interface->count / 2;
}

/* OPTION_VERSION is one of the options, however they are numbered. */
static bool has_siblings(const struct ctd_interface *interface, const char *name, size_t prefix)
{
    uint32_t siblings = 0;
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *other = interface->declarations[i];
        if (!other->value || is_text(other) || strncmp(other->name, name, prefix) != 0)
            continue;
        const struct ctd_name_words words = ctd_words_of(program_arena, other->name + prefix);
        siblings += !ctd_has_word_in(&words, version_words);
    }
    return siblings > 0;
}

static bool is_version(const struct ctd_interface *interface, uint32_t index)
{
    const struct ctd_declaration *constant = interface->declarations[index];
    const char *name = constant->name;
    const char *library_end = strchrnul(name + strspn(name, "_"), '_');
    const struct ctd_name_words all =
        ctd_words_of(program_arena, *library_end ? library_end : name);
    if (ctd_has_word_in(&all, other_versions) || ctd_has_word_in(&all, complaints) ||
        is_key(interface, constant))
        return false;
    if (is_text(constant))
        return ctd_word_is_in(last_word(&all),
                              "version ver soversion soname timestamp copyright release") ||
               (ctd_word_is_in(last_word(&all), "hash sha commit") &&
                ctd_has_word_in(&all, "git build version")) ||
               (ctd_word_is_in(last_word(&all), version_words) &&
                ctd_has_word_in(&all, "version ver release build package source"));
    const size_t prefix = prefix_length(name);
    const struct ctd_name_words ending = ctd_words_of(program_arena, name + prefix);
    const bool says_version = ctd_has_word_in(&ending, "version ver vernum soversion soname");
    if ((!says_version && !ctd_has_word_in(&ending, parts)) ||
        starts_with_protocol(interface, name))
        return false;
    const bool is_whole = has_parts(interface, name, prefix);
    const bool is_code =
        ctd_has_word_in(&ending, "major minor") && strlen(constant->value) > MOST_MINOR_DIGITS;
    if (!is_whole && (!says_version || is_code))
        return false;
    if (is_whole && !ctd_has_word_in(&ending, "major minor"))
        return true;
    if (is_library_prefix(interface, name, prefix))
        return is_whole || ending.count > 1 || !is_in_numbered_list(interface, index, prefix);
    return !is_in_numbered_list(interface, index, (size_t)(library_end - name) + 1) &&
           (is_whole || !has_siblings(interface, name, prefix));
}

/* ACMEVERSION_NOW, as another name for ACMEVERSION_THIRD, whose own value is locked. */
static bool is_newest_version(const struct ctd_interface *interface,
                              const struct ctd_declaration *macro, const char *used)
{
    const struct ctd_name_words words = ctd_words_of(program_arena, macro->name);
    const struct ctd_declaration *version = ctd_find_macro(interface, used);
    version = version ? version : ctd_find_declaration(interface, used);
    return ctd_word_is_in(last_word(&words), "now latest") &&
           (strcasestr(macro->name, "version") || ctd_has_word_in(&words, "ver libver api")) &&
           version && version->value && macro->value && !strcmp(version->value, macro->value);
}

static bool follows_a_version(const struct inference *inference,
                              const struct ctd_declaration *macro)
{
    const char *word = macro->uses;
    for (size_t length; word && (length = strcspn(++word, " ")); word += length) {
        const char *used = ctd_copy_text(program_arena, word, length);
        if ((ctd_idioms_of(&inference->idioms, used) & CTD_IDIOM(VERSION)) ||
            is_newest_version(inference->interface, macro, used))
            return true;
    }
    return false;
}

void infer_versions(struct inference *inference)
{
    const struct ctd_interface *interface = inference->interface;
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *constant = interface->declarations[i];
        if (ctd_is_constant(constant) && constant->value && is_version(interface, i))
            infer(inference, CTD_IDIOM_VERSION, constant->name);
        else if (constant->value && !fnmatch("_*_SOURCE", constant->name, 0)) /* of the C library */
            infer(inference, CTD_IDIOM_VARIES, constant->name);
    }
    /* One macro may be made from another that comes after it. */
    for (uint32_t known = UINT32_MAX; known != inference->idioms.count;) {
        known = inference->idioms.count;
        for (uint32_t i = 0; i < interface->count; i++) {
            const struct ctd_declaration *macro = interface->declarations[i];
            if (macro->kind == CTD_DECLARES_MACRO && !macro->parameters &&
                follows_a_version(inference, macro))
                infer(inference, CTD_IDIOM_VERSION, macro->name);
        }
    }
}
