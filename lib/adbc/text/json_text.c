/* The parts of a JSON text: see json_text.h. */
#include "adbc/text/json_text.h"

#include "core/base/utf8.h"

static bool is_separator(char c)
{
    return c == ',' || c == ':' || ctd_is_space(c);
}

static const char *past_string(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++)
        at += *at == '\\';
    return at < end ? at + 1 : end;
}

static const char *past_value(const char *at, const char *end)
{
    if (*at == '"')
        return past_string(at, end);
    for (size_t depth = 0; at < end && (depth || !is_separator(*at));) {
        depth += (size_t)(*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? past_string(at, end) : at + 1;
    }
    return at;
}

bool ctd_json_enter(struct ctd_chars value, char bracket, struct ctd_chars *inside)
{
    if (ctd_chars_length(value) < 2 || *value.start != bracket)
        return false;
    *inside = (struct ctd_chars){value.start + 1, value.end - 1};
    return true;
}

bool ctd_json_next(struct ctd_chars *inside, struct ctd_chars *value)
{
    const char *at = inside->start;
    while (at < inside->end && is_separator(*at))
        at++;
    *value = (struct ctd_chars){at, at < inside->end ? past_value(at, inside->end) : at};
    inside->start = value->end;
    return at < inside->end;
}

static uint32_t take_code_unit(const char **at)
{
    const char *digits = *at + strlen("\\u");
    *at = digits + 4;
    return (uint32_t)strtoul((char[]){digits[0], digits[1], digits[2], digits[3], '\0'}, NULL, 16);
}

struct ctd_chars ctd_json_plain(struct ctd_arena *arena, struct ctd_chars value)
{
    static const char letters[] = "bfnrt";
    if (!ctd_json_enter(value, '"', &value) || !memchr(value.start, '\\', ctd_chars_length(value)))
        return value;
    struct ctd_text plain = {.arena = arena};
    for (const char *at; (at = memchr(value.start, '\\', ctd_chars_length(value)));
         value.start = at) {
        ctd_text_add(&plain, value.start, (size_t)(at - value.start));
        const char *letter = strchr(letters, at[1]);
        uint32_t code = (uint8_t) * (letter ? &"\b\f\n\r\t"[letter - letters] : &at[1]);
        if (code == 'u')
            code = take_code_unit(&at);
        else
            at += 2;
        if ((code & 0xfc00) == 0xd800)
            code = 0x10000 + ((code & 0x3ff) << 10 | (take_code_unit(&at) & 0x3ff));
        ctd_add_character(&plain, code);
    }
    ctd_text_add(&plain, value.start, ctd_chars_length(value));
    return (struct ctd_chars){plain.bytes, plain.bytes + plain.length};
}

void ctd_json_add_string(struct ctd_text *json, struct ctd_chars text)
{
    static const char escaped[] = "\"\\\b\f\n\r\t";
    ctd_text_puts(json, "\"");
    for (const char *at = text.start; at < text.end; at++) {
        if ((uint8_t)*at >= ' ' && *at != '"' && *at != '\\')
            continue;
        const char *known = *at ? strchr(escaped, *at) : NULL;
        ctd_text_add(json, text.start, (size_t)(at - text.start));
        ctd_text_printf(json, known ? "\\%c" : "\\u%04X",
                        known ? "\"\\bfnrt"[known - escaped] : *at);
        text.start = at + 1;
    }
    ctd_text_add(json, text.start, ctd_chars_length(text));
    ctd_text_puts(json, "\"");
}

void ctd_json_add_compact(struct ctd_text *json, struct ctd_chars value)
{
    for (const char *next; value.start < value.end; value.start = next) {
        next = *value.start == '"' ? past_string(value.start, value.end) : value.start + 1;
        if (!ctd_is_space(*value.start))
            ctd_text_add(json, value.start, (size_t)(next - value.start));
    }
}
