/* Only a person can say whether old code still suits the library, so these findings are open. */
#include "core/interface/review/reviewer.h"

#include <string.h>

/* A template's body is a digest for each overload, and a new one changes nothing. */
static bool keeps_body(struct ctd_arena *arena, const char *now, const char *was)
{
    for (CTD_WORDS(digest, arena, was))
        if (!ctd_word_is_in(digest, now))
            return false;
    return true;
}

static const char *unquoted(struct ctd_arena *arena, const char *value)
{
    return ctd_copy_text(arena, value + 1, strcspn(value + 1, "'"));
}

/* Built programs leave that member unset. A member that is new has a finding of its own. */
static bool has_gained_initialiser(const struct ctd_reviewer *reviewer,
                                   const struct ctd_declaration *now,
                                   const struct ctd_declaration *was)
{
    const struct ctd_table *locked = reviewer->tables[CTD_CONTRACT];
    return was->kind == CTD_DECLARES_TYPE && now->kind == was->kind && now->body &&
           !locked->predates_facts && !locked->lacks_marks &&
           locked->types[was->type].count ==
               ctd_reviewed_type(reviewer, CTD_PRODUCER, now->type)->count &&
           !keeps_body(reviewer->arena, was->body ? was->body : "", now->body);
}

/* Built programs keep their copy of the old code, which may no longer suit the library. */
void ctd_review_code(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                     const struct ctd_declaration *was)
{
    const struct ctd_idiom *idiom =
        ctd_find_idiom(reviewer->idioms, was->name, CTD_CONSTANT_IDIOMS);
    const bool has_lost_code = was->body && !was->value &&
                               (now->body ? !keeps_body(reviewer->arena, now->body, was->body)
                                          : now->value || was->kind == CTD_DECLARES_TYPE);
    if (!(has_lost_code || has_gained_initialiser(reviewer, now, was)) ||
        (idiom && !idiom->is_inferred))
        return;
    const char *what = was->kind == CTD_DECLARES_CONSTANT || was->kind == CTD_DECLARES_VARIABLE
                           ? "its initialiser has changed"
                       : was->kind == CTD_DECLARES_TYPE ? "the initialiser of a member has changed"
                       : was->kind == CTD_DECLARES_TEMPLATE ? "its declaration or body has changed"
                       : (was->kind == CTD_DECLARES_MACRO) == (now->kind == CTD_DECLARES_MACRO)
                           ? "its body has changed"
                       : was->kind == CTD_DECLARES_MACRO
                           ? "the macro is now a function with another body"
                           : "the function is now a macro with another body";
    struct ctd_break *added = ctd_add_break(reviewer, CTD_FINDING_BODY, CTD_HARMLESS,
                                            "%s, and built programs keep the old one", what);
    if (idiom && now->uses && ctd_arrival_at_end(reviewer, now->uses)) {
        added->assumed = idiom;
        added->message = "it names the new last field of a struct";
        return;
    }
    added->is_open = true;
    added->change =
        ctd_format(reviewer->arena, "bodies in %.*s", (int)ctd_scope_length(was->name), was->name);
    added->is_shared = ctd_scope_length(was->name);
    added->cause = was->kind == CTD_DECLARES_TYPE ? was->name : NULL;
}

/* The name may have become one of the namespace's own, and a class still inherits it. */
const struct ctd_declaration *ctd_review_using(struct ctd_reviewer *reviewer,
                                               const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_declaration *now = ctd_find_namesake(reviewer->sides[CTD_PRODUCER], was);
    const size_t scope = ctd_scope_length(was->name);
    const bool is_member =
        scope && ctd_find_declaration(reviewer->sides[CTD_CONTRACT],
                                      ctd_format(arena, " %.*s", (int)scope - 2, was->name));
    if (!now && !is_member && !reviewer->is_partial &&
        !reviewer->tables[CTD_PRODUCER]->lacks_marks && !ctd_still_named(reviewer, was->name))
        ctd_add_break(reviewer, CTD_FINDING_MISSING, CTD_SOURCE, "the name is gone");
    if (now && now->value && was->value &&
        !keeps_body(arena, unquoted(arena, now->value), unquoted(arena, was->value)))
        ctd_add_break(reviewer, CTD_FINDING_MEANING, CTD_HARMLESS,
                      "it now means %s, and built programs use %s", now->value, was->value)
            ->is_open = true;
    return now;
}

/* Debug information lacks those that nothing used. */
void ctd_review_special_members(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_table *locked = reviewer->tables[CTD_CONTRACT];
    if (!current->is_cxx || current->is_partial || current->table->lacks_marks ||
        locked->lacks_marks || locked->predates_facts)
        return;
    const struct ctd_declaration *member = ctd_new_special_member(reviewer, was);
    if (!member)
        return;
    struct ctd_break *added = ctd_add_break(
        reviewer, CTD_FINDING_BODY, CTD_HARMLESS,
        "it now has '%s', and built programs keep what the compiler made in its place",
        member->name);
    added->is_open = true;
    added->cause = was->name;
}
