/* Builds the tree of columns from a plan, with a constant column for each default. */
#include "arrow/rows/columns.h"

#include "runtime/report.h"

struct building {
    struct ctd_arena *arena;
    uint32_t *positions; /* of each member of the data's table, in its struct */
    ctdc_report **report;
};

static ctdc_status build(const struct building *building, const struct ctd_field *field,
                         const struct ArrowSchema *schema, uint32_t step,
                         struct ctd_column *column);

static struct ctd_column *add_children(struct ctd_arena *arena, struct ctd_column *column,
                                       size_t count)
{
    return column->children = ctd_alloc(arena, count, sizeof *column->children);
}

static void hold_string(struct ctd_column *constant, const char *text)
{
    constant->format = ctd_format_find(CTD_STORED_AS_FIXED_BYTES, CTD_FORM_LIST, 0, 0);
    constant->format.length = strlen(text);
    constant->values = text;
}

static void hold_number(struct ctd_arena *arena, const struct ctd_field *field, const char *text,
                        struct ctd_integer integer, struct ctd_column *constant)
{
    const uint64_t bits = integer.is_negative ? 0 - integer.magnitude : integer.magnitude;
    char *value = ctd_alloc(arena, 1, sizeof(struct ctd_int128));
    constant->values = value;
    if (field->form == CTD_FORM_FLOAT) {
        constant->format = ctd_format_find(CTD_STORED_FIXED, CTD_FORM_FLOAT, 8, CTD_FLOAT64);
        ctd_store_plain(value, 8, ctd_bits_of_real(ctd_real_parse(arena, text), 8));
    } else if (ctd_is_decimal(&field->format)) {
        constant->format = field->format;
        ctd_store_decimal(value, (struct ctd_int128){bits, integer.is_negative ? UINT64_MAX : 0});
    } else if (field->type->kind == CTD_CHAR && field->spot.is_signed && field->spot.plain_size) {
        /* A plain char travels as an int8, even where it is unsigned. */
        constant->format = ctd_format_find(CTD_STORED_FIXED, CTD_FORM_INT, 1, true);
        ctd_store_plain(value, 1, bits);
    } else {
        constant->format = ctd_format_find(CTD_STORED_FIXED, CTD_FORM_INT, 8, integer.is_negative);
        ctd_store_plain(value, 8, bits);
    }
}

static void build_default(struct ctd_arena *arena, const struct ctd_field *field,
                          struct ctd_column *column)
{
    const char *text = ctd_string(field->table, field->member->default_text);
    struct ctd_integer integer = {0};
    const bool is_zero = field->member->default_kind == CTD_DEFAULT_INTEGER &&
                         ctd_integer_parse(text, &integer) && !integer.magnitude;
    if (is_zero && (field->form == CTD_FORM_STRING || field->is_nullable ||
                    (field->hop_count && field->hops[field->hop_count - 1].is_pointer))) {
        column->route = field->can_be_absent ? CTD_TO_NULL : CTD_TO_NULL_POINTER;
        return;
    }
    struct ctd_column *constant = add_children(arena, column, 1);
    column->route = CTD_TO_DEFAULT;
    if (field->form == CTD_FORM_STRING)
        hold_string(constant, text);
    else if (field->form == CTD_FORM_ENUM)
        hold_string(constant, ctd_enumerator_symbol(field, integer));
    else if (field->form == CTD_FORM_LIST || field->form == CTD_FORM_MAP)
        hold_string(constant, "");
    else
        hold_number(arena, field, text, integer, constant);
}

static ctdc_status build_unfed(const struct building *building, const struct ctd_field *field,
                               struct ctd_column *column)
{
    column->route = CTD_TO_NULL;
    if (field->member->default_kind && field->form == CTD_FORM_LIST && field->is_array &&
        !field->is_counted)
        return ctd_tell(building->report, CTDC_DRIFT, "missing", field->path,
                        "has no column to feed it; an array's default serves only conversions");
    if (field->member->default_kind)
        build_default(building->arena, field, column);
    else if (!field->can_be_absent)
        return ctd_tell(building->report, CTDC_DRIFT, "missing", field->path,
                        "has no column to feed it and no default, and %s",
                        field->is_optional ? "no flag or pointer to say that it is absent"
                                           : "is required");
    return CTDC_OK;
}

/* Goes into the child of a struct that the producer's step leads to. */
static ctdc_status build_member(const struct building *building, const struct ctd_field *field,
                                const struct ArrowSchema *parent, uint32_t step,
                                struct ctd_column *column)
{
    const struct ctd_step *into = &field->plan->values[CTD_PRODUCER].steps[step];
    if (into->flag != CTD_NONE)
        return ctd_tell(building->report, CTDC_INVALID, "unsupported", field->path,
                        "has another column as its flag, but data says so with nulls");
    column->position = building->positions[into->member];
    return build(building, field, parent->children[column->position], step + 1, column);
}

static ctdc_status build_children(const struct building *building, const struct ctd_field *field,
                                  const struct ArrowSchema *schema, struct ctd_column *column)
{
    struct ctd_column *children = add_children(building->arena, column, field->child_count);
    if (field->form != CTD_FORM_STRUCT)
        return schema->n_children
                   ? build(building, field->children, schema->children[0], 0, children)
                   : CTDC_OK;
    ctdc_status status = CTDC_OK;
    for (uint32_t i = 0; i < field->child_count && !status; i++)
        status = field->children[i].plan
                     ? build_member(building, &field->children[i], schema, 0, &children[i])
                     : build_unfed(building, &field->children[i], &children[i]);
    return status;
}

const struct ArrowSchema *ctd_column_of_schema(struct ctd_column *column,
                                               const struct ArrowSchema *schema)
{
    column->format = ctd_format_parse(schema->format);
    column->array_child_count = schema->n_children;
    if (column->format.storage == CTD_STORED_IN_RUNS) {
        column->route = CTD_BY_RUNS;
        column->format = ctd_format_parse(schema->children[0]->format);
        return schema->children[1];
    }
    column->route = schema->dictionary ? CTD_BY_DICTIONARY : CTD_DIRECT;
    return schema->dictionary;
}

static ctdc_status build(const struct building *building, const struct ctd_field *field,
                         const struct ArrowSchema *schema, uint32_t step, struct ctd_column *column)
{
    struct ctd_arena *arena = building->arena;
    const struct ArrowSchema *encoded = ctd_column_of_schema(column, schema);
    if (encoded)
        return build(building, field, encoded, step, add_children(arena, column, 1));
    if (step < field->plan->values[CTD_PRODUCER].step_count) {
        column->route = CTD_BY_ONLY_FIELD;
        return build_member(building, field, schema, step, add_children(arena, column, 1));
    }
    column->is_verbatim = ctd_field_is_verbatim(field) &&
                          column->format.text == field->format.text &&
                          column->format.detail == field->format.detail;
    return build_children(building, field, schema, column);
}

ctdc_status ctd_columns_of_plan(struct ctd_arena *arena, const struct ctd_field *root,
                                const struct ArrowSchema *schema, const struct ctd_table *data,
                                struct ctd_column *column, ctdc_report **report)
{
    const struct building building = {arena, ctd_alloc(arena, data->member_count, sizeof(uint32_t)),
                                      report};
    for (const struct ctd_type *type = data->types; type < data->types + data->type_count; type++)
        for (uint32_t i = 0; i < type->count; i++)
            building.positions[type->first + i] = i;
    return build(&building, root, schema, 0, column);
}
