/* Spells the marks of a field. */
#include "schema/header_marks.h"

#include "core/shape/symbols.h"
#include "schema/model/quote.h"

#include <string.h>

/* C has no literal for the least int64, and one past the greatest must say that it is unsigned. */
static const char *constant(struct ctd_arena *arena, const char *number)
{
    const char *greatest = "9223372036854775807";
    if (!strcmp(number, "-9223372036854775808"))
        return "INT64_MIN";
    const size_t digits = strspn(number, "0123456789");
    const bool is_large =
        digits == strlen(greatest) ? strcmp(number, greatest) > 0 : digits > strlen(greatest);
    return is_large && !number[digits] ? ctd_format(arena, "%su", number) : number;
}

static void add_text_mark(struct ctd_text *body, const char *macro, const char *text)
{
    if (!text)
        return;
    ctd_text_printf(body, " %s(", macro);
    ctd_add_literal(body, text);
    ctd_text_puts(body, ")");
}

static void add_default(struct ctd_text *body, const struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = field->default_text;
    if (type->kind == CTD_NODE_STRING)
        add_text_mark(body, "CTDC_DEFAULT", text);
    else if (type->kind == CTD_NODE_ENUM)
        ctd_text_printf(body, " CTDC_DEFAULT(%s%s)",
                        ctd_enumerator_prefix(body->arena, type->written_name), text);
    else if (type->kind == CTD_NODE_BOOL)
        ctd_text_printf(body, " CTDC_DEFAULT(%s)", *text == '0' ? "false" : "true");
    else
        ctd_text_printf(body, " CTDC_DEFAULT(%s)", constant(body->arena, text));
}

void ctd_add_marks(struct ctd_text *body, const struct ctd_schema_field *field, const char *name)
{
    add_text_mark(body, "CTDC_NAME", strcmp(name, field->name) != 0 ? field->name : NULL);
    if (field->id)
        ctd_text_printf(body, " CTDC_FIELD_ID(%s)", field->id);
    for (uint32_t i = 0; i < field->former_count; i++)
        add_text_mark(body, "CTDC_FORMER_NAME", field->former_names[i]);
    add_text_mark(body, "CTDC_ENCODING", ctd_innermost_node(field->type)->encoding);
    if (field->type->kind == CTD_NODE_UNCHECKED)
        ctd_text_puts(body, " CTDC_IGNORE");
    if (field->default_kind)
        add_default(body, field);
}
