/* Fields that are reserved or private, and types that grow or are opaque. */
#ifndef CLI_STORAGE_H
#define CLI_STORAGE_H

#include "cli/idioms/inference.h"

void infer_storage(struct inference *inference);

#endif
