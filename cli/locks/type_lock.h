/* A lock of types alone: verifies one, or brings one up to date. */
#ifndef CLI_TYPE_LOCK_H
#define CLI_TYPE_LOCK_H

#include "cli/locks/request.h"

/* The request has its unit, target and old section. Returns the exit status. */
int run_type_lock(const struct request *request);

/* Checks the old section before it is replaced, and adds the breaks that are accepted to `history`.
 * If any other is left, it prints the summary too. */
enum exit_code check_before_update(const struct request *request, struct ctd_statements *history);

#endif
