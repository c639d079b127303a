/* Makes value rules. Those of ctdc include their ends, so an exclusive end moves inwards. */
#include "schema/formats/json_schema/facts.h"

#include "core/base/pattern.h"
#include "core/base/utf8.h"
#include "schema/formats/json_schema/regex.h"

#include <math.h>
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
static bool enclose_values(struct ctd_arena *arena, const struct ctd_listing *listing,
                           bool is_whole, struct ctd_bound bounds[2])
{
    struct ctd_map seen = {.arena = arena};
    for (uint32_t i = 0; i < listing->count; i++) {
        const struct ctd_bound value = {listing->values[i], false};
        ctd_map_add_name(&seen, number_text(arena, value.number), &seen);
        for (unsigned end = 0; end <= 1; end++)
            bounds[end] = i && ctd_is_tighter(value, bounds[end], end) ? bounds[end] : value;
    }
    const double most = json_number_value(bounds[1].number);
    const double least = json_number_value(bounds[0].number);
    return seen.count <= 1 || (is_whole && most - least < seen.count && fmax(most, -least) < 1e15);
}

static void read_range(const struct ctd_trail *trail, const struct ctd_facts *facts,
                       struct ctd_node *node)
{
    struct ctd_arena *arena = trail->outcome->arena;
    struct ctd_bound bounds[2] = {facts->bounds[CTD_OF_VALUE][0], facts->bounds[CTD_OF_VALUE][1]};
    const bool is_real = node->kind == CTD_NODE_FLOAT || node->kind == CTD_NODE_DOUBLE;
    if (facts->listing &&
        !enclose_values(arena, facts->listing, node->kind == CTD_NODE_INT, bounds))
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

static void read_listed_strings(const struct ctd_trail *trail, const struct ctd_listing *listing,
                                struct ctd_node *node)
{
    struct ctd_text pattern = {.arena = trail->outcome->arena};
    for (uint32_t i = 0; i < listing->count; i++) {
        const char *value = json_string_value(listing->values[i]);
        ctd_text_printf(&pattern, "%s%s", i ? "|" : "", value && *value ? "" : "()");
        ctd_add_literal_pattern(&pattern, value ? value : "");
    }
    if (!pattern.length || ctd_pattern_problem(pattern.arena, pattern.bytes))
        ctd_leave_unchecked(trail, node, "a list of values too long for a pattern");
    else
        node->pattern = pattern.bytes;
}

/* Beside a listing, only a pattern that could not sift it is left. */
static void read_pattern(const struct ctd_trail *trail, const char *regex, struct ctd_node *node)
{
    struct ctd_arena *arena = trail->outcome->arena;
    const char *pattern = ctd_pattern_from_regex(arena, regex);
    if (pattern && node->kind == CTD_NODE_STRING && !node->pattern)
        node->pattern = pattern;
    else
        ctd_leave_unchecked(trail, node,
                            ctd_format(arena, "a pattern that CTDC_PATTERN cannot state, '%s'",
                                       ctd_excerpt(arena, regex, strlen(regex))));
}

static bool lists_both_booleans(const struct ctd_listing *listing)
{
    unsigned seen = 0;
    for (uint32_t i = 0; i < listing->count; i++)
        seen |= 1U << json_is_true(listing->values[i]);
    return seen == 3;
}

/* Whether the required and the known properties settle how many an object can have. */
static bool implies_count(const struct ctd_facts *facts, const struct ctd_node *record)
{
    const struct ctd_bound *bounds = facts->bounds[CTD_OF_PROPERTIES];
    uint32_t required = 0;
    for (uint32_t i = 0; i < facts->property_count; i++)
        required += facts->properties[i].is_required;
    return json_number_value(bounds[0].number) <= required &&
           (!bounds[1].number ||
            (record->is_closed && json_number_value(bounds[1].number) >= facts->property_count));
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
    const struct ctd_bound *characters = facts->bounds[CTD_OF_CHARACTERS];
    const bool is_number = node->kind == CTD_NODE_INT || node->kind == CTD_NODE_FLOAT ||
                           node->kind == CTD_NODE_DOUBLE || node->precision;
    const bool is_text = !is_number && (ctd_meant_types(facts) & CTD_JSON_STRING);
    if (is_number)
        read_range(trail, facts, node);
    else if (node->kind == CTD_NODE_STRING && facts->listing)
        read_listed_strings(trail, facts->listing, node);
    else if (facts->listing && node->kind != CTD_NODE_ENUM &&
             !(node->kind == CTD_NODE_BOOL && lists_both_booleans(facts->listing)))
        ctd_leave_unchecked(trail, node, "a list of values");
    if (is_text && facts->pattern)
        read_pattern(trail, facts->pattern, node);
    if (node->kind == CTD_NODE_STRING)
        read_length(trail, characters, node);
    else if (node->element)
        read_length(trail, facts->bounds[node->key ? CTD_OF_PROPERTIES : CTD_OF_ITEMS], node);
    else if (is_text && (characters[0].number || characters[1].number))
        ctd_leave_unchecked(trail, node, "a length for its text");
    else if (node->kind == CTD_NODE_RECORD && !implies_count(facts, node))
        ctd_leave_unchecked(trail, node, "a number of properties");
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
               (!type->pattern || ctd_pattern_matches(arena, type->pattern, text));
    return field->default_kind != CTD_DEFAULT_INTEGER ||
           is_within(ctd_scaled(text, 0, false), type->element ? type->length : type->values,
                     type->scale);
}
