/* How physical types are written, in messages and in lock text alike. */
#ifndef CTD_SPELLING_H
#define CTD_SPELLING_H

#include "core/shape/shape.h"
#include "core/base/text.h"

struct ctd_float_info {
    const char *name;
    uint8_t bits;      /* that hold the value; storage may be wider */
    uint8_t precision; /* binary digits, or 0 where no conversion is known to be exact */
    uint8_t exponent;  /* bits */
};

struct ctd_logical_info {
    const char *name;
    uint8_t size;
};

extern const struct ctd_float_info ctd_floats[CTD_FLOAT_FORMAT_COUNT];
extern const struct ctd_logical_info ctd_logical_types[CTD_LOGICAL_COUNT];

/* The word for a mark or a flag. A NULL word ends a list of them. */
struct ctd_bit_word {
    const char *word;
    uint32_t bit;
};

/* What may be said of the target of a pointer or an array, in the order in which it is written. */
extern const struct ctd_bit_word ctd_target_words[];

/* "struct", "union" or "enum". */
const char *ctd_keyword(const struct ctd_type *type);

/* "struct point", a typedef's name, or only the keyword for a type with neither. */
const char *ctd_type_name(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type);

/* What follows the keyword in such a name; NULL if it is a typedef's. */
const char *ctd_tag_in(const char *name);

/* That tag, or else the whole name. */
static inline const char *ctd_without_keyword(const char *name)
{
    const char *tag = ctd_tag_in(name);
    return tag ? tag : name;
}

/* Lets a caller write the types that have no target in its own way. */
struct ctd_speller {
    const struct ctd_table *table;
    struct ctd_text *text;
    /* `by_value` is false behind a pointer. NULL means ctd_spell_base. */
    void (*spell_base)(struct ctd_speller *speller, uint32_t type, bool by_value);
    /* Set for lock text, which with `shows_qualifiers` also has all that is known of a function. */
    const char *(*quote)(struct ctd_arena *arena, const char *bytes, size_t length);
    const struct ctd_type *holder; /* the pointer or array whose target was last begun */
    bool shows_qualifiers;         /* of what a pointer points to */
    unsigned depth;
    bool overflowed; /* the type was too deep or too long, so the text is cut short */
    uint32_t limit;  /* on the length of the text */
};

/* Writes the base type, then what is made of it: `char *`, `int32[2][3]`, `void (int32) *`. */
void ctd_spell(struct ctd_speller *speller, uint32_t type, bool by_value);
void ctd_spell_base(struct ctd_speller *speller, uint32_t type, bool by_value);

/* The spelling for a message. A bit-field is named by its own width: `uint3`. */
const char *ctd_spelled(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type,
                        uint32_t bits);

/* The same, as C would qualify it: `char const *`. */
const char *ctd_qualified(struct ctd_arena *arena, const struct ctd_table *table, uint32_t type);

/* An enumerator's value in decimal. */
const char *ctd_enumerator_value(struct ctd_arena *arena, const struct ctd_member *enumerator);

/* "1 byte", "8 bytes". */
const char *ctd_bytes(struct ctd_arena *arena, uint64_t count);

#endif
