/* Copying values: see copied.h. */
#include "adbc/text/copied.h"

#include "adbc/text/json_text.h"
#include "adbc/text/new_arrays.h"
#include "adbc/text/column.h"

struct ctd_picks ctd_picked_members(struct ctd_scope *scope, struct ctd_picks structs)
{
    int64_t *indices = ctd_alloc_raw(&scope->arena, (size_t)structs.count, sizeof *indices);
    for (int64_t i = 0; i < structs.count; i++)
        indices[i] = ctd_is_picked(structs, i) ? structs.array->offset + structs.indices[i] : -1;
    return (struct ctd_picks){NULL, indices, structs.count};
}

bool ctd_can_copy(const struct ArrowSchema *type)
{
    static const char *const formats[] = {"u", "z", "+s", "+l", "+m"};
    const char *format = type->format;
    bool is_known = ctd_cell_type_of(format, &(struct ctd_cell_type){0}) &&
                    (strchr(format, ',') == strrchr(format, ',') || strstr(format, ",128"));
    for (size_t i = 0; i < CTD_COUNT_OF(formats); i++)
        is_known |= !strcmp(format, formats[i]);
    return is_known && !type->dictionary;
}

static const void *copy_fixed(struct ctd_scope *scope, const char *format, struct ctd_picks picks)
{
    struct ctd_cell_type cell;
    (void)ctd_cell_type_of(format, &cell);
    uint8_t *values =
        ctd_alloc_aligned(&scope->arena, (size_t)picks.count + 1, cell.width, cell.width);
    memset(values, 0, (size_t)picks.count * cell.width);
    for (int64_t i = 0; i < picks.count; i++) {
        if (!ctd_is_picked(picks, i))
            continue;
        const uint8_t *from = picks.array->buffers[1];
        const int64_t at = picks.array->offset + picks.indices[i];
        if (*format != 'b')
            memcpy(values + i * cell.width, from + at * cell.width, cell.width);
        else if (ctd_bit_at(from, at))
            ctd_set_bit(values, i);
    }
    return values;
}

/* Gives `array` its offsets. */
static struct ctd_picks picked_elements(struct ctd_scope *scope, struct ctd_picks lists,
                                        struct ArrowArray *array)
{
    int32_t *offsets = ctd_alloc(&scope->arena, (size_t)lists.count + 1, sizeof *offsets);
    int64_t *indices = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    for (int64_t i = 0; i < lists.count; i++) {
        struct ctd_elements elements = {0};
        if (ctd_is_picked(lists, i))
            elements = ctd_elements_at("+l", lists.array, lists.indices[i]);
        for (; elements.first < elements.end; elements.first++)
            CTD_PUSH(&scope->arena, indices, count, capacity, elements.first);
        offsets[i + 1] = (int32_t)count;
    }
    array->buffers[1] = offsets;
    return (struct ctd_picks){NULL, indices, count};
}

struct ArrowArray *ctd_copy_values(struct ctd_scope *scope, const struct ArrowSchema *type,
                                   struct ctd_picks picks)
{
    const char *format = type->format;
    if (*format == 'u' || *format == 'z') {
        struct ctd_strings strings = ctd_strings_start(scope, picks.count);
        for (int64_t i = 0; i < picks.count; i++)
            ctd_strings_add(&strings, ctd_is_picked(picks, i)
                                          ? ctd_text_at(picks.array, picks.indices[i])
                                          : (struct ctd_chars){0});
        return ctd_strings_finish(scope, &strings);
    }
    const bool is_struct = !strcmp(format, "+s");
    struct ArrowArray *array = ctd_new_array(scope, picks.count, 2 - is_struct, type->n_children);
    uint8_t *validity = ctd_new_bitmap(scope, picks.count);
    for (int64_t i = 0; i < picks.count; i++) {
        if (ctd_is_picked(picks, i))
            ctd_set_bit(validity, i);
        else
            array->null_count++;
    }
    array->buffers[0] = validity;
    if (*format != '+') {
        array->buffers[1] = copy_fixed(scope, format, picks);
        return array;
    }
    struct ctd_picks inner =
        is_struct ? ctd_picked_members(scope, picks) : picked_elements(scope, picks, array);
    for (int64_t i = 0; i < type->n_children; i++) {
        inner.array = picks.array ? picks.array->children[i] : NULL;
        array->children[i] = ctd_copy_values(scope, type->children[i], inner);
    }
    return array;
}

/* ctdc_row_to_json gives only the name of such a type. */
static bool has_no_json(const struct ArrowSchema *type)
{
    bool found = !strncmp(type->format, "ti", 2) || !strncmp(type->format, "+u", 2);
    for (int64_t i = 0; i < type->n_children; i++)
        found |= has_no_json(type->children[i]);
    return found;
}

static struct ctd_chars json_at(struct ctd_scope *scope, const struct ArrowSchema *type,
                                const struct ArrowArray *array, int64_t index)
{
    if (ctd_is_json_text(type))
        return ctd_text_at(array, index);
    if (has_no_json(type))
        ctd_scope_fail_at(scope, CTDC_FAILED, type->name, 0,
                          "is an interval or a union, which cannot be written");
    struct ctd_chars inside;
    struct ctd_chars key;
    struct ctd_chars value;
    (void)ctd_json_enter(ctd_chars_of(ctd_field_text(scope, *type, *array, index)), '{', &inside);
    (void)ctd_json_next(&inside, &key);
    (void)ctd_json_next(&inside, &value);
    return value;
}

struct ArrowArray *ctd_copy_as_json(struct ctd_scope *scope, const struct ArrowSchema *type,
                                    struct ctd_picks picks, bool is_plain)
{
    struct ctd_strings strings = ctd_strings_start(scope, picks.count);
    for (int64_t i = 0; i < picks.count; i++) {
        struct ctd_chars text = {0};
        if (ctd_is_picked(picks, i))
            text = json_at(scope, type, picks.array, picks.indices[i]);
        if (is_plain)
            text = ctd_json_is_null(text) ? (struct ctd_chars){0}
                                          : ctd_json_plain(&scope->arena, text);
        ctd_strings_add(&strings, text);
    }
    return ctd_strings_finish(scope, &strings);
}
