/* One run of `ctdc lock`. A lock of types is a lock whose sections have no declarations, so both
 * take the same steps, which are in run.c. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/interface/comparison.h"
#include "cli/locks/freeze.h"

struct request {
    const char *output; /* NULL for standard output */
    struct compilation compilation;
    struct settings given;
    struct words macros; /* of --config */
    struct words accepted;
    struct words retiring;
    struct words revisions; /* whose versions are to be filled in */
    const char *reason;
    bool is_portable;
    bool verifies;
    bool requires_current;

    /* The run fills in the rest. */
    const char *configuration; /* to follow the target */
    /* Its sides are empty unless they hold an interface. */
    struct comparison comparison;
    bool lacks_library; /* that the lock records */
    struct freezing freezing;
    struct stored_section *old_section;
    struct ctd_statements history; /* this and the versions are for the new section */
    struct ctd_versions versions;
    uint32_t versioned_count; /* of the unit's types */
};

/* Returns the exit status. */
int run_lock(struct request *request);

/* Tells what a lock of a unit that was merged from many must do without. If the files disagree on
 * anything that the settings take, it prints that and the summary, and returns false. */
bool accept_merged(const struct request *request);

/* Retires, fills in, checks and records versions. If it fails, it prints the summary too. */
enum exit_code settle_history(struct request *request);

/* Checks each entry under its own rule, and notes the breaks that are accepted. If any other is
 * left, it prints the summary too. */
enum exit_code check_before_update(struct request *request);

int verify_types(const struct request *request);
int update_types(struct request *request);

int run_interface_lock(struct request *request);

/* The section of types whose settings a run takes: its own, or else the lock's first. Or NULL. */
const struct stored_section *section_to_follow(const struct request *request);

/* Adds to the history, and prints that it was accepted. */
void record_acceptance(struct request *request, const char *name);

/* Whether the lock says just what it would with this section. */
bool is_current(const struct request *request, const struct ctd_lock_section *section);

/* Puts the section in the lock, with the request's history and versions, and prints what became of
 * those. Returns false if that changes nothing. */
bool save_section(const struct request *request, const struct ctd_lock_section *section);

/* Says that the lock is not current, and returns the exit code for that. */
enum exit_code report_outdated(const struct request *request);

#endif
