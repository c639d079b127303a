/* CTDC_DESCRIBE: points a `static const ctdc_shape` at a blob that is made here. */
#include "plugin/checks/checks.h"

#include "plugin/shapes/attributes.h"
#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/gcc/ledger.h"
#include "plugin/shapes/shapes.h"
#include "plugin/shapes/type-facts.h"

#include "cgraph.h"
#include "gimple-expr.h"

extern "C" {
#include "core/shape/blob.h"
#include "core/shape/reach.h"
}

static tree handle_describe(tree *node, tree, tree arguments, int, bool *drop)
{
    *drop = true;
    if (has_broken_argument(arguments))
        return NULL_TREE;
    tree type = type_argument(TREE_VALUE(arguments));
    if (type && VAR_P(*node) && TREE_CODE(TREE_TYPE(*node)) == RECORD_TYPE)
        ledger_add(ledger::descriptions, {*node, type});
    else
        report_misuse(location_of_node(*node), "CTDC_DESCRIBE takes a name and a type");
    return NULL_TREE;
}

void register_describe_attribute()
{
    static const attribute_spec spec = plain_attribute("ctdc_describe", 1, 1, handle_describe);
    register_attribute(&spec);
}

static tree make_constant(const ctd_blob &blob, location_t location)
{
    tree type = build_array_type_nelts(char_type_node, blob.size);
    tree bytes = build_string(blob.size, static_cast<const char *>(blob.bytes));
    tree variable = build_decl(location, VAR_DECL, create_tmp_var_name("ctdc_shape"), type);
    TREE_TYPE(bytes) = type;
    TREE_CONSTANT(bytes) = TREE_STATIC(bytes) = true;
    TREE_STATIC(variable) = TREE_READONLY(variable) = TREE_ADDRESSABLE(variable) = true;
    DECL_ARTIFICIAL(variable) = DECL_IGNORED_P(variable) = DECL_USER_ALIGN(variable) = true;
    TREE_USED(variable) = true;
    SET_DECL_ALIGN(variable, CTD_BLOB_ALIGNMENT * BITS_PER_UNIT);
    SET_DECL_ASSEMBLER_NAME(variable, DECL_NAME(variable));
    DECL_INITIAL(variable) = bytes;
    varpool_node::finalize_decl(variable);
    return variable;
}

static void fill_description(tree variable, tree type)
{
    const location_t location = DECL_SOURCE_LOCATION(variable);
    if (!is_checkable(type, "described type", location))
        return;
    scratch arena;
    shapes own;
    const ctd_shape shape = own.add(type);
    if (const char *problem = ctd_unsupported_part(arena, &shape)) {
        report_unsupported(location, ctd_format(arena, "cannot describe '%s': %s",
                                                display_name(arena, type), problem));
        return;
    }
    tree field = first_field(TREE_TYPE(variable));
    tree blob = make_constant(ctd_blob_encode(arena, &shape, true), location);
    DECL_INITIAL(variable) = build_constructor_single(
        TREE_TYPE(variable), field, fold_convert(TREE_TYPE(field), build_fold_addr_expr(blob)));
    TREE_STATIC(DECL_INITIAL(variable)) = true;
}

void fill_descriptions()
{
    auto_vec<tree> entries;
    if (!is_precompiling())
        ledger_read(ledger::descriptions, &entries);
    for (tree entry : entries)
        if (!is_in_template(TREE_VEC_ELT(entry, 1)))
            fill_description(TREE_VEC_ELT(entry, 0), TREE_VEC_ELT(entry, 1));
}
