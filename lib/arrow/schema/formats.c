/* The table of Arrow formats. Of two that mean the same, ctdc writes the first. */
#include "arrow/schema/formats.h"

#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>

#define FIXED(text, form, width, detail)                                                           \
    {                                                                                              \
        text, CTD_STORED_FIXED, CTD_FORM_##form, width, detail, 0                                  \
    }
#define SEQUENCE(text, storage, form, width)                                                       \
    {                                                                                              \
        text, CTD_STORED_AS_##storage, CTD_FORM_##form, width, 0, 0                                \
    }

static const struct ctd_format formats[] = {
    {"+s", CTD_STORED_AS_STRUCT, CTD_FORM_STRUCT, 0, 0, 0},
    {"b", CTD_STORED_AS_BITS, CTD_FORM_BOOL, 0, 0, 0},
    SEQUENCE("u", BYTES, STRING, 4),
    FIXED("l", INT, 8, true),
    FIXED("i", INT, 4, true),
    FIXED("s", INT, 2, true),
    FIXED("c", INT, 1, true),
    FIXED("L", INT, 8, false),
    FIXED("I", INT, 4, false),
    FIXED("S", INT, 2, false),
    FIXED("C", INT, 1, false),
    FIXED("g", FLOAT, 8, CTD_FLOAT64),
    FIXED("f", FLOAT, 4, CTD_FLOAT32),
    FIXED("e", FLOAT, 2, CTD_FLOAT16),
    SEQUENCE("+l", LIST, LIST, 4),
    SEQUENCE("+m", LIST, MAP, 4),
    SEQUENCE("+L", LIST, LIST, 8),
    SEQUENCE("+vl", LIST_VIEWS, LIST, 4),
    SEQUENCE("+vL", LIST_VIEWS, LIST, 8),
    SEQUENCE("+w:", FIXED_LIST, LIST, 0),
    SEQUENCE("U", BYTES, STRING, 8),
    SEQUENCE("vu", BYTE_VIEWS, STRING, 16),
    SEQUENCE("z", BYTES, LIST, 4),
    SEQUENCE("Z", BYTES, LIST, 8),
    SEQUENCE("vz", BYTE_VIEWS, LIST, 16),
    SEQUENCE("w:", FIXED_BYTES, LIST, 0),
    FIXED("d:", LOGICAL, 16, CTD_DECIMAL),
    FIXED("tdD", LOGICAL, 4, CTD_DATE),
    FIXED("ttm", LOGICAL, 4, CTD_TIME_MILLIS),
    FIXED("ttu", LOGICAL, 8, CTD_TIME_MICROS),
    FIXED("tsm:", LOGICAL, 8, CTD_TIMESTAMP_MILLIS),
    FIXED("tsu:", LOGICAL, 8, CTD_TIMESTAMP),
    FIXED("tsn:", LOGICAL, 8, CTD_TIMESTAMP_NANOS),
    FIXED("tsm:", LOGICAL, 8, CTD_LOCAL_TIMESTAMP_MILLIS),
    FIXED("tsu:", LOGICAL, 8, CTD_LOCAL_TIMESTAMP),
    FIXED("tsn:", LOGICAL, 8, CTD_LOCAL_TIMESTAMP_NANOS),
    {"+r", CTD_STORED_IN_RUNS, CTD_FORM_UNSUPPORTED, 0, 0, 0},
    /* No C type matches these, but each is a count of its unit. */
    FIXED("tdm", UNSUPPORTED, 8, 0),
    FIXED("tts", UNSUPPORTED, 4, 0),
    FIXED("ttn", UNSUPPORTED, 8, 0),
    FIXED("tss:", UNSUPPORTED, 8, 0),
    FIXED("tD", UNSUPPORTED, 8, 0),
    FIXED("tiM", UNSUPPORTED, 4, 0),
};

static const struct ctd_format unknown = {NULL, CTD_STORED_AS_NOTHING, CTD_FORM_UNSUPPORTED, 0, 0,
                                          0};

static bool has_zone(const struct ctd_format *format)
{
    return format->form == CTD_FORM_LOGICAL && format->detail >= CTD_TIMESTAMP_MILLIS &&
           format->detail <= CTD_TIMESTAMP_NANOS;
}

static bool has_length(const struct ctd_format *format)
{
    return format->storage == CTD_STORED_AS_FIXED_BYTES ||
           format->storage == CTD_STORED_AS_FIXED_LIST;
}

static bool read_next_number(const char **at, uint64_t *number)
{
    return **at == ',' && (++*at, ctd_read_number(at, number));
}

static bool read_digits(const char *at, struct ctd_format *format)
{
    uint64_t precision;
    uint64_t scale;
    uint64_t bits = 128;
    if (!ctd_read_number(&at, &precision) || !read_next_number(&at, &scale) ||
        (*at && (!read_next_number(&at, &bits) || *at)))
        return false;
    format->width = (uint8_t)(bits / 8);
    format->length = CTD_DECIMAL_DIGITS(precision, scale);
    return precision && precision <= CTD_MAX_DECIMAL_PRECISION && scale <= precision &&
           (bits == 32 || bits == 64 || bits == 128 || bits == 256);
}

/* What follows the format's own text. False if that does not suit it. */
static bool read_parameters(const char *at, struct ctd_format *format)
{
    if (has_length(format))
        return ctd_read_number(&at, &format->length) && !*at && format->length <= INT32_MAX;
    if (ctd_is_decimal(format))
        return read_digits(at, format);
    if (format->form == CTD_FORM_UNSUPPORTED && format->width)
        return true;
    /* Whatever its zone, a timestamp counts from the same instant. */
    return has_zone(format) == (*at != '\0');
}

struct ctd_format ctd_format_parse(const char *text)
{
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++) {
        const char *known = formats[i].text;
        size_t same = 0;
        while (known[same] && known[same] == text[same])
            same++;
        if (known[same])
            continue;
        struct ctd_format format = formats[i];
        if (read_parameters(text + same, &format))
            return format;
    }
    return unknown;
}

struct ctd_format ctd_format_find(enum ctd_storage storage, enum ctd_form form, unsigned width,
                                  unsigned detail)
{
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++)
        if (formats[i].storage == storage && formats[i].form == form &&
            formats[i].detail == detail && (!width || formats[i].width == width))
            return formats[i];
    return unknown;
}

const char *ctd_format_text(struct ctd_arena *arena, const struct ctd_format *format)
{
    if (has_length(format))
        return ctd_format(arena, "%s%" PRIu64, format->text, format->length);
    if (ctd_is_decimal(format))
        return ctd_format(arena, "d:%u,%u", CTD_DECIMAL_PRECISION(format),
                          CTD_DECIMAL_SCALE(format));
    return has_zone(format) ? ctd_format(arena, "%sUTC", format->text) : format->text;
}

const char *ctd_format_name(struct ctd_arena *arena, const char *text)
{
    static const char *const names[][2] = {
        {"n", "null"},       {"d:", "decimal"},  {"td", "date"},     {"tt", "time"},
        {"ts", "timestamp"}, {"tD", "duration"}, {"ti", "interval"}, {"+u", "union"},
    };
    const char *name = "type";
    for (size_t i = 0; i < CTD_COUNT_OF(names); i++)
        if (!strncmp(text, names[i][0], strlen(names[i][0])))
            name = names[i][1];
    return ctd_format(arena, "Arrow %s '%s'", name, text);
}
