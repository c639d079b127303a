/* Every word from which ctdc guesses what a name is for. A guess alone excuses no change. */
#ifndef CTD_VOCABULARY_H
#define CTD_VOCABULARY_H

#include "core/interface/model/name_words.h"

/* vocabulary.c says what each is. */
enum ctd_sense {
    CTD_SAYS_COUNT,
    CTD_SAYS_WHAT_IS_COUNTED,
    CTD_SAYS_HIGHEST,
    CTD_SAYS_END,
    CTD_OPPOSES_END,
    CTD_OPPOSES_LAST,
    CTD_OPPOSES_NUMBER,
    CTD_OPPOSES_COUNT,
    CTD_OPPOSES_MAX,
    CTD_SAYS_LENGTH,
    CTD_SAYS_OWN_RANGE,
    CTD_SAYS_ALL,
    CTD_SAYS_PLACEHOLDER,
    CTD_SAYS_VERSION,
    CTD_SAYS_PART,
    CTD_SAYS_FORM_OF_VERSION,
    CTD_SAYS_STAMP,
    CTD_SAYS_NEWEST,
    CTD_SAYS_PROTOCOL,
    CTD_SAYS_REQUEST,
    CTD_SAYS_FILLING,
    CTD_SAYS_QUANTITY,
    CTD_SAYS_PRIVATE,
    CTD_SAYS_STATE,
    CTD_SAYS_NOT_PRIVATE,
    CTD_SAYS_DETAIL,
    CTD_SAYS_EXCEPTION,
    CTD_SAYS_OWN_SIZE,
    CTD_SAYS_SIZE,
    CTD_SAYS_EXTENSIBLE,
    CTD_SAYS_PAYLOAD,
    CTD_SAYS_ELEMENTS,
    CTD_SAYS_GUARD,
    CTD_SENSE_COUNT
};

bool ctd_word_means(const char *word, enum ctd_sense sense);
bool ctd_any_word_means(struct ctd_name_words words, enum ctd_sense sense);
bool ctd_last_word_means(struct ctd_name_words words, enum ctd_sense sense);

/* Whether a field's mark or name says that its bytes are kept for later. */
bool ctd_is_reserved_field(struct ctd_arena *arena, const struct ctd_table *table,
                           const struct ctd_member *field);

/* `internal_state`, `stream_t_internal` and `uv__queue`, but not `private_key` or `is_internal`. */
bool ctd_is_named_private(struct ctd_arena *arena, const char *name);

/* `_have` and `priv_flags`. */
bool ctd_has_private_prefix(struct ctd_arena *arena, const char *name);

/* For each type, whether callers index it as an array, or pass it by value. */
const bool *ctd_find_fixed_sizes(struct ctd_arena *arena, const struct ctd_table *table);

#endif
