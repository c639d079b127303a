/* What one run of `ctdc lock` does to the versions in a lock. */
#ifndef CLI_HISTORY_H
#define CLI_HISTORY_H

#include "cli/locks/request.h"

/* The first step for either kind of lock, once the request has its unit and old section. It gives
 * the request the versions that the new section is to have. If that cannot be, or the files
 * disagree, it prints the summary too. */
enum exit_code settle_history(struct request *request, const struct filters *filters);

#endif
