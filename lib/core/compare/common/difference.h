/* A difference is a fact about two types, which the walk finds and has no opinion on. One table
 * says which policies allow each kind, and what it does to the programs that were built for a
 * release. */
#ifndef CTD_DIFFERENCE_H
#define CTD_DIFFERENCE_H

#include "core/finding/walk.h"
#include "core/shape/value.h"

/* Where a type stands, which decides what may change in it. */
enum ctd_role {
    CTD_STORED,   /* in a field, an element or a variable */
    CTD_NAMED,    /* behind a pointer or a typedef, where a type's own entry answers for its size */
    CTD_ARGUMENT, /* of a function of the library; and such a function itself */
    CTD_RESULT,
    CTD_EXCHANGED, /* an argument or result of a callback, which either side may call */
    CTD_ROLE_COUNT
};

/* difference.c says what each is. */
enum ctd_difference_kind {
    CTD_NO_DIFFERENCE,

    CTD_NEW_EMPTY_FIELD,
    CTD_NEW_IN_RESERVED,
    CTD_NEW_ARM,
    CTD_NEW_LARGER_ARM,
    CTD_NEW_OVER_FIELD,
    CTD_NEW_PARTLY_RESERVED,
    CTD_NEW_IN_HOLE,
    CTD_NEW_IN_TAIL,
    CTD_NEW_AT_INNER_END,
    CTD_NEW_AT_END,

    CTD_FIELD_GONE,
    CTD_FIELD_MOVED,
    CTD_FIELD_RENAMED,
    CTD_OTHER_WIDTH,
    CTD_OTHER_BYTE_ORDER,
    CTD_OTHER_SIBLING,
    CTD_LESS_ACCESS,

    CTD_OTHER_SIZE,
    CTD_OTHER_ALIGNMENT,
    CTD_LONGER_AS_BASE,
    CTD_BASE_GONE,
    CTD_OTHER_SLOT,
    CTD_SLOT_APPENDED,
    CTD_LESS_USABLE,

    CTD_OTHER_TYPE,
    CTD_OTHER_LENGTH,
    CTD_OTHER_TAG,
    CTD_RESPELT_BITS,
    CTD_REWRAPPED,
    CTD_ENUM_FOR_INTEGER,
    CTD_PLAIN_CHAR,
    CTD_NOW_BOOL,
    CTD_WAS_BOOL,
    CTD_NOW_VOID,
    CTD_WAS_VOID,
    CTD_NOW_QUALIFIED,
    CTD_WAS_QUALIFIED,
    CTD_UNMODELLED,

    CTD_OTHER_ARITY,
    CTD_PROTOTYPE_GIVEN,
    CTD_PROMOTED_PARAMETER,
    CTD_RESULT_ADDED,
    CTD_OTHER_CONVENTION,
    CTD_OTHER_PASSING,
    CTD_LONGER_BOUND,
    CTD_NOW_RETURNS,
    CTD_TYPES_EXCHANGED,
    CTD_NAMES_EXCHANGED,
    CTD_ASSUMPTION_LOST,
    CTD_DEFAULT_GONE,
    CTD_OTHER_DEFAULT,
    CTD_DIFFERENCE_KIND_COUNT
};

struct ctd_opinion {
    enum ctd_finding_kind finding;
    uint32_t allowed_by; /* a rule that has any of these flags */
    /* For a release, a letter for each role: b for a binary break, s for a source break, o for an
     * open finding, and - for none. */
    char impacts[CTD_ROLE_COUNT + 1];
};

extern const struct ctd_opinion ctd_opinions[CTD_DIFFERENCE_KIND_COUNT];

static inline enum ctd_impact ctd_impact_of(enum ctd_difference_kind kind, enum ctd_role role)
{
    const char letter = ctd_opinions[kind].impacts[role];
    return letter == 'b' ? CTD_BINARY : letter == 's' ? CTD_SOURCE : CTD_HARMLESS;
}

static inline bool ctd_is_new_field(enum ctd_difference_kind kind)
{
    return kind >= CTD_NEW_EMPTY_FIELD && kind <= CTD_NEW_AT_END;
}

#define CTD_THE_RESULT UINT32_MAX

/* Two whole types, which a message quotes when a difference lies somewhere inside them. */
struct ctd_origin {
    const struct ctd_site *site;
    const struct ctd_slot *slots;
    uint32_t parameter;             /* from 1, or CTD_THE_RESULT; 0 outside a function */
    const struct ctd_origin *outer; /* that holds the function or the array; or NULL */
};

/* It lasts only while it is heard. */
struct ctd_difference {
    enum ctd_difference_kind kind;
    const struct ctd_origin *origin;
    const struct ctd_slot *slots; /* the innermost two types */
    enum ctd_role role;
    const char *detail; /* as in "has size 8, expected 4"; NULL if the types say it all */
};

/* Whoever wants the differences themselves, and not a policy's findings. Then the walk does not
 * enter a struct or union other than the first, unless that is embedded and has no name. */
struct ctd_listener {
    void (*hear)(struct ctd_listener *listener, const struct ctd_difference *difference);
    /* Whether two structs, unions or enums are one type, which is compared elsewhere. */
    bool (*are_one)(const struct ctd_listener *listener, const uint32_t types[2]);
    bool minds_only_binary;
    bool is_for_x86;
    bool passes_unions_as_integers; /* even a float that a struct would have in its own register */
};

enum ctd_walk_goal {
    CTD_WALK_TYPES,
    CTD_WALK_FIELDS, /* of two structs or unions, whatever their names */
    CTD_WALK_LEAVES, /* whether the producer has each number and pointer of the contract */
};

struct ctd_listening {
    struct ctd_slot slots[2];
    enum ctd_walk_goal goal;
    enum ctd_role role; /* of the types */
    uint64_t offset;    /* of the leaves in the producer, in bits */
};

#endif
