/* A built program needs the symbol that it was linked to, with the type that it was compiled for.
 * Headers can only suggest that a symbol is gone, so the library's own list has the last word. */
#include "core/interface/review/linked.h"

#include "core/interface/review/retype.h"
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

static const char *count_text(struct ctd_arena *arena, const struct ctd_type *function)
{
    return ctd_format(arena, "%" PRIu32 "%s", function->count,
                      function->flags & CTD_VARIADIC ? " or more" : "");
}

static void review_type(struct ctd_reviewer *reviewer, const char *subject, uint32_t position,
                        const uint32_t types[2], enum ctd_role role)
{
    const struct ctd_retype retype = ctd_judge_retype(reviewer, types, role);
    if (retype.impact)
        ctd_report_retype(reviewer, &reviewer->breaks,
                          position ? ctd_format(reviewer->arena, "%s %" PRIu32, subject, position)
                                   : subject,
                          types, &retype);
}

static void review_prototype(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_table *tables[2] = {reviewer->sides[0]->table, reviewer->sides[1]->table};
    const struct ctd_type *types[2] = {&tables[0]->types[now->type], &tables[1]->types[was->type]};
    review_type(reviewer, "the result", 0, (uint32_t[]){types[0]->target, types[1]->target},
                CTD_RESULT);
    if (now->lacks_prototype || was->lacks_prototype ||
        ((types[0]->flags | types[1]->flags) & CTD_UNPROTOTYPED))
        return;
    if (types[0]->count != types[1]->count ||
        ((types[0]->flags ^ types[1]->flags) & CTD_VARIADIC)) {
        ctd_add_break(arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_BINARY,
                      "it takes %s parameter%s, expected %s", count_text(arena, types[0]),
                      strcmp(count_text(arena, types[0]), "1") ? "s" : "",
                      count_text(arena, types[1]));
        return;
    }
    for (uint32_t i = 0; i < types[1]->count; i++)
        review_type(reviewer, "parameter", i + 1,
                    (uint32_t[]){tables[0]->members[types[0]->first + i].type,
                                 tables[1]->members[types[1]->first + i].type},
                    CTD_ARGUMENT);
}

static void review_variable(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                            const struct ctd_declaration *was)
{
    const struct ctd_type *arrays[2] = {ctd_reviewed_type(reviewer, CTD_PRODUCER, now->type),
                                        ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type)};
    if (arrays[0]->kind == CTD_ARRAY && arrays[1]->kind == CTD_ARRAY &&
        (!arrays[0]->length || !arrays[1]->length))
        review_type(reviewer, "an element", 0, (uint32_t[]){arrays[0]->target, arrays[1]->target},
                    CTD_STORED);
    else
        review_type(reviewer, "the variable", 0, (uint32_t[]){now->type, was->type}, CTD_STORED);
    if (now->is_const && !was->is_const)
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_SOURCE,
                      "the variable is now const");
}

static void review_signature(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was, enum ctd_impact most)
{
    const char *conventions[2] = {now->convention ? now->convention : "the default",
                                  was->convention ? was->convention : "the default"};
    const uint32_t first = reviewer->breaks.count;
    if (was->kind == CTD_DECLARES_VARIABLE)
        review_variable(reviewer, now, was);
    else
        review_prototype(reviewer, now, was);
    const bool knows_conventions =
        was->kind == CTD_DECLARES_VARIABLE ||
        !(reviewer->sides[0]->table->lacks_marks || reviewer->sides[1]->table->lacks_marks);
    if (knows_conventions && strcmp(conventions[0], conventions[1]) != 0)
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_BINARY,
                      "its convention is %s, expected %s", conventions[0], conventions[1]);
    for (uint32_t i = first; i < reviewer->breaks.count; i++)
        if (reviewer->breaks.items[i].impact > most)
            reviewer->breaks.items[i].impact = most;
}

/* The headers no longer lead callers to the old symbol. `fate` says what they have instead. */
static void report_unlinked(struct ctd_reviewer *reviewer, const struct ctd_declaration *was,
                            const char *fate, bool is_still_usable)
{
    const bool is_exported = binding_of(reviewer, was).now;
    const bool breaks_callers = may_have_callers(reviewer, was) && !is_exported;
    const bool is_known = ctd_exports_are_known(upgrade_of(reviewer).now);
    if (!breaks_callers && is_still_usable)
        return;
    struct ctd_break *added = ctd_add_break(
        reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING,
        breaks_callers ? CTD_BINARY : CTD_SOURCE, "the %s%s %s%s", ctd_declaration_word(was->kind),
        was->kind == CTD_DECLARES_INLINE ? " function" : "", fate,
        is_exported                  ? ", though the library still exports it"
        : breaks_callers && is_known ? ", and the library does not export it"
                                     : "");
    if (breaks_callers && !is_known && !reviewer->sides[CTD_PRODUCER]->table->lacks_marks)
        added->doubt = "it may be harmless, if the library still exports the symbol; "
                       "--library LIBRARY checks that";
}

const struct ctd_declaration *ctd_review_linked(struct ctd_reviewer *reviewer,
                                                const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *now = ctd_find_declaration(current, was->name);
    const struct ctd_declaration *macro = ctd_find_macro(current, was->name);
    const bool is_function =
        now && (now->kind == CTD_DECLARES_FUNCTION || now->kind == CTD_DECLARES_INLINE);
    if (!now || (was->kind == CTD_DECLARES_VARIABLE ? now->kind != was->kind : !is_function)) {
        if (!current->is_partial)
            report_unlinked(reviewer, was, macro ? "is now a macro" : "is gone", macro);
        else if (now &&
                 (now->kind == CTD_DECLARES_FUNCTION || now->kind == CTD_DECLARES_VARIABLE) &&
                 was->kind != CTD_DECLARES_INLINE)
            ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_BINARY,
                          "the %s is now a %s", ctd_declaration_word(was->kind),
                          ctd_declaration_word(now->kind));
        return macro ? macro : now;
    }
    const bool is_inline = now->kind == CTD_DECLARES_INLINE;
    const bool is_relinked = is_inline || strcmp(ctd_symbol_of(now), ctd_symbol_of(was)) != 0;
    /* One file of the library may have a static function of that name, or define the old symbol. */
    if (is_relinked && current->is_partial)
        return now;
    if (is_relinked)
        report_unlinked(reviewer, was,
                        is_inline
                            ? "is now inline"
                            : ctd_format(reviewer->arena, "now links to '%s'", ctd_symbol_of(now)),
                        true);
    else if (ctd_exports_are_known(&current->exports) &&
             !ctd_exports_are_known(upgrade_of(reviewer).was) && may_have_callers(reviewer, was) &&
             !binding_of(reviewer, was).now)
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_SYMBOL, CTD_BINARY,
                      "it is declared, but the library does not export it")
            ->doubt = "the old library's symbols are not known; it is harmless if that did not "
                      "export it either";
    const bool is_called =
        !is_relinked && may_have_callers(reviewer, was) && !binding_of(reviewer, was).is_superseded;
    review_signature(reviewer, now, was, is_called ? CTD_BINARY : CTD_SOURCE);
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
    const bool is_gone = found.change == CTD_EXPORT_GONE;
    if (!found.change || (found.change == CTD_EXPORT_INSTANCE_GONE && !promised) ||
        (found.change == CTD_EXPORT_NOW_CONSTANT && promised && promised->is_const))
        return declared;
    struct ctd_break *added = ctd_add_break(
        arena, &reviewer->breaks, CTD_FINDING_SYMBOL, CTD_BINARY, "%s%s", found.message,
        is_gone && declared ? ", though the headers still declare it" : "");
    added->cause = name;
    added->change = found.shared_cause;
    added->is_shared = found.shared_cause;
    if (is_gone && !promised)
        added->doubt = ctd_format(arena,
                                  "no locked header declares it, so it is harmless if none ever "
                                  "did; to say so, give ctdc --except '%s'",
                                  name);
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
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_SYMBOL, CTD_BINARY, "%s",
                      found.message)
            ->sides[CTD_CONTRACT] = subject;
    }
}
