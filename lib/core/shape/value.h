/* Values: what a field means to a structural policy, whatever C type holds it.
 *
 * `char *` and `char[8]` are both a string; a counted pointer and CTDC_LIST are both a list. A
 * value also says how to reach its bytes, for code that copies them. */
#ifndef CTD_VALUE_H
#define CTD_VALUE_H

#include "core/base/number.h"
#include "core/shape/shape.h"

/* A physical type with its marks: a field, an element, or a pointer's target. */
struct ctd_slot {
    uint32_t type;
    uint32_t marks;
    uint32_t bits;
    uint32_t member; /* CTD_NONE unless it is a field; then `count` and `flag` are its siblings */
    uint32_t count;
    uint32_t flag;
};

enum ctd_form {
    CTD_FORM_BOOL, /* bool, or an integer marked CTDC_BOOLEAN */
    CTD_FORM_CHAR,
    CTD_FORM_INT,
    CTD_FORM_FLOAT,
    CTD_FORM_LOGICAL,
    CTD_FORM_ENUM,
    CTD_FORM_STRING, /* these three are held in a pointer or an array */
    CTD_FORM_LIST,
    CTD_FORM_MAP,
    CTD_FORM_STRUCT,
    CTD_FORM_UNION,
    CTD_FORM_RAW, /* only itself: other pointers, complex and vector types */
    CTD_FORM_UNSUPPORTED,
};

/* One move towards the bytes of a value. */
struct ctd_step {
    uint32_t member; /* into this field of the current struct; CTD_NONE: through the pointer */
    uint32_t flag;   /* a sibling of `member`; the value is absent unless it is set */
    bool nullable;   /* the value is absent if the pointer is NULL */
};

#define CTD_MAX_STEPS 6

struct ctd_value {
    enum ctd_form form;
    /* Where the steps end. `count` is a sibling of the last step's member. */
    struct ctd_slot slot;
    /* They start at the struct that has the field, or at the element. */
    struct ctd_step steps[CTD_MAX_STEPS];
    uint32_t step_count;
    bool optional;
    bool nullable; /* `slot` is a pointer, and NULL there means absent */
};

struct ctd_slot ctd_slot_of_type(uint32_t type);
struct ctd_slot ctd_slot_of_member(const struct ctd_table *table, uint32_t member);

/* The element of a list or map, or the target of a pointer. */
struct ctd_slot ctd_slot_of_element(const struct ctd_table *table, const struct ctd_slot *slot);

/* Looks through containers and pointers for the value that `slot` holds. */
void ctd_value_of(const struct ctd_table *table, const struct ctd_slot *slot,
                  struct ctd_value *value);

/* The same for a field, and for the element of a list or map. */
struct ctd_value ctd_member_value(const struct ctd_table *table, uint32_t member);
struct ctd_value ctd_element_value(const struct ctd_table *table, const struct ctd_value *sequence);

/* Goes on from a struct value into the field `start`, which stands for the whole of it. */
void ctd_value_enter(const struct ctd_table *table, const struct ctd_slot *start,
                     struct ctd_value *value);

/* The members of a struct that are fields of their own to a structural policy: those with a name
 * that are not ignored or reserved, and are no other's count or flag. */
const uint32_t *ctd_list_fields(struct ctd_arena *arena, const struct ctd_table *table,
                                const struct ctd_type *record, uint32_t *count);

/* Whether a field is optional or has a default. */
bool ctd_may_go_unfed(const struct ctd_table *table, const struct ctd_slot *field);

static inline bool ctd_is_scalar(const struct ctd_value *value)
{
    return value->form <= CTD_FORM_LOGICAL;
}

static inline bool ctd_is_sequence(const struct ctd_value *value)
{
    return value->form >= CTD_FORM_STRING && value->form <= CTD_FORM_MAP;
}

static inline bool ctd_value_is_counted(const struct ctd_value *value)
{
    return value->slot.marks & CTD_COUNTED;
}

/* The most that a string, list or map can hold; 0 if there is no bound. */
static inline uint64_t ctd_value_bound(const struct ctd_table *table, const struct ctd_value *value)
{
    const struct ctd_type *type = &table->types[value->slot.type];
    return type->kind == CTD_ARRAY ? type->length : 0;
}

/* The range of an integer value. */
bool ctd_range_holds(struct ctd_int_range outer, struct ctd_int_range inner);
struct ctd_int_range ctd_slot_range(const struct ctd_table *table, const struct ctd_slot *slot);

/* "int32", "string", "list of optional string", "struct geo". */
const char *ctd_value_text(struct ctd_arena *arena, const struct ctd_table *table,
                           const struct ctd_value *value);

#endif
