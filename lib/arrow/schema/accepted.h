/* What the comparer is sure to accept without a finding, as a tree that a direct walk can test.
 *
 * The comparer itself says which formats suit each field. It must also pass a witness, which is a
 * schema made from the tree. The tree allows only such changes to that as cannot matter to it. */
#ifndef CTD_ACCEPTED_H
#define CTD_ACCEPTED_H

#include "arrow/schema/fields.h"
#include "core/rule/rule.h"

#include <ctdc/arrow.h>

enum {
    CTD_NAME_HEAD = 15,
    CTD_MOST_COLUMNS = 4096, /* of one struct, unless all are in their places */
    CTD_MOST_SPELLINGS = 8,
    /* Of fields, and again of a column that feeds nothing. With two encodings around each field,
     * that is still less than the comparer allows. */
    CTD_ACCEPTED_DEPTH = 30,
};

/* A format of more than one letter, other than a struct or a map. */
struct ctd_spelling {
    char text[4];
    uint8_t length;
    bool has_parameters;
    bool has_element;
    const struct ctd_format *format;
};

struct ctd_accepted {
    /* The last bytes of the name with its terminator. A column's byte is or-ed with `folds`. */
    char head[CTD_NAME_HEAD];
    char folds[CTD_NAME_HEAD];
    uint32_t head_size; /* 0 if the name is too long for that, or if any will do */
    uint32_t initial;
    bool ignores_case;
    bool may_be_missing;
    bool may_move; /* it is a field, and their order does not count */
    int64_t minded_flags;
    int64_t flags;
    const bool *letters; /* for each byte, whether it suits as a format of one letter */
    char nested;         /* what follows the '+' of its own format, if that is all; else 0 */
    uint32_t child_count;
    struct ctd_accepted *children;

    const char *name;              /* NULL if any will do */
    const struct ctd_field *field; /* NULL for a column that is ignored, whatever its type */
    uint32_t place;                /* among the columns of its struct */
    uint64_t name_letters;
    uint64_t precisions; /* of a decimal of the field's scale, as bits */
    const struct ctd_accepted *next_in_slot;
    struct ctd_spelling spellings[CTD_MOST_SPELLINGS]; /* up to one that has no format */

    /* Of a struct. Its ignored columns come after its `child_count` fields. */
    uint32_t column_count;
    bool allows_extra;
    bool warns_of_renames;
    uint32_t initials; /* of all their names; 0 if they cannot be looked up */
    uint32_t slot_mask;
    const struct ctd_accepted **slots; /* by ctd_name_hash; NULL if there are few */
};

/* The same in either case. */
static inline uint32_t ctd_initial_bit(const char *name)
{
    return UINT32_C(1) << (*name & 31);
}

/* With a `fold` of ' ', it is the same in either case. */
static inline uint32_t ctd_name_hash(const char *name, char fold)
{
    uint64_t hash = 0;
    for (; *name; name++)
        hash = (hash << 7 | hash >> 57) + (unsigned char)(*name | fold);
    return (uint32_t)((hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

/* Whether the comparer passes the schema without a finding. */
typedef bool ctd_judge_fn(struct ctd_arena *arena, const void *context,
                          const struct ArrowSchema *schema);

/* NULL if no witness passes. */
const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ctd_field *root,
                                      const struct ctd_rule *rule, bool minds_nulls,
                                      ctd_judge_fn *judge, const void *context);

#endif
