/* A column takes about three nanoseconds, so a call or a taken branch counts. What every column
 * goes through is in line, and what few do is kept out of its way. */
#include "arrow/schema/recognise.h"

#include "core/base/near_name.h"
#include "core/base/text.h"

#include <string.h>

#define OUT_OF_LINE static __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), false)

enum {
    WORDS = CTD_MOST_COLUMNS / 64,
    FEW_SLOTS = 16,
};

OUT_OF_LINE bool has_long_name(const struct ctd_accepted *node, const char *name)
{
    return !node->name || !strcmp(node->name, name) ||
           (node->ignores_case && ctd_equal_ignoring_case(node->name, name));
}

#define COMPARE_FROM(back)                                                                         \
    case back:                                                                                     \
        if (RARELY(                                                                                \
                (char)(name[size - (back)] | (folds ? node->folds[CTD_NAME_HEAD - (back)] : 0)) != \
                node->head[CTD_NAME_HEAD - (back)]))                                               \
            return false;                                                                          \
        __attribute__((fallthrough))

/* It stops at the first byte that differs, so it never reads past a terminator. */
CTD_SPECIALISED bool has_head(const struct ctd_accepted *node, const char *name, bool folds)
{
    const size_t size = node->head_size;
    switch (size) {
        COMPARE_FROM(15);
        COMPARE_FROM(14);
        COMPARE_FROM(13);
        COMPARE_FROM(12);
        COMPARE_FROM(11);
        COMPARE_FROM(10);
        COMPARE_FROM(9);
        COMPARE_FROM(8);
        COMPARE_FROM(7);
        COMPARE_FROM(6);
        COMPARE_FROM(5);
        COMPARE_FROM(4);
        COMPARE_FROM(3);
        COMPARE_FROM(2);
    case 1:
        return !RARELY(name[size - 1]);
    case 0:
        return has_long_name(node, name);
    default:
        __builtin_unreachable();
    }
}

CTD_SPECIALISED bool has_name(const struct ctd_accepted *node, const char *name)
{
    return has_head(node, name, true);
}

OUT_OF_LINE bool has_name_in_any_case(const struct ctd_accepted *node, const char *name)
{
    return has_name(node, name);
}

/* Most names are in lower case already, and that saves a step for each byte. */
CTD_SPECIALISED bool has_usual_name(const struct ctd_accepted *node, const char *name)
{
    return !RARELY(!has_head(node, name, false)) ||
           (node->initial == ctd_initial_bit(name) && has_name_in_any_case(node, name));
}

CTD_SPECIALISED bool is_pair(const char *format, char first, char second)
{
    return format[0] == first && format[1] == second && !format[2];
}

/* The formats that the specification allows for indices and run ends. */
CTD_SPECIALISED bool is_integer(const char *format)
{
    const char letter = (char)(*format | ' ');
    return (letter == 'i' || letter == 'l' || letter == 's' || letter == 'c') && !format[1];
}

/* The schema of the values of a dictionary or of runs. NULL if it is neither, or is malformed. */
CTD_SPECIALISED const struct ArrowSchema *encoded_values(const struct ArrowSchema *schema)
{
    struct ArrowSchema *const *children = schema->children;
    if (schema->dictionary)
        return is_integer(schema->format) && !schema->n_children ? schema->dictionary : NULL;
    return is_pair(schema->format, '+', 'r') && schema->n_children == 2 && children &&
                   children[0] && children[0]->format && is_integer(children[0]->format)
               ? children[1]
               : NULL;
}

OUT_OF_LINE bool is_sound_inside(const struct ArrowSchema *schema, unsigned depth);

/* All that matters of a column that feeds nothing. */
CTD_SPECIALISED bool is_sound(const struct ArrowSchema *schema, unsigned depth)
{
    return schema && schema->format &&
           ((*schema->format != '+' && !schema->n_children && !schema->dictionary) ||
            is_sound_inside(schema, depth));
}

static bool is_sound_inside(const struct ArrowSchema *schema, unsigned depth)
{
    const char *format = schema->format;
    const int64_t count = schema->n_children;
    if (depth++ >= CTD_ACCEPTED_DEPTH || count < 0 || count > INT32_MAX ||
        (count && !schema->children))
        return false;
    if (schema->dictionary || is_pair(format, '+', 'r'))
        return is_sound(encoded_values(schema), depth);
    if (*format != '+' || (count != 1 && format[1] != 'u' && !is_pair(format, '+', 's')))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!is_sound(schema->children[i], depth))
            return false;
    return !is_pair(format, '+', 'm') ||
           (is_pair(schema->children[0]->format, '+', 's') && schema->children[0]->n_children == 2);
}

CTD_SPECIALISED bool is_other_type(const struct ctd_accepted *node,
                                   const struct ArrowSchema *schema);
OUT_OF_LINE bool has_other_type(const struct ctd_accepted *node, const struct ArrowSchema *schema);

CTD_SPECIALISED bool is_leaf(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    const unsigned char *format = (const unsigned char *)schema->format;
    return !RARELY(!node->letters[*format]) &&
           !RARELY(format[1] | (uint64_t)schema->n_children | (uintptr_t)schema->dictionary);
}

CTD_SPECIALISED bool has_flags(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return !RARELY((schema->flags & node->minded_flags) != node->flags) && !RARELY(!schema->format);
}

CTD_SPECIALISED bool has_type(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return has_flags(node, schema) && (is_leaf(node, schema) || has_other_type(node, schema));
}

/* The same with one call less, for the loops over columns. */
CTD_SPECIALISED bool has_column_type(const struct ctd_accepted *node,
                                     const struct ArrowSchema *schema)
{
    return has_flags(node, schema) && (is_leaf(node, schema) || is_other_type(node, schema));
}

/* Runs through the set bits of `words` words. */
#define FOR_EACH_BIT(index, bits, words)                                                           \
    for (size_t word = 0; word < (words); word++)                                                  \
        for (uint64_t left = (bits)[word], index;                                                  \
             left && ((index) = word * 64 + (uint64_t)__builtin_ctzll(left), true);                \
             left &= left - 1)

/* Two names with one hash are left to the comparer. */
OUT_OF_LINE bool are_distinct(struct ArrowSchema *const *columns, const uint64_t *extras,
                              size_t words, uint32_t count)
{
    uint32_t hashes[2 * CTD_MOST_COLUMNS];
    uint32_t slots = FEW_SLOTS;
    memset(hashes, 0, FEW_SLOTS * sizeof *hashes);
    for (; slots < 2 * count; slots *= 2)
        memset(hashes + slots, 0, slots * sizeof *hashes);
    FOR_EACH_BIT(i, extras, words)
    {
        const uint32_t hash = ctd_name_hash(columns[i]->name, '\0') | 1U << 31;
        uint32_t slot = hash & (slots - 1);
        for (; hashes[slot]; slot = (slot + 1) & (slots - 1))
            if (hashes[slot] == hash)
                return false;
        hashes[slot] = hash;
    }
    return true;
}

/* The comparer would then warn. */
OUT_OF_LINE bool looks_renamed(const struct ctd_accepted *parent, const uint64_t *lacking,
                               const char *extra)
{
    const uint64_t letters = ctd_name_letters(extra);
    FOR_EACH_BIT(i, lacking, (parent->column_count + 63) / 64)
    {
        const struct ctd_accepted *node = &parent->children[i];
        if (ctd_may_be_near(letters, node->name_letters) &&
            ctd_name_nearness(extra, node->name) >= CTD_NEAR)
            return true;
    }
    return false;
}

OUT_OF_LINE const struct ctd_accepted *find_among_many(const struct ctd_accepted *parent,
                                                       const char *name)
{
    const struct ctd_accepted *node = parent->slots[ctd_name_hash(name, ' ') & parent->slot_mask];
    while (node && !has_name(node, name))
        node = node->next_in_slot;
    return node;
}

/* Among a few, a search is faster than a hash, since the processor can guess its way. */
CTD_SPECIALISED const struct ctd_accepted *find_column(const struct ctd_accepted *parent,
                                                       const char *name)
{
    const uint32_t initial = ctd_initial_bit(name);
    if (!(parent->initials & initial))
        return NULL;
    if (RARELY(parent->slots))
        return find_among_many(parent, name);
    const struct ctd_accepted *end = parent->children + parent->column_count;
    for (const struct ctd_accepted *node = parent->children; node < end; node++)
        if (node->initial == initial && has_name(node, name))
            return node;
    return NULL;
}

/* The bits of a set that are below `count`. */
CTD_SPECIALISED uint64_t bits_below(size_t count, size_t word, bool is_wide)
{
    if (!is_wide || count / 64 == word)
        return (UINT64_C(1) << count % 64) - 1;
    return count / 64 > word ? UINT64_MAX : 0;
}

/* The columns before `first` were the fields before it. Unless it `is_wide`, each set is a word. */
CTD_SPECIALISED bool has_columns_from(const struct ctd_accepted *parent,
                                      const struct ArrowSchema *schema, size_t first, bool is_wide)
{
    struct ArrowSchema *const *columns = schema->children;
    const size_t count = (size_t)schema->n_children;
    const size_t words = is_wide ? (parent->column_count + 63) / 64 : 1;
    const size_t extra_words = is_wide ? (count + 63) / 64 : 1;
    uint64_t lacking[WORDS];
    uint64_t extras[WORDS];
    uint32_t extra_count = 0;
    bool lacks_field = false;
    for (size_t i = 0; i < words; i++)
        lacking[i] = bits_below(parent->column_count, i, is_wide) & ~bits_below(first, i, is_wide);
    memset(extras, 0, extra_words * sizeof *extras);
    for (size_t i = first; i < count; i++) {
        const struct ArrowSchema *column = columns[i];
        if (RARELY(!column || !column->name))
            return false;
        const struct ctd_accepted *node = find_column(parent, column->name);
        if (!node) {
            extras[is_wide ? i / 64 : 0] |= UINT64_C(1) << i % 64;
            extra_count++;
            if (!parent->allows_extra || !is_sound(column, 0))
                return false;
            continue;
        }
        uint64_t *word = &lacking[is_wide ? node->place / 64 : 0];
        if (RARELY(!(*word >> node->place % 64 & 1)))
            return false;
        *word &= ~(UINT64_C(1) << node->place % 64);
        if (RARELY(!node->may_move)) {
            if (node->field ? node->place != first++ || !has_type(node, column)
                            : !is_sound(column, 0))
                return false;
        } else if (RARELY(!has_column_type(node, column))) {
            return false;
        }
    }
    FOR_EACH_BIT(i, lacking, words)
    {
        if (!parent->children[i].may_be_missing)
            return false;
        lacks_field |= i < parent->child_count;
    }
    if (lacks_field && parent->warns_of_renames) {
        FOR_EACH_BIT(i, extras, extra_words)
        {
            if (looks_renamed(parent, lacking, columns[i]->name))
                return false;
        }
    }
    return extra_count < 2 || are_distinct(columns, extras, extra_words, extra_count);
}

OUT_OF_LINE bool has_few_columns(const struct ctd_accepted *parent,
                                 const struct ArrowSchema *schema, size_t first)
{
    return has_columns_from(parent, schema, first, false);
}

OUT_OF_LINE bool has_many_columns(const struct ctd_accepted *parent,
                                  const struct ArrowSchema *schema, size_t first)
{
    return (uint64_t)schema->n_children <= CTD_MOST_COLUMNS &&
           has_columns_from(parent, schema, first, true);
}

CTD_SPECIALISED bool has_moved_columns(const struct ctd_accepted *parent,
                                       const struct ArrowSchema *schema, size_t first)
{
    if (!parent->initials)
        return false;
    return ((uint64_t)schema->n_children | parent->column_count) < 64
               ? has_few_columns(parent, schema, first)
               : has_many_columns(parent, schema, first);
}

OUT_OF_LINE bool has_columns_in_place(const struct ctd_accepted *parent,
                                      const struct ArrowSchema *schema)
{
    const struct ctd_accepted *end = parent->children + parent->child_count;
    struct ArrowSchema *const *next = schema->children;
    for (const struct ctd_accepted *node = parent->children; node < end; node++) {
        const struct ArrowSchema *column = *next++;
        if (RARELY(!column || !column->name || !has_usual_name(node, column->name)))
            return has_moved_columns(parent, schema, node->place);
        if (RARELY(!has_column_type(node, column)))
            return false;
    }
    return parent->column_count == parent->child_count ||
           has_moved_columns(parent, schema, parent->child_count);
}

CTD_SPECIALISED bool has_columns(const struct ctd_accepted *parent,
                                 const struct ArrowSchema *schema)
{
    return schema->children &&
           (schema->n_children == parent->child_count ? has_columns_in_place(parent, schema)
                                                      : has_moved_columns(parent, schema, 0));
}

CTD_SPECIALISED const struct ArrowSchema *only_child(const struct ArrowSchema *schema)
{
    return schema->n_children == 1 && schema->children ? schema->children[0] : NULL;
}

CTD_SPECIALISED bool has_element(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    const struct ArrowSchema *element = only_child(schema);
    return element && has_type(node->children, element);
}

OUT_OF_LINE bool has_entries(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    const struct ctd_accepted *parts = node->children->children;
    const struct ArrowSchema *entry = only_child(schema);
    return entry && entry->format && is_pair(entry->format, '+', 's') && !entry->dictionary &&
           entry->n_children == 2 && entry->children && entry->children[0] && entry->children[1] &&
           has_type(&parts[0], entry->children[0]) && has_type(&parts[1], entry->children[1]);
}

OUT_OF_LINE bool has_parameters(const struct ctd_accepted *node, const struct ArrowSchema *schema,
                                const struct ctd_format *known, const char *text)
{
    const struct ctd_format *own = &node->field->format;
    struct ctd_format format = *known;
    if (!ctd_format_read_parameters(text, &format))
        return false;
    if (ctd_is_decimal(&format) && (CTD_DECIMAL_SCALE(&format) != CTD_DECIMAL_SCALE(own) ||
                                    !(node->precisions >> CTD_DECIMAL_PRECISION(&format) & 1)))
        return false;
    if (!format.width && (own->width ? !format.length : format.length != own->length))
        return false;
    return format.storage < CTD_STORED_AS_LIST ? !schema->n_children : has_element(node, schema);
}

/* Of the formats that are no single letter, struct or map. */
OUT_OF_LINE bool has_spelling(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    const char *format = schema->format;
    for (const struct ctd_spelling *known = node->spellings; known->format; known++) {
        const char *text = known->text;
        if (format[0] != text[0] || format[1] != text[1] ||
            (text[2] && (format[2] != text[2] || (text[3] && format[3] != text[3]))))
            continue;
        if (RARELY(known->has_parameters))
            return has_parameters(node, schema, known->format, format + known->length);
        return !format[known->length] &&
               (known->has_element ? has_element(node, schema) : !schema->n_children);
    }
    return false;
}

CTD_SPECIALISED bool has_plain_type(const struct ctd_accepted *node,
                                    const struct ArrowSchema *schema)
{
    const char *format = schema->format;
    if (*format != '+' || !node->nested || format[1] != node->nested || format[2])
        return has_spelling(node, schema);
    return node->nested == 's'   ? has_columns(node, schema)
           : node->nested == 'm' ? has_entries(node, schema)
                                 : has_element(node, schema);
}

/* Runs may be of a dictionary. The flags of the values mean nothing. */
OUT_OF_LINE bool has_encoded_type(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    const struct ArrowSchema *values = encoded_values(schema);
    if (RARELY(!values || !values->format))
        return false;
    if (RARELY(values->dictionary))
        return !schema->dictionary && has_encoded_type(node, values);
    return is_leaf(node, values) || has_plain_type(node, values);
}

CTD_SPECIALISED bool is_other_type(const struct ctd_accepted *node,
                                   const struct ArrowSchema *schema)
{
    return RARELY(schema->dictionary || (*schema->format == '+' && schema->format[1] == 'r'))
               ? has_encoded_type(node, schema)
               : has_plain_type(node, schema);
}

static bool has_other_type(const struct ctd_accepted *node, const struct ArrowSchema *schema)
{
    return is_other_type(node, schema);
}

bool ctd_is_accepted(const struct ctd_accepted *accepted, const struct ArrowSchema *schema)
{
    return schema->release && schema->format && is_pair(schema->format, '+', 's') &&
           !schema->dictionary && has_columns(accepted, schema);
}
