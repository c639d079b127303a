/* Follows a shape and its entry's text side by side, in the order of write.c, and builds nothing.
 * It knows only types without marks. Anything else does not match, and takes the long way.
 *
 * Writing the entry and comparing the two texts would need less code, but the writer alone takes
 * five times the instructions of the plugin's whole check. */
#include "core/lock/unchanged.h"

#include "core/lock/words.h"
#include "core/shape/spelling.h"

#include <string.h>

enum {
    DEEPEST = 32,
    /* What such an entry does not record. */
    UNRECORDED_MARKS = CTD_CONST | CTD_VOLATILE | CTD_ATOMIC | CTD_MANAGED | CTD_IN_UNION |
                       CTD_PRIVATE | CTD_PROTECTED | CTD_FOLLOWS_FILE_OFFSET_BITS |
                       CTD_FOLLOWS_TIME_BITS | CTD_NAMED_ORDERS,
};

enum holding {
    BY_VALUE,
    POINTED_TO,
    IN_POINTED_ARRAY,
};

struct matcher {
    const struct ctd_table *table;
    const char *at;
    const char *end;
    uint32_t pointer_size;
    unsigned depth;
};

static inline bool match_bytes(struct matcher *matcher, const char *bytes, size_t length)
{
    if ((size_t)(matcher->end - matcher->at) < length || memcmp(matcher->at, bytes, length) != 0)
        return false;
    matcher->at += length;
    return true;
}

#define MATCH(matcher, literal) match_bytes(matcher, literal, sizeof(literal) - 1)

static inline bool match_text(struct matcher *matcher, const char *text)
{
    return match_bytes(matcher, text, strlen(text));
}

/* An entry ends in a brace, so its digits end before it does. */
static inline bool match_number(struct matcher *matcher, uint64_t number)
{
    const char *at = matcher->at;
    uint64_t value = 0;
    while (ctd_is_digit(*at))
        value = value * 10 + (uint64_t)(*at++ - '0');
    const size_t length = (size_t)(at - matcher->at);
    matcher->at = at;
    return value == number && length && length < sizeof "9999999999999999999";
}

static bool match_keyword(struct matcher *matcher, const struct ctd_type *type)
{
    return type->kind == CTD_STRUCT  ? MATCH(matcher, "struct")
           : type->kind == CTD_UNION ? MATCH(matcher, "union")
                                     : MATCH(matcher, "enum");
}

/* All but the opening " (size ". */
static bool match_extent(struct matcher *matcher, const struct ctd_type *type)
{
    return !(type->flags & (CTD_OPAQUE | CTD_LACKS_OFFSETS | CTD_IRREGULAR | CTD_BY_ADDRESS)) &&
           !type->detail && match_number(matcher, type->size) && MATCH(matcher, ", align ") &&
           match_number(matcher, type->align) &&
           (!(type->flags & CTD_PACKED) || MATCH(matcher, ", packed")) && MATCH(matcher, ")");
}

static bool match_body(struct matcher *matcher, const struct ctd_type *type);
static bool match_type(struct matcher *matcher, uint32_t index, enum holding holding);

/* The elements of an array behind a pointer may owe their size to another entry. */
static bool match_tagged(struct matcher *matcher, const struct ctd_type *type, enum holding holding)
{
    const bool is_typedef = MATCH(matcher, "typedef ");
    if (!match_keyword(matcher, type))
        return false;
    if (!is_typedef && MATCH(matcher, " (size "))
        return match_extent(matcher, type) && (!MATCH(matcher, " {") || match_body(matcher, type));
    if (!type->name || is_typedef != ((type->flags & CTD_TYPEDEF_NAME) != 0) ||
        !MATCH(matcher, " ") || !match_text(matcher, ctd_string(matcher->table, type->name)))
        return false;
    return MATCH(matcher, " (size ") ? match_extent(matcher, type) : holding == POINTED_TO;
}

static bool match_array(struct matcher *matcher, const struct ctd_type *array, enum holding holding)
{
    const struct ctd_type *types = matcher->table->types;
    const struct ctd_type *innermost = array;
    while (!innermost->target_marks && types[innermost->target].kind == CTD_ARRAY)
        innermost = &types[innermost->target];
    if (innermost->target_marks ||
        !match_type(matcher, innermost->target, holding == BY_VALUE ? BY_VALUE : IN_POINTED_ARRAY))
        return false;
    for (;; array = &types[array->target]) {
        if (!MATCH(matcher, "[") || (array->length && !match_number(matcher, array->length)) ||
            !MATCH(matcher, "]"))
            return false;
        if (array == innermost)
            return true;
    }
}

static bool match_function(struct matcher *matcher, const struct ctd_type *function)
{
    if (function->convention || !match_type(matcher, function->target, BY_VALUE) ||
        !MATCH(matcher, " ("))
        return false;
    for (uint32_t i = 0; i < function->count; i++)
        if ((i && !MATCH(matcher, ", ")) ||
            !match_type(matcher, matcher->table->members[function->first + i].type, BY_VALUE))
            return false;
    return (!(function->flags & CTD_VARIADIC) || MATCH(matcher, ", ...")) && MATCH(matcher, ")");
}

static bool match_composite(struct matcher *matcher, const struct ctd_type *type,
                            enum holding holding)
{
    switch (type->kind) {
    case CTD_POINTER:
        return !(type->target_marks & ~(uint32_t)UNRECORDED_MARKS) &&
               !(type->flags & CTD_REFERENCE) && type->size == matcher->pointer_size &&
               match_type(matcher, type->target, POINTED_TO) &&
               (MATCH(matcher, " *") || MATCH(matcher, "*"));
    case CTD_ARRAY:
        return match_array(matcher, type, holding);
    case CTD_FUNCTION:
        return match_function(matcher, type);
    default:
        return ctd_is_tagged(type) && match_tagged(matcher, type, holding);
    }
}

static inline bool match_integer(struct matcher *matcher, const struct ctd_type *type)
{
    return type->size * 8 == type->detail &&
           (type->flags & CTD_SIGNED ? MATCH(matcher, "int") : MATCH(matcher, "uint")) &&
           match_number(matcher, type->detail);
}

static bool match_type(struct matcher *matcher, uint32_t index, enum holding holding)
{
    const struct ctd_type *type = &matcher->table->types[index];
    switch (type->kind) {
    case CTD_INT:
        return match_integer(matcher, type);
    case CTD_VOID:
        return MATCH(matcher, "void");
    case CTD_CHAR:
        return type->size == 1 && MATCH(matcher, "char");
    case CTD_BOOL:
        return type->size == 1 && MATCH(matcher, "bool");
    case CTD_FLOAT:
        return type->size == ctd_natural_size(type) &&
               match_text(matcher, ctd_floats[type->detail].name);
    default:
        if (matcher->depth == DEEPEST)
            return false;
        matcher->depth++;
        const bool matches = match_composite(matcher, type, holding);
        matcher->depth--;
        return matches;
    }
}

static inline bool match_place(struct matcher *matcher, const struct ctd_member *member)
{
    return (member->bits ? MATCH(matcher, ":") && match_number(matcher, member->bits) &&
                               MATCH(matcher, " at bit ") && match_number(matcher, member->offset)
                         : MATCH(matcher, " at ") && match_number(matcher, member->offset / 8)) &&
           MATCH(matcher, ";");
}

/* Matches the members of `parent` from `*next`, and the closing brace. */
static bool match_fields(struct matcher *matcher, uint32_t *next, uint32_t end, uint32_t parent)
{
    const struct ctd_table *table = matcher->table;
    while (*next < end && table->members[*next].parent == parent) {
        const struct ctd_member *member = &table->members[(*next)++];
        const struct ctd_type *type = &table->types[member->type];
        const uint32_t marks = member->marks & ~(uint32_t)UNRECORDED_MARKS;
        bool matches;
        if (marks == CTD_ANONYMOUS) {
            matches = matcher->depth++ < DEEPEST && match_keyword(matcher, type) &&
                      MATCH(matcher, " (size ") && match_extent(matcher, type) &&
                      MATCH(matcher, " {") && match_fields(matcher, next, end, *next - 1);
            matcher->depth--;
        } else {
            matches = (marks == CTD_UNNAMED
                           ? MATCH(matcher, "unnamed ")
                           : !marks && match_text(matcher, ctd_string(table, member->name)) &&
                                 MATCH(matcher, ": ")) &&
                      !member->alias && member->flag == CTD_NONE &&
                      (type->kind == CTD_INT
                           ? match_integer(matcher, type)
                           : (!member->bits || type->kind == CTD_BOOL ||
                              (type->kind == CTD_ENUM && !(type->flags & CTD_SIGNED))) &&
                                 match_type(matcher, member->type, BY_VALUE));
        }
        if (!matches || !match_place(matcher, member))
            return false;
    }
    return MATCH(matcher, "}");
}

static bool match_body(struct matcher *matcher, const struct ctd_type *type)
{
    uint32_t next = type->first;
    const uint32_t end = next + type->count;
    if (type->kind != CTD_ENUM)
        return match_fields(matcher, &next, end, CTD_NONE) && next == end;
    for (; next < end; next++) {
        const struct ctd_member *member = &matcher->table->members[next];
        const bool is_negative = member->marks & CTD_NEGATIVE;
        if (!match_text(matcher, ctd_string(matcher->table, member->name)) ||
            !(is_negative ? MATCH(matcher, " = -") : MATCH(matcher, " = ")) ||
            !match_number(matcher, is_negative ? 0 - member->offset : member->offset) ||
            !MATCH(matcher, ";"))
            return false;
    }
    return MATCH(matcher, "}");
}

bool ctd_entry_is_unchanged(const struct ctd_lock_section *section,
                            const struct ctd_lock_entry *entry, const struct ctd_shape *shape)
{
    const struct ctd_type *type = &shape->table->types[shape->type];
    struct matcher matcher = {shape->table, entry->start, entry->end, section->pointer_size, 0};
    if (section->is_portable || section->is_shape ||
        section->big_endian != shape->table->big_endian || !ctd_is_tagged(type))
        return false;
    const bool is_typedef = MATCH(&matcher, "typedef ");
    if (!match_keyword(&matcher, type) || !MATCH(&matcher, " "))
        return false;
    return match_text(&matcher, is_typedef ? entry->name : strchr(entry->name, ' ') + 1) &&
           MATCH(&matcher, " (size ") && match_extent(&matcher, type) &&
           (MATCH(&matcher, " rule layout {") || MATCH(&matcher, " rule layout_prefix {")) &&
           match_body(&matcher, type) && matcher.at == entry->end;
}
