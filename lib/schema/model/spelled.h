/* Types and constants that a format spells as text. */
#ifndef CTD_SCHEMA_SPELLED_H
#define CTD_SCHEMA_SPELLED_H

#include "core/base/number.h"
#include "schema/model/model.h"

/* A row of a format's table of types. Such a table ends with a NULL word. */
struct ctd_atom {
    const char *word; /* each # stands for a number: a size, or a precision and then a scale */
    enum ctd_node_kind kind;
    int detail; /* a logical type; the size of a fixed; or bits, which are negative if unsigned */
};

/* ctdc's own words: "uint8", "timestamp_millis", "decimal(9,2)". */
extern const struct ctd_atom ctd_own_atoms[];

/* NULL if `word` is not in the table, or its numbers have no C form. */
struct ctd_node *ctd_read_atom(struct ctd_arena *arena, const struct ctd_atom *atoms,
                               const char *word);

/* The word of the first such row, or NULL. */
const char *ctd_atom_word(const struct ctd_atom *atoms, enum ctd_node_kind kind, int detail);

/* ctdc's own word for a type that holds no other. An integer is widened to one that has a word. */
const char *ctd_own_word(struct ctd_arena *arena, const struct ctd_node *type);

/* What a length is a value of. */
extern const struct ctd_node ctd_length_type;

/* The least and the most that an integer of up to 64 bits holds, or a decimal does unscaled. */
void ctd_whole_limits(const struct ctd_node *type, struct ctd_int128 limits[2]);

/* What a logical type stores for "2017-11-16T22:31:08Z" or "14.20", in decimal. NULL if `text` is
 * no such value, or the count does not fit in 64 bits. */
const char *ctd_stored_count(struct ctd_arena *arena, const struct ctd_node *type,
                             const char *text);

#endif
