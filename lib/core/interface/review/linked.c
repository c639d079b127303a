/* A built program needs the symbol that it was linked to, with the type that it was compiled for.
 * Headers can only suggest that a symbol is gone, so the library's own list has the last word. */
#include "core/interface/review/hearing.h"
#include "core/interface/symbols/differences.h"

#include <inttypes.h>
#include <string.h>

static struct ctd_upgrade upgrade_of(const struct ctd_reviewer *reviewer)
{
    return (struct ctd_upgrade){&reviewer->sides[CTD_CONTRACT]->exports,
                                &reviewer->sides[CTD_PRODUCER]->exports};
}

static struct ctd_binding binding_of(const struct ctd_reviewer *reviewer,
                                     const struct ctd_declaration *was)
{
    return ctd_bind_name(upgrade_of(reviewer), ctd_symbol_of(was));
}

/* A declaration that the locked library did not export has no built caller. */
static bool may_have_callers(const struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    return was->kind != CTD_DECLARES_INLINE &&
           (!ctd_exports_are_known(upgrade_of(reviewer).was) || binding_of(reviewer, was).was);
}

static void review_variable(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                            const struct ctd_declaration *was)
{
    const struct ctd_type *arrays[2] = {ctd_reviewed_type(reviewer, CTD_PRODUCER, now->type),
                                        ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type)};
    const char *conventions[2] = {now->convention ? now->convention : "the default",
                                  was->convention ? was->convention : "the default"};
    struct ctd_question question =
        ctd_ask(reviewer, (uint32_t[]){now->type, was->type}, CTD_STORED, "the variable", NULL);
    if (arrays[0]->kind == CTD_ARRAY && arrays[1]->kind == CTD_ARRAY &&
        (!arrays[0]->length || !arrays[1]->length))
        question = ctd_ask(reviewer, (uint32_t[]){arrays[0]->target, arrays[1]->target}, CTD_STORED,
                           "an element", NULL);
    question.spelling = now->spelling ? now->spelling : arrays[CTD_PRODUCER]->spelling;
    ctd_review_types(reviewer, &question);
    if (now->is_const && !was->is_const)
        ctd_add_break(reviewer, CTD_FINDING_TYPE, CTD_SOURCE, "the variable is now const");
    if (strcmp(conventions[0], conventions[1]) != 0)
        ctd_add_break(reviewer, CTD_FINDING_TYPE, CTD_BINARY, "its convention is %s, expected %s",
                      conventions[0], conventions[1]);
}

/* Where nothing is called, it does not matter how it would be. */
static void review_signature(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was, bool is_called)
{
    struct ctd_breaks *breaks = &reviewer->breaks;
    const struct ctd_question question =
        ctd_ask(reviewer, (uint32_t[]){now->type, was->type}, CTD_ARGUMENT, "it", NULL);
    uint32_t kept = breaks->count;
    if (was->kind == CTD_DECLARES_VARIABLE)
        review_variable(reviewer, now, was);
    else
        ctd_review_types(reviewer, &question);
    if (is_called)
        return;
    for (uint32_t i = kept; i < breaks->count; i++) {
        struct ctd_break *found = &breaks->items[i];
        found->impact = found->impact == CTD_BINARY ? CTD_SOURCE : found->impact;
        if (found->kind != CTD_FINDING_PASSING &&
            !(found->cause && found->kind == CTD_FINDING_TYPE))
            breaks->items[kept++] = *found;
    }
    breaks->count = kept;
}

/* The headers no longer lead callers to the old symbol. `fate` says what they have instead. */
static void report_unlinked(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                            const char *fate, bool is_still_usable)
{
    const bool is_exported = binding_of(reviewer, was).now;
    const bool breaks_callers = may_have_callers(reviewer, was) && !is_exported;
    const bool is_known = ctd_exports_are_known(upgrade_of(reviewer).now);
    const struct ctd_declaration *overload =
        is_still_usable ? NULL : ctd_new_overload(reviewer, was);
    /* The compiler makes a destructor for a class that declares none. */
    if (!breaks_callers && (is_still_usable || was->name[ctd_scope_length(was->name)] == '~'))
        return;
    if (overload)
        fate = ctd_format(reviewer->arena, "is now '%s'", overload->name);
    struct ctd_break *added = ctd_add_break(
        reviewer, CTD_FINDING_MISSING, breaks_callers ? CTD_BINARY : CTD_SOURCE, "the %s%s %s%s",
        ctd_declaration_word(was->kind), was->kind == CTD_DECLARES_INLINE ? " function" : "", fate,
        is_exported                  ? ", though the library still exports it"
        : breaks_callers && is_known ? ", and the library does not export it"
                                     : "");
    /* The new one has static variables of its own. */
    added->is_open = overload && was->kind == CTD_DECLARES_INLINE && was->attributes;
    /* A new inline namespace changes the scope of each name, and nothing else. */
    if (overload && !strcmp(overload->name + ctd_scope_length(overload->name),
                            was->name + ctd_scope_length(was->name))) {
        added->change = ctd_format(reviewer->arena, "another scope for %.*s",
                                   (int)strcspn(was->name, ":"), was->name);
        added->is_shared = true;
    }
    if (breaks_callers && !is_known && !reviewer->tables[CTD_PRODUCER]->lacks_marks)
        added->doubt = "it may be harmless, if the library still exports the symbol; "
                       "--library LIBRARY checks that";
}

const struct ctd_declaration *ctd_review_linked(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_namesake(current, was);
    const struct ctd_declaration *macro = ctd_find_macro(current, was->name);
    const bool is_function =
        now && (now->kind == CTD_DECLARES_FUNCTION || now->kind == CTD_DECLARES_INLINE);
    if (!now || (was->kind == CTD_DECLARES_VARIABLE ? now->kind != was->kind : !is_function)) {
        if (!current->is_partial)
            report_unlinked(reviewer, was, macro ? "is now a macro" : "is gone", macro);
        else if (now &&
                 (now->kind == CTD_DECLARES_FUNCTION || now->kind == CTD_DECLARES_VARIABLE) &&
                 was->kind != CTD_DECLARES_INLINE)
            ctd_add_break(reviewer, CTD_FINDING_TYPE, CTD_BINARY, "the %s is now a %s",
                          ctd_declaration_word(was->kind), ctd_declaration_word(now->kind));
        return macro ? macro : now;
    }
    const bool is_inline = now->kind == CTD_DECLARES_INLINE;
    const bool is_relinked = is_inline ? was->kind != CTD_DECLARES_INLINE
                                       : strcmp(ctd_symbol_of(now), ctd_symbol_of(was)) != 0;
    /* One file of the library may have a static function of that name, or define the old symbol. */
    if (is_relinked && current->is_partial &&
        (is_inline || !now->symbol || ctd_is_mangled(now->symbol) ||
         !(now->traits & CTD_IS_IN_HEADER)))
        return now;
    if (is_relinked)
        report_unlinked(reviewer, was,
                        now->traits & CTD_IS_PURE ? "is now pure"
                        : is_inline
                            ? "is now inline"
                            : ctd_format(reviewer->arena, "now links to '%s'", ctd_symbol_of(now)),
                        true);
    else if (ctd_exports_are_known(&current->exports) &&
             !ctd_exports_are_known(upgrade_of(reviewer).was) && may_have_callers(reviewer, was) &&
             !binding_of(reviewer, was).now)
        ctd_add_break(reviewer, CTD_FINDING_SYMBOL, CTD_BINARY,
                      "it is declared, but the library does not export it")
            ->doubt = "the old library's symbols are not known; it is harmless if that did not "
                      "export it either";
    const struct ctd_binding binding = binding_of(reviewer, was);
    /* Debug information also describes the old version that a library keeps for built programs. */
    const struct ctd_declaration *kept =
        binding.is_superseded
            ? ctd_find_declaration(current, ctd_symbol_spelling(reviewer->arena, binding.now))
            : NULL;
    if (kept && kept->kind == was->kind)
        review_signature(reviewer, kept, was, true);
    review_signature(
        reviewer, now, was,
        (was->traits & now->traits & CTD_IS_VIRTUAL) ||
            (!is_relinked && may_have_callers(reviewer, was) && !binding.is_superseded));
    return now;
}

const struct ctd_declaration *ctd_review_symbol(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const char *name = was->exported->name;
    const struct ctd_declaration *declared =
        ctd_find_declaration(reviewer->sides[CTD_PRODUCER], name);
    const struct ctd_declaration *promised =
        ctd_find_declaration(reviewer->sides[CTD_CONTRACT], name);
    const struct ctd_export_difference found =
        ctd_compare_symbol(arena, upgrade_of(reviewer), was->exported);
    const bool is_gone = found.change == CTD_EXPORT_GONE ||
                         (found.change == CTD_EXPORT_INSTANCE_GONE && !found.shared_cause);
    const bool lacks_headers = reviewer->tables[CTD_CONTRACT]->lacks_marks;
    const bool is_pure = found.change == CTD_EXPORT_NOW_PURE;
    const bool is_spare =
        found.change == CTD_EXPORT_INSTANCE_GONE && ctd_can_be_instantiated(reviewer, was);
    if (!found.change || (is_spare && !(lacks_headers && was->exported->is_explicit)) ||
        (is_pure && !lacks_headers && !reviewer->tables[CTD_PRODUCER]->lacks_marks) ||
        (found.change == CTD_EXPORT_NOW_CONSTANT && promised && promised->is_const))
        return declared;
    struct ctd_break *added =
        ctd_add_break(reviewer, CTD_FINDING_SYMBOL, CTD_BINARY, "%s%s", found.message,
                      is_gone && declared ? ", though the headers still declare it" : "");
    added->cause = ctd_owner_of_symbol(reviewer, was);
    added->change =
        is_gone && ctd_scope_length(was->name)
            ? ctd_format(arena, "gone from %.*s", (int)ctd_scope_length(was->name), was->name)
            : found.shared_cause;
    added->is_shared = added->change;
    /* Headers would settle these two. */
    added->is_open = is_pure || is_spare;
    if (added->is_open)
        added->impact = is_pure ? CTD_SOURCE : CTD_HARMLESS;
    if (is_spare)
        added->doubt = "it seems to be an explicit instance, so it is harmless if programs can "
                       "make their own from the headers";
    else if (is_gone && !promised)
        added->doubt = ctd_format(arena,
                                  "no locked header declares it, so it is harmless if none ever "
                                  "did; to say so, give ctdc --except '%s'",
                                  ctd_copy_text(arena, was->name, strcspn(was->name, "@")));
    return declared;
}

void ctd_review_libraries(struct ctd_reviewer *reviewer)
{
    const struct ctd_upgrade upgrade = upgrade_of(reviewer);
    for (uint32_t i = 0; i < upgrade.was->library_count; i++) {
        const struct ctd_library *library = upgrade.was->libraries[i];
        const struct ctd_export_difference found =
            ctd_compare_library(reviewer->arena, upgrade, library);
        if (!found.change)
            continue;
        struct ctd_declaration *subject = ctd_alloc_raw(reviewer->arena, 1, sizeof *subject);
        *subject = (struct ctd_declaration){
            .kind = CTD_DECLARES_SYMBOL, .name = ctd_library_title(library), .type = CTD_NONE};
        ctd_add_break(reviewer, CTD_FINDING_SYMBOL, CTD_BINARY, "%s", found.message)
            ->sides[CTD_CONTRACT] = subject;
    }
}
