/* Values as text, for JSON, and for a database whose driver would refuse or change them. */
#ifndef CTD_ADBC_SPELLED_H
#define CTD_ADBC_SPELLED_H

#include "adbc/base/scope.h"
#include "adbc/text/cell.h"

#define CTD_NO_ISO_TEXT "is out of the range that ISO 8601 text can hold"

/* Adds the text of a value that is not null. Returns NULL, or the end of "field 'x' ...". */
typedef const char *ctd_spell_fn(struct ctd_text *text, const void *type,
                                 const struct ArrowArray *values, int64_t index);

/* Its type is a struct ctd_cell_type. Dates and times are spelled as in ISO 8601. */
ctd_spell_fn ctd_spell_value;

/* A column of strings. Fails at the row of a value that has no text. */
struct ArrowArray ctd_spelled_column(struct ctd_scope *scope, const char *name,
                                     const struct ArrowArray *values, uint64_t first_row,
                                     ctd_spell_fn *spell, const void *type);

/* The bytes of a value of any type of cell but bool. */
const char *ctd_value_at(const struct ArrowArray *values, const struct ctd_cell_type *cell,
                         int64_t index);

#endif
