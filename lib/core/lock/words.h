/* What the reader and the writer of lock text must agree on. */
#ifndef CTD_LOCK_WORDS_H
#define CTD_LOCK_WORDS_H

#include "core/shape/shape.h"

struct ctd_mark_word {
    const char *word;
    enum ctd_mark mark;
};

/* The marks that are a bare word. A NULL word ends the list. */
extern const struct ctd_mark_word ctd_mark_words[];

/* The size that a scalar has unless its text gives one. */
uint64_t ctd_natural_size(const struct ctd_type *type);

#endif
