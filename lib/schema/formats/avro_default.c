/* Avro's defaults, to and from the constants that CTDC_DEFAULT takes. */
#include "schema/formats/avro.h"

#include "core/shape/defaults.h"
#include "schema/model/quote.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum verdict {
    KEPT,
    NO_CONSTANT, /* valid, but beyond CTDC_DEFAULT */
    INVALID,
};

static enum verdict keep(struct ctd_schema_field *field, enum ctd_default_kind kind,
                         const char *text)
{
    field->default_kind = kind;
    field->default_text = text;
    return KEPT;
}

static enum verdict read_integer(struct ctd_arena *arena, const json_t *value, uint32_t bits,
                                 struct ctd_schema_field *field)
{
    const json_int_t integer = json_integer_value(value);
    if (!json_is_integer(value) || (bits == 32 && (integer < INT32_MIN || integer > INT32_MAX)))
        return INVALID;
    return keep(field, CTD_DEFAULT_INTEGER, ctd_format(arena, "%" JSON_INTEGER_FORMAT, integer));
}

static enum verdict read_real(struct ctd_arena *arena, const json_t *value, bool is_float,
                              struct ctd_schema_field *field)
{
    const double rounds_to_infinity = 0x1.ffffffp127; /* as a float */
    const char *word = json_string_value(value);
    double real = json_number_value(value);
    if (word && (!strcmp(word, "NaN") || !strcmp(word + (*word == '-'), "Infinity")))
        return NO_CONSTANT;
    if (!json_is_number(value) || (is_float && fabs(real) >= rounds_to_infinity))
        return INVALID;
    if (is_float && fabs(real) > FLT_MAX)
        real = real < 0 ? -FLT_MAX : FLT_MAX;
    const char *text = ctd_real_text(arena, real);
    return keep(field, CTD_DEFAULT_REAL,
                strpbrk(text, ".e") ? text : ctd_format(arena, "%s.0", text));
}

/* Each character is a byte of the unscaled value, in big-endian two's complement. */
static enum verdict read_decimal(struct ctd_arena *arena, const json_t *value, unsigned precision,
                                 struct ctd_schema_field *field)
{
    const char *start = json_string_value(value);
    int64_t unscaled = 0;
    if (!start)
        return INVALID;
    for (const char *at = start; at < start + json_string_length(value);) {
        const bool is_first = at == start;
        const int64_t byte = ctd_next_character(&at);
        if (byte > UINT8_MAX)
            return INVALID;
        if (unscaled > INT64_MAX / 256 || unscaled < INT64_MIN / 256)
            return NO_CONSTANT;
        unscaled = unscaled * 256 + (is_first && byte > INT8_MAX ? byte - 256 : byte);
    }
    const char *text = ctd_format(arena, "%" PRId64, unscaled);
    if (strlen(text) - (unscaled < 0) > precision)
        return NO_CONSTANT;
    return keep(field, CTD_DEFAULT_INTEGER, text);
}

static enum verdict read_collection(bool is_valid, size_t length, struct ctd_schema_field *field)
{
    if (!is_valid)
        return INVALID;
    return length ? NO_CONSTANT : keep(field, CTD_DEFAULT_INTEGER, "0");
}

static enum verdict read_value(struct ctd_arena *arena, const json_t *value,
                               struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = json_string_value(value);
    const size_t length = json_string_length(value);
    switch (type->kind) {
    case CTD_NODE_BOOL:
        return json_is_boolean(value)
                   ? keep(field, CTD_DEFAULT_INTEGER, json_is_true(value) ? "1" : "0")
                   : INVALID;
    case CTD_NODE_INT:
    case CTD_NODE_LOGICAL:
        if (type->precision)
            return read_decimal(arena, value, type->precision, field);
        return read_integer(arena, value, type->range.bits, field);
    case CTD_NODE_FLOAT:
    case CTD_NODE_DOUBLE:
        return read_real(arena, value, type->kind == CTD_NODE_FLOAT, field);
    case CTD_NODE_STRING:
        if (!text)
            return INVALID;
        return strlen(text) == length ? keep(field, CTD_DEFAULT_STRING, text) : NO_CONSTANT;
    case CTD_NODE_ENUM:
        return text && ctd_map_get(&type->symbols, text, length)
                   ? keep(field, CTD_DEFAULT_STRING, text)
                   : INVALID;
    case CTD_NODE_BYTES:
        return read_collection(text != NULL, length, field);
    case CTD_NODE_LIST:
        return read_collection(json_is_array(value), json_array_size(value), field);
    case CTD_NODE_MAP:
        return read_collection(json_is_object(value), json_object_size(value), field);
    case CTD_NODE_FIXED:
        return text ? NO_CONSTANT : INVALID;
    default:
        return json_is_object(value) ? NO_CONSTANT : INVALID;
    }
}

bool ctd_read_avro_default(const struct ctd_trail *trail, const json_t *value,
                           struct ctd_schema_field *field)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (json_is_null(value) && field->type->kind == CTD_NODE_OPTIONAL)
        return true;
    const enum verdict verdict = read_value(arena, value, field);
    if (verdict == INVALID)
        return ctd_refuse(trail, "has the default %s, which does not fit its type",
                          ctd_json_excerpt(arena, value));
    if (verdict == NO_CONSTANT)
        ctd_drop_default(trail, ctd_json_excerpt(arena, value), field);
    return true;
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

static json_t *write_value(const struct ctd_node *type, const char *text)
{
    struct ctd_integer integer = {0};
    switch (type->kind) {
    case CTD_NODE_BOOL:
        return json_boolean(*text != '0');
    case CTD_NODE_FLOAT:
    case CTD_NODE_DOUBLE:
        return json_real(strtod(text, NULL));
    case CTD_NODE_STRING:
    case CTD_NODE_ENUM:
        return json_string(text);
    case CTD_NODE_BYTES:
        return json_string("");
    case CTD_NODE_LIST:
        return json_array();
    case CTD_NODE_MAP:
        return json_object();
    default:
        (void)ctd_integer_parse(text, &integer);
        return type->precision ? write_decimal(integer) : json_integer(strtoll(text, NULL, 10));
    }
}

json_t *ctd_write_avro_default(const struct ctd_trail *trail, const struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = field->default_text;
    if (field->default_kind == CTD_DEFAULT_INTEGER &&
        (type->kind == CTD_NODE_STRING || type->kind == CTD_NODE_RECORD))
        return ctd_refuse(trail, "has the default NULL, which Avro allows only if it is optional; "
                                 "mark it CTDC_OPTIONAL");
    json_t *value = write_value(type, text);
    return value ? value : ctd_refuse(trail, "has the default %s, which JSON cannot hold", text);
}
