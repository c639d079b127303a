/* One value has one text, however it was spelled. */
#include "plugin/shapes/constants.h"

#include "plugin/gcc/cxx.h"
#include "plugin/shapes/attributes.h"

extern "C" {
#include "core/base/digest.h"
#include "core/base/number.h"
}

/* Some versions of GCC would print a number of over 64 bits in hexadecimal. */
static const char *integer_text(ctd_arena *arena, tree constant)
{
    const widest_int whole = wi::to_widest(constant);
    const HOST_WIDE_INT chunk = HOST_WIDE_INT_C(1000000000000000000);
    const char *low_digits = "";
    widest_int rest = wi::abs(whole);
    for (; wi::geu_p(rest, chunk); rest = wi::udiv_trunc(rest, chunk))
        low_digits = ctd_format(arena, "%018" HOST_WIDE_INT_PRINT "d%s",
                                wi::umod_trunc(rest, chunk).to_shwi(), low_digits);
    return ctd_format(arena, "%s" HOST_WIDE_INT_PRINT_DEC "%s", wi::neg_p(whole) ? "-" : "",
                      rest.to_shwi(), low_digits);
}

/* The shortest text that reads back as the same double. */
static const char *real_text(ctd_arena *arena, tree constant)
{
    const REAL_VALUE_TYPE *real = TREE_REAL_CST_PTR(constant);
    char exact[80];
    if (real_isnan(real))
        return "nan";
    real_to_decimal(exact, real, sizeof exact, 40, true);
    return ctd_real_text(arena, ctd_real_parse(arena, exact));
}

static const char *string_text(ctd_arena *arena, tree constant)
{
    const char *bytes = TREE_STRING_POINTER(constant);
    const size_t length = TREE_STRING_LENGTH(constant);
    const bool is_wide =
        TREE_TYPE(constant) && int_size_in_bytes(TREE_TYPE(TREE_TYPE(constant))) > 1;
    if (!is_wide && length && !bytes[length - 1])
        return ctd_quoted(arena, bytes, length - 1);
    return ctd_format(arena, "%s %s", is_wide ? "wide" : "bytes", ctd_quoted(arena, bytes, length));
}

static bool add_items(ctd_text *text, tree list);

static bool add_item(ctd_text *text, tree item)
{
    item = folded_argument(item);
    if (TREE_CODE(item) == CONSTRUCTOR) {
        ctd_text_puts(text, "(");
        const bool is_known = add_items(text, item);
        ctd_text_puts(text, ")");
        return is_known;
    }
    tree pointee = TREE_CODE(item) == ADDR_EXPR ? TREE_OPERAND(item, 0) : NULL_TREE;
    const char *value = pointee && DECL_P(pointee) && DECL_NAME(pointee)
                            ? IDENTIFIER_POINTER(DECL_NAME(pointee))
                            : constant_text(text->arena, item);
    ctd_text_puts(text, value ? value : "");
    return value;
}

/* Zeros are left out, as an initialiser may leave them out. So each item after a gap says where it
 * is: at which element, or at which bit of a struct. */
static bool add_items(ctd_text *text, tree list)
{
    const uint32_t start = text->length;
    HOST_WIDE_INT next = 0;
    unsigned i;
    tree index;
    tree item;
    FOR_EACH_CONSTRUCTOR_ELT(CONSTRUCTOR_ELTS(list), i, index, item)
    {
        const bool is_field = index && TREE_CODE(index) == FIELD_DECL;
        if (error_operand_p(item) || (index && !is_field && !tree_fits_shwi_p(index)))
            return false;
        const HOST_WIDE_INT place = is_field ? int_bit_position(index)
                                    : index  ? tree_to_shwi(index)
                                             : i;
        if (initializer_zerop(item))
            continue;
        ctd_text_puts(text, text->length > start ? ", " : "");
        if (place != next)
            ctd_text_printf(text, "at " HOST_WIDE_INT_PRINT_DEC " ", place);
        next = place + (!is_field ? 1 : DECL_SIZE(index) ? tree_to_shwi(DECL_SIZE(index)) : 0);
        if (!add_item(text, item))
            return false;
    }
    return true;
}

static const char *list_text(ctd_arena *arena, tree list)
{
    const uint32_t longest = 200;
    ctd_text text = {arena, nullptr, 0, 0};
    if (!add_items(&text, list))
        return nullptr;
    const char *items = ctd_text_string(&text);
    if (text.length > longest)
        items =
            ctd_format(arena, "%.40s... %s", items,
                       ctd_digest_text(arena, ctd_digest(CTD_DIGEST_START, items, text.length)));
    return ctd_format(arena, "list %s", ctd_quoted(arena, items, strlen(items)));
}

const char *constant_text(ctd_arena *arena, tree expression)
{
    if (TREE_CODE(expression) == IDENTIFIER_NODE || error_operand_p(expression))
        return nullptr;
    tree constant = folded_argument(expression);
    if (TREE_CODE(constant) == NON_LVALUE_EXPR || TREE_CODE(constant) == VIEW_CONVERT_EXPR)
        constant = tree_strip_any_location_wrapper(constant);
    switch (TREE_CODE(constant)) {
    case INTEGER_CST:
        return integer_text(arena, constant);
    case REAL_CST:
        return real_text(arena, constant);
    case STRING_CST:
        return string_text(arena, constant);
    case CONSTRUCTOR:
        return list_text(arena, constant);
    default:
        return nullptr;
    }
}

/* What the standard library adds to a call differs from one standard to the next. */
static tree add_leaf(tree *node, int *, void *context)
{
    ctd_text *text = static_cast<ctd_text *>(context);
    const char *word = CONSTANT_CLASS_P(*node) ? constant_text(text->arena, *node) : nullptr;
    if (DECL_P(*node) && DECL_NAME(*node) && !DECL_ARTIFICIAL(*node) &&
        !is_in_standard_library(*node))
        word = IDENTIFIER_POINTER(DECL_NAME(*node));
    if (word && !strchr(word, ' '))
        ctd_text_printf(text, "%s%s", text->length ? " " : "", word);
    else if (word && CONSTANT_CLASS_P(*node))
        ctd_text_puts(text, word);
    return NULL_TREE;
}

const char *expression_text(ctd_arena *arena, tree expression)
{
    ctd_text text = {arena, nullptr, 0, 0};
    const bool is_scalar = TREE_TYPE(expression) && !error_operand_p(expression) &&
                           !RECORD_OR_UNION_TYPE_P(TREE_TYPE(expression));
    if (const char *value = is_scalar ? constant_text(arena, expression) : nullptr)
        return value;
    walk_tree(&expression, add_leaf, &text, nullptr);
    return text.length ? text.bytes : "an object";
}
