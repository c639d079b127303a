/* The columns of data: those that a Parquet file states, and guesses at those of text. */
#ifndef CLI_DATA_COLUMNS_H
#define CLI_DATA_COLUMNS_H

#include "adbc/engine/engine.h"
#include "adbc/file/file.h"

#include <jansson.h>

/* What the values of one column have been so far. Start one as `{0}`. */
struct guess {
    const char *name;
    unsigned kinds;     /* of the values */
    unsigned ruled_out; /* a bit for each type that some value does not have */
    uint64_t values;    /* that were not null */
    uint64_t figures;   /* cells of only digits and what may part those of a number or a date */
    uint64_t objects;
    uint64_t elements;
    struct guess *element;
    struct guess **children; /* in the order in which they were met */
    uint32_t count;
    uint32_t capacity;
    struct ctd_map keys;
};

/* NULL once the keys are too many to be the fields of a struct. */
struct guess *guess_for_key(struct guess *object, struct ctd_chars key);

/* Text of no stated type, as in CSV. An empty cell is null. `guess` may be NULL, and so may
 * `style`, which says how numbers and dates are written. */
void see_cell(struct guess *guess, struct ctd_chars cell, const struct ctd_cell_type *style);

void see_json(struct ctd_arena *scratch, struct guess *guess, struct ctd_chars value);

/* Show every value of a file to the guess for its rows. */
void sample_csv(const struct ctd_file *file, struct guess *rows);
void sample_json(const struct ctd_file *file, struct guess *rows);

/* Each is an array of fields, with the types that a pin will see; NULL if a name is not UTF-8. */
json_t *guessed_columns(const struct guess *object);
json_t *parquet_columns(struct ctd_engine *engine, int descriptor);

/* In place of the type of a column that has only nulls. */
#define UNTYPED_COLUMN "a column with no type"

#endif
