/* The versions of a unit's types: checks them against those on record, and records them. */
#ifndef CLI_VERSIONS_H
#define CLI_VERSIONS_H

#include "cli/locks/freeze.h"

/* A type that has CTDC_VERSIONED, and that the settings take. */
struct versioned {
    const char *name; /* as it is on record, if it is */
    uint32_t type;
    const struct version_mark *mark;
};

struct version_keeper {
    const struct unit *unit;
    const struct settings *settings;
    struct ctd_lock_section heading;  /* of the target */
    const struct stored_section *old; /* whose rules are kept; may be NULL */
    struct ctd_versions versions;
    struct versioned *types;
    uint32_t count;
    enum holding *holdings; /* for each type of the unit */
};

/* It starts with a copy of `versions`. That and `old` may be NULL. */
struct version_keeper start_keeper(const struct unit *unit, const char *target,
                                   const struct settings *settings,
                                   const struct stored_section *old,
                                   const struct ctd_versions *versions);

/* The type as `unit`, which may be another than the keeper's, has it. */
struct ctd_version capture_version(const struct version_keeper *keeper, const struct unit *unit,
                                   const struct versioned *type);

/* Checks the layout of `later` against `earlier`, which has the same number. Prints nothing. */
struct ctd_verdict judge_layouts(const struct version_keeper *keeper,
                                 const struct ctd_version *earlier,
                                 const struct ctd_version *later);

/* Prints what is wrong. `warn` lets a finding pass only if `may_warn`. */
enum exit_code check_versions(const struct version_keeper *keeper, bool may_warn);

/* Returns the types whose number is new, each as words that name both. */
struct words record_versions(struct version_keeper *keeper);

/* `old` may be NULL. */
void print_version_changes(const struct stored_section *old, const struct ctd_versions *now,
                           const char *target);

/* For `ctdc breaking`: checks the types of `now` against the versions in `was`. */
enum exit_code compare_versions(const struct ctd_lock_section *was, const struct unit *now,
                                const struct settings *settings, bool *have_changed);

/* For `ctdc diff`: no version may change or go, unless it was retired. `now` may be NULL. */
enum exit_code diff_versions(const struct stored_section *was, const struct stored_section *now);

/* The mark of this name, or else the only one of this type; or NULL. */
const struct version_mark *find_version_mark(const struct unit *unit, const char *name,
                                             uint32_t type);

/* "struct settings@2". */
const char *version_name(const struct ctd_version *version);

#endif
