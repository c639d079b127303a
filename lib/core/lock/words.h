/* What the reader and the writer of lock text must agree on. */
#ifndef CTD_LOCK_WORDS_H
#define CTD_LOCK_WORDS_H

#include "core/lock/section.h"
#include "core/shape/spelling.h"

/* The marks that are a bare word. */
extern const struct ctd_bit_word ctd_mark_words[];

/* What the extent of a class may say of it. */
extern const struct ctd_bit_word ctd_class_words[];

/* The size that a scalar has unless its text gives one. */
uint64_t ctd_natural_size(const struct ctd_type *type);

/* Text in single quotes, with %XX for any byte that could end it. */
const char *ctd_quoted(struct ctd_arena *arena, const char *bytes, size_t length);

/* For a message that quotes such text. Only control characters stay escaped. */
const char *ctd_unescaped(struct ctd_arena *arena, const char *message);

/* Adds `before` and then such text, unless `string` is NULL. */
void ctd_write_quoted(struct ctd_text *text, const char *before, const char *string);

/* A name as it is, or in quotes if it has more than words and `::`, as that of a template does. */
const char *ctd_name_text(struct ctd_arena *arena, const char *name);

const char *ctd_block_word(enum ctd_block block);

/* The block that holds these statements. */
struct ctd_lock_entry ctd_lock_block(enum ctd_block block, const struct ctd_text *statements);

#endif
