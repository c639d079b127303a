/* What `ctdc lock` has to say of a unit that was merged from many. */
#ifndef CLI_MERGED_H
#define CLI_MERGED_H

#include "cli/locks/request.h"

/* Tells what the lock must do without. If the files disagree on anything that the filters take, it
 * prints that and the summary, and returns false. */
bool accept_merged(const struct request *request, const struct filters *filters);

#endif
