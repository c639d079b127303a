/* Whether a default fits its field. */
#include "core/shape/defaults.h"

#include "core/base/map.h"
#include "core/shape/spelling.h"
#include "core/shape/symbols.h"

#include <stdlib.h>
#include <string.h>

/* In C an enumerator is a bare int, so only its spelling shows that it is another enum's. */
static bool fits_enum(const struct ctd_table *table, const struct ctd_type *type,
                      struct ctd_integer integer, const char *spelling)
{
    if (type->flags & CTD_OPAQUE)
        return true;
    if (spelling && ctd_is_identifier(spelling) &&
        (!type->count || ctd_find_member(table, type, type->first, spelling) == CTD_NONE))
        return false;
    return ctd_enumerator_with_value(table, type, integer) != CTD_NONE;
}

static bool fits_decimal(const struct ctd_type *type, uint64_t unscaled)
{
    for (unsigned digit = 0; digit < CTD_DECIMAL_PRECISION(type); digit++)
        unscaled /= 10;
    return !unscaled;
}

static bool is_exact_float(const struct ctd_type *type, uint64_t magnitude)
{
    const unsigned precision = ctd_floats[type->detail].precision;
    while (magnitude && !(magnitude & 1))
        magnitude >>= 1;
    return !precision || precision >= 64 || !(magnitude >> precision);
}

/* Compares the decimal exponent, then the digits, so that no locale takes part. */
static bool is_in_float_range(const struct ctd_type *type, const char *text)
{
    static const char rounds_to_infinity[] = "3.40282356";
    const char *exponent = strchr(text, 'e');
    const char *digits = text + (*text == '-');
    if (type->detail == CTD_FLOAT16)
        return exponent ? exponent[1] == '-' : strtol(digits, NULL, 10) <= 65504;
    if (type->detail > CTD_FLOAT32 || !exponent)
        return true;
    const long power = strtol(exponent + 1, NULL, 10);
    return power < 38 ||
           (power == 38 && strncmp(digits, rounds_to_infinity, (size_t)(exponent - digits)) <= 0);
}

static bool integer_fits(const struct ctd_table *table, const struct ctd_value *value,
                         const char *text, const char *spelling)
{
    const struct ctd_type *type = &table->types[value->slot.type];
    struct ctd_integer integer;
    if (!ctd_integer_parse(text, &integer))
        return false;
    switch (value->form) {
    case CTD_FORM_BOOL:
        return !integer.is_negative && integer.magnitude <= 1;
    case CTD_FORM_CHAR:
        /* Lock text gives plain char neither a width nor a sign. */
        if (!type->detail)
            return ctd_integer_fits(integer, (struct ctd_int_range){8, integer.is_negative});
        return ctd_integer_fits(integer, ctd_slot_range(table, &value->slot));
    case CTD_FORM_INT:
        return ctd_integer_fits(integer, ctd_slot_range(table, &value->slot));
    case CTD_FORM_LOGICAL:
        if (type->detail == CTD_DECIMAL)
            return fits_decimal(type, integer.magnitude);
        return ctd_integer_fits(integer, (struct ctd_int_range){(uint32_t)type->size * 8, true});
    case CTD_FORM_FLOAT:
        return is_exact_float(type, integer.magnitude) && is_in_float_range(type, text);
    case CTD_FORM_ENUM:
        return fits_enum(table, type, integer, spelling);
    case CTD_FORM_LIST:
    case CTD_FORM_MAP:
        return !integer.magnitude && ctd_value_is_counted(value);
    case CTD_FORM_STRUCT:
    case CTD_FORM_UNION:
        return !integer.magnitude && value->step_count &&
               value->steps[value->step_count - 1].member == CTD_NONE;
    default:
        return !integer.magnitude && type->kind == CTD_POINTER;
    }
}

static bool string_fits(const struct ctd_table *table, const struct ctd_value *value,
                        const char *text)
{
    const struct ctd_type *type = &table->types[value->slot.type];
    if (value->form != CTD_FORM_STRING)
        return false;
    if (ctd_value_is_counted(value) && value->slot.count != CTD_NONE) {
        const struct ctd_slot count = ctd_slot_of_member(table, value->slot.count);
        if (!ctd_integer_fits((struct ctd_integer){strlen(text), false},
                              ctd_slot_range(table, &count)))
            return false;
    }
    return type->kind == CTD_POINTER || strlen(text) + !ctd_value_is_counted(value) <= type->length;
}

const char *ctd_default_problem(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t member, const char *spelling)
{
    const struct ctd_member *field = &table->members[member];
    const char *text = ctd_string(table, field->default_text);
    struct ctd_value value = ctd_member_value(table, member);
    bool fits;
    const bool is_array = ctd_is_fixed_list(table, &value);
    for (unsigned depth = 0; ctd_is_fixed_list(table, &value) && depth < CTD_MAX_DEPTH; depth++)
        value = ctd_element_value(table, &value);
    /* For elements that are structs, 0 stands for their fields' own defaults, or else zero. */
    if (field->default_kind == CTD_DEFAULT_INTEGER)
        fits = integer_fits(table, &value, text, spelling) ||
               (is_array && value.form == CTD_FORM_STRUCT && !strcmp(text, "0"));
    else if (field->default_kind == CTD_DEFAULT_REAL)
        fits =
            value.form == CTD_FORM_FLOAT && is_in_float_range(&table->types[value.slot.type], text);
    else
        fits = string_fits(table, &value, text);
    if (fits)
        return NULL;
    const char *type_text = value.form == CTD_FORM_STRING
                                ? ctd_spelled(arena, table, value.slot.type, 0)
                                : ctd_value_text(arena, table, &value);
    return ctd_format(arena, "has the default %s, which does not fit %s, %s",
                      spelling ? spelling : text, is_array ? "its elements" : "its type",
                      type_text);
}

bool ctd_holds_defaults(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type)
{
    struct ctd_map seen = {.arena = arena};
    uint32_t *queue = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    CTD_PUSH(arena, queue, count, capacity, type);
    for (uint32_t next = 0; next < count; next++) {
        const struct ctd_type *held = &table->types[queue[next]];
        if (ctd_map_add(&seen, &queue[next], sizeof *queue, &seen))
            continue;
        if (held->kind == CTD_ARRAY)
            CTD_PUSH(arena, queue, count, capacity, held->target);
        for (uint32_t i = 0; held->kind == CTD_STRUCT && i < held->count; i++) {
            if (table->members[held->first + i].default_kind)
                return true;
            CTD_PUSH(arena, queue, count, capacity, table->members[held->first + i].type);
        }
    }
    return false;
}
