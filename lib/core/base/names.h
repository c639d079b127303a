/* A list of names, for a message. */
#ifndef CTD_NAMES_H
#define CTD_NAMES_H

#include "core/base/arena.h"

struct ctd_names {
    const char **items;
    uint32_t count;
    uint32_t capacity;
};

void ctd_names_add(struct ctd_arena *arena, struct ctd_names *names, const char *name);

/* "'a', 'b', 'c' and 5 more". */
const char *ctd_names_text(struct ctd_arena *arena, const struct ctd_names *names);

#endif
