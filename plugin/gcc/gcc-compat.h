/* GCC's headers, the core's, and every difference between GCC versions. */
#ifndef CTDC_GCC_COMPAT_H
#define CTDC_GCC_COMPAT_H

#include "gcc-plugin.h"

#include "tree.h"
#include "stringpool.h"
#include "attribs.h"

/* A file that needs a front end's own header names it, because it must come this early. */
#ifdef CTDC_FRONT_END_HEADER
#include CTDC_FRONT_END_HEADER
#endif
#include "c-family/c-common.h"
#include "diagnostic.h"

extern "C" {
#include "core/base/utf8.h"
#include "core/compare/compare.h"
#include "core/interface/model/interface.h"
#include "core/interface/model/name_words.h"
#include "core/lock/words.h"
}

#define CTDC_GCC_AT_LEAST(major) (CTDC_GCC_MAJOR >= (major))

/* Of TYPE_UIDs or DECL_UIDs, which unlike trees may be kept across a garbage collection. */
typedef hash_set<int_hash<unsigned, UINT_MAX, UINT_MAX - 1>> uid_set;

/* The switch without which a warning that points into a system header is dropped. */
inline bool &warns_in_system_headers()
{
#if CTDC_GCC_AT_LEAST(14)
    return global_dc->m_warn_system_headers;
#else
    return global_dc->dc_warn_system_headers;
#endif
}

inline bool is_integer_type(const_tree type)
{
#if CTDC_GCC_AT_LEAST(14)
    if (TREE_CODE(type) == BITINT_TYPE)
        return true;
#endif
    return TREE_CODE(type) == INTEGER_TYPE;
}

/* DECL_ALIGN and TYPE_ALIGN, without turning each from its logarithm. */
inline bool is_less_aligned_than_its_type(const_tree field)
{
    return field->decl_common.align < TREE_TYPE(field)->type_common.align;
}

/* C's front end came to list enumerators as declarations only in GCC 12. */
inline tree enumerator_value(tree entry)
{
    tree value = TREE_VALUE(entry);
    return TREE_CODE(value) == CONST_DECL ? DECL_INITIAL(value) : value;
}

#endif
