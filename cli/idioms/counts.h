/* Constants that count others or hold a place for them, and macros that alias those. */
#ifndef CLI_COUNTS_H
#define CLI_COUNTS_H

#include "cli/idioms/inference.h"

void infer_counts(struct inference *inference);

#endif
