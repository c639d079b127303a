/* Turns each difference into words, and notes what may be to blame for it. */
#include "core/interface/review/hearing.h"

#include "core/compare/compare.h"

#include <inttypes.h>

enum {
    MOST_SUSPECTS = 64
};

struct ear {
    struct ctd_listener listener; /* first, so that its callbacks can find the rest */
    struct ctd_reviewer *reviewer;
    const struct ctd_question *question;
    struct ctd_hearing hearing;
};

static bool are_one(const struct ctd_listener *listener, const uint32_t types[2])
{
    const struct ctd_reviewer *reviewer = ((const struct ear *)listener)->reviewer;
    const struct ctd_table *const *tables = reviewer->tables;
    const struct ctd_type *now = &tables[CTD_PRODUCER]->types[types[CTD_PRODUCER]];
    const struct ctd_type *was = &tables[CTD_CONTRACT]->types[types[CTD_CONTRACT]];
    const char *name = ctd_string(tables[CTD_CONTRACT], was->name);
    if (reviewer->successors[types[CTD_CONTRACT]] == types[CTD_PRODUCER])
        return true;
    /* A lock writes out the struct of `typedef struct {...} *handle` at each use. */
    if (!*name)
        return was->kind == CTD_ENUM || (was->flags & CTD_OPAQUE) ||
               (!now->name && reviewer->is_successor[types[0]]);
    return !strcmp(ctd_string(tables[0], now->name), name) ||
           !strcmp(ctd_string(tables[0], now->alias), name) ||
           ctd_find_tagged(reviewer->sides[0],
                           ctd_type_name(reviewer->arena, tables[1], types[1])) == types[0];
}

const struct ctd_idiom *ctd_spare_idiom(const struct ctd_reviewer *reviewer, const char *owner,
                                        const char *path, const struct ctd_member *field)
{
    struct ctd_arena *arena = reviewer->arena;
    /* No line of a lock can name a field of an unnamed element or pointer target. */
    if (!owner) {
        struct ctd_idiom *guess = ctd_alloc(arena, 1, sizeof *guess);
        *guess = (struct ctd_idiom){CTD_IDIOM_RESERVED, path, true};
        return ctd_is_reserved_field(arena, reviewer->tables[CTD_CONTRACT], field) ? guess : NULL;
    }
    const char *joined = ctd_path_join(arena, owner, path);
    char *name = ctd_copy_text(arena, joined, strlen(joined));
    for (char *end = name + strlen(name); end; end = strrchr(name + strlen(owner), '.')) {
        *end = '\0';
        const struct ctd_idiom *idiom =
            ctd_find_idiom(reviewer->idioms, name, CTD_IDIOM(RESERVED) | CTD_IDIOM(PRIVATE));
        if (idiom)
            return idiom;
    }
    return NULL;
}

static void add_suspects(struct ctd_arena *arena, const struct ctd_table *table, uint32_t spelling,
                         uint32_t index, struct ctd_names *suspects, unsigned *steps)
{
    const struct ctd_type *type = &table->types[index];
    for (const struct ctd_type *node;
         (node = ctd_linked(table, spelling)) && suspects->count < MOST_SUSPECTS;
         spelling = node->spelling)
        ctd_names_add(arena, suspects, ctd_string(table, node->name));
    if (type->target == CTD_NONE || ++*steps > MOST_SUSPECTS)
        return;
    add_suspects(arena, table, type->spelling, type->target, suspects, steps);
    for (CTD_MEMBERS(member, table, type))
        add_suspects(arena, table, member->spelling, member->type, suspects, steps);
}

static void describe_field(const struct ear *ear, const struct ctd_site *site,
                           struct ctd_heard *heard)
{
    const struct ctd_reviewer *reviewer = ear->reviewer;
    heard->found.path = ctd_site_path(reviewer->arena, site);
    heard->found.member = site->places[CTD_PRODUCER].member;
    for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
        const struct ctd_table *table = reviewer->tables[side];
        if (site->places[side].member == CTD_NONE)
            continue;
        heard->members[side] = &table->members[site->places[side].member];
        heard->offsets[side] = site->offsets[side];
        heard->widths[side] = ctd_member_width(table, heard->members[side]);
    }
    if (site->places[CTD_CONTRACT].member != CTD_NONE)
        heard->idiom = ctd_spare_idiom(reviewer, ear->question->owner, heard->found.path,
                                       heard->members[CTD_CONTRACT]);
    for (; site; site = site->parent)
        if (site->places[CTD_CONTRACT].member != CTD_NONE)
            heard->is_private |=
                reviewer->tables[1]->members[site->places[1].member].marks & CTD_PRIVATE;
}

static const char *subject_of(const struct ear *ear, const struct ctd_heard *heard)
{
    const struct ctd_member *field = heard->members[heard->members[CTD_CONTRACT] != NULL];
    if (heard->found.path)
        return ctd_format(ear->reviewer->arena, "%s '%s'",
                          field && (field->marks & CTD_BASE) ? "base" : "field", heard->found.path);
    if (heard->parameter == CTD_THE_RESULT)
        return "the result";
    return heard->parameter
               ? ctd_format(ear->reviewer->arena, "parameter %" PRIu32, heard->parameter)
               : ear->question->subject;
}

static const char *slot_text(const struct ctd_reviewer *reviewer, const struct ctd_slot slots[2],
                             enum ctd_side side)
{
    const struct ctd_slot *slot = &slots[side];
    return slot->bits ? ctd_spelled(reviewer->arena, reviewer->tables[side], slot->type, slot->bits)
                      : ctd_reviewed_spelling(reviewer, side, slot->type);
}

/* Two types that are spelled alike need more words to tell them apart. */
static const char *message_of(const struct ear *ear, const struct ctd_heard *heard,
                              const struct ctd_difference *difference, const struct ctd_origin *top)
{
    const struct ctd_reviewer *reviewer = ear->reviewer;
    struct ctd_arena *arena = reviewer->arena;
    const char *subject = subject_of(ear, heard);
    if (difference->detail && (heard->is_direct || !top->slots) &&
        !(heard->kind == CTD_OTHER_SIZE && heard->parameter))
        return ctd_format(arena, "%s %s", subject, difference->detail);
    const char *now = slot_text(reviewer, top->slots, CTD_PRODUCER);
    const char *was = slot_text(reviewer, top->slots, CTD_CONTRACT);
    if (strcmp(now, was) != 0)
        return ctd_format(arena, "%s is %s, expected %s", subject, now, was);
    const uint64_t sizes[2] = {ctd_reviewed_type(reviewer, 0, heard->types[0])->size,
                               ctd_reviewed_type(reviewer, 1, heard->types[1])->size};
    const uint32_t inner = difference->origin == top ? 0 : difference->origin->parameter;
    if (sizes[0] != sizes[1] && sizes[0] && sizes[1])
        return ctd_format(arena, "%s is %s; its size is %" PRIu64 ", expected %" PRIu64, subject,
                          now, sizes[0], sizes[1]);
    if (difference->detail)
        return ctd_format(arena, "%s is %s; %s %s", subject, now,
                          !inner ? "it"
                          : inner == CTD_THE_RESULT
                              ? "its result"
                              : ctd_format(arena, "its parameter %" PRIu32, inner),
                          difference->detail);
    return ctd_format(arena, "%s is %s%s", subject, now,
                      top->slots[0].bits ? ", and changes its sign" : "");
}

static void note_causes(const struct ear *ear, struct ctd_heard *heard,
                        const struct ctd_origin *top)
{
    const struct ctd_reviewer *reviewer = ear->reviewer;
    const struct ctd_table *table = reviewer->tables[CTD_PRODUCER];
    const bool is_in_entry = heard->kind == CTD_OTHER_SIZE || heard->kind == CTD_OTHER_TYPE ||
                             heard->kind == CTD_OTHER_PASSING;
    if (is_in_entry &&
        reviewer->successors[heard->types[CTD_CONTRACT]] == heard->types[CTD_PRODUCER])
        heard->found.cause = reviewer->entry_names[heard->types[CTD_CONTRACT]];
    if (heard->kind < CTD_OTHER_TYPE && heard->kind != CTD_OTHER_SIZE)
        return;
    heard->found.change = ctd_format(
        reviewer->arena, "%s to %s", ctd_reviewed_spelling(reviewer, CTD_CONTRACT, heard->types[1]),
        ctd_reviewed_spelling(reviewer, CTD_PRODUCER, heard->types[0]));
    const struct ctd_type *whole = &table->types[ear->question->walk.slots[CTD_PRODUCER].type];
    uint32_t spelling = ear->question->spelling;
    unsigned steps = 0;
    if (heard->members[CTD_PRODUCER])
        spelling = heard->members[CTD_PRODUCER]->spelling;
    else if (heard->parameter)
        spelling = heard->parameter == CTD_THE_RESULT
                       ? whole->spelling
                       : table->members[whole->first + heard->parameter - 1].spelling;
    if (top->slots)
        add_suspects(reviewer->arena, table, spelling, top->slots[CTD_PRODUCER].type,
                     &heard->found.suspects, &steps);
}

static void hear(struct ctd_listener *listener, const struct ctd_difference *difference)
{
    struct ear *ear = (struct ear *)listener;
    const struct ctd_opinion *opinion = &ctd_opinions[difference->kind];
    const bool is_function = ear->question->walk.role == CTD_ARGUMENT;
    const struct ctd_origin *top = difference->origin;
    while (top->outer && !(is_function && !top->outer->outer))
        top = top->outer;
    struct ctd_heard heard = {
        .kind = difference->kind,
        .role = difference->role,
        .found = {.kind = difference->kind == CTD_OTHER_LENGTH || difference->kind == CTD_OTHER_SIZE
                              ? CTD_FINDING_TYPE
                              : opinion->finding,
                  .impact = ctd_impact_of(difference->kind, difference->role),
                  .is_open = opinion->impacts[difference->role] == 'o',
                  .member = CTD_NONE},
        .types = {difference->slots[0].type, difference->slots[1].type},
        .parameter = top->parameter,
        .is_direct =
            difference->origin == top &&
            (!top->slots || top->slots[CTD_CONTRACT].type == difference->slots[CTD_CONTRACT].type),
    };

    if (top->site->segment)
        describe_field(ear, top->site, &heard);
    if (ctd_is_new_field(heard.kind) || heard.kind == CTD_FIELD_GONE) {
        heard.found.message = ctd_format(ear->reviewer->arena, "%s is %s", subject_of(ear, &heard),
                                         heard.kind == CTD_FIELD_GONE ? "gone" : "new");
    } else {
        heard.found.message = message_of(ear, &heard, difference, top);
        note_causes(ear, &heard, top);
    }
    CTD_APPEND(ear->reviewer->arena, &ear->hearing, heard);
}

struct ctd_hearing ctd_hear(struct ctd_reviewer *reviewer, const struct ctd_question *question)
{

    struct ear ear = {
        .listener = {.hear = hear,
                     .are_one = are_one,
                     .minds_only_binary = question->walk.goal == CTD_WALK_LEAVES,
                     .is_for_x86 = ctd_is_for(reviewer, "x86") || ctd_is_for(reviewer, "i386"),
                     .passes_unions_as_integers = ctd_is_for(reviewer, "s390") ||
                                                  ctd_is_for(reviewer, "riscv") ||
                                                  ctd_is_for(reviewer, "loongarch")},
        .reviewer = reviewer,
        .question = question,
    };

    const struct ctd_report report =
        ctd_listen(reviewer->arena, reviewer->tables, &question->walk, &ear.listener);
    for (uint32_t i = 0; i < report.count; i++) {
        const struct ctd_finding *finding = &report.findings[i];
        const struct ctd_heard heard = {.found = {.kind = finding->kind,
                                                  .impact = CTD_BINARY,
                                                  .path = finding->path,
                                                  .member = finding->places[CTD_PRODUCER].member,
                                                  .message = finding->message}};
        CTD_APPEND(reviewer->arena, &ear.hearing, heard);
    }
    return ear.hearing;
}
