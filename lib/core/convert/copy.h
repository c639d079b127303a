/* Copies: what a conversion does for each value. */
#ifndef CTD_COPY_H
#define CTD_COPY_H

#include "core/compare/common/plan.h"
#include "core/shape/value_rules.h"

enum ctd_copy_kind {
    CTD_COPY_FILL,     /* nothing feeds it: its default, or else absent */
    CTD_COPY_SCALAR,   /* an assignment, which may widen */
    CTD_COPY_NARROW,   /* an assignment of a number that may not fit */
    CTD_COPY_BOOL,     /* an assignment of 0 or 1; any other byte in a bool is a bad value */
    CTD_COPY_BYTES,    /* the representations are the same */
    CTD_COPY_ENUM,     /* through `cases` */
    CTD_COPY_ADDRESS,  /* the destination's last step is a pointer, which borrows the source */
    CTD_COPY_SEQUENCE, /* a string, list or map; a pointer borrows, an array gets `parts[0]` */
    CTD_COPY_RECORD,   /* `parts`, in order */
};

struct ctd_enum_case {
    uint32_t from; /* members */
    uint32_t to;
};

struct ctd_copy {
    enum ctd_copy_kind kind;
    /* By enum ctd_side. For an address, their steps stop at what is borrowed. */
    struct ctd_value values[2];
    /* For a sequence with none, its elements are copied as bytes. */
    struct ctd_copy *parts;
    struct ctd_enum_case *cases;
    uint32_t count;
    const struct ctd_way *ways[2]; /* to the structs where the steps start */
    /* If the bytes that it moves as they are could hold a bad bool, the copy that tests them. */
    const struct ctd_copy *checked;
    uint64_t flags; /* of an enum of flags that has only gained others: the bits that may be set */
    uint64_t room;  /* of a sequence that `may_overflow`: the most that the destination takes */
    bool may_overflow;
    bool changes_type; /* it borrows one struct type as another */
};

/* How a conversion holds a value to its ranges and lengths. That is apart from the copy, so it also
 * covers what is copied as a block, or only borrowed. */
struct ctd_inspection {
    struct ctd_value value;
    const struct ctd_way *way;      /* to the struct where its steps start */
    const struct ctd_limits *range; /* each may be NULL */
    const struct ctd_limits *length;
    struct ctd_inspection *first; /* of a struct's fields, or of every element */
    struct ctd_inspection *next;
};

/* Whether the bytes of a value can say that it is absent. */
bool ctd_can_be_absent(const struct ctd_value *value);

/* A typedef such as __be16 has the last word, then an attribute of the struct, then the target. */
bool ctd_is_big_endian_value(const struct ctd_table *table, uint32_t marks);

/* The field whose default applies to a value, or CTD_NONE. */
uint32_t ctd_default_member(const struct ctd_table *table, const struct ctd_value *value);

#endif
