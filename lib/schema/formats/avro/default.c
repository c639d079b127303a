/* Avro's defaults. They are plain JSON, except for those of decimals. */
#include "schema/formats/avro/avro.h"

#include "core/base/number.h"
#include "core/base/utf8.h"
#include "schema/model/json.h"

#include <inttypes.h>
#include <string.h>

/* Each character is a byte of the unscaled value, in big-endian two's complement. */
static enum ctd_default_verdict read_decimal(struct ctd_arena *arena, const json_t *value,
                                             unsigned precision, struct ctd_schema_field *field)
{
    const char *start = json_string_value(value);
    int64_t unscaled = 0;
    if (!start)
        return CTD_DEFAULT_INVALID;
    for (const char *at = start; at < start + json_string_length(value);) {
        const bool is_first = at == start;
        const int64_t byte = ctd_next_character(&at);
        if (byte > UINT8_MAX)
            return CTD_DEFAULT_INVALID;
        if (unscaled > INT64_MAX / 256 || unscaled < INT64_MIN / 256)
            return CTD_DEFAULT_HAS_NO_CONSTANT;
        unscaled = unscaled * 256 + (is_first && byte > INT8_MAX ? byte - 256 : byte);
    }
    const char *text = ctd_format(arena, "%" PRId64, unscaled);
    if (strlen(text) - (unscaled < 0) > precision)
        return CTD_DEFAULT_HAS_NO_CONSTANT;
    return ctd_keep_default(field, CTD_DEFAULT_INTEGER, text);
}

void ctd_read_avro_default(const struct ctd_trail *trail, const json_t *value,
                           struct ctd_schema_field *field)
{
    struct ctd_arena *arena = trail->outcome->arena;
    const unsigned precision = json_is_null(value) ? 0 : ctd_required(field->type)->precision;
    ctd_settle_default(trail,
                       precision ? read_decimal(arena, value, precision, field)
                                 : ctd_read_default(arena, value, field),
                       value, field);
}

static json_t *write_decimal(struct ctd_integer integer)
{
    const uint64_t bits = integer.is_negative ? 0 - integer.magnitude : integer.magnitude;
    const uint8_t sign = integer.is_negative ? UINT8_MAX : 0;
    char text[2 * (sizeof bits + 1)];
    size_t length = 0;
    uint32_t count = 1;
    while (!ctd_integer_fits(integer, (struct ctd_int_range){8 * count, true}))
        count++;
    while (count--) {
        const uint8_t byte = count < sizeof bits ? (uint8_t)(bits >> 8 * count) : sign;
        if (byte > INT8_MAX) /* two bytes in UTF-8 */
            text[length++] = (char)(0xc0 | byte >> 6);
        text[length++] = (char)(byte > INT8_MAX ? byte & 0xbf : byte);
    }
    return json_stringn(text, length);
}

json_t *ctd_write_avro_default(const struct ctd_trail *trail, const struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = field->default_text;
    if (field->default_kind == CTD_DEFAULT_INTEGER &&
        (type->kind == CTD_NODE_STRING || type->kind == CTD_NODE_RECORD))
        ctd_refuse(trail, "has the default NULL, which Avro allows only if it is optional; "
                          "mark it CTDC_OPTIONAL");
    struct ctd_integer integer = {0};
    json_t *value = type->precision && ctd_integer_parse(text, &integer) ? write_decimal(integer)
                                                                         : ctd_write_default(field);
    if (!value)
        ctd_refuse(trail, "has the default %s, which JSON cannot hold", text);
    return value;
}
