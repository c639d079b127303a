/* The opinions on each kind of difference. */
#include "core/compare/common/difference.h"

#include "core/rule/rule.h"

#define NONE 0
#define ALL UINT32_MAX
#define LAYOUTS (CTD_SAME_LAYOUT | CTD_OVERLAY)

/* The roles are: stored, named, argument, result, exchanged. An idiom may still excuse a break, and
 * one that follows from another is folded into that. */
/* clang-format off */
const struct ctd_opinion ctd_opinions[CTD_DIFFERENCE_KIND_COUNT] = {
    [CTD_NO_DIFFERENCE]       = {CTD_FINDING_TYPE,    ALL,          "-----"},

    /* A new field, by where it lies. One over an old field is judged by what became of that. */
    [CTD_NEW_EMPTY_FIELD]     = {CTD_FINDING_EXTRA,   ALL,          "-----"},
    [CTD_NEW_IN_RESERVED]     = {CTD_FINDING_EXTRA,   ALL,          "-----"},
    [CTD_NEW_ARM]             = {CTD_FINDING_EXTRA,   ALL,          "-----"},
    [CTD_NEW_LARGER_ARM]      = {CTD_FINDING_EXTRA,   NONE,         "-----"},
    [CTD_NEW_OVER_FIELD]      = {CTD_FINDING_EXTRA,   NONE,         "-----"},
    [CTD_NEW_PARTLY_RESERVED] = {CTD_FINDING_EXTRA,   NONE,         "bbbbb"},
    [CTD_NEW_IN_HOLE]         = {CTD_FINDING_EXTRA,   CTD_MAY_GROW, "bbbbb"},
    [CTD_NEW_IN_TAIL]         = {CTD_FINDING_EXTRA,   NONE,         "bbbbb"},
    [CTD_NEW_AT_INNER_END]    = {CTD_FINDING_EXTRA,   NONE,         "bbbbb"},
    [CTD_NEW_AT_END]          = {CTD_FINDING_EXTRA,   CTD_MAY_GROW, "bbbbb"},

    [CTD_FIELD_GONE]          = {CTD_FINDING_MISSING, NONE,         "bbbbb"},
    [CTD_FIELD_MOVED]         = {CTD_FINDING_OFFSET,  NONE,         "bbbbb"},
    /* It pairs by its id, or by a former name. */
    [CTD_FIELD_RENAMED]       = {CTD_FINDING_MISSING, ALL,          "sssss"},
    [CTD_OTHER_WIDTH]         = {CTD_FINDING_SIZE,    NONE,         "bbbbb"},
    [CTD_OTHER_BYTE_ORDER]    = {CTD_FINDING_TYPE,    NONE,         "bbbbb"},
    /* Another field is its count, or says whether it is set. */
    [CTD_OTHER_SIBLING]       = {CTD_FINDING_TYPE,    NONE,         "bbbbb"},
    [CTD_LESS_ACCESS]         = {CTD_FINDING_ACCESS,  ALL,          "sssss"},

    [CTD_OTHER_SIZE]          = {CTD_FINDING_SIZE,    NONE,         "bbbbb"},
    [CTD_OTHER_ALIGNMENT]     = {CTD_FINDING_ALIGN,   NONE,         "bbbbb"},
    /* It takes bytes in which a derived class keeps its own fields. */
    [CTD_LONGER_AS_BASE]      = {CTD_FINDING_SIZE,    NONE,         "bbbbb"},
    [CTD_BASE_GONE]           = {CTD_FINDING_MISSING, ALL,          "sssss"},
    [CTD_OTHER_SLOT]          = {CTD_FINDING_SLOT,    NONE,         "bbbbb"},
    /* The table of a class that a program derived is too short. */
    [CTD_SLOT_APPENDED]       = {CTD_FINDING_SLOT,    CTD_MAY_GROW, "bbbbb"},
    /* It is now final, or cannot be copied. */
    [CTD_LESS_USABLE]         = {CTD_FINDING_ACCESS,  ALL,          "sssss"},

    /* Another width, sign, unit or kind. */
    [CTD_OTHER_TYPE]          = {CTD_FINDING_TYPE,    NONE,         "bbbbb"},
    [CTD_OTHER_LENGTH]        = {CTD_FINDING_SIZE,    NONE,         "bbbbb"},
    /* Another struct, union or enum. A release then compares the two. */
    [CTD_OTHER_TAG]           = {CTD_FINDING_TYPE,    NONE,         "sssss"},
    /* The same bits, as when a handle becomes an integer, or a pointer a reference. */
    [CTD_RESPELT_BITS]        = {CTD_FINDING_TYPE,    NONE,         "sssss"},
    /* A number becomes a struct of the same size, or the like. A release then looks for its bytes. */
    [CTD_REWRAPPED]           = {CTD_FINDING_TYPE,    NONE,         "sssss"},
    [CTD_ENUM_FOR_INTEGER]    = {CTD_FINDING_TYPE,    LAYOUTS,      "sssss"},
    /* Its sign depends on the target, and the sender of a value extends it by its sign. */
    [CTD_PLAIN_CHAR]          = {CTD_FINDING_TYPE,    NONE,         "ssbbb"},
    /* Any byte but 0 and 1 is undefined in a bool, and the other side may well make one. */
    [CTD_NOW_BOOL]            = {CTD_FINDING_TYPE,    NONE,         "bbbsb"},
    [CTD_WAS_BOOL]            = {CTD_FINDING_TYPE,    NONE,         "oosbb"},
    /* These four are of what a pointer points to. C converts an argument or a result unasked. */
    [CTD_NOW_VOID]            = {CTD_FINDING_TYPE,    NONE,         "ss-ss"},
    [CTD_WAS_VOID]            = {CTD_FINDING_TYPE,    NONE,         "sssss"},
    [CTD_NOW_QUALIFIED]       = {CTD_FINDING_TYPE,    ALL,          "ss-ss"},
    [CTD_WAS_QUALIFIED]       = {CTD_FINDING_TYPE,    ALL,          "sss-s"},
    /* ctdc cannot model it, and it is not as it was. */
    [CTD_UNMODELLED]          = {CTD_FINDING_UNSUPPORTED, NONE,     "bbbbb"},

    [CTD_OTHER_ARITY]         = {CTD_FINDING_TYPE,    NONE,         "bbbbb"},
    /* One side is `f()`, and the other has parameters. */
    [CTD_PROTOTYPE_GIVEN]     = {CTD_FINDING_TYPE,    NONE,         "ss-ss"},
    /* Without a prototype, a caller passes a double for a float, and an int for a short. */
    [CTD_PROMOTED_PARAMETER]  = {CTD_FINDING_TYPE,    ALL,          "bbbbb"},
    /* Old callers do not look at a register, but an old callback does not fill one. */
    [CTD_RESULT_ADDED]        = {CTD_FINDING_TYPE,    NONE,         "bbb-b"},
    [CTD_OTHER_CONVENTION]    = {CTD_FINDING_TYPE,    NONE,         "bbbbb"},
    /* A policy compares the types that decide this. */
    [CTD_OTHER_PASSING]       = {CTD_FINDING_PASSING, ALL,          "bbbbb"},
    [CTD_LONGER_BOUND]        = {CTD_FINDING_SIZE,    ALL,          "bbbbb"},
    /* A caller has no code after the call. */
    [CTD_NOW_RETURNS]         = {CTD_FINDING_TYPE,    ALL,          "bbbbb"},
    /* Each alone might be harmless, as `void *` for `char *` is. */
    [CTD_TYPES_EXCHANGED]     = {CTD_FINDING_TYPE,    ALL,          "bbbbb"},
    [CTD_NAMES_EXCHANGED]     = {CTD_FINDING_MEANING, ALL,          "ooooo"},
    [CTD_ASSUMPTION_LOST]     = {CTD_FINDING_MEANING, ALL,          "ooooo"},
    [CTD_DEFAULT_GONE]        = {CTD_FINDING_MISSING, ALL,          "sssss"},
    [CTD_OTHER_DEFAULT]       = {CTD_FINDING_BODY,    ALL,          "ooooo"},
};
/* clang-format on */
