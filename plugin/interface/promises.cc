/* What a declaration promises or demands beyond its type, in words that are the same for every GCC
 * and for every spelling. lib/core/interface/review/attributes.c says what a change to each does.
 */
#include "plugin/interface/declarations.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx-classes.h"
#include "plugin/gcc/cxx-members.h"
#include "plugin/shapes/constants.h"

#include <initializer_list>

static void add_listed(ctd_text *words, tree attributes, const char *name, bool with_arguments)
{
    for (tree found = attributes; (found = lookup_attribute(name, found));
         found = TREE_CHAIN(found)) {
        if (with_arguments != (TREE_VALUE(found) != NULL_TREE))
            continue;
        ctd_text_printf(words, " %s", name);
        for (tree link = TREE_VALUE(found); link; link = TREE_CHAIN(link))
            ctd_text_printf(words, "%c%s%s", link == TREE_VALUE(found) ? '(' : ',',
                            expression_text(words->arena, TREE_VALUE(link)),
                            TREE_CHAIN(link) ? "" : ")");
        return;
    }
}

static bool is_marked_nonnull(tree attributes, unsigned position)
{
    for (tree found = attributes; (found = lookup_attribute("nonnull", found));
         found = TREE_CHAIN(found)) {
        tree link = TREE_VALUE(found);
        while (link &&
               !(tree_fits_uhwi_p(TREE_VALUE(link)) && tree_to_uhwi(TREE_VALUE(link)) == position))
            link = TREE_CHAIN(link);
        if (link || !TREE_VALUE(found))
            return true;
    }
    return false;
}

/* Only the later versions of GCC make `nonnull` of `int a[static 4]` themselves. */
static void add_nonnull(ctd_text *words, tree type)
{
    rdwr_map arrays;
    init_attr_rdwr_indices(&arrays, TYPE_ATTRIBUTES(type));
    unsigned position = 1;
    for (tree link = TYPE_ARG_TYPES(type); link; link = TREE_CHAIN(link), position++) {
        const attr_access *array = arrays.get(static_cast<int>(position) - 1);
        const bool is_this = position == 1 && TREE_CODE(type) == METHOD_TYPE;
        if (TREE_CODE(TREE_VALUE(link)) == POINTER_TYPE && !is_this &&
            ((array && array->static_p) || is_marked_nonnull(TYPE_ATTRIBUTES(type), position)))
            ctd_text_printf(words, " nonnull(%u)", position);
    }
}

static void add_restricted(ctd_text *words, tree function)
{
    unsigned position = 1;
    for (tree next = DECL_ARGUMENTS(function); next; next = DECL_CHAIN(next), position++)
        if (TYPE_RESTRICT(TREE_TYPE(next)))
            ctd_text_printf(words, " restrict(%u)", position);
}

/* With arguments, `malloc` only names the function that frees. In C++ `nothrow` is `noexcept`. */
static void add_promises(ctd_text *words, tree function)
{
    tree own = DECL_ATTRIBUTES(function);
    tree of_type = TYPE_ATTRIBUTES(TREE_TYPE(function));
    if (lookup_attribute("const", own))
        ctd_text_puts(words, " const pure");
    else
        add_listed(words, own, "pure", false);
    for (const char *name : {"malloc", "leaf", "returns_twice"})
        add_listed(words, own, name, false);
    add_listed(words, c_dialect_cxx() ? NULL_TREE : own, "nothrow", false);
    for (const char *name : {"returns_nonnull", "no_caller_saved_registers"})
        add_listed(words, of_type, name, false);
    for (const char *name : {"alloc_size", "alloc_align", "assume_aligned"})
        add_listed(words, of_type, name, true);
    add_nonnull(words, TREE_TYPE(function));
    add_restricted(words, function);
}

static void add_alignment(ctd_text *words, tree variable)
{
    tree type = TREE_TYPE(variable);
    const unsigned bits = DECL_USER_ALIGN(variable) ? DECL_ALIGN(variable) : TYPE_ALIGN(type);
    if (bits > usual_alignment(TYPE_MAIN_VARIANT(type)))
        ctd_text_printf(words, " aligned(%u)", bits / BITS_PER_UNIT);
}

static bool has_static_variable(tree block)
{
    for (tree local = BLOCK_VARS(block); local; local = DECL_CHAIN(local))
        if (VAR_P(local) && TREE_STATIC(local) && !TREE_READONLY(local) && !DECL_ARTIFICIAL(local))
            return true;
    for (tree inner = BLOCK_SUBBLOCKS(block); inner; inner = BLOCK_CHAIN(inner))
        if (has_static_variable(inner))
            return true;
    return false;
}

/* GCC adds attributes of its own to a function that it has built in. */
const char *attributes_of(ctd_arena *arena, ctd_declaration_kind kind, tree declaration)
{
    ctd_text words = {arena, nullptr, 0, 0};
    tree type = TREE_TYPE(declaration);
    if (kind == CTD_DECLARES_FUNCTION && !fndecl_built_in_p(declaration))
        add_promises(&words, declaration);
    if (kind == CTD_DECLARES_VARIABLE)
        add_alignment(&words, declaration);
    if (kind == CTD_DECLARES_VARIABLE && TREE_THIS_VOLATILE(declaration))
        ctd_text_puts(&words, " volatile");
    if (TREE_CODE(declaration) == FUNCTION_DECL && kind != CTD_DECLARES_TEMPLATE && c_dialect_cxx())
        ctd_text_puts(&words, exception_demand(declaration));
    if (kind == CTD_DECLARES_INLINE && c_dialect_cxx() && TREE_PUBLIC(declaration) &&
        DECL_INITIAL(declaration) && TREE_CODE(DECL_INITIAL(declaration)) == BLOCK &&
        has_static_variable(DECL_INITIAL(declaration)))
        ctd_text_puts(&words, " shared_statics");
    if (kind == CTD_DECLARES_TEMPLATE && TREE_CODE(declaration) == TYPE_DECL &&
        !DECL_ORIGINAL_TYPE(declaration) && RECORD_OR_UNION_TYPE_P(type))
        add_template_attributes(&words, type);
    return words.length ? words.bytes + 1 : nullptr;
}
