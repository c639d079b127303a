/* CTDC_UPGRADE_WITH: the user's own function for one version. */
#ifndef CTDC_UPGRADERS_H
#define CTDC_UPGRADERS_H

#include "plugin/gcc/gcc-compat.h"

struct upgrader {
    uint64_t number;
    tree function;
    tree old_type;      /* that its second parameter points to */
    uint32_t old_index; /* for the caller to fill in */
};

void register_upgrader_attribute();

/* For a CTDC_UPGRADE of `type`, as its mark has it. One that is declared after this is an error. */
void take_upgraders(tree type, vec<upgrader> *upgraders);

#endif
