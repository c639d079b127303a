/* Reads the keywords of one schema, and combines the facts of two. */
#include "schema/formats/json_schema/facts.h"

#include "schema/formats/json_schema/json_schema.h"

#include <string.h>

enum {
    /* In properties and values that are combined. A small file can ask for any number. */
    MOST_WORK = 5000000,
};

static const struct {
    const char *word;
    unsigned types;
} type_words[] = {
    {"null", CTD_JSON_NULL},     {"boolean", CTD_JSON_BOOLEAN}, {"integer", CTD_JSON_INTEGER},
    {"number", CTD_JSON_NUMBER}, {"string", CTD_JSON_STRING},   {"array", CTD_JSON_ARRAY},
    {"object", CTD_JSON_OBJECT}, {"any", CTD_JSON_ANY},
};

static const struct {
    const char *keywords[2];
    unsigned types;
} measures[CTD_MEASURE_COUNT] = {
    [CTD_OF_VALUE] = {{"minimum", "maximum"}, CTD_JSON_NUMBER},
    [CTD_OF_CHARACTERS] = {{"minLength", "maxLength"}, CTD_JSON_STRING},
    [CTD_OF_ITEMS] = {{"minItems", "maxItems"}, CTD_JSON_ARRAY},
    [CTD_OF_PROPERTIES] = {{"minProperties", "maxProperties"}, CTD_JSON_OBJECT},
};

/* The first few are left out only in part, or only at times. */
enum {
    CHOICE = 1 << 0,
    SECOND_PATTERN = 1 << 1,
    OTHER_PROPERTIES = 1 << 2,
    ITEMS_BY_POSITION = 1 << 3,
    FIRST_KEYWORD = 4
};

static const char *const unchecked_words[] = {
    "a choice between schemas",
    "a second pattern",
    "a schema for its other properties",
    "items that differ by position",
    "$dynamicRef",
    "$recursiveRef",
    "contains",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "multipleOf",
    "not",
    "patternProperties",
    "propertyNames",
    "uniqueItems",
};

static const struct ctd_facts anything = {.types = CTD_JSON_ANY};

const char *ctd_unchecked_keywords(struct ctd_arena *arena, const struct ctd_facts *facts)
{
    struct ctd_text list = {.arena = arena};
    for (unsigned i = 0; i < CTD_COUNT_OF(unchecked_words); i++)
        if (facts->unchecked & 1U << i)
            ctd_text_printf(&list, i < FIRST_KEYWORD ? "%s%s" : "%s\"%s\"",
                            list.length ? " and " : "", unchecked_words[i]);
    return list.bytes;
}

static struct ctd_term *intern(struct ctd_terms *terms, struct ctd_term_key key, unsigned depth)
{
    struct ctd_term *term = ctd_map_get(&terms->known, &key, sizeof key);
    if (!term) {
        term = ctd_alloc(terms->known.arena, 1, sizeof *term);
        *term = (struct ctd_term){.key = key, .depth = depth};
        ctd_map_add(&terms->known, &term->key, sizeof key, term);
    }
    return term;
}

struct ctd_term *ctd_term_of(struct ctd_terms *terms, const json_t *json)
{
    return json ? intern(terms, (struct ctd_term_key){.json = json}, 0) : NULL;
}

/* Whether combining the two would say nothing new. That ends the unfolding of recursive schemas. */
static bool absorbs(struct ctd_terms *terms, const struct ctd_term *whole,
                    const struct ctd_term *part, bool is_choice)
{
    return whole == part ||
           (++terms->work < MOST_WORK && !whole->key.json && whole->key.is_choice == is_choice &&
            (absorbs(terms, whole->key.parts[1], part, is_choice) ||
             absorbs(terms, whole->key.parts[0], part, is_choice)));
}

/* What only one side of a choice speaks of, the other is taken not to have. */
static struct ctd_term *combined(struct ctd_terms *terms, struct ctd_term *left,
                                 struct ctd_term *right, bool is_choice)
{
    if (!left || !right || absorbs(terms, left, right, is_choice))
        return left ? left : right;
    if (absorbs(terms, right, left, is_choice))
        return right;
    return intern(terms, (struct ctd_term_key){NULL, {left, right}, is_choice},
                  1 + (left->depth > right->depth ? left->depth : right->depth));
}

static unsigned type_of_value(const json_t *value)
{
    static const unsigned types[] = {
        [JSON_OBJECT] = CTD_JSON_OBJECT, [JSON_ARRAY] = CTD_JSON_ARRAY,
        [JSON_STRING] = CTD_JSON_STRING, [JSON_INTEGER] = CTD_JSON_INTEGER,
        [JSON_REAL] = CTD_JSON_NUMBER,   [JSON_TRUE] = CTD_JSON_BOOLEAN,
        [JSON_FALSE] = CTD_JSON_BOOLEAN, [JSON_NULL] = CTD_JSON_NULL,
    };
    return types[json_typeof(value)];
}

static bool is_tighter(struct ctd_bound left, struct ctd_bound right, unsigned end)
{
    if (!left.number || !right.number)
        return left.number;
    const double ends[2] = {json_number_value(left.number), json_number_value(right.number)};
    return ends[end] > ends[!end] || (!(ends[end] < ends[!end]) && left.is_exclusive);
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
            bool takes_left = is_tighter(sides[0]->bounds[measure][end],
                                         sides[1]->bounds[measure][end], end) != is_choice;
            if (is_choice && !(sides[0]->types & measures[measure].types &&
                               sides[1]->types & measures[measure].types))
                takes_left = sides[0]->types & measures[measure].types;
            facts->bounds[measure][end] = sides[!takes_left]->bounds[measure][end];
        }
    }
}

static bool lists(struct ctd_terms *terms, const struct ctd_facts *facts, const json_t *value)
{
    for (uint32_t i = 0; i < facts->value_count && ++terms->work < MOST_WORK; i++)
        if (json_equal(facts->values[i], value))
            return true;
    return false;
}

static void combine_values(struct ctd_terms *terms, struct ctd_facts *facts,
                           const struct ctd_facts *const sides[2], bool is_choice)
{
    for (unsigned side = 0; side <= 1; side++) {
        if (sides[side]->listing)
            continue;
        const bool is_kept = !is_choice || !(sides[side]->types & ~(unsigned)CTD_JSON_NULL);
        facts->listing = is_kept ? sides[!side]->listing : NULL;
        facts->values = sides[!side]->values;
        facts->value_count = is_kept ? sides[!side]->value_count : 0;
        return;
    }
    facts->listing = combined(terms, sides[0]->listing, sides[1]->listing, is_choice);
    facts->values = (const json_t **)ctd_alloc_raw(
        terms->known.arena, (size_t)sides[0]->value_count + sides[1]->value_count,
        sizeof(json_t *));
    facts->value_count = 0;
    for (unsigned side = 0; side <= is_choice; side++)
        for (uint32_t i = 0; i < sides[side]->value_count; i++)
            if (is_choice || lists(terms, sides[1], sides[0]->values[i]))
                facts->values[facts->value_count++] = sides[side]->values[i];
    terms->work += facts->value_count;
}

/* What only some branches say of a property gives way to what is always so. */
static struct ctd_property combined_property(struct ctd_terms *terms,
                                             const struct ctd_property *left,
                                             const struct ctd_property *right, bool is_choice)
{
    const bool is_sure[2] = {left->term && !left->is_tentative,
                             right->term && !right->is_tentative};
    if (is_choice)
        return (struct ctd_property){left->name, combined(terms, left->term, right->term, true),
                                     left->is_required && right->is_required,
                                     !is_sure[0] || !is_sure[1]};
    return (struct ctd_property){
        left->name,
        is_sure[0] == is_sure[1] ? combined(terms, left->term, right->term, false)
                                 : (is_sure[0] ? left : right)->term,
        left->is_required || right->is_required, !is_sure[0] && !is_sure[1]};
}

static void combine_properties(struct ctd_terms *terms, struct ctd_facts *facts,
                               const struct ctd_facts *const sides[2], bool is_choice)
{
    struct ctd_map names = {.arena = terms->known.arena};
    is_choice &= (sides[0]->types & sides[1]->types & CTD_JSON_OBJECT) != 0;
    facts->object = combined(terms, sides[0]->object, sides[1]->object, is_choice);
    /* A choice with any other object requires nothing, so it is not the same struct. */
    if (is_choice && facts->object && (!sides[0]->object || !sides[1]->object))
        facts->object =
            intern(terms, (struct ctd_term_key){NULL, {facts->object, facts->object}, 1},
                   facts->object->depth + 1);
    facts->properties =
        ctd_alloc_raw(names.arena, (size_t)sides[0]->property_count + sides[1]->property_count,
                      sizeof *facts->properties);
    facts->property_count = 0;
    for (unsigned side = 0; side <= 1; side++) {
        for (uint32_t i = 0; i < sides[side]->property_count; i++) {
            const struct ctd_property *own = &sides[side]->properties[i];
            struct ctd_property *added = &facts->properties[facts->property_count];
            struct ctd_property *first = ctd_map_add_name(&names, own->name, added);
            if (first) {
                *first = combined_property(terms, &sides[0]->properties[first - facts->properties],
                                           own, is_choice);
            } else {
                *added = combined_property(terms, own, &(struct ctd_property){0}, is_choice);
                facts->property_count++;
            }
        }
    }
    terms->work += facts->property_count;
}

/* The facts of values that both sides accept or, of a choice, that either does. */
static struct ctd_facts combine(struct ctd_terms *terms, const struct ctd_facts *left,
                                const struct ctd_facts *right, bool is_choice)
{
    const struct ctd_facts *const sides[2] = {left, right};
    const unsigned scalars = CTD_JSON_NUMBER | CTD_JSON_STRING;
    struct ctd_facts facts = {
        .types = is_choice ? left->types | right->types : left->types & right->types,
        .likely_types = left->likely_types | right->likely_types,
        .name = either(left->name, right->name),
        .doc = either(left->doc, right->doc),
        .format = either(left->format, right->format),
        .own_type = either(left->own_type, right->own_type),
        .pattern = either(left->pattern, right->pattern),
        .default_value = left->default_value ? left->default_value : right->default_value,
        .other_properties =
            combined(terms, left->other_properties, right->other_properties, is_choice),
        .items = combined(terms, left->items, right->items, is_choice),
        .unchecked = left->unchecked | right->unchecked,
    };
    combine_bounds(&facts, sides, is_choice);
    combine_values(terms, &facts, sides, is_choice);
    combine_properties(terms, &facts, sides, is_choice);
    if (facts.object != left->object && facts.object != right->object)
        facts.name = NULL;
    else if (facts.object)
        facts.name = facts.object == left->object ? left->name : right->name;
    if (is_choice) {
        if ((left->types & right->types & CTD_JSON_ARRAY) && !(left->items && right->items))
            facts.items = NULL;
        facts.format = common_text(sides, scalars, left->format, right->format);
        facts.own_type = common_text(sides, scalars, left->own_type, right->own_type);
        facts.pattern = common_text(sides, CTD_JSON_STRING, left->pattern, right->pattern);
        if ((left->types & right->types & ~(unsigned)CTD_JSON_NULL) && !facts.listing)
            facts.unchecked |= CHOICE;
    } else if (!same_text(facts.pattern, either(right->pattern, left->pattern))) {
        facts.unchecked |= SECOND_PATTERN;
    }
    return facts;
}

static bool read_types(const struct ctd_trail *trail, const json_t *json, struct ctd_facts *facts)
{
    const json_t *type = json_object_get(json, "type");
    facts->types = type ? 0 : CTD_JSON_ANY;
    for (size_t i = 0; type && i < (json_is_array(type) ? json_array_size(type) : 1); i++) {
        const json_t *word = json_is_array(type) ? json_array_get(type, i) : type;
        size_t row = 0;
        while (row < CTD_COUNT_OF(type_words) &&
               !same_text(json_string_value(word), type_words[row].word))
            row++;
        if (row == CTD_COUNT_OF(type_words))
            return ctd_refuse(trail, "has the type %s, which JSON Schema lacks",
                              ctd_json_excerpt(trail->outcome->arena, word));
        facts->types |= type_words[row].types;
    }
    return true;
}

/* Draft 4 has a flag where later ones have a number. */
static bool read_bounds(const struct ctd_trail *trail, const json_t *json, struct ctd_facts *facts)
{
    for (enum ctd_measure measure = 0; measure < CTD_MEASURE_COUNT; measure++) {
        for (unsigned end = 0; end <= 1; end++) {
            const char *keyword = measures[measure].keywords[end];
            const json_t *exclusive =
                measure ? NULL
                        : json_object_get(json, end ? "exclusiveMaximum" : "exclusiveMinimum");
            struct ctd_bound *bound = &facts->bounds[measure][end];
            *bound = (struct ctd_bound){json_object_get(json, keyword), json_is_true(exclusive)};
            if (bound->number && !json_is_number(bound->number))
                return ctd_refuse(trail, "has a \"%s\" that is no number", keyword);
            if (json_is_number(exclusive) &&
                is_tighter((struct ctd_bound){exclusive, true}, *bound, end))
                *bound = (struct ctd_bound){exclusive, true};
            facts->likely_types |= bound->number ? measures[measure].types : 0;
        }
    }
    return true;
}

static void read_values(struct ctd_terms *terms, const json_t *json, struct ctd_facts *facts)
{
    const json_t *only = json_object_get(json, "const");
    const json_t *values = json_object_get(json, "enum");
    unsigned types = 0;
    if (!only && !json_is_array(values))
        return;
    facts->listing = ctd_term_of(terms, json);
    facts->value_count = only ? 1 : (uint32_t)json_array_size(values);
    facts->values =
        (const json_t **)ctd_alloc_raw(terms->known.arena, facts->value_count, sizeof(json_t *));
    for (uint32_t i = 0; i < facts->value_count; i++) {
        facts->values[i] = only ? only : json_array_get(values, i);
        types |= type_of_value(facts->values[i]);
    }
    facts->types &= types;
}

static void read_properties(struct ctd_terms *terms, const json_t *json, struct ctd_facts *facts)
{
    json_t *properties = json_object_get(json, "properties");
    const json_t *required = json_object_get(json, "required");
    struct ctd_map names = {.arena = terms->known.arena};
    facts->properties =
        ctd_alloc(names.arena, json_object_size(properties) + json_array_size(required),
                  sizeof *facts->properties);
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        struct ctd_property *property = &facts->properties[facts->property_count++];
        const json_t *schema = json_object_iter_value(at);
        /* Draft 3's way to require a property is still common. */
        *property = (struct ctd_property){json_object_iter_key(at), ctd_term_of(terms, schema),
                                          json_is_true(json_object_get(schema, "required")), false};
        ctd_map_add_name(&names, property->name, property);
    }
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        struct ctd_property *added = &facts->properties[facts->property_count];
        struct ctd_property *known = name ? ctd_map_add_name(&names, name, added) : NULL;
        if (known)
            known->is_required = true;
        else if (name)
            facts->properties[facts->property_count++] =
                (struct ctd_property){name, NULL, true, false};
    }
    const bool is_empty = json_is_false(json_object_get(json, "additionalProperties")) &&
                          !json_object_get(json, "patternProperties");
    facts->object = facts->property_count || is_empty ? ctd_term_of(terms, json) : NULL;
}

static void read_contents(struct ctd_terms *terms, const json_t *json, struct ctd_facts *facts)
{
    json_t *patterns = json_object_get(json, "patternProperties");
    const json_t *others = json_object_get(json, "additionalProperties");
    const json_t *items = json_object_get(json, "items");
    facts->other_properties = json_object_size(others) ? ctd_term_of(terms, others) : NULL;
    if (facts->other_properties && facts->object)
        facts->unchecked |= OTHER_PROPERTIES;
    for (void *at = json_object_iter(patterns); at; at = json_object_iter_next(patterns, at))
        facts->other_properties = combined(terms, facts->other_properties,
                                           ctd_term_of(terms, json_object_iter_value(at)), true);
    const json_t *leading = json_is_array(items) ? items : json_object_get(json, "prefixItems");
    facts->items = json_is_array(items) ? NULL : ctd_term_of(terms, items);
    for (size_t i = 0; i < json_array_size(leading); i++) {
        facts->items =
            combined(terms, facts->items, ctd_term_of(terms, json_array_get(leading, i)), true);
        facts->unchecked |= i ? ITEMS_BY_POSITION : 0;
    }
    facts->likely_types |= (facts->object || facts->other_properties ? CTD_JSON_OBJECT : 0) |
                           (facts->items ? CTD_JSON_ARRAY : 0) |
                           (facts->pattern ? CTD_JSON_STRING : 0);
}

/* Adds the conditions of another schema. False after refusing. */
static bool add_schema(struct ctd_terms *terms, const struct ctd_trail *trail, const json_t *json,
                       const char *name, struct ctd_facts *facts)
{
    const struct ctd_facts *known = ctd_facts_of(terms, trail, ctd_term_of(terms, json));
    if (!known)
        return false;
    struct ctd_facts named = *known;
    named.name = either(named.name, name);
    *facts = combine(terms, facts, &named, false);
    return true;
}

/* A branch that only speaks of one type, as a bare "required" does, is taken to be of that type. */
static bool add_choice(struct ctd_terms *terms, const struct ctd_trail *trail,
                       const json_t *branches, struct ctd_facts *facts)
{
    struct ctd_facts choice = anything;
    for (size_t i = 0; i < json_array_size(branches); i++) {
        const struct ctd_facts *known =
            ctd_facts_of(terms, trail, ctd_term_of(terms, json_array_get(branches, i)));
        if (!known)
            return false;
        struct ctd_facts branch = *known;
        if (branch.types == CTD_JSON_ANY && branch.likely_types && facts->types == CTD_JSON_ANY)
            branch.types = branch.likely_types;
        choice = i ? combine(terms, &choice, &branch, true) : branch;
    }
    if (branches)
        *facts = combine(terms, facts, &choice, false);
    return true;
}

static bool read_schema(struct ctd_terms *terms, const struct ctd_trail *trail, const json_t *json,
                        struct ctd_facts *facts)
{
    const json_t *parts = json_object_get(json, "allOf");
    if (!json_is_object(json) && !json_is_boolean(json))
        return ctd_refuse(trail, "has %s where a schema should be",
                          ctd_json_excerpt(trail->outcome->arena, json));
    *facts = (struct ctd_facts){.doc = ctd_json_text(json, "description"),
                                .format = ctd_json_text(json, "format"),
                                .own_type = ctd_json_text(json, CTD_OWN_TYPE_KEYWORD),
                                .pattern = ctd_json_text(json, "pattern"),
                                .default_value = json_object_get(json, "default")};
    if (!read_types(trail, json, facts) || !read_bounds(trail, json, facts))
        return false;
    facts->types = json_is_false(json) ? 0 : facts->types;
    read_values(terms, json, facts);
    read_properties(terms, json, facts);
    read_contents(terms, json, facts);
    for (unsigned i = FIRST_KEYWORD; i < CTD_COUNT_OF(unchecked_words); i++) {
        const json_t *value = json_object_get(json, unchecked_words[i]);
        facts->unchecked |= value && !json_is_false(value) ? 1U << i : 0;
    }
    if (ctd_json_text(json, "$ref")) {
        const char *name;
        const json_t *target = ctd_follow_reference(&terms->references, trail, json, &name);
        if (!target || !add_schema(terms, trail, target, name, facts))
            return false;
    }
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (!add_schema(terms, trail, json_array_get(parts, i), NULL, facts))
            return false;
    if (!add_choice(terms, trail, json_object_get(json, "anyOf"), facts) ||
        !add_choice(terms, trail, json_object_get(json, "oneOf"), facts))
        return false;
    facts->types |=
        json_is_true(json_object_get(json, "nullable")) ? CTD_JSON_NULL : 0; /* OpenAPI */
    return true;
}

static bool read_parts(struct ctd_terms *terms, const struct ctd_trail *trail,
                       const struct ctd_term_key *key, struct ctd_facts *facts)
{
    const struct ctd_facts *left = ctd_facts_of(terms, trail, key->parts[0]);
    const struct ctd_facts *right = left ? ctd_facts_of(terms, trail, key->parts[1]) : NULL;
    if (right)
        *facts = combine(terms, left, right, key->is_choice);
    return right != NULL;
}

/* A schema that is a part of itself adds nothing there. */
const struct ctd_facts *ctd_facts_of(struct ctd_terms *terms, const struct ctd_trail *trail,
                                     struct ctd_term *term)
{
    if (!term || term->facts || term->is_open)
        return term && term->facts ? term->facts : &anything;
    if (terms->depth > 4 * CTD_SCHEMA_MAX_DEPTH || ++terms->work >= MOST_WORK)
        return ctd_refuse(trail, "combines too many schemas");
    struct ctd_facts *facts = ctd_alloc(terms->known.arena, 1, sizeof *facts);
    term->is_open = true;
    terms->depth++;
    const bool is_read = term->key.json ? read_schema(terms, trail, term->key.json, facts)
                                        : read_parts(terms, trail, &term->key, facts);
    terms->depth--;
    term->is_open = false;
    if (is_read && terms->work >= MOST_WORK)
        return ctd_refuse(trail, "combines too many schemas");
    return term->facts = is_read ? facts : NULL;
}
