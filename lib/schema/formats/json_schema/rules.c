/* Makes value rules. Those of ctdc include their ends, so an exclusive end moves inwards. */
#include "schema/formats/json_schema/rules.h"

#include "core/base/pattern.h"
#include "core/base/utf8.h"
#include "schema/formats/json_schema/regex.h"
#include "schema/model/spelled.h"

#include <math.h>
#include <regex.h>
#include <string.h>

static const char *number_text(struct ctd_arena *arena, const json_t *number)
{
    return json_is_integer(number)
               ? ctd_format(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(number))
               : ctd_real_text(arena, json_real_value(number));
}

static struct ctd_int128 next_above(struct ctd_int128 value)
{
    return (struct ctd_int128){value.low + 1, value.high + (value.low == UINT64_MAX)};
}

/* In units of the last digit that the type has. */
static struct ctd_int128 whole_end(struct ctd_arena *arena, struct ctd_bound bound, unsigned end,
                                   unsigned scale)
{
    const struct ctd_int128 value =
        ctd_scaled(number_text(arena, bound.number), scale, bound.is_exclusive == end);
    if (!bound.is_exclusive)
        return value;
    return end ? ctd_negated(next_above(ctd_negated(value))) : next_above(value);
}

/* An end that the type itself sets stays open. False if no value is left. */
static bool read_whole_ends(struct ctd_arena *arena, const struct ctd_bound bounds[2],
                            const struct ctd_node *type, struct ctd_ends *ends)
{
    struct ctd_int128 limits[2];
    const char **texts[2] = {&ends->least, &ends->most};
    ctd_whole_limits(type, limits);
    for (unsigned end = 0; end <= 1; end++) {
        const struct ctd_int128 value =
            bounds[end].number ? whole_end(arena, bounds[end], end, type->scale) : limits[end];
        if (end ? ctd_is_less(value, limits[end]) : ctd_is_less(limits[end], value)) {
            limits[end] = value;
            *texts[end] = ctd_scaled_text(arena, value, type->scale);
        }
    }
    return !ctd_is_less(limits[1], limits[0]);
}

static bool read_real_ends(struct ctd_arena *arena, const struct ctd_bound bounds[2],
                           struct ctd_node *node)
{
    double limits[2] = {-INFINITY, INFINITY};
    const char **texts[2] = {&node->values.least, &node->values.most};
    for (unsigned end = 0; end <= 1; end++) {
        double value = json_number_value(bounds[end].number);
        const float inwards = end ? -INFINITY : INFINITY;
        if (bounds[end].is_exclusive)
            value = node->kind == CTD_NODE_FLOAT ? nextafterf((float)value, inwards)
                                                 : nextafter(value, inwards);
        if (bounds[end].number && isfinite(value))
            *texts[end] = ctd_real_text(arena, limits[end] = value);
    }
    return limits[0] <= limits[1];
}

/* A range takes in the listed numbers. False if it also takes in others. */
static bool enclose_values(struct ctd_arena *arena, const struct ctd_facts *facts, bool is_whole,
                           struct ctd_bound bounds[2])
{
    struct ctd_bound found[2] = {{0}, {0}};
    struct ctd_map seen = {.arena = arena};
    uint32_t count = 0;
    for (uint32_t i = 0; i < facts->value_count; i++) {
        const double value = json_number_value(facts->values[i]);
        if (!json_is_number(facts->values[i]) ||
            ctd_map_add_name(&seen, number_text(arena, facts->values[i]), &seen))
            continue;
        if (!count || value < json_number_value(found[0].number))
            found[0].number = facts->values[i];
        if (!count++ || value > json_number_value(found[1].number))
            found[1].number = facts->values[i];
    }
    for (unsigned end = 0; end <= 1; end++)
        bounds[end] = bounds[end].number ? bounds[end] : found[end];
    return count <= 1 ||
           (is_whole &&
            json_number_value(bounds[1].number) - json_number_value(bounds[0].number) < count);
}

static void read_range(const struct ctd_trail *trail, const struct ctd_facts *facts,
                       struct ctd_node *node)
{
    struct ctd_arena *arena = trail->outcome->arena;
    struct ctd_bound bounds[2] = {facts->bounds[CTD_OF_VALUE][0], facts->bounds[CTD_OF_VALUE][1]};
    const bool is_real = node->kind == CTD_NODE_FLOAT || node->kind == CTD_NODE_DOUBLE;
    if (!enclose_values(arena, facts, node->kind == CTD_NODE_INT, bounds))
        ctd_leave_unchecked(trail, node, "a list of values with gaps");
    if (is_real ? !read_real_ends(arena, bounds, node)
                : !read_whole_ends(arena, bounds, node, &node->values)) {
        node->values = (struct ctd_ends){0};
        ctd_leave_unchecked(trail, node, "a range that leaves no value");
    }
}

static void read_length(const struct ctd_trail *trail, const struct ctd_bound bounds[2],
                        struct ctd_node *node)
{
    if (!read_whole_ends(trail->outcome->arena, bounds, &ctd_length_type, &node->length)) {
        node->length = (struct ctd_ends){0};
        ctd_leave_unchecked(trail, node, "a length that leaves no value");
    }
}

static const char *pattern_of_values(struct ctd_arena *arena, const struct ctd_facts *facts)
{
    struct ctd_text pattern = {.arena = arena};
    for (uint32_t i = 0; i < facts->value_count; i++) {
        const char *value = json_string_value(facts->values[i]);
        if (!value)
            continue;
        ctd_text_printf(&pattern, "%s%s", pattern.length ? "|" : "", *value ? "" : "()");
        ctd_add_literal_pattern(&pattern, value);
    }
    return pattern.length && !ctd_pattern_problem(arena, pattern.bytes) ? pattern.bytes : NULL;
}

static void read_pattern(const struct ctd_trail *trail, const struct ctd_facts *facts,
                         struct ctd_node *node)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (!facts->listing && !facts->pattern)
        return;
    node->pattern = facts->listing ? pattern_of_values(arena, facts)
                                   : ctd_pattern_from_regex(arena, facts->pattern);
    if (!node->pattern)
        ctd_leave_unchecked(
            trail, node,
            facts->listing
                ? "a list of values too long for a pattern"
                : ctd_format(arena, "a pattern that CTDC_PATTERN cannot state, '%s'",
                             ctd_excerpt(arena, facts->pattern, strlen(facts->pattern))));
}

/* CTDC_LENGTH is about the list itself, but a pattern is about each string in it. */
static void move_length_to_pattern(struct ctd_arena *arena, struct ctd_node *node)
{
    const char *pattern =
        ctd_format(arena, ".{%s,%s}", node->length.least ? node->length.least : "0",
                   node->length.most ? node->length.most : "");
    if (node->kind == CTD_NODE_STRING && !node->pattern && !ctd_pattern_problem(arena, pattern)) {
        node->pattern = pattern;
        node->length = (struct ctd_ends){0};
    }
}

void ctd_read_value_rules(const struct ctd_trail *trail, const struct ctd_facts *facts,
                          enum ctd_position position, struct ctd_node *node)
{
    if (node->kind == CTD_NODE_INT || node->kind == CTD_NODE_FLOAT ||
        node->kind == CTD_NODE_DOUBLE || node->precision) {
        read_range(trail, facts, node);
    } else if (node->kind == CTD_NODE_STRING) {
        read_length(trail, facts->bounds[CTD_OF_CHARACTERS], node);
        read_pattern(trail, facts, node);
    } else if (node->element) {
        read_length(trail, facts->bounds[node->key ? CTD_OF_PROPERTIES : CTD_OF_ITEMS], node);
    } else if (node->kind == CTD_NODE_BOOL && facts->value_count == 1) {
        ctd_leave_unchecked(trail, node, "a constant value");
    }
    if (position == CTD_IN_LIST && ctd_has_ends(node->length))
        move_length_to_pattern(trail->outcome->arena, node);
    if (position != CTD_AS_FIELD && ctd_has_ends(node->length))
        ctd_leave_unchecked(trail, node, "a length inside a list or a map");
    if (position == CTD_IN_MAP && (ctd_has_ends(node->values) || node->pattern))
        ctd_leave_unchecked(trail, node, "a rule for the values of a map");
}

static bool is_within(struct ctd_int128 value, struct ctd_ends ends, unsigned scale)
{
    return !(ends.least && ctd_is_less(value, ctd_scaled(ends.least, scale, true))) &&
           !(ends.most && ctd_is_less(ctd_scaled(ends.most, scale, false), value));
}

/* With no locale, the C library can be trusted only with ASCII. */
static bool surely_matches(struct ctd_arena *arena, const char *pattern, const char *text)
{
    regex_t compiled;
    if (!ctd_is_ascii(pattern, strlen(pattern)) || !ctd_is_ascii(text, strlen(text)) ||
        regcomp(&compiled, ctd_format(arena, "^(%s)$", pattern), REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    const bool matches = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return matches;
}

bool ctd_default_keeps_rules(struct ctd_arena *arena, const struct ctd_schema_field *field)
{
    const struct ctd_node *type = ctd_required(field->type);
    const char *text = field->default_text;
    if (field->default_kind == CTD_DEFAULT_REAL) {
        const double value = ctd_real_parse(arena, text);
        return !(type->values.least && value < ctd_real_parse(arena, type->values.least)) &&
               !(type->values.most && value > ctd_real_parse(arena, type->values.most));
    }
    if (type->kind == CTD_NODE_STRING)
        return is_within(ctd_int128_of(ctd_utf8_length(text, strlen(text)), false), type->length,
                         0) &&
               (!type->pattern || surely_matches(arena, type->pattern, text));
    return field->default_kind != CTD_DEFAULT_INTEGER ||
           is_within(ctd_scaled(text, 0, false), type->element ? type->length : type->values,
                     type->scale);
}
