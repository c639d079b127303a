/* Columns: the data's real names, each with the type of the field that it feeds. An engine gives
 * their leaves as text or in types of its own, and a tree of columns says how to convert them. */
#ifndef CTD_ADBC_COLUMN_H
#define CTD_ADBC_COLUMN_H

#include "adbc/base/exported.h"
#include "adbc/text/cell.h"
#include "core/base/json_words.h"
#include "core/base/map.h"

enum ctd_column_kind {
    CTD_COLUMN_UNREAD, /* feeds nothing, so the engine's batch lacks it; all null */
    CTD_COLUMN_AS_IS,
    CTD_COLUMN_PARSED,
    CTD_COLUMN_STRUCT,
    CTD_COLUMN_LIST, /* or a map */
};

/* Where a walk of a batch is. */
struct ctd_batch_walk {
    struct ctd_scope *scope;
    uint64_t first_row;
    const struct ctd_batch_walk *outer;
    const struct ArrowArray *list; /* that holds these values; NULL outside any */
};

uint64_t ctd_row_of_value(const struct ctd_batch_walk *walk, int64_t index);

struct ctd_data_column {
    struct ArrowSchema type; /* that it is to have. Each of its children is a column's too */
    uint32_t capacity;
    enum ctd_column_kind kind;
    const char *path; /* of the field, for messages */
    bool is_refused;  /* it feeds nothing, and the rule does not allow that */
    struct ctd_cell_type cell;
    /* If set, this makes its values from those of the engine. */
    struct ArrowArray *(*convert)(const struct ctd_batch_walk *walk,
                                  const struct ctd_data_column *column,
                                  const struct ArrowArray *given);
    unsigned given_digits; /* of a time that is converted, after the point of its seconds */

    /* Only for JSON. */
    unsigned words;      /* enum ctd_json_word, of the field that it feeds */
    struct ctd_map keys; /* of its objects, each to a column */
    bool is_stray;       /* its key is a fault of each row that has it */
    int64_t index;       /* in its struct, unless it is stray */
    uint64_t rows;       /* that have its key */
    uint64_t latest_row;
};

static inline struct ctd_data_column *ctd_subcolumn(const struct ctd_data_column *column,
                                                    int64_t index)
{
    return (struct ctd_data_column *)column->type.children[index];
}

/* Adds an unread column of strings to `parent`. If that is NULL, it makes a root with no columns.
 */
struct ctd_data_column *ctd_column_add(struct ctd_scope *scope, struct ctd_data_column *parent,
                                       const char *name);

/* Makes it a struct, a list or a map, as the Arrow format says. */
void ctd_column_nest(struct ctd_data_column *column, const char *format);

/* For each column of `inner`, a struct at any depth of `root`, the field of `record` that it feeds,
 * or NULL. It also sets `is_refused`. */
const struct ArrowSchema **ctd_column_pair_at(struct ctd_scope *scope,
                                              const struct ctd_data_column *root,
                                              const ctdc_request *request,
                                              const struct ctd_data_column *inner,
                                              const struct ArrowSchema *record);

/* The same for `root` itself. */
const struct ArrowSchema **ctd_column_pair(struct ctd_scope *scope,
                                           const struct ctd_data_column *root,
                                           const ctdc_request *request);

/* Gives a column the type of `field`. Fails if text cannot hold that; `holder` is then blamed. */
void ctd_column_init_leaf(struct ctd_scope *scope, struct ctd_data_column *column,
                          const struct ArrowSchema *field, const char *holder);

/* What CTDC_JSON says of a field; or 0. */
unsigned ctd_json_words_of(const struct ArrowSchema *field);

/* Turns an engine's batch into one of the columns' types. Messages call its first row `first_row`.
 * The result is in the scope, and points into `batch`. If the scope goes on, a cell that is refused
 * becomes a null. */
struct ArrowArray *ctd_typed_batch(struct ctd_scope *scope, const struct ctd_data_column *root,
                                   const struct ArrowArray *batch, uint64_t first_row);

/* A row of such an engine's batch as it was read, in a JSON object; and a row of any batch. */
const char *ctd_cells_text(struct ctd_scope *scope, const struct ctd_data_column *root,
                           const struct ArrowArray *batch, int64_t index);
const char *ctd_row_text(struct ctd_scope *scope, const struct ArrowSchema *schema,
                         const struct ArrowArray *batch, int64_t index);

/* One value, in a JSON object whose key is the name of `field`. */
const char *ctd_field_text(struct ctd_scope *scope, struct ArrowSchema field,
                           struct ArrowArray values, int64_t index);

/* A JSON object on one line, and with no control characters. */
const char *ctd_object_text(struct ctd_scope *scope, struct ctd_chars object);

#endif
