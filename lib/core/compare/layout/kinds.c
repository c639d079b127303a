/* Sorts a change of type into the kinds that difference.c has opinions on. */
#include "core/compare/layout/layout.h"

struct operand {
    const struct ctd_table *table;
    const struct ctd_slot *slot;
    const struct ctd_type *type;
    enum ctd_kind kind; /* a bit-field of plain char is an integer */
    uint64_t width;
};

static struct operand operand_of(const struct ctd_comparer *comparer,
                                 const struct ctd_slot slots[2], enum ctd_side side)
{
    const struct ctd_slot *slot = &slots[side];
    const struct ctd_type *type = ctd_type_at(comparer, side, slot->type);
    return (struct operand){comparer->tables[side], slot, type,
                            type->kind == CTD_CHAR && slot->bits ? CTD_INT : type->kind,
                            slot->bits ? slot->bits : type->size * 8};
}

static bool is_integer(const struct operand *operand)
{
    return (operand->kind >= CTD_BOOL && operand->kind <= CTD_INT) || operand->kind == CTD_ENUM;
}

/* An integer, or a pointer that nobody can follow. */
static bool is_token(const struct operand *operand)
{
    if (operand->kind != CTD_POINTER)
        return is_integer(operand) ||
               (operand->kind == CTD_LOGICAL && operand->type->detail != CTD_DECIMAL);
    const struct ctd_type *target = &operand->table->types[operand->type->target];
    return target->kind == CTD_VOID || (target->flags & CTD_OPAQUE);
}

/* Whether no value of an enum reaches its top bit, so that its sign cannot matter. */
static bool is_small_enum(const struct operand *operand)
{
    const struct ctd_type *type = operand->type;
    bool is_small = operand->kind == CTD_ENUM && (type->count || !operand->slot->bits);
    for (uint32_t i = type->first; is_small && i < type->first + type->count; i++)
        is_small = operand->slot->bits
                       ? !(operand->table->members[i].offset >> (operand->width - 1))
                       : !(operand->table->members[i].marks & CTD_NEGATIVE);
    return is_small;
}

static bool signs_differ(const struct operand *now, const struct operand *was)
{
    const bool has_enum = now->kind == CTD_ENUM || was->kind == CTD_ENUM;
    if (((now->type->flags | was->type->flags) & CTD_ANY_SIGN) ||
        ctd_bits_are_signed(now->table, now->slot->type, now->slot->marks) ==
            ctd_bits_are_signed(was->table, was->slot->type, was->slot->marks))
        return false;
    if (has_enum && was->slot->bits)
        return !now->table->predates_facts && !was->table->predates_facts && !is_small_enum(was);
    /* Whether an enum without negative values is signed is the compiler's whim. */
    return !has_enum ||
           (now->kind != was->kind && !is_small_enum(now->kind == CTD_ENUM ? now : was));
}

static enum ctd_difference_kind tell_enums_apart(const struct ctd_comparer *comparer,
                                                 const struct operand *now,
                                                 const struct operand *was)
{
    /* A lock may name an enum behind a pointer without its size. */
    const bool is_sized = now->type->size && was->type->size;
    /* To a policy, an enum matches any integer of its size. */
    const bool minds_sign = comparer->check->listener || was->slot->bits;
    const bool is_kept = now->width == was->width && !(minds_sign && signs_differ(now, was));
    if (now->kind == was->kind)
        return is_kept || !is_sized || (comparer->flags & CTD_STRUCTURAL) ? CTD_NO_DIFFERENCE
                                                                          : CTD_OTHER_TYPE;
    if (!is_kept || !is_sized)
        return CTD_OTHER_TYPE;
    const enum ctd_kind other = now->kind == CTD_ENUM ? was->kind : now->kind;
    return other == CTD_INT        ? CTD_ENUM_FOR_INTEGER
           : other == CTD_CHAR     ? CTD_PLAIN_CHAR
           : now->kind == CTD_BOOL ? CTD_NOW_BOOL
                                   : CTD_WAS_BOOL;
}

static enum ctd_difference_kind tell_integers_apart(const struct operand *now,
                                                    const struct operand *was, enum ctd_role role)
{
    if (now->width != was->width)
        return CTD_OTHER_TYPE;
    if ((now->kind == CTD_BOOL) != (was->kind == CTD_BOOL)) {
        if ((now->slot->marks | was->slot->marks) & CTD_BOOLEAN)
            return CTD_NO_DIFFERENCE;
        return now->width == 1         ? CTD_RESPELT_BITS
               : now->kind == CTD_BOOL ? CTD_NOW_BOOL
                                       : CTD_WAS_BOOL;
    }
    if (now->kind != was->kind)
        return (now->type->flags | was->type->flags) & CTD_STAND_IN ? CTD_NO_DIFFERENCE
                                                                    : CTD_PLAIN_CHAR;
    if (now->kind != CTD_INT)
        return CTD_NO_DIFFERENCE;
    /* A flag is a flag, and the bytes of a buffer are bytes, whatever their sign. */
    if (signs_differ(now, was))
        return now->width == 1 || (now->width == 8 && role == CTD_NAMED) ? CTD_RESPELT_BITS
                                                                         : CTD_OTHER_TYPE;
    return now->slot->bits || was->slot->bits || now->type->detail == was->type->detail
               ? CTD_NO_DIFFERENCE
               : CTD_OTHER_TYPE;
}

static enum ctd_difference_kind tell_kinds_apart(const struct operand *now,
                                                 const struct operand *was, enum ctd_role role)
{
    /* A typedef of void is one way to write an opaque type. */
    if (role == CTD_NAMED && (now->kind == CTD_VOID || was->kind == CTD_VOID))
        return CTD_WAS_VOID;
    if (was->kind == CTD_VOID && (is_integer(now) || now->kind == CTD_POINTER))
        return CTD_RESULT_ADDED;
    if (now->width != was->width || !was->width)
        return CTD_OTHER_TYPE;
    if (ctd_is_record(now->type) || ctd_is_record(was->type) || now->kind == CTD_ARRAY ||
        was->kind == CTD_ARRAY)
        return CTD_REWRAPPED;
    return is_token(now) && is_token(was) && !signs_differ(now, was) ? CTD_RESPELT_BITS
                                                                     : CTD_OTHER_TYPE;
}

enum ctd_difference_kind ctd_tell_apart(const struct ctd_comparer *comparer,
                                        const struct ctd_slot slots[2], enum ctd_role role)
{
    const struct operand now = operand_of(comparer, slots, CTD_PRODUCER);
    const struct operand was = operand_of(comparer, slots, CTD_CONTRACT);
    if (is_integer(&now) && is_integer(&was))
        return now.kind == CTD_ENUM || was.kind == CTD_ENUM ? tell_enums_apart(comparer, &now, &was)
                                                            : tell_integers_apart(&now, &was, role);
    /* Whether a struct that became a union is the same type is for its name to say. */
    if (comparer->check->listener && ctd_is_record(now.type) && ctd_is_record(was.type))
        return CTD_NO_DIFFERENCE;
    if (now.kind != was.kind)
        return tell_kinds_apart(&now, &was, role);
    const bool keeps_width = now.width == was.width || ((comparer->flags & CTD_STRUCTURAL) &&
                                                        !slots[0].bits && !slots[1].bits);
    switch (now.kind) {
    case CTD_POINTER:
        return !keeps_width ? CTD_OTHER_TYPE
               : (now.type->flags ^ was.type->flags) & (CTD_REFERENCE | CTD_RVALUE)
                   ? CTD_RESPELT_BITS
                   : CTD_NO_DIFFERENCE;
    case CTD_MEMBER_POINTER:
        return keeps_width && !strcmp(ctd_string(now.table, now.type->name),
                                      ctd_string(was.table, was.type->name))
                   ? CTD_NO_DIFFERENCE
                   : CTD_OTHER_TYPE;
    case CTD_FLOAT:
    case CTD_LOGICAL:
    case CTD_VECTOR:
        return keeps_width && now.type->detail == was.type->detail &&
                       now.type->length == was.type->length
                   ? CTD_NO_DIFFERENCE
                   : CTD_OTHER_TYPE;
    default:
        return CTD_NO_DIFFERENCE;
    }
}

enum {
    LARGEST_IN_REGISTERS = 128, /* eight vectors, on POWER */
    TWO_WORDS = 16,
    MOST_STEPS = 4096,
};

/* The kinds of member that a small struct holds, and where. */
struct contents {
    uint32_t
        starts[LARGEST_IN_REGISTERS]; /* a bit for each kind and size that starts at this byte */
    uint32_t kinds;                   /* a bit for each enum ctd_kind; integers are CTD_INT */
    bool has_union;
    unsigned steps;
};

static void look_into(const struct ctd_table *table, uint32_t index, uint64_t offset,
                      struct contents *contents)
{
    const struct ctd_type *type = &table->types[index];
    if (!type->size || offset >= LARGEST_IN_REGISTERS || ++contents->steps > MOST_STEPS)
        return;
    if (ctd_is_record(type) && !(type->flags & CTD_OPAQUE)) {
        contents->has_union |= type->kind == CTD_UNION;
        for (CTD_MEMBERS(member, table, type)) {
            contents->has_union |= (member->marks & CTD_IN_UNION) != 0;
            if (!(member->marks & CTD_ANONYMOUS))
                look_into(table, member->type, offset + member->offset / 8, contents);
        }
    } else if (type->kind == CTD_ARRAY || type->kind == CTD_COMPLEX) {
        for (uint64_t at = 0; at < type->size && at < LARGEST_IN_REGISTERS;
             at += table->types[type->target].size)
            look_into(table, type->target, offset + at, contents);
    } else {
        const bool is_float = type->kind == CTD_FLOAT || type->kind == CTD_VECTOR;
        const unsigned group = !is_float ? 0 : type->kind == CTD_FLOAT ? 8 : 16;
        contents->kinds |= 1U << (is_float || ctd_is_record(type) ? type->kind : CTD_INT);
        contents->starts[offset] |= 1U << (group + __builtin_ctzll(type->size | 0x80));
    }
}

bool ctd_may_travel_apart(const struct ctd_comparer *comparer, const uint32_t types[2])
{
    const struct ctd_type *now = ctd_type_at(comparer, CTD_PRODUCER, types[CTD_PRODUCER]);
    const struct ctd_type *was = ctd_type_at(comparer, CTD_CONTRACT, types[CTD_CONTRACT]);
    const struct ctd_table *const *tables = comparer->tables;
    /* Debug information has a transparent union as its first member. */
    if (!ctd_is_record(now) || !ctd_is_record(was))
        return ctd_is_record(now) != ctd_is_record(was) && was->kind != CTD_UNSUPPORTED &&
               !(now->kind == CTD_UNION && was->kind == CTD_POINTER && tables[1]->lacks_marks &&
                 !tables[0]->lacks_marks);
    const bool know_classes = tables[0]->lacks_marks == tables[1]->lacks_marks &&
                              !tables[0]->predates_facts && !tables[1]->predates_facts &&
                              now->size && was->size;
    if (know_classes && ((now->flags | was->flags) & CTD_BY_ADDRESS))
        return (now->flags ^ was->flags) & CTD_BY_ADDRESS;
    if (now->size != was->size || was->size > LARGEST_IN_REGISTERS)
        return false;
    struct contents sides[2] = {{.steps = 0}, {.steps = 0}};
    look_into(tables[CTD_PRODUCER], types[CTD_PRODUCER], 0, &sides[CTD_PRODUCER]);
    look_into(tables[CTD_CONTRACT], types[CTD_CONTRACT], 0, &sides[CTD_CONTRACT]);
    const uint32_t either = sides[0].kinds | sides[1].kinds;
    /* Of a type from another library, a lock knows only how large it is. */
    if (either & (1U << CTD_STRUCT | 1U << CTD_UNION))
        return false;
    if (comparer->check->listener->passes_unions_as_integers && was->size <= TWO_WORDS &&
        (either & 1U << CTD_FLOAT) && sides[0].has_union != sides[1].has_union)
        return true;
    /* Past two words, only a vector stays in registers, or elsewhere a row of floats. */
    const bool is_in_memory = comparer->check->listener->is_for_x86
                                  ? !(either & 1U << CTD_VECTOR)
                                  : sides[0].kinds & sides[1].kinds & 1U << CTD_INT;
    return !(was->size > TWO_WORDS && is_in_memory) &&
           memcmp(sides[0].starts, sides[1].starts, sizeof sides[0].starts) != 0;
}
