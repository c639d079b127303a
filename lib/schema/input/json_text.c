/* JSON text, on top of jansson. */
#include "schema/input/json_text.h"

#include "core/base/utf8.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool ctd_has_start(const char *bytes, size_t length, const char *start)
{
    return length >= strlen(start) && !memcmp(bytes, start, strlen(start));
}

/* 0 for a comment that never ends, which the parser then reports. */
static size_t comment_length(const char *start, const char *end)
{
    const bool is_line = start[1] == '/';
    if (!is_line && start[1] != '*')
        return 0;
    for (const char *at = start + 2; at < end; at++)
        if (is_line ? *at == '\n' || *at == '\r' : !strncmp(at, "*/", 2))
            return (size_t)(at - start) + (is_line ? 0 : 2);
    return is_line ? (size_t)(end - start) : 0;
}

/* jansson refuses an integer past 63 bits, such as the bound of a uint64. An exponent in place of
 * its last two digits makes it the real that it would round to. Returns its last byte. */
static char *pass_number(char *start)
{
    char *end = start + strspn(start, "+-.0123456789Ee");
    char *parsed;
    errno = 0;
    (void)strtoll(start, &parsed, 10);
    if (errno == ERANGE && parsed == end) {
        end[-2] = 'e';
        end[-1] = '2';
    }
    return end - 1;
}

/* Avro's Java parser allows comments, so many schemas have a licence in one. */
static const char *plain_json(struct ctd_arena *arena, const char *original, size_t length)
{
    char *bytes = ctd_copy_text(arena, original, length);
    bool is_in_string = false;
    for (char *at = bytes; at < bytes + length; at++) {
        if (is_in_string && *at == '\\')
            at++;
        else if (*at == '"')
            is_in_string = !is_in_string;
        else if (!is_in_string && (*at == '-' || ctd_is_digit(*at)))
            at = pass_number(at);
        else if (!is_in_string && *at == '/')
            memset(at, ' ', comment_length(at, bytes + length));
        if (!is_in_string && *at == '/')
            break;
    }
    return bytes;
}

struct ctd_json_source ctd_start_json(struct ctd_outcome *outcome, const char *bytes, size_t length,
                                      const char *key)
{
    if (length > INT_MAX) /* jansson counts in ints */
        ctd_fail_file(outcome, "the input is larger than 2 GiB");
    const size_t mark = ctd_has_start(bytes, length, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    return (struct ctd_json_source){
        .outcome = outcome,
        .original = bytes + mark,
        .bytes = plain_json(outcome->arena, bytes + mark, length - mark),
        .length = length - mark,
        .key = key,
    };
}

/* `end` is just past the character at fault. */
static _Noreturn void fail_at(const struct ctd_json_source *text, size_t end, const char *problem)
{
    struct ctd_outcome *outcome = text->outcome;
    size_t line = 1;
    size_t column = 0;
    for (size_t i = 0; i < end && i < text->length; i++) {
        line += text->original[i] == '\n';
        column =
            text->original[i] == '\n' ? 0 : column + !ctd_continues_character(text->original[i]);
    }
    column = column ? column : 1;
    if (text->key)
        ctd_fail_file(outcome, "line %zu, column %zu of \"%s\": %s", line, column, text->key,
                      problem);
    outcome->path = ctd_format(outcome->arena, "%s:%zu:%zu", outcome->path, line, column);
    ctd_fail_file(outcome, "%s", problem);
}

bool ctd_has_more_json(struct ctd_json_source *text)
{
    while (text->position < text->length && ctd_is_space(text->bytes[text->position]))
        text->position++;
    return text->position < text->length;
}

/* What people and tools commonly leave in a file. `end` is just past the character at fault. */
static const char *known_slip(const struct ctd_json_source *text, size_t end)
{
    const char *at = text->bytes + end - (end > 0);
    const char *before = at;
    while (before > text->bytes && ctd_is_space(before[-1]))
        before--;
    if (memchr(text->bytes, '\0', text->length < 4 ? text->length : 4))
        return "the text is UTF-16 or binary; save it as UTF-8";
    if (*at == '`' || strstr(text->bytes, "\n```"))
        return "there is a Markdown fence; keep only the JSON between the lines of ```";
    if ((*at == '}' || *at == ']') && before > text->bytes && before[-1] == ',')
        return "there is a trailing comma before this bracket; remove it";
    if (*at == '#')
        return "there is a comment that starts with #; remove it";
    return *at == '/' && at[1] == '*' ? "this comment never ends" : NULL;
}

static const char *json_problem(const struct ctd_json_source *text, const json_error_t *error)
{
    struct ctd_arena *arena = text->outcome->arena;
    const char *slip = known_slip(text, text->position);
    if (slip)
        return ctd_format(arena, "broken JSON: %s", slip);
    switch (json_error_code(error)) {
    case json_error_stack_overflow:
        return ctd_format(arena, "the schema is nested more than %d levels deep",
                          CTD_SCHEMA_MAX_DEPTH);
    case json_error_invalid_utf8:
        return "broken JSON: the text is not UTF-8";
    default:
        return ctd_format(arena, "broken JSON: %s", error->text);
    }
}

/* Defaults of bytes may hold NUL. */
void ctd_next_json(struct ctd_json_source *text, json_t **value)
{
    const size_t flags =
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_error_t error;
    json_decref(*value);
    *value = json_loadb(text->bytes + text->position, text->length - text->position, flags, &error);
    text->position += (size_t)error.position;
    if (!*value)
        fail_at(text, text->position, json_problem(text, &error));
}

void ctd_end_json(struct ctd_json_source *text)
{
    if (!ctd_has_more_json(text))
        return;
    const char *slip = known_slip(text, text->position + 1);
    fail_at(text, text->position + 1,
            ctd_format(text->outcome->arena, "broken JSON: %s",
                       slip ? slip : "there is more after the schema"));
}
