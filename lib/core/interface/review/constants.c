/* A built program holds the value of a constant, not its name. So a new value is a binary break,
 * and a name that is gone, or is now of another kind, is a source break. */
#include "core/interface/review/constants.h"

#include "core/base/near_name.h"
#include "core/shape/spelling.h"

#include <inttypes.h>
#include <string.h>

/* A macro hides whatever else has its name. */
static const struct ctd_declaration *successor_of(const struct ctd_reviewer *reviewer,
                                                  const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *macro = ctd_find_macro(current, was->name);
    const struct ctd_declaration *other = ctd_find_declaration(current, was->name);
    if (!macro || !other)
        return macro ? macro : other;
    const bool was_hidden = ctd_find_macro(reviewer->sides[CTD_CONTRACT], was->name);
    const bool hides =
        !was_hidden && macro->value && other->value && strcmp(macro->value, other->value) != 0;
    return was->kind == CTD_DECLARES_MACRO || hides ? macro : other;
}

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

/* An enumerator of the same enum that is new, and that has this value. */
static const char *heir_of(const struct ctd_reviewer *reviewer, uint32_t enumeration,
                           const char *value)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_type *type =
        enumeration == CTD_NONE ? NULL : &current->table->types[enumeration];
    for (uint32_t i = 0; type && type->kind == CTD_ENUM && i < type->count; i++) {
        const char *name =
            ctd_string(current->table, current->table->members[type->first + i].name);
        if (!ctd_find_declaration(reviewer->sides[CTD_CONTRACT], name) &&
            !strcmp(value, ctd_enumerator_value(reviewer->arena,
                                                &current->table->members[type->first + i])))
            return name;
    }
    return NULL;
}

/* `name` must have two words, as one says too little. */
static bool is_prefixed(const char *longer, const char *name)
{
    const size_t length = strlen(name);
    const size_t whole = strlen(longer);
    return whole > length && longer[whole - length - 1] == '_' && strchr(name + 1, '_') &&
           !strcmp(longer + whole - length, name);
}

/* A new constant that is plainly the old one under another name, unless one such kept the value. */
static const struct ctd_declaration *renumbered_namesake(const struct ctd_reviewer *reviewer,
                                                         const struct ctd_declaration *was)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_declaration *found = NULL;
    for (uint32_t i = 0; i < current->count; i++) {
        const struct ctd_declaration *now = current->declarations[i];
        if (!ctd_is_constant(now) || !now->value || !now->header ||
            !(ctd_same_letters(now->name, was->name) || is_prefixed(now->name, was->name) ||
              is_prefixed(was->name, now->name)) ||
            ctd_find_macro(reviewer->sides[CTD_CONTRACT], now->name) ||
            ctd_find_declaration(reviewer->sides[CTD_CONTRACT], now->name))
            continue;
        if (!strcmp(now->value, was->value))
            return NULL;
        found = now;
    }
    return found;
}

static void offer_to_vary(struct ctd_arena *arena, struct ctd_break *found, const char *name)
{
    found->doubt = "it is harmless if no built program depends on the value";
    ctd_names_add(arena, &found->idioms, ctd_format(arena, "varies %s", name));
}

static bool report_renumbering(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const struct ctd_declaration *now = renumbered_namesake(reviewer, was);
    if (!now || *was->value == '\'')
        return false;
    const bool is_enumerator = now->kind == CTD_DECLARES_ENUMERATOR && now->type != CTD_NONE;
    struct ctd_break *added = ctd_add_break(
        reviewer->arena, &reviewer->breaks, is_enumerator ? CTD_FINDING_ENUM : CTD_FINDING_CONSTANT,
        CTD_BINARY, "it is now called '%s', and its value is %s, expected %s", now->name,
        now->value, was->value);
    added->change =
        is_enumerator ? ctd_format(reviewer->arena, "enum %" PRIu32, now->type) : was->name;
    added->is_shared = true;
    offer_to_vary(reviewer->arena, added, was->name);
    return true;
}

static void report_removal(struct ctd_reviewer *reviewer, const struct ctd_declaration *was)
{
    const bool has_enum = was->kind == CTD_DECLARES_ENUMERATOR && was->type != CTD_NONE;
    const char *heir =
        has_enum ? heir_of(reviewer, reviewer->successors[was->type], was->value) : NULL;
    struct ctd_break *added =
        ctd_add_break(reviewer->arena, &reviewer->breaks, CTD_FINDING_MISSING, CTD_SOURCE,
                      "the %s is gone%s", ctd_declaration_word(was->kind),
                      heir ? ctd_format(reviewer->arena, ", and '%s' has its value", heir) : "");
    if (has_enum && reviewer->successors[was->type] == CTD_NONE)
        added->cause = reviewer->entry_names[was->type];
}

/* Macros that are numbered by hand push each other along, as enumerators do. */
static const struct ctd_break *displacing_neighbour(const struct ctd_reviewer *reviewer,
                                                    const struct ctd_declaration *now,
                                                    const struct ctd_declaration *was)
{
    const struct ctd_break *last =
        reviewer->breaks.count ? &reviewer->breaks.items[reviewer->breaks.count - 1] : NULL;
    if (!last || last->kind != CTD_FINDING_CONSTANT || !last->is_shared ||
        !last->sides[CTD_PRODUCER] || !last->sides[CTD_PRODUCER]->value)
        return NULL;
    const bool follows = !strcmp(last->sides[CTD_PRODUCER]->value, was->value) ||
                         !strcmp(last->sides[CTD_CONTRACT]->value, now->value);
    return follows ? last : NULL;
}

static void report_new_value(struct ctd_reviewer *reviewer, const struct ctd_declaration *now,
                             const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const bool is_enumerator = now->kind == CTD_DECLARES_ENUMERATOR && now->type != CTD_NONE;
    const bool is_same_flag = differ_in_top_bit_sign(now->value, was->value);
    const struct ctd_break *neighbour = displacing_neighbour(reviewer, now, was);
    const char *change = is_enumerator ? ctd_format(arena, "enum %" PRIu32, now->type)
                         : neighbour   ? neighbour->change
                                       : was->name;
    const char *heir = is_enumerator ? heir_of(reviewer, now->type, was->value) : NULL;
    struct ctd_break *added = ctd_add_break(
        arena, &reviewer->breaks, is_enumerator ? CTD_FINDING_ENUM : CTD_FINDING_CONSTANT,
        is_same_flag ? CTD_SOURCE : CTD_BINARY, "its value is %s, expected %s%s", now->value,
        was->value, heir ? ctd_format(arena, ", which the new '%s' has taken", heir) : "");
    added->change = change;
    added->is_shared = !is_same_flag;
    if (!is_same_flag)
        offer_to_vary(arena, added, was->name);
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
    if (now->kind == was->kind) {
        if (!now->parameters != !was->parameters ||
            (now->parameters && strcmp(now->parameters, was->parameters) != 0))
            ctd_add_break(arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_SOURCE,
                          "the macro takes %s, expected %s",
                          parameters_text(arena, now->parameters),
                          parameters_text(arena, was->parameters));
    } else if (was->value) {
        struct ctd_break *added = ctd_add_break(
            arena, &reviewer->breaks, CTD_FINDING_TYPE, CTD_SOURCE, "the %s is now %s %s",
            ctd_declaration_word(was->kind), now->kind == CTD_DECLARES_ENUMERATOR ? "an" : "a",
            ctd_declaration_word(now->kind));
        added->change = ctd_format(arena, "%s in %" PRIu32, added->message,
                                   was->type == CTD_NONE ? now->type : was->type);
        added->is_shared = true;
    }
}

const struct ctd_declaration *ctd_review_constant(struct ctd_reviewer *reviewer,
                                                  const struct ctd_declaration *was)
{
    const bool is_partial = reviewer->sides[CTD_PRODUCER]->is_partial;
    const struct ctd_declaration *now = successor_of(reviewer, was);
    const unsigned idioms = ctd_idioms_of(reviewer->idioms, was->name);
    const struct ctd_declaration *twin =
        was->kind == CTD_DECLARES_MACRO
            ? ctd_find_declaration(reviewer->sides[CTD_CONTRACT], was->name)
            : NULL;
    /* After `#define A A`, the enumerator answers for the value. */
    const bool has_value = was->value && !(idioms & CTD_CONSTANT_IDIOMS) &&
                           !(twin && twin->value && !strcmp(twin->value, was->value));
    if (!now) {
        if (!is_partial && !(idioms & CTD_IDIOM(PLACEHOLDER)) &&
            !(has_value && report_renumbering(reviewer, was)))
            report_removal(reviewer, was);
    } else if (has_value && now->value && strcmp(now->value, was->value) != 0) {
        report_new_value(reviewer, now, was);
    } else if (is_partial) {
        return now;
    } else if (has_value && !now->value) {
        struct ctd_break *added = ctd_add_break(
            reviewer->arena, &reviewer->breaks, CTD_FINDING_CONSTANT, CTD_BINARY,
            "it was %s, and is now not a constant or does not compile, so its value is not known",
            was->value);
        added->change =
            ctd_format(reviewer->arena, "no value in %s", was->header ? was->header : "");
        added->is_shared = true;
        added->doubt = "it is harmless if the library still takes the old value";
        ctd_names_add(reviewer->arena, &added->idioms,
                      ctd_format(reviewer->arena, "varies %s", was->name));
    } else {
        review_form(reviewer, now, was);
    }
    return now;
}
