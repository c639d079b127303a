/* What a lock takes and how it is judged: what the options say, over what a lock records. */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include "cli/locks/stored_lock.h"
#include "cli/sources/scope.h"

/* Any text may be NULL. */
struct settings {
    const char *level;
    const char *policy;
    struct words only;
    struct words except;
    struct header_choice headers;
    bool takes_only_versions;
    struct words libraries;
    const char *language;     /* "c++", if the files were compiled so */
    const char *version_info; /* libtool's, of the last release */

    /* These are only ever options. */
    bool is_interface;
    bool drops_library;
    struct words idioms;

    const struct settings *given; /* the options alone, once settings_with has added the rest */
};

/* The numbers of a version_info. */
enum {
    CURRENT,
    REVISION,
    AGE,
};

/* False unless the text is as libtool takes it. */
bool read_version_info(const char *text, uint64_t numbers[3]);

/* The options that all comparisons share, those of a release, and their help. */
/* clang-format off */
#define JUDGING_OPTIONS(settings) \
    {"only", 0, .values = &(settings).only}, \
    {"except", 0, .values = &(settings).except}, \
    {"system", 0, .flag = &(settings).headers.takes_system_headers}, \
    {"level", 0, .value = &(settings).level}, \
    {"headers", 0, .values = &(settings).headers.patterns}, \
    {"except-headers", 0, .values = &(settings).headers.excepted}, \
    {"idiom", 0, .values = &(settings).idioms}

#define SETTING_OPTIONS(settings) \
    JUDGING_OPTIONS(settings), \
    {"version-info", 0, .value = &(settings).version_info}, \
    {"library", 0, .values = &(settings).libraries}

#define NAME_OPTIONS_HELP \
    "  --only NAME           take only these\n" \
    "  --except NAME         leave these out\n" \
    "                        (each NAME may have wildcards, and each option may be repeated)\n" \
    "  --system              take from system headers too\n"

#define JUDGING_OPTIONS_HELP \
    "  --level LEVEL         binary (the default), or source to fail on source breaks too;\n" \
    "                        open, or source,open, also fails on open findings\n" \
    "  --headers PATTERN     take these headers, not all in or below the folders of the files\n" \
    "  --except-headers PATTERN\n" \
    "                        leave these headers out\n" \
    "  --idiom LINE          say what cannot be inferred, as in 'grows struct acme_info'\n"

#define VERSION_INFO_HELP \
    "  --version-info C:R:A  libtool's numbers for the last release, to work out the next\n"

#define USED_BY_HELP \
    "  --used-by PROGRAM     fail only on what may hurt this, or those in a folder; repeatable\n"

#define ALSO_HELP \
    "  --also FLAGS          compare the headers with these flags too, such as -m32; repeatable\n"

#define SETTING_OPTIONS_HELP JUDGING_OPTIONS_HELP VERSION_INFO_HELP \
    "  --library FILE        a built shared library, for its symbols and SONAME; repeatable\n"

#define ACCEPT_OPTIONS_HELP \
    "  --lock LOCK           take the settings, idioms and rules from this lock\n" \
    "  --accept NAME         let a break in these pass\n" NAME_OPTIONS_HELP
/* clang-format on */

/* One of those given that means nothing to a lock of types, or NULL. */
const char *interface_option_in(const struct settings *given);

/* The first section of a lock that holds an interface, or NULL. `lock` may be NULL. */
struct stored_section *first_interface(const struct stored_lock *lock);

/* `section` may be NULL. Fails the command if any setting makes no sense. */
struct settings settings_with(const struct settings *given, const struct stored_lock *lock,
                              const struct stored_section *section);

struct ctd_lock_entry settings_block(const struct settings *settings);

/* The flags, after one for the language that a lock records. */
struct words flags_under(const struct settings *settings, const struct words *flags);

enum ctd_impact level_of(const struct settings *settings);

/* NULL if there is no policy. */
const struct ctd_rule *rule_of(const struct settings *settings);

#endif
