/* Arrow's format strings: how each is stored, and which of ctdc's types it is. */
#ifndef CTD_FORMATS_H
#define CTD_FORMATS_H

#include "core/shape/value.h"

enum ctd_storage {
    CTD_STORED_AS_NOTHING, /* every value is null */
    CTD_STORED_AS_BITS,
    CTD_STORED_FIXED,
    CTD_STORED_AS_BYTES, /* between offsets */
    CTD_STORED_AS_BYTE_VIEWS,
    CTD_STORED_AS_FIXED_BYTES,
    CTD_STORED_AS_LIST,
    CTD_STORED_AS_LIST_VIEWS,
    CTD_STORED_AS_FIXED_LIST,
    CTD_STORED_AS_STRUCT,
    CTD_STORED_IN_RUNS,
};

struct ctd_format {
    const char *text; /* if it ends in ':', parameters follow */
    enum ctd_storage storage;
    enum ctd_form form; /* CTD_FORM_UNSUPPORTED if no C type matches it */
    uint8_t width;      /* in bytes, of a value or an offset */
    uint8_t detail;  /* enum ctd_float_format or ctd_logical; of an integer, whether it is signed */
    uint64_t length; /* of a fixed size; or CTD_DECIMAL_DIGITS */
};

/* Text that is no format is CTD_FORM_UNSUPPORTED too, since Arrow adds formats. */
struct ctd_format ctd_format_parse(const char *text);

/* The first format with this storage, form and detail and, unless it is 0, this width. Its text is
 * NULL if there is none. */
struct ctd_format ctd_format_find(enum ctd_storage storage, enum ctd_form form, unsigned width,
                                  unsigned detail);

/* The text with its parameters. */
const char *ctd_format_text(struct ctd_arena *arena, const struct ctd_format *format);

/* "Arrow duration 'tDs'", for a format that no C type matches. */
const char *ctd_format_name(struct ctd_arena *arena, const char *text);

static inline bool ctd_is_decimal(const struct ctd_format *format)
{
    return format->form == CTD_FORM_LOGICAL && format->detail == CTD_DECIMAL;
}

#endif
