/* Spells the marks of a field. */
#include "schema/header.h"

#include "core/shape/symbols.h"
#include "core/shape/value_rules.h"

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
    ctd_text_printf(body, "%s%s(", *macro == '\n' ? "" : " ", macro);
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

/* An open end is the type's own limit. No header is needed, as only GCC reads a mark. */
static const char *range_end(struct ctd_arena *arena, const struct ctd_node *type, bool is_most)
{
    const char *stated = is_most ? type->values.most : type->values.least;
    if (stated && type->kind == CTD_NODE_INT)
        return constant(arena, stated);
    if (stated) /* which must not be taken for an integer of more than 64 bits */
        return strlen(stated) < strlen("9223372036854775807") || strpbrk(stated, ".e")
                   ? stated
                   : ctd_format(arena, "%s.0", stated);
    if (type->kind != CTD_NODE_INT)
        return is_most ? "__builtin_inf()" : "-__builtin_inf()";
    if (!type->range.is_signed && !is_most)
        return "0";
    return ctd_format(arena, "%sINT%u_%s", type->range.is_signed ? "" : "U",
                      (unsigned)type->range.bits, is_most ? "MAX" : "MIN");
}

static void add_value_rules(struct ctd_text *body, struct ctd_node *type)
{
    const struct ctd_ends length = ctd_required(type)->length;
    while (type->element && !type->key)
        type = type->element;
    if (ctd_has_ends(type->values))
        ctd_text_printf(body, " CTDC_RANGE(%s, %s)", range_end(body->arena, type, false),
                        range_end(body->arena, type, true));
    if (ctd_has_ends(length))
        ctd_text_printf(body, " CTDC_LENGTH(%s, %s)", length.least ? length.least : "0",
                        length.most ? length.most : "SIZE_MAX");
    add_text_mark(body, "CTDC_PATTERN", type->pattern);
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
    add_value_rules(body, field->type);
    if (field->default_kind)
        add_default(body, field);
    for (const struct ctd_node *node = field->type; node; node = node->element)
        for (uint32_t i = 0; node->kind != CTD_NODE_RECORD && i < node->unchecked_count; i++)
            add_text_mark(body, "CTDC_UNCHECKED", node->unchecked[i]);
}

void ctd_add_record_marks(struct ctd_text *body, const struct ctd_node *record, uint32_t index)
{
    const bool is_last = index + 1 >= record->count;
    const unsigned words = (record->count ? record->fields[index].json : 0) |
                           (is_last && record->is_closed ? CTD_KEY_CLOSED : 0);
    const char *start = " CTDC_JSON(";
    for (unsigned i = 0; ctd_json_words[i]; i++) {
        if (words & 1U << i) {
            ctd_text_printf(body, "%s%s", start, ctd_json_words[i]);
            start = ", ";
        }
    }
    ctd_text_puts(body, words ? ")" : "");
    for (uint32_t i = 0; is_last && i < record->unchecked_count; i++)
        add_text_mark(body, "\n        CTDC_UNCHECKED_STRUCT", record->unchecked[i]);
}
