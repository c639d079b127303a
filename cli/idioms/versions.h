/* Macros that say which release this is. */
#ifndef CLI_VERSIONS_H
#define CLI_VERSIONS_H

#include "cli/idioms/inference.h"

void infer_versions(struct inference *inference);

#endif
