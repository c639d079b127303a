/* Finds types by name. The front ends' own look-ups stop working when the file scope is popped. */
#include "plugin/shapes/type-names.h"

#include "plugin/gcc/compilation.h"
#include "plugin/gcc/cxx.h"
#include "plugin/gcc/scratch.h"
#include "plugin/shapes/type-facts.h"

#include "c-family/c-pragma.h"

bool read_type_name(tree declaration, type_name *found)
{
    if (TREE_CODE(declaration) != TYPE_DECL || !is_tagged_type(TREE_TYPE(declaration)))
        return false;
    found->type = TREE_TYPE(declaration);
    found->is_tag =
        !DECL_ORIGINAL_TYPE(declaration) && declaration != naming_typedef_of(found->type);
    if (!found->is_tag) {
        found->name = scoped_name(declaration, DECL_NAME(declaration));
        return true;
    }
    bool is_typedef_name;
    found->name = TYPE_NAME(found->type) ? first_name(found->type, &is_typedef_name) : nullptr;
    return found->name && !is_typedef_name;
}

bool read_indirect_name(tree declaration, type_name *found)
{
    tree whole = TREE_CODE(declaration) == TYPE_DECL ? DECL_ORIGINAL_TYPE(declaration) : NULL_TREE;
    tree type = whole;
    while (type && !typedef_of(type) &&
           (TREE_CODE(type) == ARRAY_TYPE || TREE_CODE(type) == POINTER_TYPE))
        type = TREE_TYPE(type);
    if (!type || !is_tagged_type(type) || first_name(type))
        return false;
    scratch arena;
    const char *name = scoped_name(declaration, DECL_NAME(declaration));
    for (tree step = whole; step != type; step = TREE_TYPE(step)) {
        if (TREE_CODE(step) == POINTER_TYPE)
            name = ctd_format(arena, "%s*", name);
        else if (COMPLETE_TYPE_P(step))
            name = ctd_format(arena, "%s[%" PRIu64 "]", name, array_length(step));
        else
            name = ctd_format(arena, "%s[]", name);
    }
    *found = {IDENTIFIER_POINTER(get_identifier(name)), false, type};
    return true;
}

/* While a header is precompiled, C's file scope is still open and its names are not yet listed. */
static int list_open_binding(cpp_reader *, cpp_hashnode *node, void *data)
{
    vec<tree> *declarations = static_cast<vec<tree> *>(data);
    tree identifier = HT_IDENT_TO_GCC_IDENT(&node->ident);
    tree tagged = identifier_global_tag(identifier);
    if (tagged && TYPE_STUB_DECL(tagged))
        declarations->safe_push(TYPE_STUB_DECL(tagged));
    if (tree declaration = identifier_global_value(identifier))
        declarations->safe_push(declaration);
    return 1;
}

static void list_chain(tree first, bool with_objects, vec<tree> *declarations)
{
    for (tree item = first; item; item = DECL_CHAIN(item))
        if (with_objects ? DECL_SOURCE_LOCATION(item) > BUILTINS_LOCATION
                         : TREE_CODE(item) == TYPE_DECL)
            declarations->safe_push(item);
}

/* C chains what has external linkage in the order of declaration, and then drops the head of the
 * chain. But the built-in functions were declared first. */
static tree first_external()
{
    return builtin_decl_explicit(static_cast<built_in_function>(BUILT_IN_NONE + 1));
}

void list_file_scope(vec<tree> *declarations, bool with_objects)
{
    if (c_dialect_cxx()) {
        list_namespaces(with_objects, declarations);
    } else if (is_precompiling()) {
        cpp_forall_identifiers(parse_in, list_open_binding, declarations);
    } else {
        for (unsigned i = 0; i < vec_safe_length(all_translation_units); i++) {
            tree block = DECL_INITIAL((*all_translation_units)[i]);
            list_chain(block ? BLOCK_VARS(block) : NULL_TREE, with_objects, declarations);
        }
        if (with_objects)
            list_chain(first_external(), true, declarations);
    }
}

void list_type_names(vec<type_name> *names)
{
    auto_vec<tree> declarations;
    list_file_scope(&declarations, false);
    for (tree declaration : declarations) {
        type_name found;
        if (read_type_name(declaration, &found) || read_indirect_name(declaration, &found))
            names->safe_push(found);
    }
}

type_finder::type_finder(ctd_arena *arena) : m_arena(arena), m_names()
{
    m_names[0].arena = m_names[1].arena = arena;
}

tree type_finder::at_file_scope(const char *name, bool is_tag)
{
    if (!m_is_indexed) {
        auto_vec<type_name> names;
        list_type_names(&names);
        ctd_map_reserve(&m_names[true], names.length());
        /* C++ may hold two nested classes of one name; the one that is not nested wins. */
        for (int is_nested = 0; is_nested <= c_dialect_cxx(); is_nested++)
            for (const type_name &found : names)
                if (!c_dialect_cxx() || is_nested == (found.is_tag && TYPE_CONTEXT(found.type) &&
                                                      TYPE_P(TYPE_CONTEXT(found.type))))
                    ctd_map_add_name(&m_names[found.is_tag], found.name, found.type);
        m_is_indexed = true;
    }
    return static_cast<tree>(ctd_map_get_name(&m_names[is_tag], name));
}

/* Moves past "struct ", "union " or "enum ", and returns whether there was one. */
static bool skip_keyword(const char **text)
{
    const char *tag = **text == ' ' ? nullptr : ctd_tag_in(*text);
    *text = tag ? tag + strspn(tag, " ") : *text;
    return tag;
}

tree type_finder::find_exactly(const char *text)
{
    const bool is_tag = skip_keyword(&text);
    return at_file_scope(text, is_tag);
}

/* Returns whether `block` holds `near`. If so, `found` has the innermost matches around it. */
static bool search_blocks(tree block, tree near, const char *name, tree found[2])
{
    bool holds = false;
    for (tree inner = BLOCK_SUBBLOCKS(block); inner && !holds; inner = BLOCK_CHAIN(inner))
        holds = search_blocks(inner, near, name, found);
    for (tree item = BLOCK_VARS(block); item && !holds; item = DECL_CHAIN(item))
        holds = TREE_CODE(item) == TYPE_DECL && TREE_TYPE(item) == near;
    for (tree item = BLOCK_VARS(block); item && holds; item = DECL_CHAIN(item)) {
        type_name candidate;
        if (read_type_name(item, &candidate) && !found[candidate.is_tag] &&
            !strcmp(candidate.name, name))
            found[candidate.is_tag] = candidate.type;
    }
    return holds;
}

tree type_finder::find(const char *text, tree function, tree near, const char **problem)
{
    const char *name = text;
    const bool is_tag = skip_keyword(&name);
    tree found[2] = {NULL_TREE, NULL_TREE};
    if (function && DECL_INITIAL(function) && TREE_CODE(DECL_INITIAL(function)) == BLOCK)
        search_blocks(DECL_INITIAL(function), near, name, found);
    if (is_tag)
        found[false] = NULL_TREE;

    /* From the producer's own namespace outwards. */
    const char *scope = scope_prefix(near);
    for (size_t length = strlen(scope); !found[false] && !found[true];) {
        const char *scoped = ctd_format(m_arena, "%.*s%s", static_cast<int>(length), scope, name);
        found[false] = is_tag ? NULL_TREE : at_file_scope(scoped, false);
        found[true] = at_file_scope(scoped, true);
        if (!length)
            break;
        for (length -= 2; length && scope[length - 1] != ':';)
            length--;
    }
    if (found[false] && found[true] &&
        TYPE_MAIN_VARIANT(found[false]) != TYPE_MAIN_VARIANT(found[true])) {
        *problem = ctd_format(m_arena,
                              "contract '%s' is both a tag and a typedef of another type; write "
                              "\"%s\", or use CTDC_CONTRACT",
                              text, display_name(m_arena, found[true]));
        return NULL_TREE;
    }
    *problem =
        ctd_format(m_arena, "contract '%s' is never defined as a struct, union or enum", text);
    return found[true] ? found[true] : found[false];
}
