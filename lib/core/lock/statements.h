/* The blocks of a section whose statements are each a word and up to two texts. */
#ifndef CTD_LOCK_STATEMENTS_H
#define CTD_LOCK_STATEMENTS_H

#include "core/lock/section.h"

struct ctd_statement {
    const char *word;
    const char *texts[2]; /* NULL where there is none */
    const char *at;       /* in the section's text, if it was read */
};

struct ctd_statements {
    struct ctd_statement *items;
    uint32_t count;
    uint32_t capacity;
};

void ctd_add_statement(struct ctd_arena *arena, struct ctd_statements *statements, const char *word,
                       const char *first, const char *second);

/* A block that is absent has no statements. */
bool ctd_statements_read(struct ctd_arena *arena, const struct ctd_lock_entry *block,
                         struct ctd_statements *statements, struct ctd_lock_error *error);

/* With none, the block is absent; but that of origins says something by being there. */
struct ctd_lock_entry ctd_statements_write(struct ctd_arena *arena, enum ctd_block block,
                                           const struct ctd_statements *statements);

#endif
