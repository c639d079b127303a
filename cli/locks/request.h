/* What `ctdc lock` was asked to do, and the steps that locks of types and of interfaces share. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "cli/locks/freeze.h"
#include "cli/sources/compiler.h"

struct request {
    const char *output; /* NULL for standard output */
    struct filters filters;
    struct compilation compilation;
    struct words accepted;
    struct words retiring;
    struct words revisions;    /* whose versions are to be filled in */
    const char *configuration; /* to follow the target */
    const char *reason;
    bool is_portable;
    bool verifies;
    bool requires_current;
    struct freezing freezing;
    struct stored_section *old_section;
    struct ctd_versions versions; /* that the new section is to have */
    uint32_t versioned_count;     /* of the unit's types */
};

/* Sets the unit, and with it the target and the old section. */
void aim_request(struct request *request, const struct unit *unit);

/* Fails the command unless the lock has a section for the target. */
void require_old_section(const struct request *request);

/* Adds to the history that the next section is to have, and prints that it was accepted. */
void record_acceptance(struct ctd_statements *history, const char *name, const char *reason,
                       const char *target);

/* Whether the lock says just what it would with this section. */
bool is_current(const struct request *request, const struct ctd_lock_section *section);

/* Puts the section in the lock, with the request's versions, and prints what became of those.
 * Returns false if that changes nothing. */
bool save_section(const struct request *request, const struct ctd_lock_section *section);

/* Says that the lock is not current, and returns the exit code for that. */
enum exit_code report_outdated(const struct request *request);

#endif
