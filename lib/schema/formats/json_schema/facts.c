/* Combines the facts of two schemas. */
#include "schema/formats/json_schema/facts.h"

#include "core/base/pattern.h"
#include "core/base/utf8.h"
#include "schema/formats/json_schema/regex.h"

#include <math.h>
#include <string.h>

const unsigned ctd_measured_types[CTD_MEASURE_COUNT] = {CTD_JSON_NUMBER, CTD_JSON_STRING,
                                                        CTD_JSON_ARRAY, CTD_JSON_OBJECT};

static struct ctd_term *intern(struct ctd_terms *terms, struct ctd_term_key key)
{
    struct ctd_term *term = ctd_map_get(&terms->known, &key, sizeof key);
    if (!term) {
        term = ctd_alloc(terms->known.arena, 1, sizeof *term);
        term->key = key;
        ctd_map_add(&terms->known, &term->key, sizeof key, term);
    }
    return term;
}

struct ctd_term *ctd_term_of(struct ctd_terms *terms, const json_t *json)
{
    return json ? intern(terms, (struct ctd_term_key){.json = json}) : NULL;
}

/* Whether combining the two would say nothing new. That ends the unfolding of recursive schemas. */
static bool absorbs(struct ctd_terms *terms, const struct ctd_term *whole,
                    const struct ctd_term *part, bool is_choice)
{
    return whole == part || (++terms->work < CTD_MOST_WORK && !whole->key.json &&
                             whole->key.is_choice == is_choice &&
                             (absorbs(terms, whole->key.parts[1], part, is_choice) ||
                              absorbs(terms, whole->key.parts[0], part, is_choice)));
}

struct ctd_term *ctd_combine_terms(struct ctd_terms *terms, struct ctd_term *left,
                                   struct ctd_term *right, bool is_choice)
{
    if (!left || !right || absorbs(terms, left, right, is_choice))
        return left ? left : right;
    if (absorbs(terms, right, left, is_choice))
        return right;
    return intern(terms, (struct ctd_term_key){NULL, {left, right}, is_choice});
}

/* A long double holds every integer that jansson does. */
static long double value_of(const json_t *number)
{
    return json_is_integer(number) ? (long double)json_integer_value(number)
                                   : json_real_value(number);
}

static bool is_outside(long double value, struct ctd_bound bound, unsigned end)
{
    const long double ends[2] = {value_of(bound.number), value};
    return bound.number && (bound.is_exclusive ? ends[end] >= ends[!end] : ends[end] > ends[!end]);
}

bool ctd_is_tighter(struct ctd_bound left, struct ctd_bound right, unsigned end)
{
    return right.number ? is_outside(value_of(right.number), left, end) : left.number != NULL;
}

static unsigned type_of_value(const json_t *value)
{
    static const unsigned types[] = {
        [JSON_OBJECT] = CTD_JSON_OBJECT, [JSON_ARRAY] = CTD_JSON_ARRAY,
        [JSON_STRING] = CTD_JSON_STRING, [JSON_INTEGER] = CTD_JSON_INTEGER,
        [JSON_REAL] = CTD_JSON_NUMBER,   [JSON_TRUE] = CTD_JSON_BOOLEAN,
        [JSON_FALSE] = CTD_JSON_BOOLEAN, [JSON_NULL] = 0,
    };
    const double real = json_real_value(value);
    return floor(real) < real ? CTD_JSON_FRACTION : types[json_typeof(value)];
}

/* 1 is 1.0. A listed array or object is never checked, so any two may be taken for the same. */
static bool lists(struct ctd_terms *terms, const struct ctd_listing *listing, const json_t *value)
{
    for (uint32_t i = 0; i < listing->count && ++terms->work < CTD_MOST_WORK; i++) {
        const json_t *own = listing->values[i];
        if (json_is_number(own) && json_is_number(value)
                ? !islessgreater(value_of(own), value_of(value))
            : json_is_string(own) ? json_equal(own, value)
                                  : json_typeof(own) == json_typeof(value))
            return true;
    }
    return false;
}

static bool suits(const struct ctd_terms *terms, const struct ctd_facts *facts, const char *pattern,
                  const json_t *value)
{
    const char *text = json_string_value(value);
    const struct ctd_bound *bounds = facts->bounds[text ? CTD_OF_CHARACTERS : CTD_OF_VALUE];
    const long double measure =
        text ? (long double)ctd_utf8_length(text, strlen(text)) : value_of(value);
    if (!(type_of_value(value) & facts->types))
        return false;
    if ((text || json_is_number(value)) &&
        (is_outside(measure, bounds[0], 0) || is_outside(measure, bounds[1], 1)))
        return false;
    if (!text)
        return true;
    struct ctd_arena scratch;
    ctd_arena_init(&scratch, NULL, 0, terms->known.arena->out_of_memory);
    const bool matches = !pattern || ctd_pattern_matches(&scratch, pattern, text);
    ctd_arena_release(&scratch);
    return matches && strlen(text) == json_string_length(value);
}

static struct ctd_listing *new_listing(struct ctd_terms *terms, size_t room)
{
    struct ctd_listing *listing = ctd_alloc(terms->known.arena, 1, sizeof *listing);
    listing->values = (const json_t **)ctd_alloc_raw(terms->known.arena, room, sizeof(json_t *));
    terms->work += room;
    return listing;
}

/* A listing that loses no value stays the same one, so that its users share an enum. */
static void sift_values(struct ctd_terms *terms, struct ctd_facts *facts,
                        const struct ctd_listing *other)
{
    const char *pattern =
        facts->pattern ? ctd_pattern_from_regex(terms->known.arena, facts->pattern) : NULL;
    struct ctd_listing *kept = new_listing(terms, facts->listing->count);
    unsigned types = CTD_JSON_NULL;
    for (uint32_t i = 0; i < facts->listing->count; i++) {
        const json_t *value = facts->listing->values[i];
        if (suits(terms, facts, pattern, value) && (!other || lists(terms, other, value))) {
            kept->values[kept->count++] = value;
            types |= type_of_value(value);
        }
    }
    facts->types &= types;
    facts->listing = kept->count < facts->listing->count ? kept : facts->listing;
    facts->pattern = pattern ? NULL : facts->pattern;
    memset(facts->bounds, 0, CTD_OF_ITEMS * sizeof *facts->bounds);
}

void ctd_settle_facts(struct ctd_terms *terms, struct ctd_facts *facts)
{
    if (facts->listing)
        sift_values(terms, facts, NULL);
    if (!(facts->types & CTD_JSON_ARRAY))
        facts->items = (struct ctd_property){0};
    if (!(facts->types & CTD_JSON_OBJECT)) {
        facts->object = facts->others.term = NULL;
        facts->property_count = 0;
        facts->is_record = false;
    }
}

bool ctd_may_overlap(struct ctd_terms *terms, const struct ctd_facts *left,
                     const struct ctd_facts *right)
{
    const unsigned shared = left->types & right->types;
    if (!left->listing || !right->listing || (shared & CTD_JSON_NULL))
        return shared != 0;
    for (uint32_t i = 0; i < right->listing->count; i++)
        if (lists(terms, left->listing, right->listing->values[i]))
            return true;
    return false;
}

static bool same_text(const char *left, const char *right)
{
    return left && right ? !strcmp(left, right) : left == right;
}

static const char *either(const char *first, const char *second)
{
    return first ? first : second;
}

/* Of a choice, a fact that only `type` can have holds if it does for each side that allows one. */
static const char *common_text(const struct ctd_facts *const sides[2], unsigned type,
                               const char *left, const char *right)
{
    if (!(sides[0]->types & type) || !(sides[1]->types & type))
        return sides[0]->types & type ? left : right;
    return same_text(left, right) ? left : NULL;
}

static void combine_bounds(struct ctd_facts *facts, const struct ctd_facts *const sides[2],
                           bool is_choice)
{
    for (enum ctd_measure measure = 0; measure < CTD_MEASURE_COUNT; measure++) {
        for (unsigned end = 0; end <= 1; end++) {
            bool takes_left = ctd_is_tighter(sides[0]->bounds[measure][end],
                                             sides[1]->bounds[measure][end], end) != is_choice;
            if (is_choice && !(sides[0]->types & ctd_measured_types[measure] &&
                               sides[1]->types & ctd_measured_types[measure]))
                takes_left = sides[0]->types & ctd_measured_types[measure];
            facts->bounds[measure][end] = sides[!takes_left]->bounds[measure][end];
        }
    }
}

static void choose_values(struct ctd_terms *terms, struct ctd_facts *facts,
                          const struct ctd_facts *const sides[2])
{
    for (unsigned side = 0; side <= 1; side++) {
        if (!(sides[side]->types & ~(unsigned)CTD_JSON_NULL)) {
            facts->listing = sides[!side]->listing;
            return;
        }
    }
    if (!sides[0]->listing || !sides[1]->listing) {
        const bool is_lost = sides[0]->listing || sides[1]->listing ||
                             (sides[0]->types & sides[1]->types & ~(unsigned)CTD_JSON_NULL);
        facts->lacks |= (uint32_t)is_lost << CTD_LACKS_CHOICE;
        return;
    }
    struct ctd_listing *all = facts->listing =
        new_listing(terms, (size_t)sides[0]->listing->count + sides[1]->listing->count);
    for (unsigned side = 0; side <= 1; side++)
        for (uint32_t i = 0; i < sides[side]->listing->count; i++)
            all->values[all->count++] = sides[side]->listing->values[i];
    facts->lacks |= (uint32_t)(sides[0]->pattern || sides[1]->pattern) << CTD_LACKS_CHOICE;
}

/* What only some branches say of a property gives way to what is always so. */
static struct ctd_property combined_property(struct ctd_terms *terms,
                                             const struct ctd_property *left,
                                             const struct ctd_property *right, bool is_choice)
{
    const bool is_sure[2] = {left->term && !left->is_tentative,
                             right->term && !right->is_tentative};
    if (is_choice)
        return (struct ctd_property){
            left->name, ctd_combine_terms(terms, left->term, right->term, true),
            left->is_required && right->is_required, !is_sure[0] || !is_sure[1]};
    return (struct ctd_property){
        left->name,
        is_sure[0] == is_sure[1] ? ctd_combine_terms(terms, left->term, right->term, false)
                                 : (is_sure[0] ? left : right)->term,
        left->is_required || right->is_required, !is_sure[0] && !is_sure[1]};
}

/* To a side that does not name a property, it is one of the others. */
static void combine_properties(struct ctd_terms *terms, struct ctd_facts *facts,
                               const struct ctd_facts *const sides[2], bool is_choice)
{
    struct ctd_map names = {.arena = terms->known.arena};
    facts->object = ctd_combine_terms(terms, sides[0]->object, sides[1]->object, is_choice);
    /* A choice with any other object requires nothing, so it is not the same struct. */
    if (is_choice && facts->object && (!sides[0]->object || !sides[1]->object))
        facts->object =
            intern(terms, (struct ctd_term_key){NULL, {facts->object, facts->object}, 1});
    facts->others = combined_property(terms, &sides[0]->others, &sides[1]->others, is_choice);
    facts->properties =
        ctd_alloc_raw(names.arena, (size_t)sides[0]->property_count + sides[1]->property_count,
                      sizeof *facts->properties);
    for (unsigned side = 0; side <= 1; side++) {
        const struct ctd_property *others = &sides[!side]->others;
        for (uint32_t i = 0; i < sides[side]->property_count; i++) {
            const struct ctd_property *own = &sides[side]->properties[i];
            struct ctd_property *added = &facts->properties[facts->property_count];
            struct ctd_property *first = ctd_map_add_name(&names, own->name, added);
            if (first) {
                *first = combined_property(terms, &sides[0]->properties[first - facts->properties],
                                           own, is_choice);
            } else {
                *added = combined_property(
                    terms, own, others->is_tentative ? &(struct ctd_property){0} : others,
                    is_choice);
                facts->property_count++;
            }
        }
    }
    terms->work += facts->property_count;
}

struct ctd_facts ctd_combine_facts(struct ctd_terms *terms, const struct ctd_facts *left,
                                   const struct ctd_facts *right, bool is_choice)
{
    const struct ctd_facts *const sides[2] = {left, right};
    const unsigned scalars = CTD_JSON_NUMBER | CTD_JSON_STRING;
    const unsigned shared = left->types & right->types;
    struct ctd_facts facts = {
        .types = is_choice ? left->types | right->types : shared,
        .likely_types = is_choice ? ctd_meant_types(left) | ctd_meant_types(right)
                                  : left->likely_types | right->likely_types,
        .name = either(left->name, right->name),
        .doc = either(left->doc, right->doc),
        .format = either(left->format, right->format),
        .own_type = either(left->own_type, right->own_type),
        .pattern = either(left->pattern, right->pattern),
        .default_value = left->default_value ? left->default_value : right->default_value,
        .is_record = left->is_record || right->is_record,
        .items = combined_property(terms, &left->items, &right->items,
                                   is_choice && (shared & CTD_JSON_ARRAY)),
        .lacks = left->lacks | right->lacks,
    };
    combine_bounds(&facts, sides, is_choice);
    combine_properties(terms, &facts, sides, is_choice && (shared & CTD_JSON_OBJECT));
    if (facts.object != left->object && facts.object != right->object)
        facts.name = NULL;
    else if (facts.object)
        facts.name = facts.object == left->object ? left->name : right->name;
    if (is_choice) {
        if ((shared & CTD_JSON_ARRAY) && !(left->items.term && right->items.term))
            facts.items.term = NULL;
        facts.format = common_text(sides, scalars, left->format, right->format);
        facts.own_type = common_text(sides, scalars, left->own_type, right->own_type);
        facts.pattern = common_text(sides, CTD_JSON_STRING, left->pattern, right->pattern);
        choose_values(terms, &facts, sides);
        return facts;
    }
    if (!same_text(facts.pattern, either(right->pattern, left->pattern)))
        facts.lacks |= 1U << CTD_LACKS_SECOND_PATTERN;
    facts.listing = left->listing ? left->listing : right->listing;
    if (left->listing && right->listing)
        sift_values(terms, &facts, right->listing);
    ctd_settle_facts(terms, &facts);
    return facts;
}
