/* Columns: the data's real names, each with the type of the field that it feeds. An engine gives
 * their leaves as text, and a tree of columns says how to turn its batches into typed ones. */
#ifndef CTD_ADBC_COLUMN_H
#define CTD_ADBC_COLUMN_H

#include "adbc/text/cell.h"
#include "adbc/base/scope.h"
#include "core/base/json_words.h"
#include "core/base/map.h"

enum ctd_column_kind {
    CTD_COLUMN_UNREAD, /* feeds nothing, so the engine's batch lacks it; all null */
    CTD_COLUMN_AS_IS,  /* a string, or bytes */
    CTD_COLUMN_PARSED,
    CTD_COLUMN_STRUCT,
    CTD_COLUMN_LIST, /* or a map */
};

struct ctd_text_column {
    enum ctd_column_kind kind;
    const char *name;
    const char *format;
    const char *path; /* of the field, for messages */
    bool is_required; /* as the entries and keys of a map must be */
    bool is_refused;  /* it feeds nothing, and the rule does not allow that */
    bool is_json;     /* each value is the text of any JSON */
    unsigned words;   /* enum ctd_json_word, of the field that it feeds from JSON */
    struct ctd_cell_type cell;
    struct ctd_text_column *children;
    uint32_t count;
    uint32_t capacity;
    struct ctd_map keys;      /* of its JSON objects, each to a ctd_json_key */
    struct ctd_json_key *key; /* its own, in the struct that holds it */
};

/* A struct of unread columns. */
void ctd_column_init_struct(struct ctd_scope *scope, struct ctd_text_column *column,
                            const char *const *names, uint32_t count);

/* For each child of `root`, the field of the request that it feeds, or NULL. It also sets
 * `is_refused`. */
const struct ArrowSchema **ctd_column_pair(struct ctd_scope *scope,
                                           const struct ctd_text_column *root,
                                           const ctdc_request *request);

/* The same for `inner`, a struct at any depth of `root`, which feeds the struct `record`. */
const struct ArrowSchema **ctd_column_pair_at(struct ctd_scope *scope,
                                              const struct ctd_text_column *root,
                                              const ctdc_request *request,
                                              const struct ctd_text_column *inner,
                                              const struct ArrowSchema *record);

/* Gives a column the type of `field`. Fails if text cannot hold that; `holder` is then blamed. */
void ctd_column_init_leaf(struct ctd_scope *scope, struct ctd_text_column *column,
                          const struct ArrowSchema *field, const char *holder);

/* What CTDC_JSON says of a field; or 0. */
unsigned ctd_json_words_of(const struct ArrowSchema *field);

/* The schema depends on nothing else. */
ctdc_status ctd_column_export(const struct ctd_text_column *root, struct ArrowSchema *schema,
                              ctdc_report **report);

#endif
