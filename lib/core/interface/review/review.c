/* Finds what stands for each locked type now, and then reviews each declaration in turn. */
#include "core/interface/review/review.h"

#include "core/interface/review/hearing.h"
#include "core/lock/entry.h"
#include "core/lock/words.h"

#include <inttypes.h>
#include <string.h>

static void succeed(struct ctd_reviewer *reviewer, uint32_t now, uint32_t was)
{
    reviewer->successors[was] = now;
    reviewer->is_successor[now] = true;
}

/* A tag that is gone lives on as whatever its typedef names now. */
static void follow_typedef(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const struct ctd_declaration *now = ctd_find_declaration(reviewer->sides[0], was->name);
    if (!now || now->kind > CTD_DECLARES_TYPEDEF)
        return;
    for (uint32_t types[2] = {now->type, was->type};;) {
        const struct ctd_type *to = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0]);
        const struct ctd_type *from = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[1]);
        if (ctd_is_tagged(to) && ctd_is_tagged(from) && reviewer->entry_names[types[1]] &&
            reviewer->successors[types[1]] == CTD_NONE)
            succeed(reviewer, types[0], types[1]);
        if (to->kind != from->kind || (to->kind != CTD_POINTER && to->kind != CTD_ARRAY))
            return;
        types[0] = to->target;
        types[1] = from->target;
    }
}

static void find_successors(struct ctd_reviewer *reviewer)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    const uint32_t count = locked->table->type_count;
    reviewer->entry_names = ctd_alloc(reviewer->arena, count, sizeof(const char *));
    reviewer->successors = ctd_alloc_raw(reviewer->arena, count, sizeof(uint32_t));
    reviewer->is_successor = ctd_alloc(reviewer->arena, current->table->type_count, sizeof(bool));
    for (uint32_t type = 0; type < count; type++)
        reviewer->successors[type] = CTD_NONE;
    for (uint32_t i = 0; i < locked->count; i++) {
        const struct ctd_declaration *was = locked->declarations[i];
        if (was->kind != CTD_DECLARES_TYPE)
            continue;
        const uint32_t now = ctd_find_tagged(current, was->name);
        reviewer->entry_names[was->type] = was->name;
        if (now != CTD_NONE)
            succeed(reviewer, now, was->type);
    }
    for (uint32_t i = 0; i < locked->count; i++)
        if (locked->declarations[i]->kind == CTD_DECLARES_TYPEDEF)
            follow_typedef(reviewer, locked->declarations[i]);
}

static bool has_name(void *interface, uint32_t type, const char *name)
{
    return ctd_find_tagged(interface, name) == type;
}

/* A policy knows nothing of impacts, so whatever it refuses counts as binary. */
static void check_under_policy(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                               uint32_t now)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    struct ctd_locked_type locked;
    struct ctd_lock_error error;
    if (!ctd_lock_open_entry(reviewer->arena, reviewer->section, was->text, &locked, &error)) {
        ctd_add_break(reviewer, CTD_FINDING_USAGE, CTD_BINARY, "its lock entry is damaged: %s",
                      error.message);
        return;
    }
    const struct ctd_report report =
        ctd_lock_check(reviewer->arena, &locked, &(struct ctd_shape){current->table, now}, has_name,
                       (void *)current)
            .report;
    for (uint32_t i = 0; i < report.count; i++) {
        const struct ctd_finding *finding = &report.findings[i];
        struct ctd_break *added = ctd_add_break(reviewer, finding->kind, CTD_BINARY, "%s (%s)",
                                                finding->message, locked.rule.policy);
        added->path = finding->path;
        added->member = finding->places[CTD_PRODUCER].member;
        added->only_warns = !ctd_is_error(finding->kind, locked.rule.flags & CTD_WARN);
    }
}

/* Of a type that callers never look into, any change is one that its idiom excuses. */
static void excuse(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom, uint32_t first)
{
    struct ctd_breaks *breaks = &reviewer->breaks;
    if (breaks->count == first)
        return;
    breaks->count = first + idiom->is_inferred;
    const struct ctd_break *found = &breaks->items[first];
    breaks->items[first] = (struct ctd_break){
        .kind = found->kind, .assumed = idiom, .member = CTD_NONE, .message = found->message};
}

/* Debug information has an alignment only where one was asked for. One of up to 8 is most often
 * what the type had anyway. */
static void review_stated_alignment(struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    const uint32_t now = ctd_reviewed_type(reviewer, CTD_PRODUCER, types[CTD_PRODUCER])->align;
    const uint32_t was = ctd_reviewed_type(reviewer, CTD_CONTRACT, types[CTD_CONTRACT])->align;
    if (reviewer->tables[0]->lacks_marks && reviewer->tables[1]->lacks_marks &&
        !reviewer->is_partial && !now != !was && (now | was) > sizeof(uint64_t))
        ctd_add_break(reviewer, CTD_FINDING_ALIGN, CTD_HARMLESS,
                      "only the %s debug information gives it an alignment, of %" PRIu32,
                      now ? "new" : "old", now | was)
            ->is_open = true;
}

static void review_body(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                        const uint32_t types[2])
{
    const struct ctd_question question =
        ctd_ask(reviewer, types, CTD_STORED, "the type", was->name);
    const uint32_t first = reviewer->breaks.count;
    ctd_review_types(reviewer, &question);
    if (reviewer->breaks.count == first)
        review_stated_alignment(reviewer, types);
    /* The instances of one template are shown together. */
    for (uint32_t i = first; strchr(was->name, '<') && i < reviewer->breaks.count; i++) {
        struct ctd_break *found = &reviewer->breaks.items[i];
        found->change = ctd_format(reviewer->arena, "%.*s<> %s", (int)strcspn(was->name, "<"),
                                   was->name, found->path ? found->path : "");
        found->is_shared = true;
    }
}

/* A `catch` or a `dynamic_cast` knows a class by its name while a program runs. */
static bool is_sought_by_name(const struct ctd_reviewer *reviewer,
                              const struct ctd_declaration *was)
{
    const struct ctd_table *table = reviewer->tables[CTD_CONTRACT];
    const struct ctd_type *type = &table->types[was->type];
    const struct ctd_name_words words = ctd_words_of(reviewer->arena, was->name);
    const struct ctd_type *slots = ctd_linked(table, type->slots);
    if (!slots)
        return reviewer->sides[CTD_CONTRACT]->is_cxx && ctd_is_record(type) && type->size &&
               ctd_last_word_means(words, CTD_SAYS_EXCEPTION);
    return ctd_last_word_means(words, CTD_SAYS_EXCEPTION) ||
           ctd_find_member(table, slots, slots->first, "what() const") != CTD_NONE ||
           ctd_find_declaration(reviewer->sides[CTD_PRODUCER], ctd_without_keyword(was->name));
}

/* Programs can make an instance of a template for themselves. */
static void report_absence(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                           const char *fate)
{
    const bool is_type = was->kind == CTD_DECLARES_TYPE;
    if (reviewer->is_partial || (is_type && strchr(was->name, '<')))
        return;
    const bool is_sought = is_type &&
                           !ctd_find_declaration(reviewer->sides[CTD_PRODUCER], was->name) &&
                           is_sought_by_name(reviewer, was);
    ctd_add_break(
        reviewer, CTD_FINDING_MISSING, CTD_SOURCE, "the %s is %s%s",
        ctd_declaration_word(was->kind), fate,
        is_sought ? ", and a built program's 'catch' or 'dynamic_cast' looks for this name" : "")
        ->is_open = is_sought;
}

static bool is_renamed(const struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                       const char *name)
{
    const char *tags[2] = {ctd_tag_in(name), ctd_tag_in(was->name)};
    const bool has_gained_scope =
        tags[0] && tags[1] && reviewer->tables[CTD_CONTRACT]->predates_facts &&
        ctd_find_declaration(reviewer->sides[CTD_PRODUCER], was->name) && strchr(name, ':');
    return tags[1] && strcmp(name, was->name) != 0 && !has_gained_scope;
}

static const struct ctd_declaration *review_type(struct ctd_reviewer *reviewer,
                                                 const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_declaration(current, was->name);
    const uint32_t types[2] = {reviewer->successors[was->type], was->type};
    const bool was_incomplete =
        ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type)->flags & CTD_OPAQUE;
    /* A type that went by its typedef may now be a typedef of anything. */
    if (types[0] == CTD_NONE) {
        const bool is_typedef = now && now->kind == CTD_DECLARES_TYPEDEF;
        const bool is_unmodelled =
            now && now->kind == CTD_DECLARES_TYPE &&
            ctd_reviewed_type(reviewer, CTD_PRODUCER, now->type)->kind == CTD_UNSUPPORTED;
        if (is_typedef || (is_unmodelled && !was_incomplete))
            review_body(reviewer, was, (uint32_t[]){now->type, was->type});
        else if (!is_unmodelled)
            report_absence(reviewer, was, "gone");
        return now;
    }
    const char *name =
        current->is_partial ? was->name : ctd_type_name(reviewer->arena, current->table, types[0]);
    if (is_renamed(reviewer, was, name))
        report_absence(reviewer, was, ctd_format(reviewer->arena, "now '%s'", name));
    if (was_incomplete)
        return now;
    if (ctd_reviewed_type(reviewer, CTD_PRODUCER, types[0])->flags & CTD_OPAQUE)
        report_absence(reviewer, was, "now incomplete");
    else if (was->has_policy)
        check_under_policy(reviewer, was, types[0]);
    else
        review_body(reviewer, was, types);
    ctd_review_special_members(reviewer, was);
    return now ? now
               : ctd_find_declaration(current,
                                      ctd_type_name(reviewer->arena, current->table, types[0]));
}

/* Either side may allocate one, and the other then counts on its alignment. */
static void review_typedef_alignment(struct ctd_reviewer *reviewer,
                                     const struct ctd_declaration *now,
                                     const struct ctd_declaration *was)
{
    const struct ctd_table *const *tables = reviewer->tables;
    const uint32_t own[2] = {now->spelling ? ctd_linked(tables[0], now->spelling)->align : 0,
                             was->spelling ? ctd_linked(tables[1], was->spelling)->align : 0};
    const uint32_t natural[2] = {tables[0]->types[now->type].align,
                                 tables[1]->types[was->type].align};
    if (own[0] == own[1] || tables[1]->predates_facts || tables[0]->lacks_marks ||
        tables[1]->lacks_marks)
        return;
    const uint32_t aligns[2] = {own[0] ? own[0] : natural[0], own[1]       ? own[1]
                                                              : natural[1] ? natural[1]
                                                                           : natural[0]};
    if (aligns[0] && aligns[1] && aligns[0] != aligns[1])
        ctd_add_break(reviewer, CTD_FINDING_ALIGN, CTD_BINARY,
                      "the alignment goes from %" PRIu32 " to %" PRIu32, aligns[1], aligns[0]);
}

static const struct ctd_declaration *review_typedef(struct ctd_reviewer *reviewer,
                                                    const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_declaration(current, was->name);
    const uint32_t first = reviewer->breaks.count;
    if (now && now->kind <= CTD_DECLARES_TYPEDEF) {
        struct ctd_question question =
            ctd_ask(reviewer, (uint32_t[]){now->type, was->type}, CTD_NAMED, "the typedef", NULL);
        question.spelling = now->spelling;
        ctd_review_types(reviewer, &question);
        if (reviewer->breaks.count == first)
            review_typedef_alignment(reviewer, now, was);
    } else if (!ctd_find_macro(current, was->name)) {
        report_absence(reviewer, was, "gone");
        if (reviewer->breaks.count > first && reviewer->successors[was->type] == CTD_NONE)
            reviewer->breaks.items[first].cause = reviewer->entry_names[was->type];
    }
    return now;
}

static const struct ctd_declaration *review_declaration(struct ctd_reviewer *reviewer,
                                                        const struct ctd_declaration *was)
{
    if (ctd_is_constant(was))
        return ctd_review_constant(reviewer, was);
    switch (was->kind) {
    case CTD_DECLARES_TYPE:
        return review_type(reviewer, was);
    case CTD_DECLARES_TYPEDEF:
        return review_typedef(reviewer, was);
    case CTD_DECLARES_TEMPLATE: {
        const struct ctd_declaration *now = ctd_find_namesake(reviewer->sides[CTD_PRODUCER], was);
        if (!now)
            report_absence(reviewer, was, "gone");
        return now;
    }
    case CTD_DECLARES_USING:
        return ctd_review_using(reviewer, was);
    case CTD_DECLARES_SYMBOL:
        return ctd_review_symbol(reviewer, was);
    default:
        return ctd_review_linked(reviewer, was);
    }
}

/* What lies in a class that is gone is gone with it. Names that start with '_' are a header's own,
 * and tend to go together. */
static void group_removal(const struct ctd_reviewer *reviewer, struct ctd_break *found)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    const char *name = ctd_without_keyword(was->name);
    const size_t scope = ctd_scope_length(name);
    if (scope > 2 && !found->cause) {
        const char *outer = ctd_format(arena, " %.*s", (int)scope - 2, name);
        const struct ctd_declaration *owner =
            ctd_find_declaration(reviewer->sides[CTD_CONTRACT], outer);
        if (!owner || ctd_find_declaration(reviewer->sides[CTD_PRODUCER], outer))
            return;
        if (found->impact == CTD_SOURCE)
            found->cause = owner->name;
        else if (!found->is_shared)
            found->is_shared = (found->change = outer);
    } else if (*was->name == '_' && found->impact == CTD_SOURCE && !found->is_open && was->header) {
        found->change = ctd_format(arena, "%s from %s", found->message, was->header);
        found->is_shared = true;
    }
}

static const char *title_of(const struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const bool is_class = was->kind == CTD_DECLARES_TYPE &&
                          !strncmp(was->name, "struct ", strlen("struct ")) &&
                          (ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type)->flags & CTD_CLASS);
    return is_class ? ctd_format(reviewer->arena, "class %s", ctd_tag_in(was->name)) : NULL;
}

/* If callers allocate it, a dummy field was all the room that they gave it. */
static bool has_outgrown_dummy(const struct ctd_reviewer *reviewer,
                               const struct ctd_declaration *was)
{
    const struct ctd_type *type = ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type);
    const uint32_t now = reviewer->successors[was->type];
    return type->count == 1 && type->size <= sizeof(uint64_t) && now != CTD_NONE &&
           ctd_reviewed_type(reviewer, CTD_PRODUCER, now)->size > type->size &&
           !ctd_is_named_private(reviewer->arena, was->name);
}

static bool has_binary_break(const struct ctd_breaks *breaks, uint32_t first)
{
    while (first < breaks->count && breaks->items[first].impact != CTD_BINARY)
        first++;
    return first < breaks->count;
}

/* What has changed in a class template shows in its instances, if there are any. */
static const char *instance_of(const struct ctd_reviewer *reviewer, const char *name)
{
    const int length = (int)strlen(name) - (int)strlen("<>");
    const struct ctd_declaration *instance =
        length > 0 && !strcmp(name + length, "<>")
            ? ctd_find_declaration(reviewer->sides[CTD_CONTRACT],
                                   ctd_format(reviewer->arena, " %.*s", length, name))
            : NULL;
    return instance ? instance->name : NULL;
}

/* No program's source can name what is private. */
static void review_one(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    struct ctd_breaks *breaks = &reviewer->breaks;
    const uint32_t first = breaks->count;
    const struct ctd_declaration *now = review_declaration(reviewer, was);
    if (now && !was->exported && !reviewer->is_partial) {
        ctd_review_code(reviewer, now, was);
        if (!has_binary_break(breaks, first))
            ctd_review_attributes(reviewer, now, was);
    }
    if (now && (now->traits | was->traits) && !was->exported &&
        (was->kind != CTD_DECLARES_ENUMERATOR))
        ctd_review_traits(reviewer, now, was);
    if (breaks->count == first)
        return;
    const struct ctd_idiom *opaque = ctd_find_idiom(reviewer->idioms, was->name, CTD_IDIOM(OPAQUE));
    if (opaque && !(opaque->is_inferred && has_outgrown_dummy(reviewer, was)))
        excuse(reviewer, opaque, first);
    uint32_t kept = first;
    for (uint32_t i = first; i < breaks->count; i++) {
        struct ctd_break *found = &breaks->items[i];
        found->sides[CTD_PRODUCER] = now;
        found->sides[CTD_CONTRACT] = was;
        found->title = title_of(reviewer, was);
        if (found->kind == CTD_FINDING_CONSTANT || found->kind == CTD_FINDING_BODY)
            found->message = ctd_unescaped(reviewer->arena, found->message);
        if (!now)
            group_removal(reviewer, found);
        else if (was->kind == CTD_DECLARES_TEMPLATE && found->is_open)
            found->cause = instance_of(reviewer, was->name);
        if (found->impact != CTD_SOURCE || found->is_open ||
            !(was->traits & (CTD_IS_PRIVATE | CTD_IS_DETAIL)))
            breaks->items[kept++] = *found;
    }
    breaks->count = kept;
}

struct ctd_breaks ctd_review(struct ctd_arena *arena, const struct ctd_interface *current,
                             const struct ctd_locked_interface *locked)
{
    struct ctd_reviewer reviewer = {
        .arena = arena,
        .sides = {current, &locked->interface},
        .tables = {current->table, locked->interface.table},
        .is_partial = current->is_partial,
        .idioms = &locked->idioms,
        .section = locked->section,
        .compared_records = {.arena = arena},
    };
    find_successors(&reviewer);
    for (uint32_t i = 0; i < locked->interface.count; i++)
        review_one(&reviewer, locked->interface.declarations[i]);
    ctd_review_libraries(&reviewer);
    ctd_merge_breaks(arena, &reviewer.breaks);
    return reviewer.breaks;
}
