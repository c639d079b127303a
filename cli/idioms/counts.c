/* A count is known by its name, its position and its value together. Any one of them also fits a
 * real option, such as OPT_THREADS_MAX, SEEK_END or AGGREGATE_COUNT. */
#include "cli/idioms/inference.h"

#include "core/shape/spelling.h"

#include <string.h>

enum {
    LONGEST_SCALE = 4, /* of siblings among which FIRST makes LAST a real value */
    NEARBY = 4,
    LOW_BITS = 0xffff, /* where some libraries count, with a type in the bits above */
};

struct constant {
    const char *name;
    int64_t value;
};

struct family {
    struct constant *items;
    uint32_t count;
    uint32_t capacity;
    const char *type_name;
};

/* What follows the keyword in a word such as "lastentry"; NULL if it has none. */
static const char *after_keyword(const char *word)
{
    if (ctd_word_means(word, CTD_SAYS_COUNT))
        return "";
    if (!strncmp(word, "last", strlen("last")))
        return word + strlen("last");
    return !strncmp(word, "num", 3) || !strncmp(word, "max", 3) ? word + 3 : NULL;
}

static bool has_keyword(const char *name)
{
    const struct ctd_name_words words = words_of(name);
    for (uint32_t i = 0; i < words.count; i++)
        if (after_keyword(words.items[i]))
            return true;
    return false;
}

/* ACME_DUMMY is one, but ACME_DRIVER_DUMMY is a driver. */
static bool is_placeholder(const char *name)
{
    const struct ctd_name_words words = words_of(name);
    const struct ctd_name_words start = {words.items, words.count < 2 ? words.count : 2};
    return ctd_has_word_in(words, "placeholder") || ctd_has_word_in(start, "dummy") ||
           (*name == '_' && ctd_has_word_in(words, "dummy")) ||
           (ctd_is_digit(*ctd_last_word(words)) && ctd_any_word_means(words, CTD_SAYS_PLACEHOLDER));
}

/* "colors" and "priorities" are words of `enum color` and `log_priority`. */
static bool is_word_of(const char *word, const char *name)
{
    const size_t length = strlen(word);
    const size_t ending = length > 5 && !strcmp(word + length - 3, "ies") ? 3
                          : length > 4 && !strcmp(word + length - 2, "es")
                              ? 2
                              : word[length - 1] == 's';
    return length > 1 && strcasestr(name, ctd_copy_text(program_arena, word, length - ending));
}

static uint32_t shared_words(struct ctd_name_words left, struct ctd_name_words right)
{
    uint32_t count = 0;
    while (count + 1 < left.count && count + 1 < right.count &&
           !strcmp(left.items[count], right.items[count]))
        count++;
    return count;
}

static bool is_family_word(const struct family *family, uint32_t count, const char *word)
{
    uint32_t having = 0;
    count = count < SIBLING_REACH ? count : SIBLING_REACH;
    for (uint32_t i = 0; i < count; i++)
        having += is_word_of(word, family->items[i].name);
    return is_word_of(word, family->type_name) || (having > 2 && having > count / 2);
}

/* The name says only what is counted, or else breaks the pattern of its siblings' names. */
static bool is_named_as_count(const struct family *family, uint32_t index)
{
    const struct ctd_name_words words = words_of(family->items[index].name);
    const struct ctd_name_words first = words_of(family->items[0].name);
    const uint32_t prefix = shared_words(first, words_of(family->items[index - 1].name));
    const uint32_t shared = shared_words(words, first);
    bool says_no_more = true;
    for (uint32_t i = shared < prefix ? shared : prefix; i < words.count; i++) {
        const char *rest = after_keyword(words.items[i]);
        const char *word = rest ? rest : words.items[i];
        says_no_more &= !*word || ctd_word_means(word, CTD_SAYS_WHAT_IS_COUNTED) ||
                        is_family_word(family, index, word);
    }
    if (says_no_more || shared < prefix)
        return true;
    return !prefix && (after_keyword(words.items[0]) || !strcmp(ctd_last_word(words), "count"));
}

static bool sibling_has_word(const struct family *family, uint32_t count, enum ctd_sense sense)
{
    for (uint32_t i = neighbours_of(count, count).first; i < count; i++)
        if (ctd_last_word_means(words_of(family->items[i].name), sense))
            return true;
    return false;
}

/* Beside MIN, FIRST, SUM or STRING, the keyword is one more of their kind. */
static bool has_opposite(const struct family *family, uint32_t index)
{
    const struct ctd_name_words words = words_of(family->items[index].name);
    const bool is_short = index <= LONGEST_SCALE;
    if (ctd_any_word_means(words, CTD_SAYS_END))
        return (is_short && ctd_has_word_in(words, "end")) ||
               sibling_has_word(family, index, CTD_OPPOSES_END);
    if (ctd_has_word_in(words, "last"))
        return is_short && sibling_has_word(family, index, CTD_OPPOSES_LAST);
    if (!strncmp(ctd_last_word(words), "num", strlen("num")) &&
        sibling_has_word(family, index, CTD_OPPOSES_NUMBER))
        return true;
    const bool is_most = ctd_has_word_in(words, "max maximum");
    return sibling_has_word(family, index, CTD_OPPOSES_COUNT) ||
           (is_most &&
            (is_short ? sibling_has_word(family, index, CTD_OPPOSES_MAX)
                      : !strcmp(ctd_last_word(words_of(family->items[index - 1].name)), "min")));
}

static bool is_followed_by_no_member(const struct family *family, uint32_t index)
{
    int64_t next = family->items[index].value + 1;
    for (uint32_t i = index + 1; i < neighbours_of(index, family->count).end; i++) {
        if (family->items[i].value != next)
            continue;
        if (is_placeholder(family->items[i].name))
            next++;
        else if (!(has_keyword(family->items[i].name) && is_named_as_count(family, i)))
            return false;
    }
    return true;
}

/* An alias of one just before it cannot be an option of its own, whatever else its name says. */
static bool closes_a_range(const struct family *family, uint32_t index)
{
    for (uint32_t i = index;
         ctd_any_word_means(words_of(family->items[index].name), CTD_SAYS_HIGHEST) && i-- > 1 &&
         index - i <= NEARBY;)
        if (family->items[i].value == family->items[index].value)
            return family->items[i - 1].value == family->items[i].value - 1;
    return false;
}

/* As in the kernel's headers: the last one, with '_' before a name like its siblings'. */
static bool is_hidden_end(const struct family *family, uint32_t index)
{
    const struct constant *items = family->items;
    const bool has_plain_siblings = *items[0].name != '_' || (index > 1 && *items[1].name != '_');
    return *items[index].name == '_' && *items[index - 1].name != '_' && has_plain_siblings &&
           items[index].value == items[index - 1].value + 1 &&
           is_followed_by_no_member(family, index);
}

static bool is_count_in_enum(const struct family *family, uint32_t index)
{
    const struct constant *items = family->items;
    const int64_t value = items[index].value;
    const int64_t previous = items[index - 1].value;
    int64_t highest = previous;
    int64_t flags = 0;
    for (uint32_t i = neighbours_of(index, index).first; i < index; i++) {
        highest = items[i].value > highest ? items[i].value : highest;
        flags |= items[i].value;
    }
    const bool is_alias = value == highest || value == previous || value == (previous & LOW_BITS);
    const bool is_next = value == highest + 1 || value == previous + 1 || value == flags + 1 ||
                         (index > 1 && value - previous == previous - items[index - 2].value);
    const struct constant *next = !is_alias && index + 1 < family->count ? &items[index + 1] : NULL;
    /* Two counts in a row would leave the first counted, so it is a real value. */
    if (next && next->value == value + 1 && !is_placeholder(next->name))
        return false;
    /* A flag that the next flag follows is one of them. */
    if (next && value > 1 && next->value == 2 * value && !(value & (value - 1)))
        return false;
    return (is_alias || is_next) && is_named_as_count(family, index) &&
           is_followed_by_no_member(family, index) && (is_alias || !has_opposite(family, index));
}

static void infer_in_enum(struct inference *inference, uint32_t type)
{
    const struct ctd_table *table = inference->interface->table;
    const struct ctd_type *enumeration = &table->types[type];
    struct family family = {.type_name = ctd_string(table, enumeration->name)};
    int64_t flags = 0;
    for (CTD_MEMBERS(member, table, enumeration)) {
        struct constant item = {ctd_string(table, member->name), 0};
        if (ctd_read_integer(ctd_enumerator_value(program_arena, member), &item.value))
            CTD_APPEND(program_arena, &family, item);
    }
    for (uint32_t i = 0; i < family.count; flags |= family.items[i++].value) {
        const char *name = family.items[i].name;
        if (i && !ctd_map_get_name(&inference->evidence.bounds, name) &&
            (is_hidden_end(&family, i) ||
             (has_keyword(name) && (is_count_in_enum(&family, i) || closes_a_range(&family, i)))))
            infer(inference, CTD_IDIOM_COUNT,
                  ctd_enumerator_name(program_arena, table, type, name));
        else if (i > 1 && family.items[i].value == flags && flags > 0 &&
                 family.items[i - 1].value != flags - 1 &&
                 !strcmp(ctd_last_word(words_of(name)), "all"))
            infer(inference, CTD_IDIOM_VARIES,
                  ctd_enumerator_name(program_arena, table, type, name));
    }
}

/* A macro has no enum, so its siblings are the constants that share its name up to the keyword.
 * They must be numbered in a row, which sizes and limits are not. */
static bool counts_its_namesakes(const struct ctd_interface *interface, uint32_t index,
                                 int64_t value)
{
    const char *name = interface->declarations[index]->name;
    const struct neighbours near = neighbours_of(index, interface->count);
    const char *keyword = strrchr(name, '_');
    const struct ctd_name_words words = words_of(keyword ? keyword : "");
    const char *rest = words.count == 1 ? after_keyword(words.items[0]) : NULL;
    if (!rest || (*rest && !ctd_word_means(rest, CTD_SAYS_WHAT_IS_COUNTED)) ||
        ctd_word_means(words.items[0], CTD_SAYS_END))
        return false;
    const size_t prefix = (size_t)(keyword + 1 - name);
    unsigned below = 0; /* a bit for each of the value and the two before it */
    for (uint32_t i = near.first; i < near.end; i++) {
        const struct ctd_declaration *sibling = interface->declarations[i];
        int64_t other;
        if (!ctd_is_constant(sibling) || strncmp(sibling->name, name, prefix) != 0 ||
            !ctd_read_integer(sibling->value, &other) || has_keyword(sibling->name + prefix))
            continue;
        if (other == value + 1 || !strcasecmp(sibling->name + prefix, "min"))
            return false;
        below |= other <= value && value - other < 3 ? 1U << (value - other) : 0;
    }
    return (below & 3) == 3 || below == 6;
}

static bool has_value_before(const struct ctd_interface *interface, uint32_t index, int64_t value)
{
    const char *name = interface->declarations[index]->name;
    int64_t other;
    for (uint32_t i = index; i-- > 0 && index - i <= NEARBY;)
        if (!strncmp(interface->declarations[i]->name, name, strcspn(name, "_")) &&
            ctd_read_integer(interface->declarations[i]->value, &other) && other == value)
            return true;
    return false;
}

/* It follows a row of numbers or of flags, and repeats the last. So it cannot be one of them. */
static bool repeats_the_highest(const struct ctd_interface *interface, uint32_t index,
                                int64_t value)
{
    const struct ctd_name_words words = words_of(interface->declarations[index]->name);
    if (!ctd_any_word_means(words, CTD_SAYS_HIGHEST) || !has_value_before(interface, index, value))
        return false;
    const bool names_a_bit = strstr(ctd_last_word(words), "bit");
    return has_value_before(interface, index, names_a_bit ? value / 2 : value - 1);
}

/* An alias of a count, or one less; or a macro that is named as one and made from one. But programs
 * hold the value at which their own numbers start. */
static bool is_made_from_count(const struct inference *inference,
                               const struct ctd_declaration *macro, int64_t value)
{
    for (CTD_WORDS(name, program_arena, macro->uses)) {
        if (!ctd_find_idiom(&inference->idioms, name, CTD_IDIOM(COUNT)))
            continue;
        const struct ctd_declaration *count = ctd_find_constant(inference->interface, name);
        const struct ctd_name_words words = words_of(macro->name);
        int64_t counted;
        if (ctd_last_word_means(words, CTD_SAYS_HIGHEST))
            return true;
        if (!ctd_any_word_means(words, CTD_SAYS_OWN_RANGE) && count &&
            ctd_read_integer(count->value, &counted) &&
            (value == counted || value == counted - 1 ||
             (value == counted + 1 &&
              (has_keyword(macro->name) || ctd_last_word_means(words, CTD_SAYS_LENGTH)))))
            return true;
    }
    return false;
}

/* `(A | B | C)`. A built program holds a set of flags that each still mean the same. Two flags
 * together may be a mode of their own, unless the name says ALL. */
static bool is_union_of_flags(const struct ctd_interface *interface,
                              const struct ctd_declaration *macro, int64_t value)
{
    uint32_t count = 0;
    int64_t flags = 0;
    for (CTD_WORDS(name, program_arena, macro->uses)) {
        const struct ctd_declaration *flag = ctd_find_constant(interface, name);
        int64_t bits;
        if (flag && ctd_read_integer(flag->value, &bits)) {
            flags |= bits;
            count++;
        }
    }
    return flags == value &&
           count >= (ctd_any_word_means(words_of(macro->name), CTD_SAYS_ALL) ? 2 : 3);
}

/* 0x7fff under the name ALL, unless that is just the next number of a list. */
static bool is_every_bit(const struct ctd_interface *interface, uint32_t index, int64_t value)
{
    return !strcmp(ctd_last_word(words_of(interface->declarations[index]->name)), "all") &&
           value > NEARBY && !(value & (value + 1)) &&
           !has_value_before(interface, index, value - 1);
}

/* It marks the end of a struct, as a count does that of an enum. */
static bool may_name_last_field(const struct ctd_declaration *macro)
{
    if (macro->kind != CTD_DECLARES_MACRO || macro->value || macro->parameters || !macro->body)
        return false;
    return ctd_any_word_means(words_of(macro->name), CTD_SAYS_HIGHEST) && macro->uses &&
           strchr(macro->uses + 1, ' ') == strrchr(macro->uses, ' ');
}

void infer_counts(struct inference *inference)
{
    const struct ctd_interface *interface = inference->interface;
    bool *is_done = ctd_alloc(program_arena, interface->table->type_count, sizeof *is_done);
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *constant = interface->declarations[i];
        const bool is_enumerator = constant->kind == CTD_DECLARES_ENUMERATOR;
        int64_t value;
        if (!ctd_is_constant(constant) || !ctd_read_integer(constant->value, &value))
            continue;
        if (is_placeholder(constant->name))
            infer(inference, CTD_IDIOM_PLACEHOLDER, constant->name);
        if (is_enumerator && interface->table->types[constant->type].count > 1) {
            if (!is_done[constant->type])
                infer_in_enum(inference, constant->type);
            is_done[constant->type] = true;
        } else if (!ctd_map_get_name(&inference->evidence.bounds, constant->name) &&
                   (counts_its_namesakes(interface, i, value) ||
                    repeats_the_highest(interface, i, value))) {
            infer(inference, CTD_IDIOM_COUNT, constant->name);
        }
    }
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *macro = interface->declarations[i];
        int64_t value;
        if (may_name_last_field(macro))
            infer(inference, CTD_IDIOM_COUNT, macro->name);
        if (macro->kind != CTD_DECLARES_MACRO || !ctd_read_integer(macro->value, &value) ||
            ctd_map_get_name(&inference->evidence.bounds, macro->name))
            continue;
        if (is_made_from_count(inference, macro, value))
            infer(inference, CTD_IDIOM_COUNT, macro->name);
        else if (is_union_of_flags(interface, macro, value) || is_every_bit(interface, i, value))
            infer(inference, CTD_IDIOM_VARIES, macro->name);
    }
}
