/* A value is tried with the parsers that will read it, so a guess accepts all of its sample. */
#include "cli/data/columns/columns.h"

#include "adbc/text/cell.h"
#include "adbc/text/json_text.h"
#include "cli/base/program.h"

#include <float.h>

enum {
    MOST_COLUMNS = 10000,
    MOST_NESTED_KEYS = 1000,
    DEEPEST = 64
};

enum kind {
    CELL = 1 << 0,
    BOOLEAN = 1 << 1,
    NUMBER = 1 << 2,
    STRING = 1 << 3,
    LIST = 1 << 4,
    OBJECT = 1 << 5,
    VARIED_KEYS = 1 << 6,
    TOO_DEEP = 1 << 7,
};

/* The parsers take more than anyone would mean by a type, such as 1 for true or 007 for 7. */
static bool is_truth(struct ctd_chars text)
{
    return ctd_chars_length(text) >= strlen("true");
}

static struct ctd_chars digits_of(struct ctd_chars text)
{
    struct ctd_chars digits = {text.start + (*text.start == '-'), NULL};
    for (digits.end = digits.start; digits.end < text.end && ctd_is_digit(*digits.end);)
        digits.end++;
    return digits;
}

static bool has_no_padding(struct ctd_chars text)
{
    const struct ctd_chars digits = digits_of(text);
    return *text.start != '+' && (ctd_chars_length(digits) < 2 || *digits.start != '0');
}

static bool is_whole(struct ctd_chars text)
{
    return has_no_padding(text) && digits_of(text).end == text.end;
}

/* A double would lose the last digits of a long id or amount. */
static bool is_real(struct ctd_chars text)
{
    return has_no_padding(text) && ctd_chars_length(digits_of(text)) <= DBL_DIG;
}

static bool is_day(struct ctd_chars text)
{
    return !memchr(text.start, ':', ctd_chars_length(text));
}

static bool is_any(struct ctd_chars text)
{
    return text.start < text.end;
}

/* The first that no value rules out is chosen. */
static const struct {
    const char *word;
    const char *format; /* Arrow's */
    enum kind kind;     /* of JSON */
    bool (*is_meant)(struct ctd_chars text);
} types[] = {
    {"bool", "b", BOOLEAN, is_truth},
    {"int64", "l", NUMBER, is_whole},
    {"uint64", "L", NUMBER, is_whole},
    {"decimal(38,0)", "d:38,0", NUMBER, is_whole},
    {"double", "g", NUMBER, is_real},
    {"date", "tdD", STRING, is_day},
    {"time_micros", "ttu", STRING, is_any},
    {"local_timestamp", "tsu:", STRING, is_any},
    {"timestamp", "tsu:UTC", STRING, is_any},
    {"local_timestamp_nanos", "tsn:", STRING, is_any},
    {"timestamp_nanos", "tsn:UTC", STRING, is_any},
};

static bool has_type(unsigned index, struct ctd_chars text, const struct ctd_cell_type *style)
{
    static struct ctd_cell_type cells[CTD_COUNT_OF(types)];
    struct ctd_cell_type *cell = &cells[index];
    uint64_t value[2];
    if (!is_any(text) || (!cell->parse && !ctd_cell_type_of(types[index].format, cell)))
        return false;
    cell->point = style ? style->point : '.';
    cell->doubts_point = style && style->doubts_point;
    cell->date_format = style ? style->date_format : NULL;
    return types[index].is_meant(text) && !cell->parse(cell, text, value);
}

static void see_scalar(struct guess *guess, enum kind kind, struct ctd_chars text,
                       const struct ctd_cell_type *style)
{
    guess->kinds |= kind;
    for (unsigned i = 0; i < CTD_COUNT_OF(types); i++)
        if (!(guess->ruled_out & 1U << i) &&
            ((kind != CELL && kind != types[i].kind) || !has_type(i, text, style)))
            guess->ruled_out |= 1U << i;
}

static bool is_figure(struct ctd_chars text)
{
    for (const char *at = text.start; at < text.end; at++)
        if (!ctd_is_digit(*at) && !(*at && strchr("-.,/", *at)))
            return false;
    return true;
}

void see_cell(struct guess *guess, struct ctd_chars cell, const struct ctd_cell_type *style)
{
    if (!guess || !is_any(cell))
        return;
    guess->values++;
    guess->figures += is_figure(ctd_chars_trim(cell));
    see_scalar(guess, CELL, ctd_chars_trim(cell), style);
}

struct guess *guess_for_key(struct guess *object, struct ctd_chars key)
{
    const size_t length = ctd_chars_length(key);
    object->keys.arena = program_arena;
    struct guess *child = ctd_map_get(&object->keys, key.start, length);
    if (child || (object->kinds & VARIED_KEYS))
        return child;
    if (object->count == MOST_COLUMNS)
        fail("the sample has more than %d columns", MOST_COLUMNS);
    if (object->name && object->count == MOST_NESTED_KEYS) {
        object->kinds |= VARIED_KEYS;
        return NULL;
    }
    child = ctd_alloc(program_arena, 1, sizeof *child);
    child->name = ctd_copy_text(program_arena, key.start, length);
    ctd_map_add(&object->keys, child->name, length, child);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    CTD_PUSH(program_arena, object->children, object->count, object->capacity, child);
    return child;
}

static void see_nested(struct ctd_arena *scratch, struct guess *guess, struct ctd_chars value,
                       unsigned depth)
{
    struct ctd_chars inside;
    if (!guess || ctd_json_is_null(value))
        return;
    guess->values++;
    if (depth > DEEPEST) {
        guess->kinds |= TOO_DEEP;
    } else if (ctd_json_enter(value, '{', &inside)) {
        guess->kinds |= OBJECT;
        guess->objects++;
        for (struct ctd_chars key; ctd_json_next(&inside, &key) && ctd_json_next(&inside, &value);)
            see_nested(scratch, guess_for_key(guess, ctd_json_plain(scratch, key)), value,
                       depth + 1);
    } else if (ctd_json_enter(value, '[', &inside)) {
        guess->kinds |= LIST;
        if (!guess->element)
            guess->element = ctd_alloc(program_arena, 1, sizeof *guess);
        guess->element->name = "";
        for (; ctd_json_next(&inside, &value); guess->elements++)
            see_nested(scratch, guess->element, value, depth + 1);
    } else {
        const char first = *value.start;
        see_scalar(guess,
                   first == '"'                   ? STRING
                   : first == 't' || first == 'f' ? BOOLEAN
                                                  : NUMBER,
                   ctd_json_plain(scratch, value), NULL);
    }
}

void see_json(struct ctd_arena *scratch, struct guess *guess, struct ctd_chars value)
{
    see_nested(scratch, guess, value, 0);
}

/* Words that are no type's say why there is none. */
static const char *word_for(const struct guess *guess)
{
    const unsigned kinds = guess->kinds & ~(unsigned)CELL;
    if (kinds & (VARIED_KEYS | TOO_DEEP))
        return kinds & TOO_DEEP ? "a value nested so deep" : "an object whose keys vary";
    if ((kinds & (kinds - 1)) || (kinds >= LIST && guess->kinds != kinds))
        return "a choice between types";
    for (unsigned i = 0; guess->kinds && i < CTD_COUNT_OF(types); i++)
        if (!(guess->ruled_out & 1U << i))
            return types[i].word;
    if (kinds && kinds != STRING)
        return guess->kinds == NUMBER ? "double" : "a choice between types";
    return "string";
}

static json_t *guessed_type(const struct guess *guess)
{
    if (guess->kinds == OBJECT)
        return json_pack("{ss so}", "type", "struct", "fields", guessed_columns(guess));
    if (guess->kinds == LIST)
        return json_pack("{ss so sb}", "type", "array", "elementType", guessed_type(guess->element),
                         "containsNull", guess->element->values < guess->elements);
    return json_string(word_for(guess));
}

static const char *remark_on(const struct guess *guess)
{
    while (guess->kinds == LIST)
        guess = guess->element;
    if (guess->figures && guess->figures == guess->values && !strcmp(word_for(guess), "string"))
        return "If these are numbers or dates, see --decimal-comma, --decimal-point and "
               "--date-format.";
    return guess->kinds ? NULL : "The sample has no value to tell its type by.";
}

json_t *guessed_columns(const struct guess *object)
{
    json_t *fields = json_array();
    for (uint32_t i = 0; i < object->count; i++) {
        const struct guess *guess = object->children[i];
        if (!*guess->name)
            (void)fputs("ctdc: warning: a column with no name is left out\n", stderr);
        else if (json_array_append_new(fields, json_pack("{ss so sb ss*}", "name", guess->name,
                                                         "type", guessed_type(guess), "nullable",
                                                         guess->values < object->objects, "doc",
                                                         remark_on(guess)))) {
            json_decref(fields);
            return NULL;
        }
    }
    return fields;
}
