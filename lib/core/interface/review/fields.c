/* Idioms excuse some differences. Of the rest, whatever displaces fields or changes the size is one
 * break, and each other difference is its own. */
#include "core/interface/review/hearing.h"

#include "core/base/near_name.h"
#include "core/base/ranges.h"

#include <inttypes.h>

struct heard_list {
    const struct ctd_heard **items;
    uint32_t count;
};

struct judge {
    struct ctd_reviewer *reviewer;
    struct ctd_arena *arena;
    const char *owner;
    uint32_t types[2];
    const struct ctd_type *now;
    const struct ctd_type *was;
    const struct ctd_idiom *growth; /* or NULL */
    /* Of the old struct. */
    struct ctd_ranges spare;
    struct ctd_ranges unnamed;     /* bit-fields */
    struct ctd_map new_fields;     /* by their letters */
    const struct ctd_heard *taker; /* the first new field in spare bytes */
    const struct ctd_heard *longer_as_base;
    struct heard_list moved;
    struct heard_list culprits;
};

bool ctd_is_spare_field(const struct ctd_reviewer *reviewer, const struct ctd_heard *field)
{
    return ctd_is_new_field(field->kind) &&
           ctd_is_reserved_field(reviewer->arena, reviewer->tables[CTD_PRODUCER],
                                 field->members[CTD_PRODUCER]);
}

static struct ctd_break *report(const struct judge *judge, const struct ctd_heard *heard,
                                enum ctd_impact impact)
{
    struct ctd_break *added = ctd_keep_break(judge->reviewer, &heard->found);
    added->impact = impact;
    return added;
}

/* Private fields may be reshuffled into the holes between them, too. */
static void find_spare_bytes(struct judge *judge, const struct ctd_type *record, uint64_t start,
                             const char *path)
{
    const struct ctd_table *table = judge->reviewer->tables[CTD_CONTRACT];
    const struct ctd_member *end = &table->members[record->first + record->count];
    for (const struct ctd_member *field = &table->members[record->first]; field < end; field++) {
        const struct ctd_type *type = &table->types[field->type];
        const char *inner = ctd_path_join(judge->arena, path, ctd_string(table, field->name));
        const struct ctd_idiom *idiom =
            field->name ? ctd_spare_idiom(judge->reviewer, judge->owner, inner, field) : NULL;
        const uint64_t next = field + 1 < end ? field[1].offset : record->size * 8;
        uint64_t width = ctd_member_width(table, field);
        if (idiom && idiom->kind == CTD_IDIOM_PRIVATE && next > field->offset + width)
            width = next - field->offset;
        if (idiom || (field->marks & (CTD_UNNAMED | CTD_RESERVED | CTD_IGNORE)))
            ctd_ranges_add(field->marks & CTD_UNNAMED ? &judge->unnamed : &judge->spare,
                           start + field->offset, width);
        else if (field->name && ctd_is_record(type) && !type->name && type->count)
            find_spare_bytes(judge, type, start + field->offset, inner);
    }
}

static bool is_resized(const struct ctd_heard *heard)
{
    return heard->members[0] && heard->members[1] && heard->kind != CTD_FIELD_MOVED &&
           heard->widths[0] != heard->widths[1] && heard->found.impact == CTD_BINARY;
}

/* A new field, a longer array, or an embedded type that has more of its own bytes. */
static bool is_addition(const struct ctd_heard *heard)
{
    return ctd_is_new_field(heard->kind) ||
           (is_resized(heard) && heard->widths[0] > heard->widths[1] && heard->is_direct &&
            (heard->kind == CTD_OTHER_LENGTH || heard->kind == CTD_OTHER_SIZE));
}

static bool takes_spare_bytes(const struct judge *judge, const struct ctd_heard *heard)
{
    return is_addition(heard) && heard->widths[0] &&
           ctd_ranges_hold(&judge->spare, heard->offsets[0] + heard->widths[1],
                           heard->widths[0] - heard->widths[1]);
}

/* A new field over an old one is no culprit, unless it pushes that along. */
static bool has_room(const struct judge *judge, const struct ctd_heard *heard)
{
    const bool is_in_union = heard->members[CTD_PRODUCER]->marks & CTD_IN_UNION;
    if (heard->kind <= CTD_NEW_ARM || takes_spare_bytes(judge, heard))
        return true;
    return ctd_is_new_field(heard->kind) &&
           heard->offsets[0] + heard->widths[0] <= judge->was->size * 8 &&
           (!judge->moved.count || is_in_union) &&
           (!heard->found.impact || ctd_is_spare_field(judge->reviewer, heard));
}

static const char *move_text(struct ctd_arena *arena, uint64_t from, uint64_t to)
{
    const uint64_t unit = (from | to) % 8 ? 1 : 8;
    return ctd_format(arena, "moves from %s %" PRIu64 " to %" PRIu64, unit == 1 ? "bit" : "offset",
                      from / unit, to / unit);
}

/* Reports a field that is gone and displaces no other, and returns whether it is one. */
static bool settle_gone(const struct judge *judge, const struct ctd_heard *gone)
{
    struct ctd_arena *arena = judge->arena;
    const char *path = gone->found.path;
    const struct ctd_heard *heir = gone->heir;
    const struct ctd_heard *namesake =
        ctd_map_get_name(&judge->new_fields, ctd_letters_of(arena, path));
    if (!heir && !(gone->members[CTD_CONTRACT]->marks & CTD_IN_UNION) && gone->widths[CTD_CONTRACT])
        return false;
    /* `width_` that is now `width` has moved, whatever new field has its bytes. */
    if (namesake && !judge->moved.count && namesake->offsets[0] != gone->offsets[1]) {
        struct ctd_break *added = report(judge, namesake, CTD_BINARY);
        added->kind = CTD_FINDING_OFFSET;
        added->message =
            ctd_format(arena, "field '%s' is now called '%s', and %s", path, namesake->found.path,
                       move_text(arena, gone->offsets[1], namesake->offsets[0]));
        return true;
    }
    const bool is_base = gone->members[CTD_CONTRACT]->marks & CTD_BASE;
    /* That the class no longer derives from it is a difference of its own. */
    if (gone->is_private || (is_base && !heir))
        return true;
    struct ctd_break *added = report(judge, gone, CTD_SOURCE);
    if (heir) {
        added->message =
            ctd_format(arena, "%s, and '%s' has its bytes", added->message, heir->found.path);
        added->member = is_base ? CTD_NONE : heir->found.member;
        added->is_open = !ctd_is_spare_field(judge->reviewer, heir) &&
                         !ctd_are_related(arena, path, heir->found.path, false);
    }
    added->change = added->message;
    added->is_shared = true;
    return true;
}

/* A name alone is no evidence: the bytes of a reserved field must have gone to new ones, and a
 * field that is private only by its name may be a public one. */
static void report_spare(const struct judge *judge, const struct ctd_heard *heard)
{
    const struct ctd_table *const *tables = judge->reviewer->tables;
    const char *name = ctd_string(tables[CTD_CONTRACT], heard->members[CTD_CONTRACT]->name);
    const struct ctd_type *type = &tables[CTD_CONTRACT]->types[heard->members[CTD_CONTRACT]->type];
    bool agrees =
        heard->kind == CTD_FIELD_GONE || heard->found.cause || heard->found.impact < CTD_BINARY;
    if (heard->idiom->kind == CTD_IDIOM_RESERVED)
        agrees |= judge->taker || heard->kind == CTD_OTHER_LENGTH;
    else
        agrees |= !ctd_is_named_private(judge->arena, name) &&
                  !ctd_has_private_prefix(judge->arena, name);
    /* `int padding` may as well be that of a box. */
    agrees &= strcmp(name, "padding") != 0 || heard->members[CTD_CONTRACT]->bits ||
              !(type->kind == CTD_FLOAT || (type->kind == CTD_INT && (type->flags & CTD_SIGNED)));
    /* The copying and the destructor that the compiler made for a program do not know of it. */
    agrees &=
        !heard->members[CTD_PRODUCER] || heard->kind == CTD_FIELD_MOVED ||
        (judge->was->flags & CTD_UNCOPYABLE) ||
        !(tables[CTD_PRODUCER]->types[heard->members[CTD_PRODUCER]->type].flags & CTD_BY_ADDRESS);
    /* One field is said once. A break has no sides while its declaration is under review. */
    const struct ctd_breaks *breaks = &judge->reviewer->breaks;
    const struct ctd_break *last = breaks->count ? &breaks->items[breaks->count - 1] : NULL;
    if (!heard->idiom->is_inferred || (last && !last->sides[CTD_CONTRACT] && last->path &&
                                       !strcmp(last->path, heard->found.path)))
        return;
    struct ctd_break *added = report(judge, heard, CTD_HARMLESS);
    added->is_open = !agrees;
    added->assumed = agrees ? heard->idiom : NULL;
    added->cause = added->change = NULL;
    if (!agrees)
        ctd_offer_idiom(judge->arena, added, heard->idiom->kind, heard->idiom->name,
                        "it is harmless if callers leave the field alone, as its name suggests");
}

static bool has_fixed_size(const struct judge *judge)
{
    struct ctd_reviewer *reviewer = judge->reviewer;
    if (!reviewer->fixed_sizes)
        reviewer->fixed_sizes = ctd_find_fixed_sizes(judge->arena, reviewer->tables[CTD_CONTRACT]);
    return reviewer->fixed_sizes[judge->types[CTD_CONTRACT]];
}

static void offer_growth(const struct judge *judge, struct ctd_break *added)
{
    if (judge->owner && !has_fixed_size(judge))
        ctd_offer_idiom(judge->arena, added, CTD_IDIOM_GROWS, judge->owner,
                        "it is harmless if only the library allocates this type, or if callers "
                        "pass its size beside it");
}

static const char *culprit_text(const struct judge *judge, const struct ctd_heard *heard)
{
    if (heard->kind != CTD_OTHER_SIZE || !heard->found.cause)
        return heard->found.message;
    return ctd_format(
        judge->arena, "%s '%s' (%s) has size %" PRIu64 ", expected %" PRIu64,
        heard->members[0]->marks & CTD_BASE ? "base" : "field", heard->found.path,
        ctd_reviewed_spelling(judge->reviewer, CTD_PRODUCER, heard->members[0]->type),
        ctd_reviewed_type(judge->reviewer, CTD_PRODUCER, heard->members[0]->type)->size,
        ctd_reviewed_type(judge->reviewer, CTD_CONTRACT, heard->members[1]->type)->size);
}

static void report_in_padding(const struct judge *judge, const struct ctd_heard *heard)
{
    const uint64_t start = heard->offsets[0] + heard->widths[1];
    const bool is_tail = heard->kind == CTD_NEW_IN_TAIL;
    if (start >= judge->was->size * 8 || ctd_is_spare_field(judge->reviewer, heard) ||
        (is_tail && judge->longer_as_base))
        return;
    const bool is_tolerated = judge->growth || ctd_ranges_hold(&judge->unnamed, start, 1);
    struct ctd_break *added = report(judge, heard, is_tolerated ? CTD_HARMLESS : CTD_BINARY);
    added->kind = CTD_FINDING_EXTRA;
    added->message = ctd_format(
        judge->arena, "%s, and lies in what was %spadding, which callers may not have cleared%s",
        culprit_text(judge, heard), is_tail ? "tail " : "",
        is_tail && judge->growth ? "; the size does not tell the library that it is absent" : "");
    if (!is_tolerated)
        offer_growth(judge, added);
}

/* An embedded type that shrank has its own break. An array at the end that is now flexible was only
 * ever a stand-in for one. */
static void report_in_place(const struct judge *judge, const struct ctd_heard *heard)
{
    if (is_addition(heard))
        report_in_padding(judge, heard);
    else if (heard->kind == CTD_OTHER_LENGTH && heard->is_direct && !heard->widths[CTD_PRODUCER])
        report(judge, heard, CTD_SOURCE);
    else if (heard->kind != CTD_OTHER_SIZE || !heard->found.cause || !heard->is_direct)
        report(judge, heard, CTD_BINARY);
}

static void add_effects(const struct judge *judge, struct ctd_text *message)
{
    const struct ctd_heard *first = judge->moved.count ? judge->moved.items[0] : NULL;
    if (first)
        ctd_text_printf(message, "%s%s '%s' %s", message->length ? ", so " : "",
                        first->members[0]->marks & CTD_BASE ? "base" : "field", first->found.path,
                        move_text(judge->arena, first->offsets[1], first->offsets[0]));
    if (judge->now->size != judge->was->size)
        ctd_text_printf(message, "%sthe size goes from %" PRIu64 " to %" PRIu64,
                        first             ? ", and "
                        : message->length ? ", so "
                                          : "",
                        judge->was->size, judge->now->size);
    if (!(judge->now->flags & CTD_PACKED) != !(judge->was->flags & CTD_PACKED))
        ctd_text_printf(message, "; it is %s packed",
                        judge->now->flags & CTD_PACKED ? "now" : "no longer");
}

static uint64_t start_of(const struct ctd_heard *heard)
{
    return heard->offsets[!heard->members[CTD_PRODUCER]];
}

/* It is the effect of other breaks only if each culprit is. Of several, any may be the one
 * accepted. */
static void blame(const struct judge *judge, const struct ctd_heard *first, struct ctd_break *added)
{
    for (uint32_t i = 0; i < judge->culprits.count; i++) {
        const struct ctd_break *other = &judge->culprits.items[i]->found;
        const bool is_alike =
            other->change && first->found.change && !strcmp(other->change, first->found.change);
        if (other != &first->found && !is_alike && !(other->cause && first->found.cause))
            return;
        added->is_likeness |= other != &first->found && !is_alike;
    }
    added->cause = first->found.cause;
    added->suspects = first->found.suspects;
    added->is_shared = ctd_is_new_field(first->kind) && judge->moved.count;
    added->change = added->is_shared ? ctd_format(judge->arena, "%s at %" PRIu64,
                                                  first->found.message, start_of(first))
                                     : first->found.change;
}

static struct ctd_break *report_displacement(const struct judge *judge, enum ctd_impact impact)
{
    struct ctd_text message = {.arena = judge->arena};
    struct ctd_names others = {0};
    const struct ctd_heard *const *culprits = judge->culprits.items;
    const struct ctd_heard *first = judge->culprits.count ? culprits[0] : NULL;
    for (uint32_t i = 1; i < judge->culprits.count; i++)
        first = start_of(culprits[i]) < start_of(first) ? culprits[i] : first;
    for (uint32_t i = 0; i < judge->culprits.count; i++)
        if (culprits[i] != first)
            ctd_names_add(judge->arena, &others, culprits[i]->found.path);
    ctd_text_puts(&message, first ? culprit_text(judge, first) : "");
    add_effects(judge, &message);
    if (others.count)
        ctd_text_printf(&message, "; %s changed too", ctd_names_text(judge->arena, &others));

    struct ctd_break *added =
        ctd_add_break(judge->reviewer, judge->moved.count ? CTD_FINDING_OFFSET : CTD_FINDING_SIZE,
                      impact, "%s", message.bytes);
    const struct ctd_heard *shown = first || !judge->moved.count ? first : judge->moved.items[0];
    added->path = shown ? shown->found.path : NULL;
    added->member = shown ? shown->found.member : CTD_NONE;
    for (uint32_t i = 1; i < judge->moved.count; i++)
        ctd_names_add(judge->arena, &added->reaches, judge->moved.items[i]->found.path);
    if (first)
        blame(judge, first, added);
    return added;
}

static void report_longer_base(const struct judge *judge)
{
    const struct ctd_heard *last =
        judge->culprits.count ? judge->culprits.items[judge->culprits.count - 1] : judge->taker;
    struct ctd_break *added = report(judge, judge->longer_as_base, CTD_BINARY);
    if (!last)
        return;
    added->message =
        ctd_format(judge->arena, "%s, so %s", culprit_text(judge, last), added->message);
    added->path = last->found.path;
    added->member = last->found.member;
}

static void judge_alignment(const struct judge *judge)
{
    const uint32_t now = judge->now->align;
    const uint32_t was = judge->was->align;
    if (!now || !was || now == was || (judge->growth && now > was && now <= sizeof(uint64_t)))
        return;
    const bool loads_unaligned =
        ctd_is_for(judge->reviewer, "x86") || ctd_is_for(judge->reviewer, "aarch64-");
    const bool is_tolerated = (now < was || judge->taker) && now <= sizeof(uint64_t) &&
                              was <= sizeof(uint64_t) && loads_unaligned;
    ctd_add_break(judge->reviewer, CTD_FINDING_ALIGN, is_tolerated ? CTD_HARMLESS : CTD_BINARY,
                  "the alignment goes from %" PRIu32 " to %" PRIu32 "%s", was, now,
                  is_tolerated ? ", which matters only on targets that are stricter than this"
                               : "");
}

static void survey(struct judge *judge, const struct ctd_hearing *hearing)
{
    find_spare_bytes(judge, judge->was, 0, "");
    ctd_ranges_merge(&judge->spare);
    ctd_ranges_merge(&judge->unnamed);
    for (CTD_EACH(heard, *hearing)) {
        if (heard->kind == CTD_FIELD_MOVED && !heard->idiom)
            judge->moved.items[judge->moved.count++] = heard;
        if (ctd_is_new_field(heard->kind))
            ctd_map_add_name(&judge->new_fields, ctd_letters_of(judge->arena, heard->found.path),
                             (void *)heard);
        if (heard->kind == CTD_LONGER_AS_BASE)
            judge->longer_as_base = heard;
        if (!judge->taker && !heard->idiom && takes_spare_bytes(judge, heard))
            judge->taker = heard;
    }
}

/* What neither displaces a field nor is displaced. Nobody's source can name a private field. */
static void report_lone(const struct judge *judge, const struct ctd_heard *heard)
{
    const struct ctd_break *found = &heard->found;
    const bool is_extent =
        heard->kind == CTD_OTHER_ALIGNMENT || (heard->kind == CTD_OTHER_SIZE && !found->path);
    const bool follows_bases = found->kind == CTD_FINDING_SLOT && judge->moved.count &&
                               (judge->moved.items[0]->members[CTD_CONTRACT]->marks & CTD_BASE);
    if (is_extent || follows_bases || heard == judge->longer_as_base ||
        (!found->impact && !found->is_open && !found->assumed) ||
        (heard->is_private && found->impact == CTD_SOURCE))
        return;
    struct ctd_break *added = report(judge, heard, found->impact);
    added->is_shared = found->change && found->impact == CTD_SOURCE;
    /* A `catch` or a `dynamic_cast` asks for the base while a program runs. */
    added->is_open |= heard->kind == CTD_BASE_GONE && judge->was->slots;
    if (found->kind == CTD_FINDING_SLOT)
        added->cause = ctd_base_to_blame(judge->reviewer, judge->types);
}

/* Returns whether the culprits only add to the struct. */
static bool find_culprits(struct judge *judge, const struct ctd_hearing *hearing)
{
    bool only_add = true;
    for (CTD_EACH(heard, *hearing)) {
        if (heard->idiom || heard->kind == CTD_FIELD_MOVED ||
            (is_addition(heard) && has_room(judge, heard)) ||
            (heard->kind == CTD_FIELD_GONE && settle_gone(judge, heard)))
            continue;
        if (ctd_is_new_field(heard->kind) || heard->kind == CTD_FIELD_GONE || is_resized(heard)) {
            judge->culprits.items[judge->culprits.count++] = heard;
            only_add &= is_addition(heard);
        } else {
            report_lone(judge, heard);
        }
    }
    return only_add;
}

void ctd_judge_fields(struct ctd_reviewer *reviewer, const struct ctd_question *question,
                      const struct ctd_hearing *hearing)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_slot *slots = question->walk.slots;
    struct judge judge = {
        .reviewer = reviewer,
        .arena = arena,

        .owner = question->owner,
        .types = {slots[CTD_PRODUCER].type, slots[CTD_CONTRACT].type},
        .now = ctd_reviewed_type(reviewer, CTD_PRODUCER, slots[CTD_PRODUCER].type),
        .was = ctd_reviewed_type(reviewer, CTD_CONTRACT, slots[CTD_CONTRACT].type),
        .growth = question->owner
                      ? ctd_find_idiom(reviewer->idioms, question->owner, CTD_IDIOM(GROWS))
                      : NULL,
        .spare.arena = arena,
        .unnamed.arena = arena,
        .new_fields.arena = arena,
        .moved.items = ctd_alloc(arena, hearing->count, sizeof(struct ctd_heard *)),
        .culprits.items = ctd_alloc(arena, hearing->count, sizeof(struct ctd_heard *)),
    };
    if (judge.growth && judge.growth->is_inferred && has_fixed_size(&judge))
        judge.growth = NULL;
    survey(&judge, hearing);
    const bool only_grows =
        find_culprits(&judge, hearing) && !judge.moved.count && judge.now->size > judge.was->size;
    if (judge.moved.count ||
        (judge.now->size != judge.was->size && !(only_grows && judge.growth))) {
        for (uint32_t i = 0; !judge.culprits.count && i < hearing->count; i++)
            if (is_resized(&hearing->items[i]))
                judge.culprits.items[judge.culprits.count++] = &hearing->items[i];
        struct ctd_break *added = report_displacement(&judge, CTD_BINARY);
        if (only_grows)
            offer_growth(&judge, added);
        return;
    }
    if (only_grows && judge.growth->is_inferred)
        report_displacement(&judge, CTD_HARMLESS)->assumed = judge.growth;
    if (judge.longer_as_base)
        report_longer_base(&judge);
    for (uint32_t i = 0; i < judge.culprits.count; i++)
        report_in_place(&judge, judge.culprits.items[i]);
    for (uint32_t i = 0; i < hearing->count; i++)
        if (hearing->items[i].idiom && hearing->items[i].kind != CTD_OTHER_ALIGNMENT)
            report_spare(&judge, &hearing->items[i]);
    judge_alignment(&judge);
}
