/* Reads and writes defaults. */
#include "schema/model/json.h"

#include "schema/model/spelled.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum ctd_default_verdict ctd_keep_default(struct ctd_schema_field *field,
                                          enum ctd_default_kind kind, const char *text)
{
    field->default_kind = kind;
    field->default_text = text;
    return CTD_DEFAULT_KEPT;
}

static enum ctd_default_verdict read_integer(struct ctd_arena *arena, json_int_t value,
                                             struct ctd_int_range range,
                                             struct ctd_schema_field *field)
{
    const char *text = ctd_format(arena, "%" JSON_INTEGER_FORMAT, value);
    struct ctd_integer integer;
    if (!ctd_integer_parse(text, &integer) || !ctd_integer_fits(integer, range))
        return CTD_DEFAULT_INVALID;
    return ctd_keep_default(field, CTD_DEFAULT_INTEGER, text);
}

static enum ctd_default_verdict read_real(struct ctd_arena *arena, const json_t *value,
                                          bool is_float, struct ctd_schema_field *field)
{
    const double rounds_to_infinity = 0x1.ffffffp127; /* as a float */
    const char *word = json_string_value(value);
    double real = json_number_value(value);
    if (word && (!strcmp(word, "NaN") || !strcmp(word + (*word == '-'), "Infinity")))
        return CTD_DEFAULT_HAS_NO_CONSTANT;
    if (!json_is_number(value) || (is_float && fabs(real) >= rounds_to_infinity))
        return CTD_DEFAULT_INVALID;
    if (is_float && fabs(real) > FLT_MAX)
        real = real < 0 ? -FLT_MAX : FLT_MAX;
    const char *text = ctd_real_text(arena, real);
    return ctd_keep_default(field, CTD_DEFAULT_REAL,
                            strpbrk(text, ".e") ? text : ctd_format(arena, "%s.0", text));
}

static enum ctd_default_verdict read_collection(bool is_valid, size_t length,
                                                struct ctd_schema_field *field)
{
    if (!is_valid)
        return CTD_DEFAULT_INVALID;
    return length ? CTD_DEFAULT_HAS_NO_CONSTANT : ctd_keep_default(field, CTD_DEFAULT_INTEGER, "0");
}

enum ctd_default_verdict ctd_read_default(struct ctd_arena *arena, const json_t *value,
                                          struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = json_string_value(value);
    const size_t length = json_string_length(value);
    if (json_is_null(value) && field->type != type)
        return CTD_DEFAULT_KEPT;
    switch (type->kind) {
    case CTD_NODE_BOOL:
        return json_is_boolean(value)
                   ? ctd_keep_default(field, CTD_DEFAULT_INTEGER, json_is_true(value) ? "1" : "0")
                   : CTD_DEFAULT_INVALID;
    case CTD_NODE_INT:
    case CTD_NODE_LOGICAL:
        return json_is_integer(value)
                   ? read_integer(arena, json_integer_value(value), type->range, field)
                   : CTD_DEFAULT_INVALID;
    case CTD_NODE_FLOAT:
    case CTD_NODE_DOUBLE:
        return read_real(arena, value, type->kind == CTD_NODE_FLOAT, field);
    case CTD_NODE_STRING:
        if (!text)
            return CTD_DEFAULT_INVALID;
        return strlen(text) == length ? ctd_keep_default(field, CTD_DEFAULT_STRING, text)
                                      : CTD_DEFAULT_HAS_NO_CONSTANT;
    case CTD_NODE_ENUM:
        return text && ctd_map_get(&type->symbols, text, length)
                   ? ctd_keep_default(field, CTD_DEFAULT_STRING, text)
                   : CTD_DEFAULT_INVALID;
    case CTD_NODE_BYTES:
        return read_collection(text != NULL, length, field);
    case CTD_NODE_LIST:
        return read_collection(json_is_array(value), json_array_size(value), field);
    case CTD_NODE_MAP:
        return read_collection(json_is_object(value), json_object_size(value), field);
    case CTD_NODE_FIXED:
        return text ? CTD_DEFAULT_HAS_NO_CONSTANT : CTD_DEFAULT_INVALID;
    case CTD_NODE_RECORD:
        return json_is_object(value) || (type->tag && !json_is_null(value))
                   ? CTD_DEFAULT_HAS_NO_CONSTANT
                   : CTD_DEFAULT_INVALID;
    default:
        return CTD_DEFAULT_KEPT;
    }
}

enum ctd_default_verdict ctd_read_spelled_default(struct ctd_arena *arena, const json_t *value,
                                                  struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const double real = json_real_value(value);
    if (type->kind == CTD_NODE_INT && json_is_real(value) && fabs(real) < 0x1p53 &&
        !(floor(real) < real))
        return read_integer(arena, (json_int_t)real, type->range, field);
    if (type->kind != CTD_NODE_LOGICAL || json_is_null(value))
        return ctd_read_default(arena, value, field);
    const char *count = ctd_stored_count(arena, type,
                                         json_is_string(value) ? json_string_value(value)
                                                               : ctd_json_excerpt(arena, value));
    return count ? ctd_keep_default(field, CTD_DEFAULT_INTEGER, count)
                 : CTD_DEFAULT_HAS_NO_CONSTANT;
}

void ctd_settle_default(const struct ctd_trail *trail, enum ctd_default_verdict verdict,
                        const json_t *value, struct ctd_schema_field *field)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (verdict == CTD_DEFAULT_INVALID)
        ctd_refuse(trail, "has the default %s, which does not fit its type",
                   ctd_json_excerpt(arena, value));
    if (verdict == CTD_DEFAULT_HAS_NO_CONSTANT)
        ctd_drop_default(trail, ctd_json_excerpt(arena, value), field);
}

json_t *ctd_write_default(const struct ctd_schema_field *field)
{
    const char *text = field->default_text;
    switch (ctd_required(field->type)->kind) {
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
        return json_integer(strtoll(text, NULL, 10));
    }
}
