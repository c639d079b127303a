/* Shapes: the physical facts and marks of C types, as flat tables with 32-bit indices.
 *
 * A table holds types, members and strings. A member is a field or a base, an enumerator, a
 * parameter or a slot of a virtual table. A shape is a table and the index of one type in it.
 * Shapes may be cyclic. blob.h and lock/section.h have their two encodings. */
#ifndef CTD_SHAPE_H
#define CTD_SHAPE_H

#include "core/base/arena.h"

#include <stdbool.h>
#include <string.h>

/* No type, or no member. A string index of 0 is the empty string. */
#define CTD_NONE UINT32_MAX

/* How far anything that walks a shape recurses before it refuses. */
#define CTD_MAX_DEPTH 4096

/* The numbers of these enums are stored in compiled programs: only append. */
enum ctd_kind {
    CTD_VOID,
    CTD_BOOL,
    CTD_CHAR,     /* plain char */
    CTD_INT,      /* detail: width in bits */
    CTD_FLOAT,    /* detail: enum ctd_float_format */
    CTD_LOGICAL,  /* detail: enum ctd_logical; length: a decimal's CTD_DECIMAL_DIGITS */
    CTD_COMPLEX,  /* of target */
    CTD_VECTOR,   /* length lanes of target */
    CTD_ENUM,     /* members are enumerators */
    CTD_POINTER,  /* to target */
    CTD_ARRAY,    /* length elements of target */
    CTD_FUNCTION, /* returns target; members are parameters */
    CTD_STRUCT,   /* detail: the bytes at its end that a derived class may use */
    CTD_UNION,
    CTD_UNSUPPORTED,    /* name says what it is, and alias how the compiler spells it */
    CTD_MEMBER_POINTER, /* to a member of the class `name`, whose type is target */
    /* Only `spelling` and `slots` lead to these two, so a walk that has no use for them meets none.
     */
    CTD_TYPEDEF, /* of target, which is never a typedef; align is 0 unless it asks for one */
    CTD_SLOTS,   /* members are virtual functions, with the number of their slot as offset, and as
                  * alias the base whose table has them, unless that is the class's own */
};

enum ctd_float_format {
    CTD_FLOAT16,
    CTD_BFLOAT16,
    CTD_FLOAT32,
    CTD_FLOAT64,
    CTD_FLOAT80,
    CTD_FLOAT128,
    CTD_DOUBLE_DOUBLE,
    CTD_DECIMAL_FLOAT32,
    CTD_DECIMAL_FLOAT64,
    CTD_DECIMAL_FLOAT128,
    CTD_FLOAT_FORMAT_COUNT
};

enum ctd_logical {
    CTD_DATE,
    CTD_TIME_MILLIS,
    CTD_TIME_MICROS,
    CTD_TIMESTAMP_MILLIS,
    CTD_TIMESTAMP,
    CTD_TIMESTAMP_NANOS,
    CTD_LOCAL_TIMESTAMP_MILLIS,
    CTD_LOCAL_TIMESTAMP,
    CTD_LOCAL_TIMESTAMP_NANOS,
    CTD_DECIMAL,
    CTD_LOGICAL_COUNT
};

#define CTD_MAX_DECIMAL_PRECISION 38
#define CTD_DECIMAL_DIGITS(precision, scale) ((uint64_t)(precision) << 8 | (uint64_t)(scale))
#define CTD_DECIMAL_PRECISION(type) ((unsigned)((type)->length >> 8))
#define CTD_DECIMAL_SCALE(type) ((unsigned)((type)->length & 0xff))

enum ctd_type_flag {
    CTD_SIGNED = 1 << 0,
    CTD_OPAQUE = 1 << 1,        /* its members are unknown: incomplete, or only named by a lock */
    CTD_FLEXIBLE = 1 << 2,      /* an array written [] or [0] */
    CTD_VARIADIC = 1 << 3,      /* a function that ends in ... */
    CTD_TYPEDEF_NAME = 1 << 4,  /* name is a typedef's, as there is no tag */
    CTD_LACKS_OFFSETS = 1 << 5, /* they vary at run time, or do not fit 64 bits */
    /* Why a layout is as it is. These explain findings, and never cause one. */
    CTD_PACKED_BY_ATTRIBUTE = 1 << 6,
    CTD_PACKED_BY_PRAGMA = 1 << 7,
    CTD_PACKED_BY_FLAG = 1 << 8,
    CTD_SHORT_ENUM = 1 << 9,
    CTD_REORDERED = 1 << 13, /* by Rust */
    /* What another language cannot say. These come only from debug information, and are not stored.
     * A stand-in void is whatever a pointer points to, and a stand-in byte is also plain char. A
     * stand-in struct, union or enum need not have C's name. */
    CTD_STAND_IN = 1 << 14,
    CTD_ANY_SIGN = 1 << 15,
    /* Of a function. */
    CTD_UNPROTOTYPED = 1 << 16,
    CTD_NORETURN = 1 << 17,
    CTD_METHOD = 1 << 18,           /* it also takes `this` */
    CTD_KNOWN_CONVENTION = 1 << 19, /* even though its table predates facts */
    /* Of a pointer. */
    CTD_REFERENCE = 1 << 20,
    CTD_RVALUE = 1 << 21, /* and CTD_REFERENCE */
    CTD_DECAYED =
        1 << 22, /* a parameter that is written as an array, of `length` if that is not 0 */
    /* Of C++'s classes and enums. */
    CTD_IRREGULAR = 1 << 23,  /* it has no standard layout, so only a layout policy can check it */
    CTD_BY_ADDRESS = 1 << 24, /* it is passed so, for its copy constructor or destructor */
    CTD_FINAL = 1 << 25,
    CTD_SEALED = 1 << 26,     /* it has only private constructors */
    CTD_UNCOPYABLE = 1 << 27, /* it declares a copy constructor that is deleted or not public */
    CTD_CLASS = 1 << 28,      /* it is written `class`, or `enum class` */
};

#define CTD_PACKED (CTD_PACKED_BY_ATTRIBUTE | CTD_PACKED_BY_PRAGMA | CTD_PACKED_BY_FLAG)

enum ctd_mark {
    CTD_OPTIONAL = 1 << 0,
    CTD_COUNTED = 1 << 1, /* with no count member, the length is kept outside the shape */
    CTD_KEYED = 1 << 2,
    CTD_BOOLEAN = 1 << 3,
    CTD_IGNORE = 1 << 4,
    CTD_RESERVED = 1 << 5,
    CTD_NONSTRING = 1 << 6,
    CTD_CONTAINED = 1 << 7,  /* the field stands for its struct, as in CTDC_MAYBE and CTDC_LIST */
    CTD_BIG_ENDIAN = 1 << 8, /* with neither order, the table's own applies */
    CTD_LITTLE_ENDIAN = 1 << 9,
    CTD_ANONYMOUS = 1 << 10, /* an anonymous struct or union; its fields come next */
    CTD_IN_UNION = 1 << 11,  /* may share storage with another member */
    CTD_NEGATIVE = 1 << 12,  /* an enumerator whose offset is two's complement */
    CTD_UNNAMED = 1 << 13,   /* a bit-field with no name */
    /* The typedef's width follows a macro. These too only explain findings. */
    CTD_FOLLOWS_FILE_OFFSET_BITS = 1 << 14,
    CTD_FOLLOWS_TIME_BITS = 1 << 15,
    CTD_MISUSED = 1 << 16, /* a mark here has been reported as wrong, so no verdict holds */
    /* Qualifiers, of a member or of a pointer's target. Only conversion heeds them. */
    CTD_CONST = 1 << 17,
    CTD_VOLATILE = 1 << 18, /* or atomic */
    CTD_ATOMIC = 1 << 19,
    CTD_MANAGED = 1 << 20, /* a C++ class with its own copy constructor or destructor */
    CTD_BASE =
        1 << 21, /* a base class, unless the class has standard layout and is in no interface */
    CTD_VIRTUAL = 1 << 22, /* a virtual base */
    CTD_PRIVATE = 1 << 23,
    CTD_PROTECTED = 1 << 24,
    CTD_SIGNED_BITS = 1 << 25, /* a bit-field of an enum that is signed */
    /* The order that a typedef's name gives, as in __be16. The compiler does nothing about it. */
    CTD_NAMED_BIG_ENDIAN = 1 << 26,
    CTD_NAMED_LITTLE_ENDIAN = 1 << 27,
    CTD_RAW_BYTE = 1 << 28, /* ctdc_byte */
    CTD_MUTABLE = 1 << 29,
};

#define CTD_NAMED_ORDERS ((uint32_t)(CTD_NAMED_BIG_ENDIAN | CTD_NAMED_LITTLE_ENDIAN))

enum ctd_default_kind {
    CTD_NO_DEFAULT,
    CTD_DEFAULT_INTEGER, /* in decimal; 0 is also NULL, and an empty list or map */
    CTD_DEFAULT_REAL,    /* as printf's %g writes it in the C locale */
    CTD_DEFAULT_STRING,
};

struct ctd_type {
    uint64_t size; /* in bytes; 0 for a type known only by name */
    uint64_t length;
    uint32_t align; /* in bytes; 0 where it is not known, and then not compared */
    uint32_t kind;
    uint32_t flags;
    uint32_t name;
    uint32_t target;
    uint32_t target_marks; /* from the typedef of an element or a pointer's target */
    uint32_t first;        /* member */
    uint32_t count;
    uint32_t detail;
    uint32_t spelling;   /* a link to the typedef by which the target is written */
    uint32_t alias;      /* the name of a class without its template arguments and outer classes */
    uint32_t slots;      /* a link to the virtual functions of a class */
    uint32_t convention; /* of a function, unless it is the default: "ms_abi" */
    /* Where the result and each argument travel, as the compiler says: "ax, di, xmm0". Empty if
     * that is not known. */
    uint32_t passing;
    uint32_t unused; /* so that there is no padding, and equal types are equal bytes */
};

struct ctd_member {
    uint64_t offset; /* in bits, from the start of the named type; or an enumerator's value */
    uint32_t name;
    uint32_t alias; /* CTDC_NAME */
    uint32_t type;
    uint32_t marks;
    uint32_t bits;   /* of a bit-field, else 0 */
    uint32_t count;  /* the sibling member that holds the length */
    uint32_t flag;   /* the sibling member that says whether this one is set */
    uint32_t parent; /* the CTD_ANONYMOUS member that holds this one */
    uint32_t default_text;
    uint32_t default_kind;
    uint32_t spelling; /* a link to the typedef by which the type is written */
    uint32_t unused;
};

/* See notes.h. */
struct ctd_note {
    uint32_t member;
    uint32_t kind;
    uint32_t texts[2];
};

struct ctd_table {
    const struct ctd_type *types;
    const struct ctd_member *members;
    const char *strings;
    uint32_t type_count;
    uint32_t member_count;
    uint32_t strings_size;
    bool big_endian;
    const struct ctd_note *notes;
    uint32_t note_count;
    bool lacks_marks; /* it is from debug information, so that a mark which it lacks is unknown */
    /* It was stored before version 3, so that the flags from CTD_UNPROTOTYPED on, conventions,
     * slots, access and the signs of enums are unknown. */
    bool predates_facts;
};

struct ctd_shape {
    const struct ctd_table *table;
    uint32_t type;
};

/* A table under construction. The members of one type must be added one after another. */
struct ctd_builder {
    struct ctd_table table;
    struct ctd_arena *arena;
    struct ctd_type *types;
    struct ctd_member *members;
    char *strings;
    struct ctd_note *notes;
    uint32_t note_capacity;
    uint32_t type_capacity;
    uint32_t member_capacity;
    uint32_t strings_capacity;
};

void ctd_builder_init(struct ctd_builder *builder, struct ctd_arena *arena);

/* Makes room for this much more, which saves copying as the table grows. */
void ctd_builder_reserve(struct ctd_builder *builder, size_t types, size_t members, size_t strings);

static inline uint32_t ctd_add_string(struct ctd_builder *builder, const char *text, size_t length)
{
    const uint32_t string = builder->table.strings_size;
    if (!length)
        return 0;
    if (length >= builder->strings_capacity - string)
        ctd_builder_reserve(builder, 0, 0, length + 1);
    builder->table.strings_size += (uint32_t)length + 1;
    builder->strings[string + length] = '\0';
    memcpy(builder->strings + string, text, length);
    return string;
}

/* `text` may be NULL. */
static inline uint32_t ctd_add_text(struct ctd_builder *builder, const char *text)
{
    return text ? ctd_add_string(builder, text, strlen(text)) : 0;
}

/* Each returns the index of a blank entry. Adding may move `builder->types` or `builder->members`.
 */
static inline uint32_t ctd_add_type(struct ctd_builder *builder, enum ctd_kind kind, uint64_t size)
{
    if (builder->table.type_count == builder->type_capacity)
        ctd_builder_reserve(builder, 1, 0, 0);
    struct ctd_type *blank = &builder->types[builder->table.type_count];
    memset(blank, 0, sizeof *blank);
    blank->size = size;
    blank->kind = kind;
    blank->target = CTD_NONE;
    return builder->table.type_count++;
}

static inline uint32_t ctd_add_member(struct ctd_builder *builder, uint32_t name, uint32_t type)
{
    if (builder->table.member_count == builder->member_capacity)
        ctd_builder_reserve(builder, 0, 1, 0);
    struct ctd_member *blank = &builder->members[builder->table.member_count];
    memset(blank, 0, sizeof *blank);
    blank->name = name;
    blank->type = type;
    blank->count = blank->flag = blank->parent = CTD_NONE;
    return builder->table.member_count++;
}

static inline const char *ctd_string(const struct ctd_table *table, uint32_t string)
{
    return table->strings + string;
}

/* The heads of `for` loops that point at each member of a type, and at each of a list's `items`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare */
#define CTD_MEMBERS(member, table, type)                                                           \
    const struct ctd_member *member = (type)->count ? (table)->members + (type)->first : NULL;     \
    member != NULL &&member < (table)->members + (type)->first + (type)->count;                    \
    member++
#define CTD_EACH(item, list)                                                                       \
    __typeof__(*(list).items) *item = (list).items;                                                \
    item != NULL &&item < (list).items + (list).count;                                             \
    item++

/* Sets `index` to the first below `count` at which `is_before`, an expression of it, is false. */
#define CTD_BISECT(index, count, is_before)                                                        \
    for (uint32_t low = 0, high = (count); (index = low + (high - low) / 2) < high;)               \
    (is_before) ? (low = index + 1) : (high = index)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A link is one more than the index of a type, so that a blank type or member has none. */
static inline uint32_t ctd_link_to(uint32_t type)
{
    return type + 1;
}

/* NULL if there is none. */
static inline const struct ctd_type *ctd_linked(const struct ctd_table *table, uint32_t link)
{
    return link ? &table->types[link - 1] : NULL;
}

/* The name by which a member pairs. */
static inline const char *ctd_member_name(const struct ctd_table *table,
                                          const struct ctd_member *member)
{
    return ctd_string(table, member->alias ? member->alias : member->name);
}

static inline bool ctd_is_record(const struct ctd_type *type)
{
    return type->kind == CTD_STRUCT || type->kind == CTD_UNION;
}

/* A struct, union or enum: what a check or a lock can name. */
static inline bool ctd_is_tagged(const struct ctd_type *type)
{
    return ctd_is_record(type) || type->kind == CTD_ENUM;
}

static inline bool ctd_is_unknown(const struct ctd_type *type)
{
    return type->kind == CTD_VOID && (type->flags & CTD_STAND_IN);
}

/* Of a bit-field with these marks. */
static inline bool ctd_bits_are_signed(const struct ctd_table *table, uint32_t type, uint32_t marks)
{
    return (marks & CTD_SIGNED_BITS) || (table->types[type].flags & CTD_SIGNED);
}

static inline uint64_t ctd_member_width(const struct ctd_table *table,
                                        const struct ctd_member *member)
{
    const struct ctd_type *type = &table->types[member->type];
    if (member->bits || (member->marks & (CTD_UNNAMED | CTD_BASE)))
        return member->marks & CTD_BASE ? (type->size - type->detail) * 8 : member->bits;
    return type->size * 8;
}

/* What a type is that holds no value for a structural policy, such as "a reference"; else NULL. */
const char *ctd_why_no_value(const struct ctd_table *table, const struct ctd_type *type);

/* The CTD_CONTAINED member of a container struct, else CTD_NONE. */
uint32_t ctd_contained_member(const struct ctd_table *table, const struct ctd_type *type);

/* The member of `record` with this C name, else CTD_NONE. Looks outwards from member `near`. */
uint32_t ctd_find_member(const struct ctd_table *table, const struct ctd_type *record,
                         uint32_t near, const char *name);

/* One of CTD_NAMED_ORDERS for an integer's typedef such as `__be16` or `rte_le32_t`; else 0. */
uint32_t ctd_order_named_by(const char *typedef_name);

/* Whether the order of bytes matters to this member: a bit-field, or scalars wider than a byte. */
bool ctd_has_byte_order(const struct ctd_table *table, uint32_t type, uint32_t bits);

#endif
