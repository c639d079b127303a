/* A struct is safe for built programs while each field that they use keeps its bytes, and the
 * whole keeps its size and alignment. Whatever displaces fields or changes the size is one break.
 */
#include "core/interface/review/fields.h"

#include "core/base/near_name.h"
#include "core/interface/review/retype.h"
#include "core/interface/review/survey.h"
#include "core/shape/spelling.h"

#include <inttypes.h>

struct judge {
    struct ctd_reviewer *reviewer;
    struct ctd_breaks *breaks;
    const uint32_t *types;
    const char *owner;
    const struct ctd_type *now;
    const struct ctd_type *was;
    bool may_grow;
    bool takes_spare_bytes; /* a new field does */
    struct ctd_survey survey;
    struct ctd_names moved;
    const struct ctd_surveyed *first_moved;
};

static struct ctd_break *at_field(const struct judge *judge, const struct ctd_surveyed *field,
                                  struct ctd_break *added)
{
    added->path = field->path;
    if (field->members[CTD_PRODUCER])
        added->member = (uint32_t)(field->members[0] - judge->reviewer->sides[0]->table->members);
    return added;
}

static const char *type_text(const struct judge *judge, const struct ctd_surveyed *field,
                             enum ctd_side side)
{
    const struct ctd_member *member = field->members[side];
    return member->bits ? ctd_spelled(judge->reviewer->arena, judge->reviewer->sides[side]->table,
                                      member->type, member->bits)
                        : ctd_reviewed_spelling(judge->reviewer, side, member->type);
}

static const char *fate_text(const struct judge *judge, const struct ctd_surveyed *field)
{
    struct ctd_arena *arena = judge->reviewer->arena;
    if (field->fate == CTD_GAINED || field->fate == CTD_LOST)
        return ctd_format(arena, "field '%s' is %s", field->path,
                          field->fate == CTD_GAINED ? "new" : "gone");
    if (field->cause ||
        (ctd_is_record(ctd_reviewed_type(judge->reviewer, CTD_CONTRACT, field->members[1]->type))))
        return ctd_format(arena, "field '%s' (%s) has size %" PRIu64 ", expected %" PRIu64,
                          field->path, type_text(judge, field, CTD_PRODUCER), field->widths[0] / 8,
                          field->widths[1] / 8);
    return ctd_format(arena, "field '%s' is %s, expected %s", field->path,
                      type_text(judge, field, CTD_PRODUCER), type_text(judge, field, CTD_CONTRACT));
}

/* The new field that lies where a lost one lay. */
static const struct ctd_surveyed *heir_of(const struct judge *judge,
                                          const struct ctd_surveyed *lost)
{
    for (uint32_t i = 0; i < judge->survey.count; i++) {
        const struct ctd_surveyed *field = &judge->survey.fields[i];
        if (field->fate == CTD_GAINED && field->offsets[0] <= lost->offsets[1] &&
            lost->offsets[1] < field->offsets[0] + field->widths[0] + !lost->widths[1])
            return field;
    }
    return NULL;
}

/* `width_` that is now `width` has moved, whatever new field has its bytes. */
static bool report_respelt_move(const struct judge *judge, const struct ctd_surveyed *lost)
{
    for (uint32_t i = 0; i < judge->survey.count; i++) {
        const struct ctd_surveyed *field = &judge->survey.fields[i];
        if (field->fate != CTD_GAINED || field->offsets[0] == lost->offsets[1] ||
            !ctd_same_letters(field->path, lost->path))
            continue;
        const bool in_bits = (field->offsets[0] | lost->offsets[1]) % 8;
        at_field(judge, field,
                 ctd_add_break(
                     judge->reviewer->arena, judge->breaks, CTD_FINDING_OFFSET, CTD_BINARY,
                     "field '%s' is now called '%s', and moves from %s %" PRIu64 " to %" PRIu64,
                     lost->path, field->path, in_bits ? "bit" : "offset",
                     lost->offsets[1] / (in_bits ? 1 : 8), field->offsets[0] / (in_bits ? 1 : 8)));
        return true;
    }
    return false;
}

/* Reports a lost field that displaces no other, and returns whether it is one. */
static bool settle_lost(struct judge *judge, const struct ctd_surveyed *lost)
{
    struct ctd_arena *arena = judge->reviewer->arena;
    const struct ctd_surveyed *heir = heir_of(judge, lost);
    const bool is_renamed =
        heir &&
        (heir->is_spare ||
         ctd_keeps_bytes(judge->reviewer, (uint32_t[]){judge->types[0], lost->members[1]->type},
                         lost->offsets[1], lost->members[1]->bits));
    if (!is_renamed && !lost->is_in_union && lost->widths[1])
        return false;
    if (!judge->first_moved && report_respelt_move(judge, lost))
        return true;
    struct ctd_break *added =
        is_renamed
            ? ctd_add_break(arena, judge->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                            "field '%s' is gone, and '%s' has its bytes", lost->path, heir->path)
            : ctd_add_break(arena, judge->breaks, CTD_FINDING_MISSING, CTD_SOURCE, "%s",
                            fate_text(judge, lost));
    at_field(judge, is_renamed ? heir : lost, added)->path = lost->path;
    added->change = added->message;
    added->is_shared = true;
    return true;
}

static bool is_known_bit(const struct ctd_survey *survey, uint64_t bit)
{
    return ctd_ranges_hold(&survey->used, bit, 1) || ctd_ranges_hold(&survey->spare, bit, 1);
}

/* Where the bits start that a gained or extended field adds. */
static uint64_t new_bits_start(const struct ctd_surveyed *field)
{
    return field->offsets[0] + field->widths[1];
}

/* Whether the bits that a field adds have room in the locked type. An old field that it runs into
 * is reported for itself, as moved or lost. */
static bool has_room(const struct judge *judge, const struct ctd_surveyed *field)
{
    const struct ctd_survey *survey = &judge->survey;
    const uint64_t start = new_bits_start(field);
    const uint64_t end = field->offsets[0] + field->widths[0];
    if (start == end || ctd_ranges_hold(&survey->spare, start, end - start))
        return true;
    if (end > judge->was->size * 8 || (judge->moved.count && !field->is_in_union))
        return false;
    if (field->is_spare || (field->is_in_union && is_known_bit(survey, field->offsets[0])))
        return true;
    const struct ctd_type *type = ctd_reviewed_type(judge->reviewer, 0, field->members[0]->type);
    return is_known_bit(survey, start) && (ctd_is_record(type) || is_known_bit(survey, end - 1));
}

static bool is_addition(const struct ctd_surveyed *field)
{
    return field->fate == CTD_GAINED || field->fate == CTD_EXTENDED;
}

static void offer_growth(const struct judge *judge, struct ctd_break *added)
{
    if (!judge->owner)
        return;
    added->doubt = "it is harmless if only the library allocates this type, or if callers pass its "
                   "size beside it";
    ctd_names_add(judge->reviewer->arena, &added->idioms,
                  ctd_format(judge->reviewer->arena, "grows %s", judge->owner));
}

static void report_in_padding(const struct judge *judge, const struct ctd_surveyed *field)
{
    const uint64_t start = new_bits_start(field);
    const uint64_t size = judge->was->size * 8;
    if (start >= size || field->is_spare)
        return;
    const bool is_tail = !ctd_ranges_overlap(&judge->survey.used, start, size - start);
    const bool is_tolerated = judge->may_grow || ctd_ranges_hold(&judge->survey.unnamed, start, 1);
    struct ctd_break *added = ctd_add_break(
        judge->reviewer->arena, judge->breaks, CTD_FINDING_EXTRA,
        is_tolerated ? CTD_HARMLESS : CTD_BINARY,
        "%s, and lies in what was %spadding, which callers may not have cleared%s",
        fate_text(judge, field), is_tail ? "tail " : "",
        is_tail && judge->may_grow ? "; the size does not tell the library that it is absent" : "");
    at_field(judge, field, added)->cause = field->cause;
    if (!is_tolerated)
        offer_growth(judge, added);
}

static void report_in_place(const struct judge *judge, const struct ctd_surveyed *field)
{
    if (is_addition(field)) {
        report_in_padding(judge, field);
    } else if (field->fate != CTD_SHRUNK) {
        struct ctd_break *added =
            ctd_add_break(judge->reviewer->arena, judge->breaks,
                          field->fate == CTD_LOST ? CTD_FINDING_MISSING : CTD_FINDING_TYPE,
                          CTD_BINARY, "%s", fate_text(judge, field));
        at_field(judge, field, added)->change = field->change;
        added->cause = field->cause;
    }
}

static void add_effects(const struct judge *judge, struct ctd_text *message)
{
    const struct ctd_surveyed *first = judge->first_moved;
    if (first) {
        const bool in_bits = (first->offsets[0] | first->offsets[1]) % 8;
        ctd_text_printf(message, "%sfield '%s' moves from %s %" PRIu64 " to %" PRIu64,
                        message->length ? ", so " : "", first->path, in_bits ? "bit" : "offset",
                        first->offsets[1] / (in_bits ? 1 : 8),
                        first->offsets[0] / (in_bits ? 1 : 8));
    }
    if (judge->now->size != judge->was->size)
        ctd_text_printf(message, "%sthe size goes from %" PRIu64 " to %" PRIu64,
                        first             ? ", and "
                        : message->length ? ", so "
                                          : "",
                        judge->was->size, judge->now->size);
    if ((judge->now->flags ^ judge->was->flags) & CTD_PACKED &&
        !(judge->now->flags & CTD_PACKED) != !(judge->was->flags & CTD_PACKED))
        ctd_text_printf(message, "; it is %s packed",
                        judge->now->flags & CTD_PACKED ? "now" : "no longer");
}

static void report_displacement(const struct judge *judge, const struct ctd_surveyed *culprits,
                                uint32_t count, bool only_grows)
{
    struct ctd_arena *arena = judge->reviewer->arena;
    struct ctd_text message = {.arena = arena};
    struct ctd_names others = {0};
    const struct ctd_surveyed *first = count ? culprits : NULL;
    for (uint32_t i = 1; i < count; i++)
        if (culprits[i].offsets[!culprits[i].members[0]] < first->offsets[!first->members[0]])
            first = &culprits[i];
    for (uint32_t i = 0; i < count; i++)
        if (&culprits[i] != first)
            ctd_names_add(arena, &others, culprits[i].path);
    ctd_text_puts(&message, first ? fate_text(judge, first) : "");
    const char *change = first && first->fate == CTD_GAINED
                             ? ctd_format(arena, "%s at %" PRIu64, message.bytes, first->offsets[0])
                             : NULL;
    add_effects(judge, &message);
    if (others.count)
        ctd_text_printf(&message, "; %s changed too", ctd_names_text(arena, &others));

    struct ctd_break *added = ctd_add_break(
        arena, judge->breaks, judge->first_moved ? CTD_FINDING_OFFSET : CTD_FINDING_SIZE,
        CTD_BINARY, "%s", message.bytes);
    if (first || judge->first_moved)
        at_field(judge, first ? first : judge->first_moved, added);
    for (uint32_t i = 1; i < judge->moved.count; i++)
        ctd_names_add(arena, &added->reaches, judge->moved.items[i]);
    /* Only a lone culprit can have its cause elsewhere. */
    bool has_one_cause = first != NULL;
    for (uint32_t i = 0; has_one_cause && i < count; i++)
        has_one_cause = culprits[i].cause == first->cause && (first->cause || count == 1);
    if (has_one_cause) {
        added->cause = first->cause;
        added->change = change ? change : first->change;
        added->is_shared = change && judge->first_moved;
    }
    if (only_grows)
        offer_growth(judge, added);
}

static void judge_alignment(const struct judge *judge)
{
    const uint32_t now = judge->now->align;
    const uint32_t was = judge->was->align;
    if (!now || !was || now == was || (judge->may_grow && now > was && now <= sizeof(uint64_t)))
        return;
    const bool may_be_excused = now < was || judge->takes_spare_bytes;
    const bool is_tolerated = may_be_excused && now <= sizeof(uint64_t) &&
                              was <= sizeof(uint64_t) && judge->reviewer->loads_unaligned;
    ctd_add_break(judge->reviewer->arena, judge->breaks, CTD_FINDING_ALIGN,
                  is_tolerated ? CTD_HARMLESS : CTD_BINARY,
                  "the alignment goes from %" PRIu32 " to %" PRIu32 "%s", was, now,
                  is_tolerated ? ", which matters only on targets that are stricter than this"
                               : "");
}

void ctd_review_fields(struct ctd_reviewer *reviewer, const uint32_t types[2], const char *owner,
                       struct ctd_breaks *breaks)
{
    struct judge judge = {
        .reviewer = reviewer,
        .breaks = breaks,
        .types = types,
        .owner = owner,
        .now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]),
        .was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]),
        .may_grow = owner && (ctd_idioms_of(reviewer->idioms, owner) & CTD_IDIOM(GROWS)),
    };
    struct ctd_survey *survey = &judge.survey;
    ctd_survey_fields(reviewer, types, owner, survey, breaks);
    for (uint32_t i = 0; i < survey->count; i++) {
        if (survey->fields[i].fate != CTD_MOVED)
            continue;
        judge.first_moved = judge.first_moved ? judge.first_moved : &survey->fields[i];
        ctd_names_add(reviewer->arena, &judge.moved, survey->fields[i].path);
    }

    struct ctd_surveyed *culprits = ctd_alloc(reviewer->arena, survey->count, sizeof *culprits);
    uint32_t count = 0;
    bool only_grows = !judge.first_moved && judge.now->size > judge.was->size;
    for (uint32_t i = 0; i < survey->count; i++) {
        const struct ctd_surveyed *field = &survey->fields[i];
        judge.takes_spare_bytes |=
            field->fate == CTD_GAINED && ctd_ranges_hold(&survey->spare, field->offsets[0], 1);
        if (field->fate == CTD_MOVED || (is_addition(field) && has_room(&judge, field)) ||
            (field->fate == CTD_LOST && settle_lost(&judge, field)))
            continue;
        culprits[count++] = *field;
        only_grows &= is_addition(field);
    }
    if (judge.first_moved ||
        (judge.now->size != judge.was->size && !(only_grows && judge.may_grow))) {
        report_displacement(&judge, culprits, count, only_grows);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        report_in_place(&judge, &culprits[i]);
    judge_alignment(&judge);
}
