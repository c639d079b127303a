/* Spells values as PostgreSQL reads them. */
#include "adbc/table/postgresql.h"
#include "adbc/text/spelled.h"

#define NANOS_A_MICRO 1000

struct spelling {
    const struct ArrowSchema *field;
    const struct ArrowSchema *leaf;
    struct ctd_cell_type cell; /* of the leaf, unless that is a string or bytes */
};

const char *ctd_pg_format(const char *format)
{
    const struct ctd_pg_type *type = ctd_pg_type_storing(format);
    return type && type->is_plain && !strcmp(format, type->format) ? format : "u";
}

static const char *spell_leaf(struct ctd_text *text, const struct spelling *spelling,
                              const struct ArrowArray *values, int64_t index)
{
    const char *format = spelling->leaf->format;
    if (spelling->cell.parse) {
        if (!strncmp(format, "tsn:", 4) &&
            *(const int64_t *)ctd_value_at(values, &spelling->cell, index) % NANOS_A_MICRO)
            return "has nanoseconds, but PostgreSQL keeps only microseconds";
        return ctd_spell_value(text, &spelling->cell, values, index);
    }
    const struct ctd_elements span = ctd_elements_at(format, values, index);
    const char *bytes = values->buffers[values->n_buffers - 1];
    if (*format != 'u')
        ctd_text_puts(text, spelling->leaf == spelling->field ? "\\x" : "\\\\x");
    for (int64_t i = span.first; i < span.end; i++) {
        if (*format != 'u') {
            ctd_text_printf(text, "%02x", (unsigned char)bytes[i]);
            continue;
        }
        if (bytes[i] == '"' || bytes[i] == '\\')
            ctd_text_puts(text, "\\");
        ctd_text_add(text, &bytes[i], 1);
    }
    return NULL;
}

/* Every element of an array is in quotes, so that none is taken for NULL or for two. */
static const char *spell(struct ctd_text *text, const void *type, const struct ArrowArray *values,
                         int64_t index)
{
    const struct spelling *spelling = type;
    if (spelling->leaf == spelling->field)
        return spell_leaf(text, spelling, values, index);
    const struct ArrowArray *elements = values->children[0];
    const struct ctd_elements span = ctd_elements_at(spelling->field->format, values, index);
    const char *problem = NULL;
    ctd_text_puts(text, "{");
    for (int64_t i = span.first; i < span.end && !problem; i++) {
        ctd_text_puts(text, i > span.first ? "," : "");
        if (ctd_is_null_at(elements, i)) {
            ctd_text_puts(text, "NULL");
            continue;
        }
        ctd_text_puts(text, "\"");
        problem = spell_leaf(text, spelling, elements, i);
        ctd_text_puts(text, "\"");
    }
    ctd_text_puts(text, "}");
    return problem;
}

struct ArrowArray ctd_pg_adapt(struct ctd_scope *scope, const struct ArrowSchema *field,
                               const struct ArrowArray *values, uint64_t first_row)
{
    if (!strcmp(ctd_pg_format(field->format), field->format))
        return *values;
    struct spelling spelling = {.field = field, .leaf = ctd_pg_leaf(field)};
    (void)ctd_cell_type_of(spelling.leaf->format, &spelling.cell);
    return ctd_spelled_column(scope, field->name, values, first_row, spell, &spelling);
}
