/* The one reader of patterns. It gives their tree, by which this file matches a default, and their
 * spelling in Perl's syntax, by which PCRE2 matches data. Each function returns its part's size. */
#include "core/base/pattern.h"

#include "core/base/utf8.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEEPEST_GROUP = 100,
    UNBOUNDED = CTD_LARGEST_PATTERN + 1,
};

enum part_kind {
    CHARACTER,
    START,
    END,
    GROUP,
    BAR,
};

struct range {
    uint32_t first;
    uint32_t last;
    const struct range *next;
};

struct part {
    enum part_kind kind;
    const struct range *ranges; /* that a character lies in, or else outside */
    bool is_negated;
    const struct part *inside; /* the last part of a group */
    const struct part *before;
    uint64_t counts[2];
};

struct reader {
    const char *pattern;
    const char *at;
    struct ctd_text perl;
    struct part *last; /* of the innermost open group */
    const char *problem;
    unsigned depth;
};

/* The ends of each range. In ASCII alone, so that no locale takes part. */
static const struct {
    const char *name;
    char ends[10];
} classes[] = {
    {"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},
    {"[:blank:]", "  \t\t"},   {"[:cntrl:]", "\0\x1f\x7f\x7f"},
    {"[:digit:]", "09"},       {"[:graph:]", "!~"},
    {"[:lower:]", "az"},       {"[:print:]", " ~"},
    {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "  \t\r"},
    {"[:upper:]", "AZ"},       {"[:xdigit:]", "09AFaf"},
};

static struct part *add_part(struct reader *reader, enum part_kind kind)
{
    struct part *part = ctd_alloc(reader->perl.arena, 1, sizeof *part);
    *part = (struct part){.kind = kind, .before = reader->last, .counts = {1, 1}};
    return reader->last = part;
}

static void add_range(struct reader *reader, uint32_t first, uint32_t last)
{
    struct range *range = ctd_alloc(reader->perl.arena, 1, sizeof *range);
    *range = (struct range){first, last, reader->last->ranges};
    reader->last->ranges = range;
}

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

/* To PCRE2, a set that starts with one of ".:=" may be a class that lacks its outer brackets. */
static void spell_in_set(struct ctd_text *perl, char c)
{
    const bool is_first = perl->bytes[perl->length - 1] == '[';
    if (c < ' ' || c == '\x7f' || (is_first && strchr(".:=", c)))
        ctd_text_printf(perl, "\\x%02x", (unsigned)c);
    else
        ctd_text_printf(perl, "%s%c", strchr("\\[]^-", c) ? "\\" : "", c);
}

/* `[.c.]` and `[=c=]` are both the character c. */
static uint32_t read_set_character(struct reader *reader)
{
    const char *start = reader->at;
    const bool is_wrapped = *start == '[' && (start[1] == '.' || start[1] == '=');
    reader->at += is_wrapped ? 2 : 0;
    uint32_t character = (unsigned char)*reader->at;
    if (character && character < 0x80)
        spell_in_set(&reader->perl, *reader->at++);
    else
        character = copy_character(reader, "");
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
        if (strncmp(reader->at, classes[i].name, strlen(classes[i].name)) != 0)
            continue;
        reader->at += strlen(classes[i].name);
        for (const char *ends = classes[i].ends; ends[1]; ends += 2) {
            add_range(reader, (uint32_t)ends[0], (uint32_t)ends[1]);
            spell_in_set(&reader->perl, ends[0]);
            if (ends[0] != ends[1]) {
                ctd_text_puts(&reader->perl, "-");
                spell_in_set(&reader->perl, ends[1]);
            }
        }
        return;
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
        if (!is_range_next(reader)) {
            add_range(reader, first, first);
            return;
        }
        copy_character(reader, "");
        const uint32_t last = strncmp(reader->at, "[:", 2) ? read_set_character(reader) : 0;
        if (last < first)
            refuse(reader, start, "this range does not go from a character to a later one");
        add_range(reader, first, last);
    }
    if (is_range_next(reader))
        refuse(reader, reader->at, "a '-' that makes no range must be first or last in its set");
}

static uint32_t read_set(struct reader *reader)
{
    const char *start = reader->at++;
    add_part(reader, CHARACTER)->is_negated = accept(reader, '^');
    ctd_text_puts(&reader->perl, reader->last->is_negated ? "[^" : "[");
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
    struct part *group = add_part(reader, GROUP);
    if (++reader->depth > DEEPEST_GROUP)
        return refuse(reader, start, "groups nest too deep");
    ctd_text_puts(&reader->perl, "(?:");
    reader->last = NULL;
    const uint32_t size = read_alternatives(reader);
    group->inside = reader->last;
    reader->last = group;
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
    const uint32_t character = copy_character(reader, is_escaped ? "\\^$.*+?()[]{}|" : "]}");
    add_part(reader, *start == '^' ? START : *start == '$' ? END : *start == '|' ? BAR : CHARACTER);
    add_range(reader, *start == '.' ? 0 : character, *start == '.' ? UINT32_MAX : character);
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
    if (!is_repeat(*start) || strchr("^$|", first))
        return size;
    uint64_t *counts = reader->last->counts;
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
        size += read_piece(reader);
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

/* A state of Thompson's automaton. One with no part only forks. */
struct state {
    const struct part *part;
    struct state *next[2];
    const char *seen_at;
    struct state *waiting; /* the next of those that wait for the same character */
};

static struct state *new_state(struct ctd_arena *arena, const struct part *part,
                               struct state *first, struct state *second)
{
    struct state *state = ctd_alloc(arena, 1, sizeof *state);
    *state = (struct state){.part = part, .next = {first, second}};
    return state;
}

static struct state *build_group(struct ctd_arena *arena, const struct part *last,
                                 struct state *after);

static struct state *build_once(struct ctd_arena *arena, const struct part *part,
                                struct state *after)
{
    return part->kind == GROUP ? build_group(arena, part->inside, after)
                               : new_state(arena, part, after, NULL);
}

static struct state *build_repeats(struct ctd_arena *arena, const struct part *part,
                                   struct state *after)
{
    struct state *start = after;
    uint64_t left = part->counts[1];
    if (left == UNBOUNDED) {
        struct state *loop = new_state(arena, NULL, NULL, after);
        loop->next[0] = build_once(arena, part, loop);
        start = part->counts[0] ? loop->next[0] : loop;
        left = part->counts[0] ? part->counts[0] - 1 : 0;
    }
    for (; left; left--) {
        start = build_once(arena, part, start);
        start = left > part->counts[0] ? new_state(arena, NULL, start, after) : start;
    }
    return start;
}

static struct state *build_group(struct ctd_arena *arena, const struct part *last,
                                 struct state *after)
{
    struct state *start = after;
    for (; last && last->kind != BAR; last = last->before)
        start = build_repeats(arena, last, start);
    return last ? new_state(arena, NULL, start, build_group(arena, last->before, after)) : start;
}

/* Lists in `waiting` each state that `state` leads to without taking a character. */
static void enter(struct state *state, const char *text, const char *at, struct state **waiting)
{
    if (!state || state->seen_at == at)
        return;
    state->seen_at = at;
    if (state->part && state->part->kind == CHARACTER) {
        state->waiting = *waiting;
        *waiting = state;
    } else if (!state->part || (state->part->kind == START ? at == text : !*at)) {
        enter(state->next[0], text, at, waiting);
        enter(state->next[1], text, at, waiting);
    }
}

static bool takes(const struct part *part, uint32_t character)
{
    const struct range *range = part->ranges;
    while (range && (character < range->first || character > range->last))
        range = range->next;
    return !range == part->is_negated;
}

bool ctd_pattern_matches(struct ctd_arena *arena, const char *pattern, const char *text)
{
    struct state goal = {0};
    struct state *waiting = NULL;
    struct state **passed = NULL;
    uint32_t capacity = 0;
    const char *at = text;
    enter(build_group(arena, read_pattern(arena, pattern).last, &goal), text, at, &waiting);
    while (*at) {
        const uint32_t character = ctd_next_character(&at);
        uint32_t count = 0;
        for (; waiting; waiting = waiting->waiting) {
            passed = (struct state **)ctd_grow(arena, (void *)passed, sizeof(void *), count, 1,
                                               &capacity);
            passed[count] = waiting->next[0];
            count += takes(waiting->part, character);
        }
        while (count)
            enter(passed[--count], text, at, &waiting);
    }
    return goal.seen_at == at && ctd_is_utf8(text, (size_t)(at - text));
}
