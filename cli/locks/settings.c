/* One table says how each setting is written, and how an option and a lock combine. */
#include "cli/locks/settings.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

enum {
    LARGEST_NUMBER = 99999 /* that libtool takes */
};

enum form {
    FLAG,
    TEXT,
    CHOICE,     /* a list that the option replaces */
    EXCEPTIONS, /* a list that the option adds to */
};

static const struct setting {
    const char *word;
    enum form form;
    size_t offset;
} table[] = {
    {"level", TEXT, offsetof(struct settings, level)},
    {"policy", TEXT, offsetof(struct settings, policy)},
    {"only", CHOICE, offsetof(struct settings, only)},
    {"except", EXCEPTIONS, offsetof(struct settings, except)},
    {"headers", CHOICE, offsetof(struct settings, headers.patterns)},
    {"except_headers", EXCEPTIONS, offsetof(struct settings, headers.excepted)},
    {"system", FLAG, offsetof(struct settings, headers.takes_system_headers)},
    {"versioned", FLAG, offsetof(struct settings, takes_only_versions)},
    {"language", TEXT, offsetof(struct settings, language)},
    {"library", CHOICE, offsetof(struct settings, libraries)},
    {"version_info", TEXT, offsetof(struct settings, version_info)},
};

static void *slot_of(const struct settings *settings, const struct setting *setting)
{
    return (char *)settings + setting->offset;
}

/* The last two numbers may be left out. */
bool read_version_info(const char *text, uint64_t numbers[3])
{
    numbers[REVISION] = numbers[AGE] = 0;
    for (int i = CURRENT; i <= AGE && (i == CURRENT || *text); i++)
        if ((i > CURRENT && *text++ != ':') || !ctd_read_number(&text, &numbers[i]) ||
            numbers[i] > LARGEST_NUMBER)
            return false;
    return !*text && numbers[AGE] <= numbers[CURRENT];
}

const char *interface_option_in(const struct settings *given)
{
    return given->level                    ? "level"
           : given->headers.patterns.count ? "headers"
           : given->headers.excepted.count ? "except-headers"
           : given->idioms.count           ? "idiom"
           : given->libraries.count        ? "library"
           : given->drops_library          ? "no-library"
           : given->version_info           ? "version-info"
                                           : NULL;
}

struct stored_section *first_interface(const struct stored_lock *lock)
{
    for (uint32_t i = 0; lock && i < lock->file.count; i++)
        if (lock->sections[i].locked)
            return &lock->sections[i];
    return NULL;
}

static bool read_setting(struct settings *settings, const struct ctd_statement *statement)
{
    const struct setting *setting = table;
    /* Version 2 has it here, and it is read with the symbols. */
    if (!strcmp(statement->word, "soname"))
        return true;
    while (strcmp(setting->word, statement->word) != 0)
        if (++setting == table + CTD_COUNT_OF(table))
            return false;
    if (statement->texts[1] || (setting->form == FLAG) != !statement->texts[0])
        return false;
    if (setting->form == FLAG)
        *(bool *)slot_of(settings, setting) = true;
    else if (setting->form == TEXT)
        *(const char **)slot_of(settings, setting) = statement->texts[0];
    else
        add_word(slot_of(settings, setting), statement->texts[0]);
    return true;
}

static void override(const struct setting *setting, void *recorded, const void *given)
{
    if (setting->form == FLAG) {
        *(bool *)recorded |= *(const bool *)given;
    } else if (setting->form == TEXT) {
        const char *text = *(const char *const *)given;
        *(const char **)recorded = text ? text : *(const char **)recorded;
    } else {
        const struct words *words = given;
        if (setting->form == CHOICE && words->count)
            *(struct words *)recorded = (struct words){0};
        for (uint32_t i = 0; i < words->count; i++)
            add_new_word(recorded, words->items[i]);
    }
}

struct settings settings_with(const struct settings *given, const struct stored_lock *lock,
                              const struct stored_section *section)
{
    struct settings settings = {.idioms = given->idioms, .given = given};
    uint64_t numbers[3];
    enum ctd_impact level;
    for (uint32_t i = 0; section && i < section->settings.count; i++)
        if (!read_setting(&settings, &section->settings.items[i]))
            fail("%s:%" PRIu32 ": the setting '%s' is unknown, or has the wrong number of values",
                 lock->path, ctd_lock_file_line(section->read, section->settings.items[i].at),
                 section->settings.items[i].word);
    for (const struct setting *setting = table; setting < table + CTD_COUNT_OF(table); setting++)
        override(setting, slot_of(&settings, setting), slot_of(given, setting));
    if (given->drops_library && given->libraries.count)
        fail("--library and --no-library contradict each other");
    if (given->drops_library)
        settings.libraries = (struct words){0};
    settings.level = settings.level ? settings.level : ctd_impact_word(CTD_BINARY);
    if (!ctd_level_parse(settings.level, &level))
        fail("--level must be 'binary', 'source', 'open' or 'source,open', not '%s'",
             settings.level);
    if (settings.language && strcmp(settings.language, "c++") != 0)
        fail("the setting 'language' must be 'c++', not '%s'", settings.language);
    if (settings.version_info && !read_version_info(settings.version_info, numbers))
        fail("--version-info must be CURRENT:REVISION:AGE, with AGE at most CURRENT, not '%s'",
             settings.version_info);
    return settings;
}

struct ctd_lock_entry settings_block(const struct settings *settings)
{
    struct ctd_statements all = {0};
    for (const struct setting *setting = table; setting < table + CTD_COUNT_OF(table); setting++) {
        const void *slot = slot_of(settings, setting);
        const struct words *words = slot;
        if (setting->form == FLAG && *(const bool *)slot)
            ctd_add_statement(program_arena, &all, setting->word, NULL, NULL);
        if (setting->form == TEXT && *(const char *const *)slot)
            ctd_add_statement(program_arena, &all, setting->word, *(const char *const *)slot, NULL);
        for (uint32_t i = 0; setting->form >= CHOICE && i < words->count; i++)
            ctd_add_statement(program_arena, &all, setting->word, words->items[i], NULL);
    }
    return ctd_statements_write(program_arena, CTD_SETTINGS, &all);
}

struct words flags_under(const struct settings *settings, const struct words *flags)
{
    struct words all = {0};
    if (settings->language)
        add_word(&all, "-xc++");
    add_words(&all, flags);
    return all;
}

enum ctd_impact level_of(const struct settings *settings)
{
    enum ctd_impact level;
    ctd_level_parse(settings->level, &level);
    return level;
}

const struct ctd_rule *rule_of(const struct settings *settings)
{
    if (!settings->policy)
        return NULL;
    struct ctd_rule *rule = ctd_alloc(program_arena, 1, sizeof *rule);
    const char *problem = ctd_rule_parse(program_arena, settings->policy, rule);
    if (problem)
        fail("%s", problem);
    return rule;
}
