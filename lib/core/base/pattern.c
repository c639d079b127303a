/* Reads a pattern, and spells it again as Perl would. Each function returns the size of its part.
 */
#include "core/base/pattern.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEEPEST_GROUP = 100,
    UNBOUNDED = CTD_LARGEST_PATTERN + 1,
};

struct reader {
    const char *pattern;
    const char *at;
    struct ctd_text perl;
    const char *problem;
    unsigned depth;
};

/* In ASCII alone, so that no locale takes part. */
static const char *const classes[][2] = {
    {"[:alnum:]", "0-9A-Za-z"},
    {"[:alpha:]", "A-Za-z"},
    {"[:blank:]", " \\t"},
    {"[:cntrl:]", "\\x00-\\x1f\\x7f"},
    {"[:digit:]", "0-9"},
    {"[:graph:]", "!-~"},
    {"[:lower:]", "a-z"},
    {"[:print:]", " -~"},
    {"[:punct:]", "!-/:-@\\[-`{-~"},
    {"[:space:]", " \\t-\\r"},
    {"[:upper:]", "A-Z"},
    {"[:xdigit:]", "0-9A-Fa-f"},
};

/* After this the reader sees only the end. */
static uint32_t refuse(struct reader *reader, const char *where, const char *problem)
{
    if (!reader->problem)
        reader->problem = ctd_format(
            reader->perl.arena, "does not parse at character %zu: %s",
            ctd_utf8_length(reader->pattern, (size_t)(where - reader->pattern)) + 1, problem);
    reader->at = "";
    return 0;
}

static bool accept(struct reader *reader, char c)
{
    const bool is_there = *reader->at == c;
    reader->at += is_there;
    return is_there;
}

static uint32_t copy_character(struct reader *reader, const char *special)
{
    const char *start = reader->at;
    if (!*start)
        return 0;
    const uint32_t character = ctd_next_character(&reader->at);
    ctd_text_puts(&reader->perl, strchr(special, *start) ? "\\" : "");
    ctd_text_add(&reader->perl, start, (size_t)(reader->at - start));
    return character;
}

/* `[.c.]` and `[=c=]` are both the character c. */
static uint32_t read_set_character(struct reader *reader)
{
    const char *start = reader->at;
    const bool is_wrapped = *start == '[' && (start[1] == '.' || start[1] == '=');
    reader->at += is_wrapped ? 2 : 0;
    const uint32_t character = copy_character(reader, "\\[]^-");
    if (is_wrapped && !(accept(reader, start[1]) && accept(reader, ']')))
        return refuse(reader, start, "only one character can stand here");
    return character;
}

static bool is_range_next(const struct reader *reader)
{
    return *reader->at == '-' && reader->at[1] && reader->at[1] != ']';
}

static void read_class(struct reader *reader)
{
    for (size_t i = 0; i < CTD_COUNT_OF(classes); i++) {
        if (!strncmp(reader->at, classes[i][0], strlen(classes[i][0]))) {
            reader->at += strlen(classes[i][0]);
            ctd_text_puts(&reader->perl, classes[i][1]);
            return;
        }
    }
    refuse(reader, reader->at, "there is no such class of characters");
}

static void read_set_item(struct reader *reader)
{
    const char *start = reader->at;
    if (!strncmp(start, "[:", 2)) {
        read_class(reader);
    } else {
        const uint32_t first = read_set_character(reader);
        if (!is_range_next(reader))
            return;
        copy_character(reader, "");
        if (!strncmp(reader->at, "[:", 2) || read_set_character(reader) < first)
            refuse(reader, start, "this range does not go from a character to a later one");
    }
    if (is_range_next(reader))
        refuse(reader, reader->at, "a '-' that makes no range must be first or last in its set");
}

static uint32_t read_set(struct reader *reader)
{
    const char *start = reader->at++;
    ctd_text_puts(&reader->perl, accept(reader, '^') ? "[^" : "[");
    do
        read_set_item(reader);
    while (*reader->at && *reader->at != ']');
    ctd_text_puts(&reader->perl, "]");
    return accept(reader, ']') ? 1 : refuse(reader, start, "this '[' is not closed");
}

static uint32_t read_alternatives(struct reader *reader);

static uint32_t read_group(struct reader *reader)
{
    const char *start = reader->at++;
    if (++reader->depth > DEEPEST_GROUP)
        return refuse(reader, start, "groups nest too deep");
    ctd_text_puts(&reader->perl, "(?:");
    const uint32_t size = read_alternatives(reader);
    ctd_text_puts(&reader->perl, ")");
    reader->depth--;
    return accept(reader, ')') ? size + 1 : refuse(reader, start, "this '(' is not closed");
}

static bool is_repeat(char c)
{
    return c && strchr("*+?{", c);
}

static uint32_t read_atom(struct reader *reader)
{
    const char *start = reader->at;
    if (*start == '(')
        return read_group(reader);
    if (*start == '[')
        return read_set(reader);
    if (is_repeat(*start))
        return refuse(reader, start, "there is nothing to repeat here");
    const bool is_escaped = accept(reader, '\\');
    if (is_escaped && *reader->at != '_' &&
        (ctd_is_name_char(*reader->at) || strchr("<>`'", *reader->at)) && *reader->at != '$')
        return refuse(reader, start,
                      "POSIX has no such escape; for \\d, \\w or \\s write [0-9], [[:alnum:]_] or "
                      "[[:space:]]");
    copy_character(reader, is_escaped ? "\\^$.*+?()[]{}|" : "]}");
    return 1;
}

static bool read_counts(struct reader *reader, uint64_t counts[2])
{
    if (*reader->at != '{') {
        counts[0] = *reader->at == '+';
        counts[1] = *reader->at++ == '?' ? 1 : UNBOUNDED;
        return true;
    }
    reader->at++;
    if (!ctd_read_number(&reader->at, &counts[0]))
        return false;
    counts[1] = counts[0];
    if (accept(reader, ',') && !ctd_read_number(&reader->at, &counts[1]))
        counts[1] = UINT64_MAX;
    else if (counts[1] >= UNBOUNDED)
        return false;
    counts[1] = counts[1] < UNBOUNDED ? counts[1] : UNBOUNDED;
    return accept(reader, '}') && counts[0] <= counts[1];
}

static uint32_t read_piece(struct reader *reader)
{
    struct ctd_text *perl = &reader->perl;
    const char first = *reader->at;
    const uint32_t atom_start = perl->length;
    const uint32_t size = read_atom(reader);
    const char *start = reader->at;
    uint64_t counts[2];
    if (!is_repeat(*start) || first == '^' || first == '$')
        return size;
    if (!read_counts(reader, counts))
        return refuse(reader, start, "a count is {N}, {N,} or {N,M}, where N <= M <= 2000");
    const bool is_open = counts[1] == UNBOUNDED;
    if (is_open && counts[0] && first != '(') {
        /* In `x+` PCRE2's one-pass matcher keeps a state for each count so far; in `xx*`, one. */
        const char *atom =
            ctd_copy_text(perl->arena, perl->bytes + atom_start, perl->length - atom_start);
        if (counts[0] > 1)
            ctd_text_printf(perl, "{%" PRIu64 "}", counts[0]);
        ctd_text_printf(perl, "%s*", atom);
    } else {
        ctd_text_add(perl, start, (size_t)(reader->at - start));
    }
    const uint64_t copies = counts[!is_open] + (is_open && (first != '(' || !counts[0]));
    return size * (uint32_t)(copies ? copies : 1);
}

static uint32_t read_alternatives(struct reader *reader)
{
    uint32_t size = 0;
    while (*reader->at && *reader->at != ')') {
        size += *reader->at == '|' ? copy_character(reader, "") != 0 : read_piece(reader);
        if (size > CTD_LARGEST_PATTERN && !reader->problem) {
            reader->problem = "is too large: with its repeats written out, it passes 2000 "
                              "characters; to bound a length, use CTDC_LENGTH";
            reader->at = "";
        }
    }
    return reader->problem ? 0 : size;
}

static struct reader read_pattern(struct ctd_arena *arena, const char *pattern)
{
    struct reader reader = {.pattern = pattern, .at = pattern, .perl = {.arena = arena}};
    read_alternatives(&reader);
    if (*reader.at)
        refuse(&reader, reader.at, "this ')' closes nothing");
    return reader;
}

const char *ctd_pattern_problem(struct ctd_arena *arena, const char *pattern)
{
    return ctd_is_utf8(pattern, strlen(pattern)) ? read_pattern(arena, pattern).problem
                                                 : "is not UTF-8";
}

const char *ctd_pattern_as_perl(struct ctd_arena *arena, const char *pattern)
{
    const struct reader reader = read_pattern(arena, pattern);
    return ctd_text_string(&reader.perl);
}
