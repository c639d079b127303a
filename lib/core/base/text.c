/* Strings that grow in an arena. */
#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

enum {
    SHORT_TEXT = 48
};

static char *extend(struct ctd_text *text, size_t length)
{
    /* Room for a short text at once, since most are a few short pieces. */
    if (length >= text->capacity - text->length)
        text->bytes = ctd_grow(text->arena, text->bytes, 1, text->length,
                               length < SHORT_TEXT ? SHORT_TEXT : length + 1, &text->capacity);
    char *end = text->bytes + text->length;
    text->length += (uint32_t)length;
    text->bytes[text->length] = '\0';
    return end;
}

void ctd_text_add(struct ctd_text *text, const char *bytes, size_t length)
{
    memcpy(extend(text, length), bytes, length);
}

void ctd_text_puts(struct ctd_text *text, const char *string)
{
    ctd_text_add(text, string, strlen(string));
}

void ctd_text_vprintf(struct ctd_text *text, const char *format, va_list arguments)
{
    char start[128];
    va_list measured;
    va_copy(measured, arguments);
    const size_t length = (size_t)vsnprintf(start, sizeof start, format, measured);
    va_end(measured);
    if (length < sizeof start)
        ctd_text_add(text, start, length);
    else
        (void)vsnprintf(extend(text, length), length + 1, format, arguments);
}

void ctd_text_printf(struct ctd_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(text, format, arguments);
    va_end(arguments);
}

const char *ctd_text_string(const struct ctd_text *text)
{
    return text->bytes ? text->bytes : "";
}

const char *ctd_format(struct ctd_arena *arena, const char *format, ...)
{
    struct ctd_text text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    ctd_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

void ctd_path_add(struct ctd_text *path, const char *segment, bool is_field)
{
    ctd_text_puts(path, is_field && path->length && *segment ? "." : "");
    ctd_text_puts(path, segment);
}

const char *ctd_path_join(struct ctd_arena *arena, const char *parent, const char *field)
{
    struct ctd_text path = {.arena = arena};
    ctd_path_add(&path, parent ? parent : "", false);
    ctd_path_add(&path, field, true);
    return ctd_text_string(&path);
}

bool ctd_read_number(const char **cursor, uint64_t *number)
{
    const char *at = *cursor;
    uint64_t value = 0;
    if (!ctd_is_digit(*at))
        return false;
    for (; ctd_is_digit(*at); at++) {
        const unsigned digit = (unsigned)(*at - '0');
        if (value >= UINT64_MAX / 10 && (value > UINT64_MAX / 10 || digit > UINT64_MAX % 10))
            return false;
        value = value * 10 + digit;
    }
    *cursor = at;
    *number = value;
    return true;
}

bool ctd_equal_ignoring_case(const char *left, const char *right)
{
    for (; *left == *right || ctd_lower(*left) == ctd_lower(*right); left++, right++)
        if (!*left)
            return true;
    return false;
}

bool ctd_is_identifier(const char *text)
{
    const char *at = text;
    while (ctd_is_name_char(*at))
        at++;
    return !*at && at > text && !ctd_is_digit(*text);
}
