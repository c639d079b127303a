/* Leads the effects of a change to a class back to it. */
#include "core/interface/review/reviewer.h"

/* The slots of a class's own table, in their order, that `known` lacks. It gains them. */
static const char *new_slots(const struct ctd_table *table, uint32_t type, struct ctd_map *known)
{
    const struct ctd_type *slots = ctd_linked(table, table->types[type].slots);
    struct ctd_text names = {.arena = known->arena};
    for (uint32_t i = 0; slots && i < slots->count && !table->members[slots->first + i].alias;
         i++) {
        const char *name = ctd_string(table, table->members[slots->first + i].name);
        if (!ctd_map_add_name(known, name, known))
            ctd_text_printf(&names, "%s;", name);
    }
    return ctd_text_string(&names);
}

const char *ctd_base_to_blame(const struct ctd_reviewer *reviewer, const uint32_t types[2])
{
    const struct ctd_table *table = reviewer->tables[CTD_CONTRACT];
    for (CTD_MEMBERS(base, table, &table->types[types[CTD_CONTRACT]])) {
        const uint32_t bases[2] = {reviewer->successors[base->type], base->type};
        const char *whole[2];
        const char *own[2];
        if (!(base->marks & CTD_BASE) || bases[CTD_PRODUCER] == CTD_NONE)
            continue;
        for (enum ctd_side side = CTD_PRODUCER; side <= CTD_CONTRACT; side++) {
            struct ctd_map known = {.arena = reviewer->arena};
            whole[side] = new_slots(reviewer->tables[side], bases[side], &known);
            own[side] = new_slots(reviewer->tables[side], types[side], &known);
        }
        if (strcmp(whole[0], whole[1]) != 0 && !strcmp(own[0], own[1]))
            return reviewer->entry_names[bases[CTD_CONTRACT]];
    }
    return NULL;
}

static void review_promises(struct ctd_reviewer *reviewer, uint32_t lost)
{
    if (!(lost & (CTD_NEVER_THROWS | CTD_IS_FINAL)))
        return;
    struct ctd_break *added =
        ctd_add_break(reviewer, CTD_FINDING_MEANING, CTD_HARMLESS,
                      "it is no longer %s, and built programs may count on that",
                      lost & CTD_NEVER_THROWS ? "noexcept" : "final");
    added->is_open = added->is_shared = true;
    added->change = added->message;
}

void ctd_review_traits(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                       const struct ctd_declaration *was)
{
    static const struct {
        enum ctd_trait trait;
        const char *word;
    } restrictions[] = {{CTD_IS_PRIVATE, "private"},
                        {CTD_IS_PROTECTED, "protected"},
                        {CTD_IS_EXPLICIT, "explicit"},
                        {CTD_IS_PURE, "pure"}};
    const struct ctd_table *const *tables = reviewer->tables;
    if (tables[CTD_CONTRACT]->predates_facts || tables[0]->lacks_marks != tables[1]->lacks_marks ||
        (was->traits & CTD_IS_PRIVATE))
        return;
    if (was->kind == CTD_DECLARES_FUNCTION && now->kind == was->kind && !tables[0]->lacks_marks)
        review_promises(reviewer, was->traits & ~now->traits);
    for (size_t i = 0; i < CTD_COUNT_OF(restrictions); i++) {
        if (!(now->traits & ~was->traits & restrictions[i].trait))
            continue;
        struct ctd_break *added = ctd_add_break(reviewer, CTD_FINDING_ACCESS, CTD_SOURCE,
                                                "it is now %s", restrictions[i].word);
        added->change = ctd_format(reviewer->arena, "%s in %.*s", added->message,
                                   (int)ctd_scope_length(was->name), was->name);
        added->is_shared = true;
        /* It hurts only if programs could make an object of the class before. */
        added->is_open = restrictions[i].trait == CTD_IS_PURE;
        return;
    }
}

/* "acme::Pool<>::push" for "void acme::Pool<int>::push(int)". */
static const char *template_name_of(struct ctd_arena *arena, const char *name)
{
    struct ctd_text text = {.arena = arena};
    int depth = 0;
    for (const char *at = name; *at && (depth || !strchr("([@", *at)); at++) {
        if (!depth && !strncmp(at, "operator", strlen("operator")) &&
            !ctd_is_name_char(at[strlen("operator")]))
            return ctd_format(arena, "%s%.*s", ctd_text_string(&text),
                              (int)(strlen("operator(") + strcspn(at + strlen("operator("), "(")),
                              at);
        depth -= *at == '>';
        if (!depth && *at == ' ')
            text.length = 0;
        else if (!depth)
            ctd_text_add(&text, at, 1);
        depth += *at == '<';
    }
    return ctd_text_string(&text);
}

bool ctd_can_be_instantiated(const struct ctd_reviewer *reviewer,
                             const struct ctd_declaration *symbol)
{
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    const struct ctd_declaration *declared = ctd_find_declaration(locked, symbol->exported->name);
    if (declared)
        return declared->kind == CTD_DECLARES_INLINE || declared->kind == CTD_DECLARES_CONSTANT;
    declared = ctd_find_declaration(locked, template_name_of(reviewer->arena, symbol->name));
    return !declared || declared->kind != CTD_DECLARES_TEMPLATE || !declared->body ||
           !strstr(declared->body, CTD_UNDEFINED_BODY);
}

const char *ctd_owner_of_symbol(const struct ctd_reviewer *reviewer,
                                const struct ctd_declaration *symbol)
{
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    const struct ctd_declaration *owner = ctd_find_declaration(locked, symbol->exported->name);
    const char *name = ctd_copy_text(reviewer->arena, symbol->name, strcspn(symbol->name, "@"));
    const char *table_of = strstr(name, " for ");
    const char *thunk_to = strstr(name, "thunk to ");
    if (owner || !(table_of || thunk_to))
        return owner ? owner->name : name;
    if (thunk_to) {
        name = thunk_to + strlen("thunk to");
        name = ctd_copy_text(reviewer->arena, name,
                             ctd_scope_length(name) > 2 ? ctd_scope_length(name) - 2 : 0);
    }
    owner = ctd_find_declaration(locked, thunk_to ? name : table_of + strlen(" for"));
    return owner ? owner->name : NULL;
}
