/* The table settles most differences. Three need one more walk: a struct under another name, a
 * value that is wrapped in another way, and a field whose bytes may live on under another name. */
#include "core/interface/review/hearing.h"

#include <stdlib.h>

struct ctd_question ctd_ask(const struct ctd_reviewer *reviewer, const uint32_t types[2],
                            enum ctd_role role, const char *subject, const char *owner)
{
    const bool by_fields = owner &&
                           ctd_is_record(ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0])) &&
                           ctd_is_record(ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]));
    return (struct ctd_question){
        .walk = {.slots = {ctd_slot_of_type(types[0]), ctd_slot_of_type(types[1])},
                 .goal = by_fields ? CTD_WALK_FIELDS : CTD_WALK_TYPES,
                 .role = role},
        .subject = by_fields ? "it" : subject,
        .owner = owner,
    };
}

/* A pair that is still open is assumed to match, which ends recursive types. */
static const struct ctd_breaks *breaks_inside(struct ctd_reviewer *reviewer,
                                              const uint32_t types[2])
{
    struct compared {
        uint32_t types[2];
        struct ctd_breaks breaks;
    } *pair = ctd_alloc(reviewer->arena, 1, sizeof *pair);
    const struct ctd_breaks outside = reviewer->breaks;
    memcpy(pair->types, types, sizeof pair->types);
    const struct compared *known =
        ctd_map_add(&reviewer->compared_records, pair->types, sizeof pair->types, pair);
    if (known)
        return &known->breaks;
    struct ctd_question question = ctd_ask(reviewer, types, CTD_STORED, NULL, "");
    question.owner = reviewer->entry_names[types[CTD_CONTRACT]];
    reviewer->breaks = (struct ctd_breaks){0};
    if (reviewer->depth++ < CTD_MAX_DEPTH / 16)
        ctd_review_types(reviewer, &question);
    else
        ctd_add_break(reviewer, CTD_FINDING_UNSUPPORTED, CTD_BINARY,
                      "the types nest too deeply to compare");
    reviewer->depth--;
    pair->breaks = reviewer->breaks;
    reviewer->breaks = outside;
    return &pair->breaks;
}

/* A handle that nobody can look into may only have been renamed, unless both releases have both. */
static bool may_be_renamed_handle(const struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    const char *now = ctd_type_name(reviewer->arena, reviewer->tables[0], types[0]);
    const char *was = ctd_type_name(reviewer->arena, reviewer->tables[1], types[1]);
    const struct ctd_type *old = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
    const uint32_t kept = ctd_find_tagged(reviewer->sides[CTD_PRODUCER], was);
    if (((old->flags & CTD_OPAQUE) && old->size) || strchr(now, '<') || strchr(was, '<'))
        return false;
    return kept == CTD_NONE || (ctd_find_tagged(reviewer->sides[CTD_CONTRACT], now) == CTD_NONE &&
                                !ctd_reviewed_type(reviewer, CTD_PRODUCER, kept)->size);
}

static void settle_other_tag(struct ctd_reviewer *reviewer, struct ctd_heard *heard)
{
    const struct ctd_type *now = ctd_reviewed_type(reviewer, CTD_PRODUCER, heard->types[0]);
    const struct ctd_type *was = ctd_reviewed_type(reviewer, CTD_CONTRACT, heard->types[1]);
    struct ctd_break *found = &heard->found;
    /* It is another type, and not one that was renamed. */
    const bool is_stranger = was->name && reviewer->successors[heard->types[1]] != CTD_NONE;
    found->is_open =
        was->kind == CTD_ENUM && is_stranger && reviewer->is_successor[heard->types[0]];
    if (was->kind == CTD_ENUM)
        return;
    if (is_stranger && heard->role != CTD_NAMED && ((now->flags | was->flags) & CTD_BY_ADDRESS)) {
        found->impact = CTD_BINARY;
        return;
    }
    if ((now->flags | was->flags) & CTD_OPAQUE) {
        found->impact = may_be_renamed_handle(reviewer, heard->types) ? CTD_SOURCE : CTD_BINARY;
        return;
    }
    const struct ctd_breaks *inside = breaks_inside(reviewer, heard->types);
    const char *message = found->message;
    found->impact = was->name ? CTD_SOURCE : CTD_HARMLESS;
    for (CTD_EACH(inner, *inside)) {
        if (inner->impact <= found->impact &&
            (found->impact == CTD_BINARY || found->is_open || !inner->is_open) &&
            (found->impact || found->is_open || !inner->assumed))
            continue;
        found->impact = inner->impact > found->impact ? inner->impact : found->impact;
        found->is_open = inner->is_open;
        found->assumed = inner->assumed;
        found->kind = ctd_is_fault(inner->kind) ? inner->kind : found->kind;
        found->message = ctd_format(reviewer->arena, "%s; %s", message, inner->message);
    }
}

/* Whether the producer has, from bit `offset` on, each number and pointer of the contract. */
static bool keeps_bytes(struct ctd_reviewer *reviewer, struct ctd_slot now, struct ctd_slot was,
                        uint64_t offset)
{
    const struct ctd_listening walk = {
        .slots = {now, was}, .goal = CTD_WALK_LEAVES, .offset = offset};
    return !ctd_hear(reviewer, &(struct ctd_question){.walk = walk, .subject = "it"}).count;
}

static void settle_rewrapped(struct ctd_reviewer *reviewer, struct ctd_heard *heard)
{
    /* Some compilers count on a narrow argument being extended, which a struct is not. */
    const bool is_narrow = heard->role >= CTD_ARGUMENT &&
                           ctd_reviewed_type(reviewer, CTD_CONTRACT, heard->types[1])->size < 4;
    if (is_narrow || !keeps_bytes(reviewer, ctd_slot_of_type(heard->types[0]),
                                  ctd_slot_of_type(heard->types[1]), 0))
        heard->found.impact = CTD_BINARY;
}

static int by_offset(const void *left_item, const void *right_item)
{
    const struct ctd_heard *left = *(const struct ctd_heard *const *)left_item;
    const struct ctd_heard *right = *(const struct ctd_heard *const *)right_item;
    if (left->offsets[CTD_PRODUCER] != right->offsets[CTD_PRODUCER])
        return left->offsets[CTD_PRODUCER] < right->offsets[CTD_PRODUCER] ? -1 : 1;
    return left < right ? 1 : -1;
}

/* The last of the sorted new fields that starts no later than one that is gone, if it reaches that.
 */
static const struct ctd_heard *new_field_at(const struct ctd_heard *const *sorted, uint32_t count,
                                            const struct ctd_heard *gone)
{
    uint32_t after;
    CTD_BISECT(after, count, sorted[after]->offsets[CTD_PRODUCER] <= gone->offsets[CTD_CONTRACT]);
    const struct ctd_heard *field = after ? sorted[after - 1] : NULL;
    return field && gone->offsets[1] < field->offsets[0] + field->widths[0] + !gone->widths[1]
               ? field
               : NULL;
}

static struct ctd_slot slot_of(const struct ctd_member *field)
{
    struct ctd_slot slot = ctd_slot_of_type(field->type);
    slot.bits = field->bits;
    slot.marks =
        field->marks & (CTD_BIG_ENDIAN | CTD_LITTLE_ENDIAN | CTD_NAMED_ORDERS | CTD_SIGNED_BITS);
    return slot;
}

static void find_heirs(struct ctd_reviewer *reviewer, struct ctd_slot whole,
                       const struct ctd_hearing *hearing)
{
    const struct ctd_heard **sorted =
        ctd_alloc(reviewer->arena, hearing->count, sizeof(struct ctd_heard *));
    uint32_t count = 0;
    for (uint32_t i = 0; i < hearing->count; i++)
        if (ctd_is_new_field(hearing->items[i].kind))
            sorted[count++] = &hearing->items[i];
    qsort((void *)sorted, count, sizeof(struct ctd_heard *), by_offset);
    for (CTD_EACH(gone, *hearing)) {
        const struct ctd_heard *heir =
            gone->kind == CTD_FIELD_GONE && !gone->idiom ? new_field_at(sorted, count, gone) : NULL;
        if (!heir)
            continue;
        const uint64_t within = gone->offsets[CTD_CONTRACT] - heir->offsets[CTD_PRODUCER];
        const struct ctd_slot old = slot_of(gone->members[CTD_CONTRACT]);
        const bool is_within = within + gone->widths[CTD_CONTRACT] <= heir->widths[CTD_PRODUCER];
        if (ctd_is_spare_field(reviewer, heir) ||
            (is_within &&
             keeps_bytes(reviewer, slot_of(heir->members[CTD_PRODUCER]), old, within)) ||
            ((!is_within || (heir->members[CTD_PRODUCER]->marks & CTD_IN_UNION)) &&
             keeps_bytes(reviewer, whole, old, gone->offsets[CTD_CONTRACT])))
            gone->heir = heir;
    }
}

static bool is_about_a_type(const struct ctd_heard *heard)
{
    return !heard->found.is_open &&
           (heard->kind >= CTD_OTHER_TYPE || heard->kind == CTD_OTHER_SIZE);
}

static bool are_of_one_part(const struct ctd_heard *left, const struct ctd_heard *right)
{
    return is_about_a_type(left) && is_about_a_type(right) && left->parameter == right->parameter &&
           left->members[CTD_CONTRACT] == right->members[CTD_CONTRACT] &&
           left->offsets[1] == right->offsets[1] && !left->found.path == !right->found.path;
}

/* Keeps the worst difference of each field or parameter. One argument that travels elsewhere moves
 * those after it, so that is said once, and only if no type is to blame. */
static void keep_worst(struct ctd_hearing *hearing, bool is_function)
{
    bool is_explained = false;
    bool is_exchanged = false;
    uint32_t count = 0;
    for (CTD_EACH(heard, *hearing))
        is_explained |= heard->kind != CTD_OTHER_PASSING && heard->found.impact == CTD_BINARY;
    for (CTD_EACH(heard, *hearing)) {
        struct ctd_heard *last = count ? &hearing->items[count - 1] : NULL;
        if (is_function &&
            (heard->kind == CTD_OTHER_PASSING || heard->kind == CTD_NAMES_EXCHANGED) &&
            is_explained)
            continue;
        if (is_exchanged && heard->found.impact == CTD_SOURCE)
            continue;
        is_exchanged |= is_function && heard->kind == CTD_TYPES_EXCHANGED;
        is_explained |= heard->kind == CTD_OTHER_PASSING;
        if (!last || !are_of_one_part(last, heard))
            hearing->items[count++] = *heard;
        else if (heard->found.impact > last->found.impact)
            *last = *heard;
    }
    hearing->count = count;
}

void ctd_review_types(struct ctd_reviewer *reviewer, const struct ctd_question *question)
{
    struct ctd_hearing hearing = ctd_hear(reviewer, question);
    if (!hearing.count)
        return;
    for (CTD_EACH(heard, hearing)) {
        if (heard->kind == CTD_OTHER_TAG)
            settle_other_tag(reviewer, heard);
        else if (heard->kind == CTD_REWRAPPED)
            settle_rewrapped(reviewer, heard);
        heard->found.is_shared = heard->kind == CTD_OTHER_PASSING && heard->found.cause;
    }
    keep_worst(&hearing, question->walk.role == CTD_ARGUMENT);
    if (question->walk.goal == CTD_WALK_FIELDS) {
        find_heirs(reviewer, question->walk.slots[CTD_PRODUCER], &hearing);
        ctd_judge_fields(reviewer, question, &hearing);
        return;
    }
    for (CTD_EACH(heard, hearing))
        if (heard->found.impact || heard->found.is_open || heard->found.assumed)
            ctd_keep_break(reviewer, &heard->found);
}
