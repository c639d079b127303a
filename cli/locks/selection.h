/* Which types of a unit a lock holds, and by which names. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "cli/locks/settings.h"

/* How the versions in a lock hold a type. */
enum holding {
    NOT_IN_VERSION,
    EMBEDDED_IN_VERSION,
    HAS_VERSION,
};

/* Then it gets no entry, since it may change whenever the number rises. `old` is the entry that it
 * has, or NULL. A type that is only embedded keeps one whose rule somebody chose. */
bool is_left_to_version(const enum holding *holdings, uint32_t type,
                        const struct stored_entry *old);

struct selected_type {
    const char *name;
    uint32_t type;
    bool keeps_rule; /* even the default one, in an interface */
};

struct selection {
    struct selected_type *types; /* sorted by name, keyword aside */
    uint32_t count;
    const char **names;               /* for each type of the unit; NULL unless it is selected */
    enum ctd_reference *references;   /* likewise */
    const struct words *only;         /* the patterns that chose them; or NULL */
    const struct stored_section *old; /* that this is to replace; or NULL */
};

/* The types of `files` and what they include. What `old` holds stays selected unless an option
 * excepts it. That and `holdings` may be NULL. */
struct selection select_types(const struct unit *unit, const struct words *files,
                              const struct settings *settings, const enum holding *holdings,
                              const struct stored_section *old);

/* Room for `most` types of the unit, with none selected; then each of them; then their order. */
struct selection start_selection(const struct unit *unit, size_t most);
struct selected_type *select_type(struct selection *selection, uint32_t type, const char *name);
void sort_selection(struct selection *selection);

/* Whether a pattern matches `name`, with its keyword or without. */
bool matches_name(const struct words *patterns, const char *name);

/* The same, or another name of its type. */
bool matches_type(const struct words *patterns, const struct unit *unit, const char *name);

/* Whether --only, if there is one, passes the type over. */
bool is_passed_over(const struct settings *settings, const struct unit *unit, const char *name);

/* A recorded `except` gives way to an option --only. */
bool is_left_out(const struct settings *settings, const struct unit *unit, const char *name);

/* Fails the command if there are any patterns, which match no `what`. */
void refuse_unmatched(const char *option, const struct words *patterns, const char *what);

/* Those that match no type of the unit and none of `old`, which may be NULL. The second fails the
 * command if there are any. */
struct words unmatched_patterns(const struct words *patterns, const struct unit *unit,
                                const struct stored_section *old);
void require_matches(const char *option, const struct words *patterns, const struct unit *unit,
                     const struct stored_section *old);

#endif
