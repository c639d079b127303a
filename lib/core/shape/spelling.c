/* How physical types are written. */
#include "core/shape/spelling.h"

#include <inttypes.h>

enum {
    MESSAGE_LIMIT = 400
};

const struct ctd_float_info ctd_floats[CTD_FLOAT_FORMAT_COUNT] = {
    [CTD_FLOAT16] = {"float16", 16, 11, 5},
    [CTD_BFLOAT16] = {"bfloat16", 16, 8, 8},
    [CTD_FLOAT32] = {"float", 32, 24, 8},
    [CTD_FLOAT64] = {"double", 64, 53, 11},
    [CTD_FLOAT80] = {"float80", 80, 64, 15},
    [CTD_FLOAT128] = {"float128", 128, 113, 15},
    [CTD_DOUBLE_DOUBLE] = {"double_double", 128, 106, 11},
    [CTD_DECIMAL_FLOAT32] = {"decimal32", 32, 0, 0},
    [CTD_DECIMAL_FLOAT64] = {"decimal64", 64, 0, 0},
    [CTD_DECIMAL_FLOAT128] = {"decimal128", 128, 0, 0},
};

const struct ctd_logical_info ctd_logical_types[CTD_LOGICAL_COUNT] = {
    [CTD_DATE] = {"date", 4},
    [CTD_TIME_MILLIS] = {"time_millis", 4},
    [CTD_TIME_MICROS] = {"time_micros", 8},
    [CTD_TIMESTAMP_MILLIS] = {"timestamp_millis", 8},
    [CTD_TIMESTAMP] = {"timestamp", 8},
    [CTD_TIMESTAMP_NANOS] = {"timestamp_nanos", 8},
    [CTD_LOCAL_TIMESTAMP_MILLIS] = {"local_timestamp_millis", 8},
    [CTD_LOCAL_TIMESTAMP] = {"local_timestamp", 8},
    [CTD_LOCAL_TIMESTAMP_NANOS] = {"local_timestamp_nanos", 8},
    [CTD_DECIMAL] = {"decimal", 16},
};

const struct ctd_bit_word ctd_target_words[] = {{"boolean", CTD_BOOLEAN},
                                                {"byte", CTD_RAW_BYTE},
                                                {"keyed", CTD_KEYED},
                                                {"optional", CTD_OPTIONAL},
                                                {"const", CTD_CONST},
                                                {"volatile", CTD_VOLATILE},
                                                {NULL, 0}};

const char *ctd_keyword(const struct ctd_type *type)
{
    return type->kind == CTD_ENUM ? "enum" : type->kind == CTD_UNION ? "union" : "struct";
}

const char *ctd_type_name(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type)
{
    const struct ctd_type *named = &table->types[type];
    if (!named->name)
        return ctd_keyword(named);
    if ((named->flags & CTD_TYPEDEF_NAME) || !ctd_is_tagged(named))
        return ctd_string(table, named->name);
    return ctd_format(arena, "%s %s", ctd_keyword(named), ctd_string(table, named->name));
}

const char *ctd_tag_in(const char *name)
{
    const char *keyword = *name == 's'   ? "struct "
                          : *name == 'u' ? "union "
                          : *name == 'e' ? "enum "
                                         : " ";
    while (*keyword)
        if (*name++ != *keyword++)
            return NULL;
    return name;
}

void ctd_spell_base(struct ctd_speller *speller, uint32_t type, bool by_value)
{
    const struct ctd_type *base = &speller->table->types[type];
    struct ctd_text *text = speller->text;
    (void)by_value;
    switch (base->kind) {
    case CTD_VOID:
        ctd_text_puts(text, "void");
        break;
    case CTD_BOOL:
        ctd_text_puts(text, "bool");
        break;
    case CTD_CHAR:
        ctd_text_puts(text, "char");
        break;
    case CTD_INT:
        ctd_text_printf(text, "%sint%" PRIu32, base->flags & CTD_SIGNED ? "" : "u", base->detail);
        break;
    case CTD_FLOAT:
        ctd_text_puts(text, ctd_floats[base->detail].name);
        break;
    case CTD_LOGICAL:
        ctd_text_puts(text, ctd_logical_types[base->detail].name);
        if (base->detail == CTD_DECIMAL)
            ctd_text_printf(text, "(%u, %u)", CTD_DECIMAL_PRECISION(base), CTD_DECIMAL_SCALE(base));
        break;
    default:
        ctd_text_puts(text, ctd_type_name(text->arena, speller->table, type));
    }
}

static void spell_target(struct ctd_speller *speller, const struct ctd_type *type, bool by_value)
{
    speller->holder = type;
    ctd_spell(speller, type->target, by_value);
    const uint32_t marks =
        type->target_marks & ~(speller->shows_qualifiers ? 0U : CTD_CONST | CTD_VOLATILE);
    for (const struct ctd_bit_word *word = ctd_target_words; marks && word->word; word++)
        if (marks & word->bit) {
            ctd_text_puts(speller->text, " ");
            ctd_text_puts(speller->text, word->word);
        }
}

/* Dimensions come outermost first, as in C. A marked member of a matrix ends the run. */
static void spell_array(struct ctd_speller *speller, const struct ctd_type *array, bool by_value)
{
    const struct ctd_type *types = speller->table->types;
    const struct ctd_type *innermost = array;
    while (!innermost->target_marks && types[innermost->target].kind == CTD_ARRAY)
        innermost = &types[innermost->target];
    spell_target(speller, innermost, by_value);
    for (;; array = &types[array->target]) {
        if (array->flags & CTD_FLEXIBLE)
            ctd_text_puts(speller->text, "[]");
        else
            ctd_text_printf(speller->text, "[%" PRIu64 "]", array->length);
        if (array == innermost)
            break;
    }
}

static void spell_trait(struct ctd_speller *speller, const char *word, uint32_t string)
{
    if (!string)
        return;
    const char *text = ctd_string(speller->table, string);
    if (speller->quote)
        ctd_text_printf(speller->text, " %s %s", word,
                        speller->quote(speller->text->arena, text, strlen(text)));
    else
        ctd_text_printf(speller->text, " %s", text);
}

static void spell_function(struct ctd_speller *speller, const struct ctd_type *function)
{
    struct ctd_text *text = speller->text;
    const bool is_whole = speller->shows_qualifiers && speller->quote;
    ctd_spell(speller, function->target, true);
    ctd_text_puts(text, " (");
    for (uint32_t i = 0; i < function->count; i++) {
        const struct ctd_member *parameter = &speller->table->members[function->first + i];
        ctd_text_puts(text, i ? ", " : "");
        if (is_whole && parameter->name)
            ctd_text_printf(text, "%s: ", ctd_string(speller->table, parameter->name));
        ctd_spell(speller, parameter->type, true);
        spell_trait(speller, "default", is_whole ? parameter->default_text : 0);
    }
    if (function->flags & CTD_VARIADIC)
        ctd_text_puts(text, function->count ? ", ..." : "...");
    ctd_text_puts(text, ")");
    ctd_text_puts(text, function->flags & CTD_METHOD ? " method" : "");
    ctd_text_puts(text, is_whole && (function->flags & CTD_UNPROTOTYPED) ? " unprototyped" : "");
    ctd_text_puts(text,
                  speller->shows_qualifiers && (function->flags & CTD_NORETURN) ? " noreturn" : "");
    spell_trait(speller, "convention", function->convention);
    spell_trait(speller, "via", is_whole ? function->passing : 0);
}

static void spell_pointer(struct ctd_speller *speller, const struct ctd_type *pointer)
{
    struct ctd_text *text = speller->text;
    spell_target(speller, pointer, false);
    if (pointer->flags & CTD_REFERENCE)
        ctd_text_puts(text, pointer->flags & CTD_RVALUE ? " &&" : " &");
    else
        ctd_text_puts(text, text->bytes[text->length - 1] == '*' ? "*" : " *");
    if (speller->shows_qualifiers && (pointer->flags & CTD_DECAYED) &&
        (speller->quote || pointer->length))
        ctd_text_printf(text, " bound %" PRIu64, pointer->length);
}

static void spell_member_pointer(struct ctd_speller *speller, const struct ctd_type *pointer)
{
    spell_target(speller, pointer, false);
    ctd_text_puts(speller->text, speller->quote ? "" : " member of");
    spell_trait(speller, "member", pointer->name);
    if (speller->quote)
        ctd_text_printf(speller->text, " (size %" PRIu64 ")", pointer->size);
}

void ctd_spell(struct ctd_speller *speller, uint32_t type, bool by_value)
{
    const struct ctd_type *spelled = &speller->table->types[type];
    struct ctd_text *text = speller->text;
    if (speller->depth >= CTD_MAX_DEPTH || text->length > speller->limit) {
        ctd_text_puts(text, speller->overflowed ? "" : "...");
        speller->overflowed = true;
        return;
    }
    speller->depth++;
    switch (spelled->kind) {
    case CTD_POINTER:
        spell_pointer(speller, spelled);
        break;
    case CTD_MEMBER_POINTER:
        spell_member_pointer(speller, spelled);
        break;
    case CTD_ARRAY:
        spell_array(speller, spelled, by_value);
        break;
    case CTD_FUNCTION:
        spell_function(speller, spelled);
        break;
    case CTD_COMPLEX:
        ctd_spell(speller, spelled->target, by_value);
        ctd_text_puts(text, " complex");
        break;
    case CTD_VECTOR:
        ctd_spell(speller, spelled->target, by_value);
        ctd_text_printf(text, " vector %" PRIu64, spelled->length);
        break;
    default:
        (speller->spell_base ? speller->spell_base : ctd_spell_base)(speller, type, by_value);
    }
    speller->depth--;
}

const char *ctd_spelled(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type,
                        uint32_t bits)
{
    const struct ctd_type *spelled = &table->types[type];
    if (bits && (spelled->kind == CTD_INT || spelled->kind == CTD_CHAR))
        return ctd_format(arena, "%sint%" PRIu32, spelled->flags & CTD_SIGNED ? "" : "u", bits);
    struct ctd_text text = {.arena = arena};
    struct ctd_speller speller = {.table = table, .text = &text, .limit = MESSAGE_LIMIT};
    ctd_spell(&speller, type, true);
    if (bits)
        ctd_text_printf(&text, ":%" PRIu32, bits);
    return text.bytes;
}

const char *ctd_qualified(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type)
{
    struct ctd_text text = {.arena = arena};
    ctd_spell(
        &(struct ctd_speller){
            .table = table, .text = &text, .limit = MESSAGE_LIMIT, .shows_qualifiers = true},
        type, true);
    return text.bytes;
}

const char *ctd_enumerator_value(struct ctd_arena *arena, const struct ctd_member *enumerator)
{
    if (enumerator->marks & CTD_NEGATIVE)
        return ctd_format(arena, "-%" PRIu64, 0 - enumerator->offset);
    return ctd_format(arena, "%" PRIu64, enumerator->offset);
}

const char *ctd_bytes(struct ctd_arena *arena, uint64_t count)
{
    return ctd_format(arena, "%" PRIu64 " byte%s", count, count == 1 ? "" : "s");
}
