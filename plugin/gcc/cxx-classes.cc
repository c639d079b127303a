/* Bases, virtual tables and names, as the C++ front end laid them out. */
#define CTDC_FRONT_END_HEADER "cp/cp-tree.h"
#include "plugin/gcc/cxx-classes.h"

/* libiberty's, which is in the compiler, though its header is not among the plugin's. */
extern "C" char *cplus_demangle_v3(const char *mangled, int options);

static const char *demangled_with(const char *mangled, int options)
{
    char *plain = cplus_demangle_v3(mangled, options);
    const char *kept = plain ? IDENTIFIER_POINTER(get_identifier(plain)) : mangled;
    free(plain);
    return kept;
}

static const int with_parameters = 1 << 0;
static const int with_types = 1 << 4;

const char *demangled(const char *symbol)
{
    return demangled_with(symbol, with_parameters);
}

/* Debug information does not say whether a template's argument is 3 or 3ul. */
static const char *without_suffixes(const char *name)
{
    auto_vec<char> kept;
    bool is_in_number = false;
    for (const char *at = name; *at; at++) {
        if (is_in_number && (*at == 'u' || *at == 'l'))
            continue;
        is_in_number = ISDIGIT(*at) && (is_in_number || at == name || !ISIDNUM(at[-1]));
        kept.safe_push(*at);
    }
    return IDENTIFIER_POINTER(get_identifier_with_length(kept.address(), kept.length()));
}

const char *full_name_of(tree type)
{
    type = TYPE_MAIN_VARIANT(type);
    const bool is_plain =
        !TYPE_CLASS_SCOPE_P(type) && !(CLASS_TYPE_P(type) && CLASSTYPE_USE_TEMPLATE(type));
    if (is_plain || TYPE_UNNAMED_P(type) || uses_template_parms(type))
        return nullptr;
    return without_suffixes(demangled_with(mangle_type_string(type), with_parameters | with_types));
}

static uint32_t constructor_flags(tree record)
{
    uint32_t flags = 0;
    bool has_own = false;
    bool has_usable = false;
    for (tree member = TYPE_FIELDS(record); member; member = DECL_CHAIN(member)) {
        tree function = STRIP_TEMPLATE(member);
        if (TREE_CODE(function) != FUNCTION_DECL || !DECL_CONSTRUCTOR_P(function) ||
            DECL_ARTIFICIAL(function) || DECL_CLONED_FUNCTION_P(function))
            continue;
        has_own = true;
        has_usable |= !TREE_PRIVATE(member) && !DECL_DELETED_FN(function);
        if (function == member && DECL_COPY_CONSTRUCTOR_P(function) &&
            (TREE_PRIVATE(member) || TREE_PROTECTED(member) || DECL_DELETED_FN(function)))
            flags |= CTD_UNCOPYABLE;
    }
    return flags | (has_own && !has_usable ? CTD_SEALED : 0);
}

uint32_t class_flags(tree type)
{
    if (!CLASS_TYPE_P(type))
        return SCOPED_ENUM_P(type) ? CTD_CLASS : 0;
    type = TYPE_MAIN_VARIANT(type);
    return (CLASSTYPE_NON_STD_LAYOUT(type) ? CTD_IRREGULAR : 0) |
           (TREE_ADDRESSABLE(type) ? CTD_BY_ADDRESS : 0) | (CLASSTYPE_FINAL(type) ? CTD_FINAL : 0) |
           (CLASSTYPE_DECLARED_CLASS(type) ? CTD_CLASS : 0) |
           (TYPE_HAS_USER_CONSTRUCTOR(type) ? constructor_flags(type) : 0);
}

uint32_t reusable_tail(tree record)
{
    const HOST_WIDE_INT size = int_size_in_bytes(record);
    if (!CLASS_TYPE_P(record) || TREE_CODE(record) != RECORD_TYPE || size <= 0)
        return 0;
    if (CLASSTYPE_EMPTY_P(record))
        return static_cast<uint32_t>(size);
    tree as_base = CLASSTYPE_AS_BASE(record) ? CLASSTYPE_SIZE_UNIT(record) : NULL_TREE;
    return as_base && tree_fits_shwi_p(as_base)
               ? static_cast<uint32_t>(size - tree_to_shwi(as_base))
               : 0;
}

static base_class base_of(tree binfo, uint32_t marks)
{
    return {BINFO_TYPE(binfo), tree_to_uhwi(BINFO_OFFSET(binfo)),
            marks | CTD_BASE | (BINFO_VIRTUAL_P(binfo) ? CTD_VIRTUAL : 0)};
}

void list_bases(tree record, vec<base_class> *bases)
{
    tree own = CLASS_TYPE_P(record) ? TYPE_BINFO(record) : NULL_TREE;
    auto_vec<tree> direct;
    for (unsigned i = 0; own && i < BINFO_N_BASE_BINFOS(own); i++) {
        tree access = BINFO_BASE_ACCESSES(own) ? BINFO_BASE_ACCESS(own, i) : access_public_node;
        direct.safe_push(BINFO_BASE_BINFO(own, i));
        bases->safe_push(base_of(direct.last(), access == access_private_node     ? CTD_PRIVATE
                                                : access == access_protected_node ? CTD_PROTECTED
                                                                                  : 0));
    }
    for (tree binfo = own; binfo; binfo = TREE_CHAIN(binfo))
        if (BINFO_VIRTUAL_P(binfo) && !direct.contains(binfo))
            bases->safe_push(base_of(binfo, 0));
}

/* An override takes the slot of what it overrides, so the class is no part of the signature. */
static const char *signature_of(tree function)
{
    if (DECL_DESTRUCTOR_P(function))
        return DECL_DELETING_DESTRUCTOR_P(function) ? "deleting destructor" : "destructor";
    const char *whole = demangled(IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(function)));
    return whole + ctd_scope_length(whole);
}

void list_slots(tree record, vec<virtual_slot> *slots)
{
    tree own =
        CLASS_TYPE_P(record) && TYPE_CONTAINS_VPTR_P(record) ? TYPE_BINFO(record) : NULL_TREE;
    for (tree binfo = own; binfo; binfo = TREE_CHAIN(binfo)) {
        unsigned number = 0;
        for (tree slot = BINFO_PRIMARY_P(binfo) ? NULL_TREE : BINFO_VIRTUALS(binfo); slot;
             slot = TREE_CHAIN(slot))
            slots->safe_push({signature_of(BV_FN(slot)), number++,
                              binfo == own ? NULL_TREE : BINFO_TYPE(binfo)});
    }
}

bool is_base_field(tree field)
{
    return DECL_FIELD_IS_BASE(field);
}

bool is_table_pointer(tree field)
{
    return DECL_ARTIFICIAL(field) && DECL_VIRTUAL_P(field);
}

bool is_mutable(tree field)
{
    return DECL_MUTABLE_P(field);
}

void add_template_attributes(ctd_text *words, tree pattern)
{
    bool constructs = false;
    bool copies = false;
    bool destroys = false;
    for (tree member = TYPE_FIELDS(pattern); member; member = DECL_CHAIN(member)) {
        if (TREE_CODE(member) != FUNCTION_DECL || !user_provided_p(member))
            continue;
        constructs |= DECL_CONSTRUCTOR_P(member);
        copies |= (DECL_CONSTRUCTOR_P(member) || id_equal(DECL_NAME(member), "operator=")) &&
                  (copy_fn_p(member) || move_fn_p(member));
        destroys |= DECL_DESTRUCTOR_P(member);
    }
    ctd_text_printf(words, "%s%s%s%s", destroys ? " destructor" : "", copies ? " copying" : "",
                    constructs ? " constructor" : "",
                    lookup_attribute("packed", TYPE_ATTRIBUTES(pattern)) || TYPE_PACKED(pattern)
                        ? " packed"
                        : "");
    /* That is where a template keeps its `#pragma pack`. */
    if (TYPE_PRECISION(pattern))
        ctd_text_printf(words, " pack(%d)", TYPE_PRECISION(pattern) / BITS_PER_UNIT);
}

bool split_member_pointer(tree type, tree *owner, tree *member)
{
    if (!TYPE_PTRMEM_P(type))
        return false;
    *owner = TYPE_PTRMEM_CLASS_TYPE(type);
    *member = TYPE_PTRMEM_POINTED_TO_TYPE(type);
    return true;
}
