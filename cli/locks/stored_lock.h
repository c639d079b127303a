/* A lock file on disk, with every entry parsed. */
#ifndef CLI_STORED_LOCK_H
#define CLI_STORED_LOCK_H

#include "cli/report/output.h"
#include "core/history/verdict.h"
#include "core/interface/stored/locked.h"
#include "core/lock/entry.h"
#include "core/lock/file.h"
#include "core/lock/statements.h"

struct stored_entry {
    const char *name;
    struct ctd_locked_type locked;
    struct source_place place;
    bool is_in_interface;
};

struct stored_section {
    const char *path;
    const char *target;
    struct stored_entry *entries;
    uint32_t count;
    struct ctd_map by_name;
    const struct ctd_lock_file_section *read;
    struct ctd_statements settings;
    struct ctd_statements history;
    struct ctd_versions versions;
    /* NULL in a lock of types. The origin of each declaration is a source_place. */
    struct ctd_locked_interface *locked;
};

struct stored_lock {
    const char *path;
    struct ctd_lock_file file;
    struct stored_section *sections; /* as many as the file has */
    bool is_renamed; /* its sections no longer have the names that they have on disk */
};

/* Fails the command, with a line number, on any damage. */
struct stored_lock *load_lock(const char *path);

/* A section that was just made, as it will be read from the lock at `path`. */
struct stored_lock *reread_lock(const char *path, const struct ctd_lock_section *section);

/* The same as one text, which is indexed but not parsed. */
struct ctd_lock_section reread_section(const struct ctd_lock_section *section);

/* The section of this text, which has no heading yet. */
struct ctd_lock_section section_of(const char *target, const char *text);

/* Whether one of them, or of the history of a section that may be NULL, is `WORD 'NAME'`. */
bool has_statement(const struct ctd_statements *all, const char *word, const char *name);
bool has_history(const struct stored_section *section, const char *word, const char *name);

/* Nowhere, unless it was read from this section, which may be NULL. */
struct source_place place_of_version(const struct stored_section *section,
                                     const struct ctd_version *version);

/* It was made from a binary, so it has private types and lacks unused ones. Then it is no finding
 * that a type is on one side only; note_unseen puts such names in the summary. */
bool is_of_binary(const struct stored_section *section);
void note_unseen(const struct words *names);

/* NULL if there is none. */
struct stored_section *find_section(const struct stored_lock *lock, const char *target);
const struct stored_entry *find_entry(const struct stored_section *section, const char *name);

/* Whether somebody chose its rule: it is not the default of a lock of types, or of an interface. */
bool has_own_rule(const struct stored_entry *entry);

/* Checks a type against its entry. A NULL producer is a type that is gone. */
struct ctd_report check_entry(const struct stored_entry *entry, const struct ctd_shape *producer,
                              bool (*has_name)(void *context, uint32_t type, const char *name),
                              void *context);

void print_entry_report(const struct stored_entry *entry, struct origin producer,
                        const struct ctd_report *report, bool warns);

/* Whether two entries say the same, however they are spaced. */
bool same_entry_text(const struct ctd_lock_entry *left, const struct ctd_lock_entry *right);

#endif
