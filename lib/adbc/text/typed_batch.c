/* Walks a batch and its tree of columns together. Strings, offsets and the validity of nested
 * values are shared with the engine's batch, and only parsed values are new. */
#include "adbc/text/typed_batch.h"

#include <stdlib.h>
#include <string.h>

#define MOST_QUOTED 60

/* Where the walk is, to tell the row of a value. */
struct walk {
    struct ctd_scope *scope;
    uint64_t first_row;
    const struct walk *outer;
    const struct ArrowArray *list; /* that holds these values; NULL outside any */
};

static uint64_t row_of(const struct walk *walk, int64_t index)
{
    for (; walk->list; walk = walk->outer) {
        const int32_t *offsets = (const int32_t *)walk->list->buffers[1] + walk->list->offset;
        int64_t holder = 0;
        while (holder + 1 < walk->list->length && offsets[holder + 1] <= index)
            holder++;
        index = holder;
    }
    return walk->first_row + (uint64_t)index;
}

/* One line of bounded length, cut between characters. */
static const char *excerpt(struct ctd_scope *scope, struct ctd_chars text)
{
    struct ctd_text shown = {.arena = &scope->arena};
    const char *at = text.start;
    for (; at < text.end && (shown.length < MOST_QUOTED || (*at & 0xc0) == 0x80); at++) {
        if ((unsigned char)*at < ' ')
            ctd_text_printf(&shown, "\\x%02x", *at);
        else
            ctd_text_add(&shown, at, 1);
    }
    ctd_text_puts(&shown, at < text.end ? "..." : "");
    return ctd_text_string(&shown);
}

static _Noreturn void refuse(const struct walk *walk, const struct ctd_text_column *column,
                             const struct ArrowArray *texts, int64_t index, const char *problem)
{
    struct ctd_scope *scope = walk->scope;
    const struct ctd_cell_type *cell = &column->cell;
    const char *type = column->kind == CTD_COLUMN_AS_IS ? "string" : cell->name;
    if (cell->precision)
        type = ctd_format(&scope->arena, "%s(%u,%u)", type, cell->precision, cell->scale);
    else if (cell->parse == ctd_parse_timestamp && !cell->is_utc)
        type = ctd_format(&scope->arena, "local_%s", type);
    ctd_scope_fail_at(scope, CTDC_BAD_VALUE, column->path, row_of(walk, index),
                      "is '%s', which %s (expected %s)", excerpt(scope, ctd_text_at(texts, index)),
                      problem, type);
}

/* A node with `count` buffers of its own, all NULL. */
static struct ArrowArray *new_leaf(struct ctd_scope *scope, int64_t length, int64_t count)
{
    struct ArrowArray *array = ctd_alloc(&scope->arena, 1, sizeof *array);
    array->length = length;
    array->n_buffers = count;
    array->buffers = ctd_alloc(&scope->arena, (size_t)count, sizeof *array->buffers);
    return array;
}

static struct ArrowArray *shallow_copy(struct ctd_scope *scope, const struct ArrowArray *array)
{
    return memcpy(ctd_alloc_raw(&scope->arena, 1, sizeof *array), array, sizeof *array);
}

static uint8_t *new_bitmap(struct ctd_scope *scope, int64_t length)
{
    return ctd_alloc(&scope->arena, (size_t)length / 64 + 1, sizeof(uint64_t));
}

static void set_bit(uint8_t *bitmap, int64_t index)
{
    bitmap[index >> 3] |= (uint8_t)(1U << (index & 7));
}

static struct ArrowArray *null_strings(struct ctd_scope *scope, int64_t length)
{
    struct ArrowArray *array = new_leaf(scope, length, 3);
    const void *zeros = ctd_alloc(&scope->arena, (size_t)length + 1, sizeof(int32_t));
    array->buffers[0] = array->buffers[1] = array->buffers[2] = zeros;
    array->null_count = length;
    return array;
}

static bool is_json_string(struct ctd_chars text)
{
    return ctd_chars_length(text) >= 2 && *text.start == '"';
}

/* DuckDB has checked the string and spelled it again, so only ASCII is escaped. */
static char *unescape(struct ctd_chars text, char *to)
{
    static const char letters[] = "bfnrt";
    for (const char *at = text.start + 1; at < text.end - 1; at++) {
        if (*at != '\\') {
            *to++ = *at;
        } else if (*++at == 'u') {
            *to++ = (char)strtol((char[]){at[3], at[4], '\0'}, NULL, 16);
            at += 4;
        } else {
            const char *letter = strchr(letters, *at);
            *to++ = *(letter ? &"\b\f\n\r\t"[letter - letters] : at);
        }
    }
    return to;
}

static struct ArrowArray *json_strings(const struct walk *walk,
                                       const struct ctd_text_column *column,
                                       const struct ArrowArray *texts)
{
    struct ctd_scope *scope = walk->scope;
    size_t size = 0;
    for (int64_t i = 0; i < texts->length; i++)
        size += ctd_chars_length(ctd_text_at(texts, i));
    struct ArrowArray *array = new_leaf(scope, texts->length, 3);
    uint8_t *validity = new_bitmap(scope, texts->length);
    int32_t *offsets = ctd_alloc(&scope->arena, (size_t)texts->length + 1, sizeof *offsets);
    char *const bytes = ctd_alloc_raw(&scope->arena, size, 1);
    char *end = bytes;
    for (int64_t i = 0; i < texts->length; i++) {
        if (ctd_is_null_at(texts, i)) {
            array->null_count++;
        } else if (is_json_string(ctd_text_at(texts, i))) {
            set_bit(validity, i);
            end = unescape(ctd_text_at(texts, i), end);
        } else {
            refuse(walk, column, texts, i, "is not a JSON string");
        }
        offsets[i + 1] = (int32_t)(end - bytes);
    }
    array->buffers[0] = validity;
    array->buffers[1] = offsets;
    array->buffers[2] = bytes;
    return array;
}

static const char *parse_json(const struct ctd_cell_type *cell, struct ctd_chars text, void *value)
{
    if (is_json_string(text))
        text = (struct ctd_chars){text.start + 1, text.end - 1};
    else if (ctd_cell_may_be_rounded(cell, text))
        return "may have been rounded; write such a long number as a JSON string";
    return text.start == text.end ? "is empty" : cell->parse(cell, text, value);
}

static const uint8_t *packed(struct ctd_scope *scope, const char *bools, int64_t length)
{
    uint8_t *bitmap = new_bitmap(scope, length);
    for (int64_t i = 0; i < length; i++)
        if (bools[i])
            set_bit(bitmap, i);
    return bitmap;
}

static struct ArrowArray *parsed(const struct walk *walk, const struct ctd_text_column *column,
                                 const struct ArrowArray *texts)
{
    struct ctd_scope *scope = walk->scope;
    const struct ctd_cell_type *cell = &column->cell;
    ctd_cell_parse_fn *const parse = column->is_json ? parse_json : cell->parse;
    struct ArrowArray *array = new_leaf(scope, texts->length, 2);
    uint8_t *validity = new_bitmap(scope, texts->length);
    /* Consumers read a decimal as one 16-byte integer, so it is aligned as one. */
    char *values = ctd_alloc(&scope->arena, (size_t)texts->length + 1, cell->width);
    values += -(uintptr_t)values % cell->width;
    for (int64_t i = 0; i < texts->length; i++) {
        struct ctd_chars text = ctd_chars_trim_end(ctd_text_at(texts, i));
        while (text.start < text.end && ctd_is_space(*text.start))
            text.start++;
        if (text.start == text.end) {
            if (column->is_required)
                refuse(walk, column, texts, i, "is empty");
            array->null_count++;
            continue;
        }
        const char *problem = parse(cell, text, values + i * cell->width);
        if (problem)
            refuse(walk, column, texts, i, problem);
        set_bit(validity, i);
    }
    array->buffers[0] = validity;
    array->buffers[1] = values;
    if (!strcmp(column->format, "b"))
        array->buffers[1] = packed(scope, values, texts->length);
    return array;
}

static struct ArrowArray *typed(const struct walk *walk, const struct ctd_text_column *column,
                                const struct ArrowArray *input);

static struct ArrowArray *nested(const struct walk *walk, const struct ctd_text_column *column,
                                 const struct ArrowArray *input, int64_t skipped)
{
    struct ctd_scope *scope = walk->scope;
    const struct walk in_list = {scope, walk->first_row, walk, input};
    struct ArrowArray *array = shallow_copy(scope, input);
    array->length -= skipped;
    array->n_children = column->count;
    array->children = ctd_alloc(&scope->arena, column->count, sizeof(struct ArrowArray *));
    struct ArrowArray *const *next = input->children;
    for (uint32_t i = 0; i < column->count; i++) {
        if (column->children[i].kind == CTD_COLUMN_UNREAD) {
            array->children[i] = null_strings(scope, array->offset + array->length);
            continue;
        }
        const struct ArrowArray *whole = *next++;
        const struct ArrowArray child = ctd_array_slice(whole, skipped, whole->length - skipped);
        array->children[i] =
            typed(column->kind == CTD_COLUMN_LIST ? &in_list : walk, &column->children[i], &child);
    }
    return array;
}

static struct ArrowArray *typed(const struct walk *walk, const struct ctd_text_column *column,
                                const struct ArrowArray *input)
{
    if (column->kind == CTD_COLUMN_PARSED)
        return parsed(walk, column, input);
    if (column->kind != CTD_COLUMN_AS_IS)
        return nested(walk, column, input, 0);
    return column->is_json ? json_strings(walk, column, input) : shallow_copy(walk->scope, input);
}

struct ArrowArray *ctd_typed_batch(struct ctd_scope *scope, const struct ctd_text_column *root,
                                   const struct ArrowArray *batch, int64_t skipped,
                                   uint64_t first_row)
{
    return nested(&(struct walk){.scope = scope, .first_row = first_row}, root, batch, skipped);
}
