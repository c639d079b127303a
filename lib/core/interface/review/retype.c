/* A retype is binary unless it keeps size, sign and passing convention, at every level of pointer.
 * If it keeps them it is a source break, unless C converts the one type to the other unasked. */
#include "core/interface/review/retype.h"

#include "core/interface/review/passing.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SPELLING = 300,
    MOST_ELEMENTS = 1 << 16, /* that are looked for one by one */
};

static const struct ctd_retype harmless = {.impact = CTD_HARMLESS};

const char *ctd_reviewed_spelling(const struct ctd_reviewer *reviewer, enum ctd_side side,
                                  uint32_t type)
{
    struct ctd_text text = {.arena = reviewer->arena};
    ctd_spell(&(struct ctd_speller){.table = reviewer->sides[side]->table,
                                    .text = &text,
                                    .limit = LONGEST_SPELLING,
                                    .shows_qualifiers = true},
              type, true);
    return text.bytes;
}

static struct ctd_retype differ(const struct ctd_reviewer *reviewer, const uint32_t types[2],
                                enum ctd_impact impact, const char *detail)
{
    if (impact == CTD_HARMLESS)
        return harmless;
    const char *change = ctd_format(reviewer->arena, "%s to %s",
                                    ctd_reviewed_spelling(reviewer, CTD_CONTRACT, types[1]),
                                    ctd_reviewed_spelling(reviewer, CTD_PRODUCER, types[0]));
    return (struct ctd_retype){impact, change, NULL, detail};
}

static struct ctd_retype worse(struct ctd_retype first, struct ctd_retype second)
{
    return second.impact > first.impact ? second : first;
}

static const char *name_of(const struct ctd_reviewer *reviewer, enum ctd_side side, uint32_t type)
{
    return ctd_type_name(reviewer->arena, reviewer->sides[side]->table, type);
}

bool ctd_is_same_type(const struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    if (reviewer->successors[types[1]] == types[0])
        return true;
    /* A lock writes out the struct of `typedef struct {...} *handle` at each use. */
    if (!was->name)
        return !now->name && !(was->flags & CTD_OPAQUE) && reviewer->is_successor[types[0]];
    return !strcmp(ctd_string(reviewer->sides[0]->table, now->name),
                   ctd_string(reviewer->sides[1]->table, was->name)) ||
           ctd_find_tagged(reviewer->sides[0], name_of(reviewer, 1, types[1])) == types[0];
}

static bool is_integer(const struct ctd_type *type)
{
    return (type->kind >= CTD_BOOL && type->kind <= CTD_INT) || type->kind == CTD_ENUM ||
           (type->kind == CTD_LOGICAL && type->detail != CTD_DECIMAL);
}

static bool is_aggregate(const struct ctd_type *type)
{
    return ctd_is_record(type) || type->kind == CTD_ARRAY;
}

/* Plain char has no sign that a program may count on, nor has an enum without a negative value. */
static bool lacks_sign(const struct ctd_type *type)
{
    return type->kind == CTD_CHAR || (type->kind == CTD_ENUM && !(type->flags & CTD_SIGNED));
}

static bool signs_differ(const struct ctd_type *now, const struct ctd_type *was)
{
    return !lacks_sign(now) && !lacks_sign(was) && !ctd_signs_agree(now, was);
}

/* An integer, or a pointer that nobody can follow. */
static bool is_token(const struct ctd_reviewer *reviewer, enum ctd_side side,
                     const struct ctd_type *type)
{
    const struct ctd_type *target =
        type->kind == CTD_POINTER ? ctd_reviewed_type(reviewer, side, type->target) : NULL;
    return target ? target->kind == CTD_VOID || (target->flags & CTD_OPAQUE) : is_integer(type);
}

static struct ctd_retype judge_integers(const struct ctd_reviewer *reviewer,
                                        const uint32_t types[2], enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    const bool are_enums = now->kind == CTD_ENUM && was->kind == CTD_ENUM;
    const bool is_same =
        are_enums ? !was->name || ctd_is_same_type(reviewer, types)
                  : now->kind == was->kind && (now->kind < CTD_INT || now->detail == was->detail);
    if (are_enums && is_same && now->size && was->size && now->size != was->size) {
        struct ctd_retype resized =
            differ(reviewer, types, CTD_BINARY,
                   ctd_format(reviewer->arena, "its size is %" PRIu64 ", expected %" PRIu64,
                              now->size, was->size));
        resized.cause = reviewer->entry_names[types[1]];
        return resized;
    }
    if (are_enums && is_same)
        return harmless;
    if (now->size != was->size || signs_differ(now, was))
        return differ(reviewer, types, CTD_BINARY, NULL);
    /* Any byte but 0 and 1 is undefined in a bool, and the old side may well make one. */
    if ((now->kind == CTD_BOOL && role != CTD_RESULT && was->kind != CTD_BOOL) ||
        (was->kind == CTD_BOOL && role == CTD_RESULT && now->kind != CTD_BOOL))
        return differ(reviewer, types, CTD_BINARY, NULL);
    return differ(reviewer, types, is_same ? CTD_HARMLESS : CTD_SOURCE, NULL);
}

/* A pair that is still open is assumed to match, which ends recursive types. */
static struct ctd_retype judge_fields(struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    struct compared {
        uint32_t types[2];
        struct ctd_retype retype;
    } *pair = ctd_alloc(reviewer->arena, 1, sizeof *pair);
    memcpy(pair->types, types, sizeof pair->types);
    const struct compared *known =
        ctd_map_add(&reviewer->compared_records, pair->types, sizeof pair->types, pair);
    if (known)
        return known->retype;
    struct ctd_breaks inside = {0};
    reviewer->review_fields(reviewer, types, reviewer->entry_names[types[1]], &inside);
    for (uint32_t i = 0; i < inside.count; i++)
        pair->retype = worse(
            pair->retype, differ(reviewer, types, inside.items[i].impact, inside.items[i].message));
    return pair->retype;
}

/* Two types that both releases have are not one type under a new name. */
static bool are_distinct(const struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    return ctd_find_tagged(reviewer->sides[0], name_of(reviewer, 1, types[1])) != CTD_NONE &&
           ctd_find_tagged(reviewer->sides[1], name_of(reviewer, 0, types[0])) != CTD_NONE;
}

static struct ctd_retype judge_extents(const struct ctd_reviewer *reviewer, const uint32_t types[2],
                                       enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    struct ctd_retype retype = harmless;
    if (role == CTD_NAMED || !was->size || ((now->flags & CTD_OPAQUE) && !now->size))
        return harmless;
    if (now->size != was->size)
        retype = differ(reviewer, types, CTD_BINARY,
                        ctd_format(reviewer->arena, "its size is %" PRIu64 ", expected %" PRIu64,
                                   now->size, was->size));
    else if (role != CTD_STORED &&
             !ctd_pass_alike(&(struct ctd_shape){reviewer->sides[0]->table, types[0]},
                             &(struct ctd_shape){reviewer->sides[1]->table, types[1]}))
        retype = differ(reviewer, types, CTD_BINARY, "it is now passed in other registers");
    retype.cause = reviewer->entry_names[types[1]];
    return retype;
}

static struct ctd_retype judge_records(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                       enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    struct ctd_retype extents = judge_extents(reviewer, types, role);
    if (ctd_is_same_type(reviewer, types))
        return extents;
    extents.cause = NULL;
    const struct ctd_retype renamed =
        differ(reviewer, types, was->name ? CTD_SOURCE : CTD_HARMLESS, NULL);
    if (!((now->flags | was->flags) & CTD_OPAQUE))
        return worse(worse(renamed, judge_fields(reviewer, types)), extents);
    if (was->name && are_distinct(reviewer, types))
        return differ(reviewer, types, CTD_BINARY, NULL);
    return worse(renamed, extents);
}

static enum ctd_impact judge_qualifiers(const struct ctd_type *now, const struct ctd_type *was,
                                        enum ctd_role role)
{
    const uint32_t changed = (now->target_marks ^ was->target_marks) & (CTD_CONST | CTD_VOLATILE);
    const bool converts = (role == CTD_ARGUMENT && !(changed & was->target_marks)) ||
                          (role == CTD_RESULT && !(changed & now->target_marks));
    return changed && !converts ? CTD_SOURCE : CTD_HARMLESS;
}

static struct ctd_retype judge_pointers(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                        enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    const uint32_t targets[2] = {now->target, was->target};
    const struct ctd_type *to = ctd_reviewed_type(reviewer, CTD_PRODUCER, now->target);
    const struct ctd_type *from = ctd_reviewed_type(reviewer, CTD_CONTRACT, was->target);
    const struct ctd_retype qualified =
        differ(reviewer, types, judge_qualifiers(now, was, role), NULL);
    if ((to->kind == CTD_VOID) != (from->kind == CTD_VOID)) {
        const bool converts = role == CTD_ARGUMENT && to->kind == CTD_VOID;
        return worse(differ(reviewer, targets, converts ? CTD_HARMLESS : CTD_SOURCE, NULL),
                     qualified);
    }
    /* Bytes are bytes, whatever their sign. */
    if (is_integer(to) && is_integer(from) && to->size == 1 && from->size == 1 &&
        signs_differ(to, from))
        return differ(reviewer, targets, CTD_SOURCE, NULL);
    return worse(ctd_judge_retype(reviewer, targets, CTD_NAMED), qualified);
}

static struct ctd_retype judge_callbacks(struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    if (now->count != was->count || ((now->flags ^ was->flags) & CTD_VARIADIC))
        return differ(reviewer, types, CTD_BINARY, NULL);
    struct ctd_retype retype =
        ctd_judge_retype(reviewer, (uint32_t[]){now->target, was->target}, CTD_EXCHANGED);
    for (uint32_t i = 0; i < was->count; i++) {
        const uint32_t parameters[2] = {reviewer->sides[0]->table->members[now->first + i].type,
                                        reviewer->sides[1]->table->members[was->first + i].type};
        retype = worse(retype, ctd_judge_retype(reviewer, parameters, CTD_EXCHANGED));
    }
    return retype;
}

/* A number that becomes a struct of that number, an array that becomes a struct, and the like. */
static struct ctd_retype judge_rewrapped(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                         enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    /* Some compilers count on a narrow argument being extended, which a struct is not. */
    const bool travels_alike =
        role == CTD_STORED || role == CTD_NAMED ||
        (reviewer->unwraps_structs && was->size >= 4 && was->size <= 8 &&
         ctd_pass_alike(&(struct ctd_shape){reviewer->sides[0]->table, types[0]},
                        &(struct ctd_shape){reviewer->sides[1]->table, types[1]}));
    const bool is_kept = now->size == was->size && was->size && travels_alike &&
                         ctd_keeps_bytes(reviewer, types, 0, 0);
    return differ(reviewer, types, is_kept ? CTD_SOURCE : CTD_BINARY, NULL);
}

static struct ctd_retype judge_kinds(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                     enum ctd_role role)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    if (is_integer(now) && is_integer(was))
        return judge_integers(reviewer, types, role);
    if (ctd_is_record(now) && ctd_is_record(was))
        return judge_records(reviewer, types, role);
    if (now->kind == was->kind && now->length == was->length) {
        if (now->kind == CTD_POINTER)
            return judge_pointers(reviewer, types, role);
        if (now->kind == CTD_FUNCTION)
            return judge_callbacks(reviewer, types);
        if (now->target != CTD_NONE)
            return ctd_judge_retype(reviewer, (uint32_t[]){now->target, was->target}, CTD_STORED);
        const bool is_same = now->size == was->size && now->detail == was->detail;
        return differ(reviewer, types, is_same ? CTD_HARMLESS : CTD_BINARY, NULL);
    }
    /* A typedef of void is one way to write an opaque type. */
    if (role == CTD_NAMED && (now->kind == CTD_VOID || was->kind == CTD_VOID))
        return differ(reviewer, types, CTD_SOURCE, NULL);
    if (is_aggregate(now) || is_aggregate(was))
        return judge_rewrapped(reviewer, types, role);
    /* Old callers do not look at a new result in a register. */
    if (role == CTD_RESULT && was->kind == CTD_VOID &&
        (is_integer(now) || now->kind == CTD_POINTER))
        return harmless;
    const bool is_kept = is_token(reviewer, CTD_PRODUCER, now) &&
                         is_token(reviewer, CTD_CONTRACT, was) && now->size == was->size &&
                         !signs_differ(now, was);
    return differ(reviewer, types, is_kept ? CTD_SOURCE : CTD_BINARY, NULL);
}

struct ctd_retype ctd_judge_retype(struct ctd_reviewer *reviewer, const uint32_t types[2],
                                   enum ctd_role role)
{
    if (reviewer->depth >= CTD_MAX_DEPTH / 4)
        return differ(reviewer, types, CTD_BINARY, "the types nest too deeply to compare");
    reviewer->depth++;
    const struct ctd_retype retype = judge_kinds(reviewer, types, role);
    reviewer->depth--;
    return retype;
}

struct ctd_break *ctd_report_retype(struct ctd_reviewer *reviewer, struct ctd_breaks *breaks,
                                    const char *subject, const uint32_t types[2],
                                    const struct ctd_retype *retype)
{
    if (retype->impact == CTD_HARMLESS)
        return NULL;
    struct ctd_text message = {.arena = reviewer->arena};
    const char *now = ctd_reviewed_spelling(reviewer, CTD_PRODUCER, types[0]);
    const char *was = ctd_reviewed_spelling(reviewer, CTD_CONTRACT, types[1]);
    ctd_text_printf(&message, "%s is %s", subject, now);
    if (strcmp(now, was) != 0)
        ctd_text_printf(&message, ", expected %s", was);
    if (retype->detail)
        ctd_text_printf(&message, "; %s", retype->detail);
    struct ctd_break *added = ctd_add_break(reviewer->arena, breaks, CTD_FINDING_TYPE,
                                            retype->impact, "%s", message.bytes);
    added->change = retype->change;
    added->cause = retype->cause;
    return added;
}

/* Whether the locked type, taken whole, lies at `offset` in a current one. */
static bool holds_whole(struct ctd_reviewer *reviewer, const uint32_t types[2],
                        const uint32_t bits[2], uint64_t offset)
{
    const struct ctd_table *table = reviewer->sides[CTD_PRODUCER]->table;
    const struct ctd_type *now = &table->types[types[0]];
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    const bool is_alike = is_aggregate(now) ? now->kind == was->kind && now->length == was->length
                                            : !is_aggregate(was);
    if (!offset && is_alike && bits[0] == bits[1] && (bits[0] || now->size == was->size) &&
        (bits[0] ? !signs_differ(now, was)
                 : ctd_judge_retype(reviewer, types, CTD_STORED).impact < CTD_BINARY))
        return true;
    if (!is_aggregate(now) || offset >= now->size * 8 || reviewer->depth >= CTD_MAX_DEPTH / 4)
        return false;
    /* Of a type from another library, a lock knows only how large it is. */
    if (now->flags & CTD_OPAQUE)
        return false;
    bool holds = false;
    reviewer->depth++;
    if (now->kind == CTD_ARRAY)
        holds = holds_whole(reviewer, (uint32_t[]){now->target, types[1]}, (uint32_t[]){0, bits[1]},
                            offset % (table->types[now->target].size * 8));
    for (uint32_t i = now->first; i < now->first + now->count && !holds; i++) {
        const struct ctd_member *member = &table->members[i];
        if (!(member->marks & (CTD_ANONYMOUS | CTD_UNNAMED)) && member->offset <= offset)
            holds = holds_whole(reviewer, (uint32_t[]){member->type, types[1]},
                                (uint32_t[]){member->bits, bits[1]}, offset - member->offset);
    }
    reviewer->depth--;
    return holds;
}

bool ctd_keeps_bytes(struct ctd_reviewer *reviewer, const uint32_t types[2], uint64_t offset,
                     uint32_t bits)
{
    const struct ctd_table *table = reviewer->sides[CTD_CONTRACT]->table;
    const struct ctd_type *was = &table->types[types[1]];
    if (!was->size || holds_whole(reviewer, types, (uint32_t[]){0, bits}, offset))
        return true;
    if (!is_aggregate(was) || (was->flags & CTD_OPAQUE) || was->length > MOST_ELEMENTS ||
        reviewer->depth >= CTD_MAX_DEPTH / 4)
        return false;
    bool keeps = true;
    reviewer->depth++;
    for (uint64_t i = 0; i < was->length && keeps; i++)
        keeps = ctd_keeps_bytes(reviewer, (uint32_t[]){types[0], was->target},
                                offset + i * table->types[was->target].size * 8, 0);
    for (uint32_t i = was->first; i < was->first + was->count && keeps; i++) {
        const struct ctd_member *member = &table->members[i];
        keeps = (member->marks & (CTD_ANONYMOUS | CTD_UNNAMED)) ||
                ctd_keeps_bytes(reviewer, (uint32_t[]){types[0], member->type},
                                offset + member->offset, member->bits);
    }
    reviewer->depth--;
    return keeps;
}
