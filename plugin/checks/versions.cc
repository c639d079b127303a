/* Notes each CTDC_VERSIONED in the ledger. */
#include "plugin/checks/versions.h"

#include "plugin/gcc/cxx.h"
#include "plugin/gcc/ledger.h"
#include "plugin/gcc/scratch.h"
#include "plugin/shapes/attributes.h"
#include "plugin/shapes/diagnostics.h"
#include "plugin/shapes/type-facts.h"

enum mark_item {
    TYPE,
    NUMBER,
    SPELLING,
    LOCATION,
};

bool read_version_number(tree argument, uint64_t *number)
{
    tree constant = folded_argument(argument);
    if (TREE_CODE(constant) != INTEGER_CST || !tree_fits_uhwi_p(constant))
        return false;
    *number = tree_to_uhwi(constant);
    return true;
}

static bool have_one_name(tree left, tree right)
{
    return TYPE_MAIN_VARIANT(left) == TYPE_MAIN_VARIANT(right) &&
           typedef_of(left) == typedef_of(right);
}

static version_mark unpack_mark(tree entry)
{
    return {TREE_VEC_ELT(entry, TYPE), tree_to_uhwi(TREE_VEC_ELT(entry, NUMBER)),
            TREE_STRING_POINTER(TREE_VEC_ELT(entry, SPELLING)),
            unpack_location(TREE_VEC_ELT(entry, LOCATION))};
}

/* Of those with this very name. With `number`, of those that have it too. */
static bool is_marked(tree type, const uint64_t *number)
{
    for (tree link = ledger_newest(ledger::versions); link; link = TREE_CHAIN(link)) {
        const version_mark mark = unpack_mark(TREE_VALUE(link));
        if (have_one_name(mark.type, type) && (!number || mark.number == *number))
            return true;
    }
    return false;
}

static tree handle_version(tree *node, tree, tree arguments, int, bool *drop)
{
    *drop = true;
    if (has_broken_argument(arguments))
        return NULL_TREE;
    const location_t location = location_of_node(*node);
    tree type = type_argument(nth_argument(arguments, 0));
    tree spelling = nth_argument(arguments, 2);
    bool is_typedef_name;
    uint64_t number;
    if (!type || !RECORD_OR_UNION_TYPE_P(type) || !COMPLETE_TYPE_P(type) ||
        !first_name(type, &is_typedef_name) || is_in_template(type) ||
        decl_function_context(TYPE_STUB_DECL(TYPE_MAIN_VARIANT(type))))
        report_misuse(location, "CTDC_VERSIONED needs a named struct or union that is defined "
                                "before it, and outside any function");
    else if (!read_version_number(nth_argument(arguments, 1), &number) ||
             !string_argument(spelling))
        report_misuse(location,
                      "CTDC_VERSIONED needs a constant whole number that is not negative");
    else if (!is_marked(type, &number))
        ledger_add(ledger::versions, {type, build_int_cstu(long_long_unsigned_type_node, number),
                                      folded_argument(spelling), pack_location(location)});
    return NULL_TREE;
}

void register_version_attribute()
{
    static const attribute_spec spec = plain_attribute("ctdc_versioned", 3, 3, handle_version);
    register_attribute(&spec);
}

void list_version_marks(vec<version_mark> *marks)
{
    auto_vec<tree> entries;
    ledger_read(ledger::versions, &entries);
    for (tree entry : entries)
        marks->safe_push(unpack_mark(entry));
}

bool find_version_mark(tree type, const char *macro, location_t location, version_mark *found)
{
    scratch arena;
    auto_vec<version_mark> marks;
    const bool has_own = is_marked(type, nullptr);
    unsigned count = 0;
    list_version_marks(&marks);
    for (const version_mark &mark : marks) {
        if (has_own ? have_one_name(mark.type, type)
                    : TYPE_MAIN_VARIANT(mark.type) == TYPE_MAIN_VARIANT(type)) {
            *found = mark;
            count++;
        }
    }
    if (!count)
        report_misuse(location, "%s needs a CTDC_VERSIONED for '%s' before it", macro,
                      display_name(arena, type));
    else if (count > 1)
        report_misuse(location,
                      "'%s' has more than one CTDC_VERSIONED; give each its own typedef, and use "
                      "that with %s",
                      display_name(arena, type), macro);
    return count == 1;
}

/* Each typedef makes a variant. Unlike a search of file scope, this works while parsing goes on. */
ctd_versions versions_of_mark(ctd_arena *arena, const ctd_versions &all, const version_mark &mark)
{
    ctd_versions own = ctd_versions_of(&all, display_name(arena, mark.type));
    for (tree variant = TYPE_MAIN_VARIANT(mark.type); variant && !own.count;
         variant = TYPE_NEXT_VARIANT(variant))
        if (!is_marked(variant, nullptr))
            own = ctd_versions_of(&all, display_name(arena, variant));
    return own;
}
