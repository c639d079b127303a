/* A built program holds the value of a constant, not its name. So a new value is a binary break,
 * and a name that is gone, or is now of another kind, is a source break. */
#include "core/interface/review/reviewer.h"

#include <inttypes.h>
#include <string.h>

/* `1 << 31` and `1U << 31` are the same flag. */
static bool differ_in_top_bit_sign(const char *left, const char *right)
{
    const char *negative = *left == '-' ? left : right;
    const char *positive = *left == '-' ? right : left;
    uint64_t magnitudes[2];
    return *negative++ == '-' && ctd_read_number(&negative, &magnitudes[0]) && !*negative &&
           ctd_read_number(&positive, &magnitudes[1]) && !*positive &&
           magnitudes[0] > UINT32_MAX / 4 && magnitudes[0] <= (uint64_t)INT32_MAX + 1 &&
           magnitudes[0] + magnitudes[1] == (uint64_t)UINT32_MAX + 1;
}

static bool is_enumerator(const struct ctd_declaration *constant)
{
    return constant->kind == CTD_DECLARES_ENUMERATOR && constant->type != CTD_NONE;
}

/* One insertion pushes a row along: each takes the value of the next, or moves as far as the one
 * before. Two may also change places. An alias that goes elsewhere is a break of its own. */
static const char *pushed_by(const struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was)
{
    const struct ctd_move *last = &reviewer->last_move;
    int64_t values[2];
    if (!last->was || !ctd_read_integer(now->value, &values[0]) ||
        !ctd_read_integer(was->value, &values[1]) || last->was->type != was->type ||
        last->was->header != was->header)
        return NULL;
    const bool moves_alike = values[0] - values[1] == last->values[0] - last->values[1] &&
                             values[1] >= last->values[1] &&
                             (is_enumerator(was) || values[1] - last->values[1] <= 1);
    const bool is_pushed =
        values[1] == last->values[0] && (values[0] == last->values[1] || values[0] > values[1]);
    return moves_alike || is_pushed ? last->was->name : NULL;
}

static struct ctd_break *report_value(struct ctd_reviewer *reviewer,
                                      const struct ctd_declaration *now,
                                      const struct ctd_declaration *was, const char *start)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_declaration *heir = is_enumerator(now) ? ctd_heir_of(reviewer, was) : NULL;
    struct ctd_break *added = ctd_add_break(
        reviewer, is_enumerator(now) ? CTD_FINDING_ENUM : CTD_FINDING_CONSTANT, CTD_BINARY,
        "%sits value is %s, expected %s%s", start, now->value, was->value,
        heir && !*start ? ctd_format(arena, ", which the new '%s' has taken", heir->name) : "");
    added->change = was->name;
    return added;
}

static void report_break(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                         const struct ctd_declaration *was, const char *start)
{
    struct ctd_arena *arena = reviewer->arena;
    struct ctd_break *added = report_value(reviewer, now, was, start);
    struct ctd_move *last = &reviewer->last_move;
    for (CTD_WORDS(word, arena, now->uses))
        ctd_names_add(arena, &added->suspects, word);
    added->is_likeness =
        added->suspects.count && !(now->body && was->body && !strcmp(now->body, was->body));
    added->cause = pushed_by(reviewer, now, was);
    last->was = ctd_read_integer(now->value, &last->values[0]) &&
                        ctd_read_integer(was->value, &last->values[1])
                    ? was
                    : NULL;
    ctd_offer_idiom(arena, added, CTD_IDIOM_VARIES, was->name,
                    "it is harmless if no built program depends on the value");
}

static void review_new_value(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom,
                             const struct ctd_declaration *now, const struct ctd_declaration *was)
{
    const bool is_protocol = idiom && idiom->kind == CTD_IDIOM_PROTOCOL;
    if (idiom && !idiom->is_inferred && !is_protocol)
        return;
    if (differ_in_top_bit_sign(now->value, was->value)) {
        report_value(reviewer, now, was, "")->impact = CTD_SOURCE;
    } else if (idiom && ctd_change_agrees(reviewer, idiom, now, was)) {
        struct ctd_break *added = report_value(reviewer, now, was, "");
        added->impact = CTD_HARMLESS;
        added->message =
            ctd_format(reviewer->arena, "its value goes from %s to %s", was->value, now->value);
        added->assumed = is_protocol ? NULL : idiom;
        added->is_open = is_protocol;
        if (is_protocol)
            ctd_offer_idiom(
                reviewer->arena, added, CTD_IDIOM_VERSION, was->name,
                "it is harmless if the library still serves those who have the old number");
    } else {
        report_break(reviewer, now, was, "");
    }
}

static void review_removal(struct ctd_reviewer *reviewer, const struct ctd_idiom *idiom,
                           const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const bool may_go = idiom && idiom->kind == CTD_IDIOM_PLACEHOLDER;
    const bool is_number = was->value && !idiom && !strchr(was->value, '\'');
    const struct ctd_declaration *renamed = is_number ? ctd_renamed_constant(reviewer, was) : NULL;
    if (may_go && !idiom->is_inferred)
        return;
    if (renamed && strcmp(renamed->value, was->value) != 0) {
        report_break(reviewer, renamed, was,
                     ctd_format(arena, "it is now called '%s', and ", renamed->name));
        return;
    }
    const struct ctd_declaration *heir = renamed ? renamed : ctd_heir_of(reviewer, was);
    struct ctd_break *added =
        ctd_add_break(reviewer, CTD_FINDING_MISSING, may_go ? CTD_HARMLESS : CTD_SOURCE,
                      "the %s is gone%s", ctd_declaration_word(was->kind),
                      heir ? ctd_format(arena, ", and '%s' has its value", heir->name) : "");
    added->assumed = may_go ? idiom : NULL;
    added->is_open =
        is_number && heir && !renamed && !ctd_are_related(arena, was->name, heir->name, true);
    if (is_enumerator(was) && reviewer->successors[was->type] == CTD_NONE)
        added->cause = reviewer->entry_names[was->type];
}

static const char *parameters_text(struct ctd_arena *arena, const char *parameters)
{
    if (!parameters)
        return "no parentheses";
    return ctd_format(arena, "%.*s%s parameter%s", (int)strcspn(parameters, "."), parameters,
                      strchr(parameters, '.') ? " or more" : "",
                      strcmp(parameters, "1") ? "s" : "");
}

static void review_form(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                        const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    if (now->kind == was->kind && strcmp(now->name, was->name) != 0) {
        if (!reviewer->tables[CTD_CONTRACT]->predates_facts)
            ctd_add_break(reviewer, CTD_FINDING_MISSING, CTD_SOURCE, "it is now called '%s'",
                          now->name)
                ->cause = was->type == CTD_NONE ? NULL : reviewer->entry_names[was->type];
    } else if (now->kind == was->kind) {
        if (!now->parameters != !was->parameters ||
            (now->parameters && strcmp(now->parameters, was->parameters) != 0))
            ctd_add_break(reviewer, CTD_FINDING_TYPE, CTD_SOURCE, "the macro takes %s, expected %s",
                          parameters_text(arena, now->parameters),
                          parameters_text(arena, was->parameters));
    } else if (was->value) {
        struct ctd_break *added = ctd_add_break(
            reviewer, CTD_FINDING_TYPE, CTD_SOURCE, "the %s is now %s %s",
            ctd_declaration_word(was->kind), now->kind == CTD_DECLARES_ENUMERATOR ? "an" : "a",
            ctd_declaration_word(now->kind));
        added->change = ctd_format(arena, "%s in %" PRIu32, added->message,
                                   was->type == CTD_NONE ? now->type : was->type);
        added->is_shared = true;
    }
}

/* Version 2 has a wide string, and an array of bytes, as plain text. */
static bool values_differ(const struct ctd_reviewer *reviewer, const char *now, const char *was)
{
    const bool was_misread =
        reviewer->tables[CTD_CONTRACT]->predates_facts && *was == '\'' && ctd_is_lower(*now);
    return !was_misread && strcmp(now, was) != 0;
}

const struct ctd_declaration *ctd_review_constant(struct ctd_reviewer *reviewer,
                                                  const struct ctd_declaration *was)
{

    const struct ctd_declaration *now = ctd_successor_constant(reviewer, was);
    if (reviewer->is_partial &&
        (!now || !now->value || !was->value || !strcmp(now->value, was->value)))
        return now;
    const struct ctd_idiom *idiom =
        ctd_find_idiom(reviewer->idioms, was->name, CTD_CONSTANT_IDIOMS);
    const struct ctd_declaration *twin =
        was->kind == CTD_DECLARES_MACRO
            ? ctd_find_declaration(reviewer->sides[CTD_CONTRACT], was->name)
            : NULL;
    /* After `#define A A`, the enumerator answers for the value. */
    const bool has_value = was->value && !(twin && twin->value && !strcmp(twin->value, was->value));
    if (!now) {
        review_removal(reviewer, idiom, was);
    } else if (has_value && now->value && values_differ(reviewer, now->value, was->value)) {
        review_new_value(reviewer, idiom, now, was);
    } else if (has_value && !now->value &&
               !(idiom && (!idiom->is_inferred || idiom->kind == CTD_IDIOM_VERSION)) &&
               !(reviewer->tables[CTD_CONTRACT]->predates_facts &&
                 was->kind == CTD_DECLARES_CONSTANT)) {
        struct ctd_break *added = ctd_add_break(
            reviewer, CTD_FINDING_CONSTANT, CTD_BINARY,
            "it was %s, and is now not a constant or does not compile, so its value is not known",
            was->value);
        added->change =
            ctd_format(reviewer->arena, "no value in %s", was->header ? was->header : "");
        added->is_shared = true;
        ctd_offer_idiom(reviewer->arena, added, CTD_IDIOM_VARIES, was->name,
                        "it is harmless if the library still takes the old value");
    } else if (!reviewer->is_partial) {
        review_form(reviewer, now, was);
    }
    return now;
}
