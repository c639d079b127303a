/* The common conventions choose registers by what a struct holds: x86-64 for each word of a struct
 * of two words, and Arm and POWER for a struct of nothing but a few floats. */
#include "core/interface/review/passing.h"

enum {
    WORD = 8,
    MOST_WORDS = 8,
    MOST_STEPS = 4096,
};

struct contents {
    unsigned integers; /* a bit for each word that holds one */
    unsigned floats;
    unsigned steps;
    bool is_unknown;
};

static void look_into(const struct ctd_table *table, uint32_t index, uint64_t offset,
                      struct contents *contents)
{
    const struct ctd_type *type = &table->types[index];
    if (!type->size || offset / WORD >= MOST_WORDS)
        return;
    if (++contents->steps > MOST_STEPS || (ctd_is_record(type) && (type->flags & CTD_OPAQUE))) {
        contents->is_unknown = true;
    } else if (ctd_is_record(type)) {
        for (uint32_t i = type->first; i < type->first + type->count; i++)
            if (!(table->members[i].marks & (CTD_ANONYMOUS | CTD_UNNAMED)))
                look_into(table, table->members[i].type, offset + table->members[i].offset / 8,
                          contents);
    } else if (type->kind == CTD_ARRAY || type->kind == CTD_COMPLEX) {
        for (uint64_t at = 0; at < type->size; at += table->types[type->target].size)
            look_into(table, type->target, offset + at, contents);
    } else {
        const bool is_float = type->kind == CTD_FLOAT || type->kind == CTD_VECTOR;
        *(is_float ? &contents->floats : &contents->integers) |= 1U << offset / WORD;
    }
}

bool ctd_pass_alike(const struct ctd_shape *left, const struct ctd_shape *right)
{
    const uint64_t size = left->table->types[left->type].size;
    struct contents sides[2] = {{0}, {0}};
    if (size > (uint64_t)WORD * MOST_WORDS)
        return true;
    look_into(left->table, left->type, 0, &sides[0]);
    look_into(right->table, right->type, 0, &sides[1]);
    if (sides[0].is_unknown || sides[1].is_unknown)
        return true;
    if (size > (uint64_t)2 * WORD)
        return !sides[0].integers == !sides[1].integers;
    return (sides[0].floats & ~sides[0].integers) == (sides[1].floats & ~sides[1].integers);
}
