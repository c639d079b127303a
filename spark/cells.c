/* Lets ctdc_spark parse a column of text with the code that parses the cells of CSV. This is a
 * library of its own, because libctdc-adbc would need the engines on every executor. */
#include "adbc/text/cell.h"

#define EXPORTED __attribute__((visibility("default")))

/* `problem` is the end of "the text, which ...". */
typedef void refuse_fn(int64_t index, const char *problem, const char *expected);

/* The bytes of one parsed value, or 0 if text is not parsed to this type. */
EXPORTED unsigned ctdc_spark_width(const struct ArrowSchema *type);

/* Sets `is_present` for each of `values` that it fills in. A blank text is a null. */
EXPORTED void ctdc_spark_parse(const struct ArrowSchema *type, const struct ArrowArray *texts,
                               char *values, bool *is_present, refuse_fn *refuse);

unsigned ctdc_spark_width(const struct ArrowSchema *type)
{
    struct ctd_cell_type cell;
    return ctd_cell_type_of(type->format, &cell) ? cell.width : 0;
}

void ctdc_spark_parse(const struct ArrowSchema *type, const struct ArrowArray *texts, char *values,
                      bool *is_present, refuse_fn *refuse)
{
    struct ctd_cell_type cell;
    if (!ctd_cell_type_of(type->format, &cell))
        return;
    for (int64_t i = 0; i < texts->length; i++) {
        const struct ctd_chars text = ctd_chars_trim(ctd_text_at(texts, i));
        if (text.start == text.end)
            continue;
        const char *problem = cell.parse(&cell, text, values + i * cell.width);
        if (problem)
            refuse(i, problem, cell.name);
        is_present[i] = !problem;
    }
}
