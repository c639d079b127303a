/* The table of types that a cell can have. */
#include "adbc/text/cell.h"

#include "core/base/plain.h"
#include "core/base/text.h"

#include <string.h>

static const char *parse_bool(const struct ctd_cell_type *type, struct ctd_chars text, void *value)
{
    static const char *const words[] = {"false", "true", "0", "1", "f", "t", "no", "yes"};
    char word[sizeof "false"] = "";
    if (ctd_chars_length(text) < sizeof word)
        memcpy(word, text.start, ctd_chars_length(text));
    for (size_t i = 0; i < CTD_COUNT_OF(words); i++) {
        if (strlen(words[i]) == ctd_chars_length(text) && ctd_equal_ignoring_case(word, words[i])) {
            ctd_store_plain(value, type->width, i % 2);
            return NULL;
        }
    }
    return "is neither true nor false";
}

static const struct ctd_cell_type types[] = {
    {"b", "bool", parse_bool, .width = 1},
    {"c", "int8", ctd_parse_integer, .width = 1, .is_signed = true},
    {"s", "int16", ctd_parse_integer, .width = 2, .is_signed = true},
    {"i", "int32", ctd_parse_integer, .width = 4, .is_signed = true},
    {"l", "int64", ctd_parse_integer, .width = 8, .is_signed = true},
    {"C", "uint8", ctd_parse_integer, .width = 1},
    {"S", "uint16", ctd_parse_integer, .width = 2},
    {"I", "uint32", ctd_parse_integer, .width = 4},
    {"L", "uint64", ctd_parse_integer, .width = 8},
    {"f", "float", ctd_parse_real, .width = 4},
    {"g", "double", ctd_parse_real, .width = 8},
    {"d:", "decimal", ctd_parse_decimal, .width = 16},
    {"tdD", "date", ctd_parse_date, .width = 4},
    {"ttm", "time_millis", ctd_parse_time, .width = 4, .scale = 3},
    {"ttu", "time_micros", ctd_parse_time, .width = 8, .scale = 6},
    {"tsm:", "timestamp_millis", ctd_parse_timestamp, .width = 8, .scale = 3},
    {"tsu:", "timestamp", ctd_parse_timestamp, .width = 8, .scale = 6},
    {"tsn:", "timestamp_nanos", ctd_parse_timestamp, .width = 8, .scale = 9},
};

static bool read_digits(const char *parameters, struct ctd_cell_type *type)
{
    uint64_t precision;
    uint64_t scale;
    if (!ctd_read_number(&parameters, &precision) || *parameters++ != ',' ||
        !ctd_read_number(&parameters, &scale))
        return false;
    type->precision = (unsigned)precision;
    type->scale = (unsigned)scale;
    return true;
}

bool ctd_cell_type_of(const char *format, struct ctd_cell_type *type)
{
    const char *colon = strchr(format, ':');
    const size_t length = (colon ? (size_t)(colon - format) : strlen(format)) + 1;
    for (size_t i = 0; i < CTD_COUNT_OF(types); i++) {
        /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): the colon or the end counts too */
        if (strncmp(types[i].format, format, length) != 0)
            continue;
        *type = types[i];
        type->point = '.';
        type->is_utc = type->parse == ctd_parse_timestamp && format[length];
        return type->parse != ctd_parse_decimal || read_digits(format + length, type);
    }
    return false;
}
