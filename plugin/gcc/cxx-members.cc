/* Walks namespaces, classes and templates. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx-members.h"

#include "plugin/gcc/cxx.h"

namespace
{

struct scope {
    ctd_arena *arena;
    vec<scope_member> *members;
    uint32_t traits;
    const char *template_name; /* of the class template that this is, or is in */
    bool is_instance;          /* so each user makes its own functions */
    bool is_extern;            /* unless the class is an `extern template` */
};

void list_chain(const scope &outer, tree first);

/* What the compiler works out for a destructor is there only once something has asked. */
bool says_noexcept(tree function)
{
    tree raised = TYPE_RAISES_EXCEPTIONS(TREE_TYPE(function));
    return !DECL_DESTRUCTOR_P(function) && !DECL_DEFAULTED_FN(function) &&
           (raised == noexcept_true_spec || raised == empty_except_spec ||
            lookup_attribute("nothrow", DECL_ATTRIBUTES(function)));
}

uint32_t traits_of(const scope &outer, tree declaration)
{
    uint32_t traits = outer.traits | (TREE_PRIVATE(declaration) ? CTD_IS_PRIVATE : 0) |
                      (TREE_PROTECTED(declaration) ? CTD_IS_PROTECTED : 0);
    if (TREE_CODE(declaration) != FUNCTION_DECL)
        return traits | (VAR_P(declaration) && TREE_USED(declaration) ? CTD_IS_USED : 0);
    traits |= (DECL_VIRTUAL_P(declaration) ? CTD_IS_VIRTUAL : 0) |
              (DECL_PURE_VIRTUAL_P(declaration) ? CTD_IS_PURE : 0) |
              (DECL_NONCONVERTING_P(declaration) ? CTD_IS_EXPLICIT : 0) |
              (DECL_FINAL_P(declaration) ? CTD_IS_FINAL : 0) |
              (says_noexcept(declaration) ? CTD_NEVER_THROWS : 0) |
              (DECL_ODR_USED(declaration) ? CTD_IS_USED : 0);
    tree clone;
    FOR_EACH_CLONE(clone, declaration)
    traits |= DECL_ODR_USED(clone) ? CTD_IS_USED : 0;
    return traits;
}

const char *name_in_template(const scope &outer, tree declaration, bool has_parameters)
{
    const char *own = lang_decl_name(declaration, 0, false);
    own = DECL_DECLARES_FUNCTION_P(declaration) && !IDENTIFIER_ANY_OP_P(DECL_NAME(declaration)) &&
                  !IDENTIFIER_CDTOR_P(DECL_NAME(declaration))
              ? IDENTIFIER_POINTER(DECL_NAME(declaration))
              : own;
    const int length = static_cast<int>(
        strncmp(own, "operator", strlen("operator")) ? strcspn(own, "<") : strlen(own));
    const char *around = outer.template_name ? outer.template_name : "";
    if (!outer.template_name && DECL_CLASS_SCOPE_P(declaration))
        around = scoped_name(TYPE_NAME(DECL_CONTEXT(declaration)),
                             TYPE_IDENTIFIER(DECL_CONTEXT(declaration)));
    return ctd_format(outer.arena, "%s%s%.*s%s",
                      *around ? around : scoped_name(declaration, get_identifier("")),
                      *around ? "::" : "", length, own, has_parameters ? "<>" : "");
}

bool is_extern_template(tree type)
{
    return CLASS_TYPE_P(type) && CLASSTYPE_EXPLICIT_INSTANTIATION(type) &&
           CLASSTYPE_INTERFACE_ONLY(type);
}

bool is_listed(tree declaration)
{
    if (TREE_CODE(declaration) == FUNCTION_DECL)
        return !DECL_ARTIFICIAL(declaration) && !DECL_CLONED_FUNCTION_P(declaration) &&
               !DECL_DELETED_FN(declaration) && !deduction_guide_p(declaration);
    return (VAR_P(declaration) || TREE_CODE(declaration) == TYPE_DECL) && DECL_NAME(declaration) &&
           !DECL_ARTIFICIAL(declaration);
}

/* No scope has a friend that a template defines, until there is an instance. */
void list_friends(const scope &inner, tree pattern)
{
    for (tree name = DECL_FRIENDLIST(TYPE_MAIN_DECL(pattern)); name; name = TREE_CHAIN(name)) {
        for (tree link = FRIEND_DECLS(name); link; link = TREE_CHAIN(link)) {
            tree function = STRIP_TEMPLATE(TREE_VALUE(link));
            if (TREE_CODE(function) == FUNCTION_DECL && DECL_INITIAL(function) &&
                DECL_FRIEND_CONTEXT(function) == pattern && is_listed(function))
                inner.members->safe_push(
                    {function, inner.traits, name_in_template(inner, function, false), false});
        }
    }
}

void list_class(const scope &outer, tree declaration, const char *template_name)
{
    tree type = TREE_TYPE(declaration);
    scope inner = {outer.arena,
                   outer.members,
                   traits_of(outer, declaration),
                   template_name,
                   CLASS_TYPE_P(type) && CLASSTYPE_TEMPLATE_INSTANTIATION(type),
                   is_extern_template(type)};
    outer.members->safe_push({declaration, inner.traits, template_name, false});
    if (CLASS_TYPE_P(type) && !LAMBDA_TYPE_P(type))
        list_chain(inner, TYPE_FIELDS(type));
    if (CLASS_TYPE_P(type) && template_name)
        list_friends(inner, type);
}

bool is_specialised(tree member)
{
    return VAR_OR_FUNCTION_DECL_P(member) && DECL_LANG_SPECIFIC(member) &&
           DECL_TEMPLATE_SPECIALIZATION(member);
}

bool has_specialised_member(tree type)
{
    for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member))
        if (is_specialised(member))
            return true;
    return false;
}

/* An instance with nothing in it, as a trait is, has no layout to keep. */
void list_instances(const scope &outer, tree pattern)
{
    for (tree link = DECL_TEMPLATE_INSTANTIATIONS(pattern); link; link = TREE_CHAIN(link)) {
        tree type = TREE_VALUE(link);
        if (CLASS_TYPE_P(type) && COMPLETE_TYPE_P(type) && !uses_template_parms(type) &&
            !(CLASSTYPE_EMPTY_P(type) && CLASSTYPE_IMPLICIT_INSTANTIATION(type) &&
              !has_specialised_member(type)))
            list_class(outer, TYPE_MAIN_DECL(type), nullptr);
    }
}

void list_template(const scope &outer, tree pattern)
{
    tree result = DECL_TEMPLATE_RESULT(pattern);
    scope around = outer;
    around.traits = traits_of(outer, pattern);
    if (outer.is_instance || !result || DECL_CLONED_FUNCTION_P(result) || !DECL_NAME(pattern) ||
        IDENTIFIER_ANON_P(DECL_NAME(pattern)))
        return;
    const char *name = name_in_template(outer, result, true);
    if (!DECL_CLASS_TEMPLATE_P(pattern)) {
        if (TREE_CODE(result) != FUNCTION_DECL ||
            !(DECL_DELETED_FN(result) || DECL_ARTIFICIAL(result) || deduction_guide_p(result)))
            outer.members->safe_push({result, around.traits, name, false});
        return;
    }
    list_class(around, result, name);
    for (tree link = DECL_TEMPLATE_SPECIALIZATIONS(pattern); link; link = TREE_CHAIN(link))
        list_class(around, DECL_TEMPLATE_RESULT(TREE_VALUE(link)), name);
    list_instances(around, pattern);
}

void list_member(const scope &outer, tree declaration)
{
    const bool is_tag = DECL_IMPLICIT_TYPEDEF_P(declaration);
    if (TREE_CODE(declaration) == NAMESPACE_DECL) {
        if (!DECL_NAMESPACE_ALIAS(declaration) && !is_in_standard_library(declaration))
            list_chain(outer, NAMESPACE_LEVEL(declaration)->names);
    } else if (TREE_CODE(declaration) == TEMPLATE_DECL) {
        list_template(outer, declaration);
    } else if (outer.template_name) {
        if (is_tag && !TYPE_UNNAMED_P(TREE_TYPE(declaration)))
            list_class(outer, declaration, name_in_template(outer, declaration, false));
        else if (TREE_CODE(declaration) == FIELD_DECL ||
                 (is_tag && TREE_CODE(TREE_TYPE(declaration)) == ENUMERAL_TYPE))
            outer.members->safe_push({declaration, outer.traits, outer.template_name, false});
        else if (is_listed(declaration))
            outer.members->safe_push({declaration, traits_of(outer, declaration),
                                      name_in_template(outer, declaration, false), false});
    } else if (is_tag) {
        if (!outer.is_instance || COMPLETE_TYPE_P(TREE_TYPE(declaration)))
            list_class(outer, declaration, nullptr);
    } else if (outer.is_extern && is_listed(declaration) &&
               TREE_CODE(declaration) == FUNCTION_DECL) {
        if (!DECL_DEFAULTED_FN(declaration))
            outer.members->safe_push({declaration, traits_of(outer, declaration), nullptr, true});
    } else if ((!outer.is_instance || is_specialised(declaration)) && is_listed(declaration) &&
               !(VAR_OR_FUNCTION_DECL_P(declaration) && DECL_LANG_SPECIFIC(declaration) &&
                 DECL_TEMPLATE_INFO(declaration) && !DECL_TEMPLATE_SPECIALIZATION(declaration))) {
        outer.members->safe_push({declaration, traits_of(outer, declaration), nullptr, false});
    }
}

void list_chain(const scope &outer, tree first)
{
    for (tree declaration = first; declaration; declaration = DECL_CHAIN(declaration))
        if (TREE_TYPE(declaration) != error_mark_node)
            list_member(outer, declaration);
}

/* No scope leads to a function or variable that is specialised or `extern`, nor to what a library
 * adds to the standard library's templates. */
void list_specialisation(bool is_declaration, spec_entry *entry, void *context)
{
    const scope &top = *static_cast<scope *>(context);
    tree found = entry->spec;
    if (!is_declaration) {
        if (CLASS_TYPE_P(found) && CLASSTYPE_TEMPLATE_SPECIALIZATION(found) &&
            is_in_standard_library(TYPE_MAIN_DECL(found)) &&
            !DECL_IN_SYSTEM_HEADER(TYPE_MAIN_DECL(found)) && !uses_template_parms(found))
            list_class(top, TYPE_MAIN_DECL(found), nullptr);
        return;
    }
    if (!VAR_OR_FUNCTION_DECL_P(found) || !DECL_LANG_SPECIFIC(found) || !DECL_TEMPLATE_INFO(found))
        return;
    const bool is_extern = DECL_EXPLICIT_INSTANTIATION(found) && DECL_REALLY_EXTERN(found) &&
                           PRIMARY_TEMPLATE_P(entry->tmpl);
    if ((is_extern || DECL_TEMPLATE_SPECIALIZATION(found)) && is_listed(found) &&
        !uses_template_parms(entry->args) &&
        !(is_in_standard_library(found) && DECL_IN_SYSTEM_HEADER(found)))
        top.members->safe_push(
            {found, traits_of(top, found) | (is_extern ? CTD_IS_USED : 0), nullptr, is_extern});
}

struct instances {
    hash_set<tree> met;
    auto_vec<tree> failed;
};

/* A template may name another instance of itself without end, so this goes only so deep. */
void instantiate(tree type, unsigned generations, instances *seen)
{
    if (!type || !TYPE_P(type) || seen->met.add(type = TYPE_MAIN_VARIANT(type)))
        return;
    if (FUNC_OR_METHOD_TYPE_P(type))
        for (tree link = TYPE_ARG_TYPES(type); link; link = TREE_CHAIN(link))
            instantiate(TREE_VALUE(link), generations, seen);
    if (!CLASS_TYPE_P(type)) {
        instantiate(TREE_CODE(type) == ENUMERAL_TYPE ? NULL_TREE : TREE_TYPE(type), generations,
                    seen);
        return;
    }
    if (CLASSTYPE_TEMPLATE_INSTANTIATION(type)) {
        tree arguments = INNERMOST_TEMPLATE_ARGS(CLASSTYPE_TI_ARGS(type));
        for (int i = 0; i < TREE_VEC_LENGTH(arguments); i++)
            instantiate(TREE_VEC_ELT(arguments, i), generations, seen);
        if (!generations-- || is_in_standard_library(TYPE_NAME(type)))
            return;
        const int errors = errorcount;
        complete_type(type);
        if (errorcount != errors)
            seen->failed.safe_push(type);
    }
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL)
            instantiate(TREE_TYPE(field), generations, seen);
}

} // namespace

void list_scope_members(ctd_arena *arena, vec<scope_member> *members)
{
    scope top = {arena, members, 0, nullptr, false, false};
    list_chain(top, NAMESPACE_LEVEL(global_namespace)->names);
    walk_specializations(false, list_specialisation, &top);
    walk_specializations(true, list_specialisation, &top);
}

void instantiate_named_classes(const vec<scope_member> &members)
{
    const unsigned generations = 2;
    instances seen;
    /* Nothing roots what the caller holds. */
    function_depth++;
    for (const scope_member &member : members)
        if (!member.template_name)
            instantiate(TREE_TYPE(member.declaration), generations, &seen);
    function_depth--;
    /* One whose argument is still incomplete has a layout that no program will see. */
    for (tree type : seen.failed)
        for (tree variant = type; variant; variant = TYPE_NEXT_VARIANT(variant))
            TYPE_SIZE(variant) = TYPE_SIZE_UNIT(variant) = NULL_TREE;
}

const char *exception_demand(tree function)
{
    if (DECL_DESTRUCTOR_P(function))
        return !DECL_DEFAULTED_FN(function) &&
                       TYPE_RAISES_EXCEPTIONS(TREE_TYPE(function)) == noexcept_false_spec
                   ? " noexcept(false)"
                   : "";
    const bool may_be_overridden = DECL_VIRTUAL_P(function) && !DECL_FINAL_P(function) &&
                                   !CLASSTYPE_FINAL(DECL_CONTEXT(function));
    return may_be_overridden && says_noexcept(function) ? " noexcept" : "";
}

tree linked_function(tree function)
{
    tree clone;
    FOR_EACH_CLONE(clone, function)
    if (DECL_COMPLETE_CONSTRUCTOR_P(clone) || DECL_COMPLETE_DESTRUCTOR_P(clone))
        return clone;
    return function;
}

void list_template_parameters(tree declaration, vec<tree> *parameters)
{
    tree info = get_template_info(TREE_CODE(declaration) == FIELD_DECL ? DECL_CONTEXT(declaration)
                                                                       : declaration);
    if (!info || TREE_CODE(TI_TEMPLATE(info)) != TEMPLATE_DECL)
        return;
    for (tree level = DECL_TEMPLATE_PARMS(TI_TEMPLATE(info)); level; level = TREE_CHAIN(level))
        for (int i = 0; i < TREE_VEC_LENGTH(TREE_VALUE(level)); i++)
            if (!error_operand_p(TREE_VEC_ELT(TREE_VALUE(level), i)))
                parameters->safe_push(TREE_VALUE(TREE_VEC_ELT(TREE_VALUE(level), i)));
}

const char *source_name_of(ctd_arena *arena, tree declaration, const char *demangled_name)
{
    const char *own = demangled_name + ctd_scope_length(demangled_name);
    const char *name = ctd_copy_text(arena, own, strcspn(own, "(["));
    bool differs = strstr(demangled_name, "[abi:") || !TREE_PUBLIC(declaration);
    for (tree outer = CP_DECL_CONTEXT(declaration); outer != global_namespace;
         outer = TYPE_P(outer) ? CP_TYPE_CONTEXT(outer) : CP_DECL_CONTEXT(outer)) {
        tree identifier = TYPE_P(outer) ? TYPE_IDENTIFIER(outer) : DECL_NAME(outer);
        if (TREE_CODE(outer) == NAMESPACE_DECL && DECL_NAMESPACE_INLINE_P(outer))
            differs = true;
        else if (identifier)
            name = ctd_format(arena, "%s::%s", IDENTIFIER_POINTER(identifier), name);
    }
    return differs ? name : nullptr;
}
