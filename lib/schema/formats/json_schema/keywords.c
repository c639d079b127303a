/* Each keyword that can refuse a value either becomes a fact here, or is in the table of lacks. */
#include "schema/formats/json_schema/facts.h"

#include <string.h>

static const struct {
    const char *word;
    unsigned types;
} type_words[] = {
    {"null", CTD_JSON_NULL},     {"boolean", CTD_JSON_BOOLEAN}, {"integer", CTD_JSON_INTEGER},
    {"number", CTD_JSON_NUMBER}, {"string", CTD_JSON_STRING},   {"array", CTD_JSON_ARRAY},
    {"object", CTD_JSON_OBJECT}, {"any", CTD_JSON_ANY},
};

static const char *const bound_words[CTD_MEASURE_COUNT][2] = {
    {"minimum", "maximum"},
    {"minLength", "maxLength"},
    {"minItems", "maxItems"},
    {"minProperties", "maxProperties"},
};

static const struct {
    const char *words;
    unsigned types;
    json_type harmless; /* the value with which the keyword refuses nothing, or else null */
} lacks[] = {
    [CTD_LACKS_CHOICE] = {"a choice between schemas", CTD_JSON_ANY, JSON_NULL},
    [CTD_LACKS_SECOND_PATTERN] = {"a second pattern", CTD_JSON_STRING, JSON_NULL},
    [CTD_LACKS_POSITIONS] = {"items that differ by position", CTD_JSON_ARRAY, JSON_NULL},
    {"$dynamicRef", CTD_JSON_ANY, JSON_NULL},
    {"$recursiveRef", CTD_JSON_ANY, JSON_NULL},
    {"contains", CTD_JSON_ARRAY, JSON_NULL},
    {"dependencies", CTD_JSON_OBJECT, JSON_NULL},
    {"dependentRequired", CTD_JSON_OBJECT, JSON_NULL},
    {"dependentSchemas", CTD_JSON_OBJECT, JSON_NULL},
    {"disallow", CTD_JSON_ANY, JSON_NULL},
    {"divisibleBy", CTD_JSON_NUMBER, JSON_NULL},
    {"extends", CTD_JSON_ANY, JSON_NULL},
    {"if", CTD_JSON_ANY, JSON_NULL},
    {"multipleOf", CTD_JSON_NUMBER, JSON_NULL},
    {"not", CTD_JSON_ANY, JSON_FALSE},
    {"patternProperties", CTD_JSON_OBJECT, JSON_NULL},
    {"propertyNames", CTD_JSON_OBJECT, JSON_TRUE},
    {"unevaluatedItems", CTD_JSON_ARRAY, JSON_TRUE},
    {"unevaluatedProperties", CTD_JSON_OBJECT, JSON_TRUE},
    {"uniqueItems", CTD_JSON_ARRAY, JSON_FALSE},
};

static const struct ctd_facts anything = {.types = CTD_JSON_ANY};

void ctd_record_lacks(const struct ctd_trail *trail, const struct ctd_facts *facts, unsigned types,
                      struct ctd_node *node)
{
    for (unsigned i = 0; i < CTD_COUNT_OF(lacks); i++)
        if ((facts->lacks & 1U << i) && (lacks[i].types & types))
            ctd_leave_unchecked(trail, node,
                                ctd_format(trail->outcome->arena,
                                           i < CTD_LACKS_KEYWORD ? "%s" : "\"%s\"",
                                           lacks[i].words));
}

/* One schema that is being read. */
struct schema {
    struct ctd_terms *terms;
    const struct ctd_trail *trail;
    const json_t *json;
    enum ctd_draft draft;
    struct ctd_facts *facts;
};

static json_t *get(const struct schema *schema, const char *keyword)
{
    return json_object_get(schema->json, keyword);
}

/* A keyword of the wrong type would otherwise say nothing, and so let every value pass. */
static void check_keywords(const struct schema *schema)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "object", [JSON_ARRAY] = "array", [JSON_STRING] = "string"};
    static const struct {
        const char *word;
        json_type type;
    } keywords[] = {
        {"$ref", JSON_STRING},       {"allOf", JSON_ARRAY},    {"anyOf", JSON_ARRAY},
        {"enum", JSON_ARRAY},        {"oneOf", JSON_ARRAY},    {"pattern", JSON_STRING},
        {"properties", JSON_OBJECT}, {"required", JSON_ARRAY}, {"prefixItems", JSON_ARRAY},
    };
    for (size_t i = 0; i < CTD_COUNT_OF(keywords); i++) {
        const json_t *value = get(schema, keywords[i].word);
        const bool is_of_draft_3 = json_is_boolean(value) && !strcmp(keywords[i].word, "required");
        if (value && json_typeof(value) != keywords[i].type && !is_of_draft_3)
            ctd_refuse(schema->trail, "has a \"%s\" that is no %s", keywords[i].word,
                       kinds[keywords[i].type]);
        if (json_is_string(value) && strlen(json_string_value(value)) < json_string_length(value))
            ctd_refuse(schema->trail, "has a NUL in its \"%s\"", keywords[i].word);
    }
}

static void read_types(const struct schema *schema)
{
    const json_t *type = get(schema, "type");
    schema->facts->types = type || json_is_false(schema->json) ? 0 : CTD_JSON_ANY;
    for (size_t i = 0; type && i < (json_is_array(type) ? json_array_size(type) : 1); i++) {
        const json_t *word = json_is_array(type) ? json_array_get(type, i) : type;
        size_t row = 0;
        while (row < CTD_COUNT_OF(type_words) &&
               !(json_is_string(word) && !strcmp(json_string_value(word), type_words[row].word)))
            row++;
        if (row == CTD_COUNT_OF(type_words))
            ctd_refuse(schema->trail, "has the type %s, which JSON Schema lacks",
                       ctd_json_excerpt(schema->trail->outcome->arena, word));
        schema->facts->types |= type_words[row].types;
    }
}

/* Draft 4 has a flag where later ones have a number. */
static void read_bounds(const struct schema *schema)
{
    for (enum ctd_measure measure = 0; measure < CTD_MEASURE_COUNT; measure++) {
        for (unsigned end = 0; end <= 1; end++) {
            const char *keyword = bound_words[measure][end];
            const char *exclusion = end ? "exclusiveMaximum" : "exclusiveMinimum";
            const json_t *exclusive = measure ? NULL : get(schema, exclusion);
            struct ctd_bound *bound = &schema->facts->bounds[measure][end];
            *bound = (struct ctd_bound){get(schema, keyword), json_is_true(exclusive)};
            const bool is_bad = bound->number && !json_is_number(bound->number);
            if (is_bad || (exclusive && !json_is_number(exclusive) && !json_is_boolean(exclusive)))
                ctd_refuse(schema->trail, "has a \"%s\" that is no number",
                           is_bad ? keyword : exclusion);
            if (json_is_number(exclusive) &&
                ctd_is_tighter((struct ctd_bound){exclusive, true}, *bound, end))
                *bound = (struct ctd_bound){exclusive, true};
            schema->facts->likely_types |= bound->number ? ctd_measured_types[measure] : 0;
        }
    }
}

static void add_facts(const struct schema *schema, const struct ctd_facts *more)
{
    *schema->facts = ctd_combine_facts(schema->terms, schema->facts, more, false);
}

/* `json` is an array of the values, or else the only one. */
static void add_values(const struct schema *schema, const json_t *json, bool is_array)
{
    struct ctd_arena *arena = schema->terms->known.arena;
    const size_t count = is_array ? json_array_size(json) : 1;
    struct ctd_facts facts = {.types = CTD_JSON_ANY & ~CTD_JSON_NULL,
                              .listing = ctd_alloc(arena, 1, sizeof *facts.listing)};
    facts.listing->values = (const json_t **)ctd_alloc_raw(arena, count, sizeof(json_t *));
    for (size_t i = 0; i < count; i++) {
        const json_t *value = is_array ? json_array_get(json, i) : json;
        if (json_is_null(value))
            facts.types |= CTD_JSON_NULL;
        else
            facts.listing->values[facts.listing->count++] = value;
    }
    add_facts(schema, &facts);
}

static bool allows_all(const json_t *json)
{
    return !json || json_is_true(json) || (json_is_object(json) && !json_object_size(json));
}

/* Each of the others suits a pattern's schema or else the additional one. */
static void read_others(const struct schema *schema)
{
    json_t *patterns = get(schema, "patternProperties");
    const json_t *additional = get(schema, "additionalProperties");
    struct ctd_property *others = &schema->facts->others;
    others->is_tentative = allows_all(additional);
    others->term = others->is_tentative ? NULL : ctd_term_of(schema->terms, additional);
    for (void *at = json_object_iter(patterns); at; at = json_object_iter_next(patterns, at))
        others->term =
            ctd_combine_terms(schema->terms, others->term,
                              ctd_term_of(schema->terms, json_object_iter_value(at)), true);
    schema->facts->is_record = json_is_false(additional) && !patterns;
}

static void read_properties(const struct schema *schema)
{
    json_t *properties = get(schema, "properties");
    const json_t *required = get(schema, "required");
    struct ctd_facts *facts = schema->facts;
    struct ctd_map names = {.arena = schema->terms->known.arena};
    read_others(schema);
    facts->properties =
        ctd_alloc(names.arena, json_object_size(properties) + json_array_size(required),
                  sizeof *facts->properties);
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        struct ctd_property *property = &facts->properties[facts->property_count++];
        const json_t *json = json_object_iter_value(at);
        /* Draft 3's way to require a property is still common. */
        *property =
            (struct ctd_property){json_object_iter_key(at), ctd_term_of(schema->terms, json),
                                  json_is_true(json_object_get(json, "required")), false};
        ctd_map_add_name(&names, property->name, property);
    }
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        struct ctd_property *added = &facts->properties[facts->property_count];
        struct ctd_property *known = name ? ctd_map_add_name(&names, name, added) : NULL;
        if (known)
            known->is_required = true;
        else if (name)
            facts->properties[facts->property_count++] = (struct ctd_property){
                name, facts->others.is_tentative ? NULL : facts->others.term, true, false};
    }
    facts->is_record |= facts->property_count != 0;
    if (facts->is_record || facts->others.term)
        facts->object = ctd_term_of(schema->terms, schema->json);
}

static void read_items(const struct schema *schema)
{
    const json_t *items = get(schema, "items");
    const json_t *leading = json_is_array(items)              ? items
                            : schema->draft >= CTD_DRAFT_2020 ? get(schema, "prefixItems")
                                                              : NULL;
    const json_t *rest = leading == items && items ? get(schema, "additionalItems") : items;
    struct ctd_facts *facts = schema->facts;
    const json_t *most = facts->bounds[CTD_OF_ITEMS][1].number;
    facts->items.term = ctd_term_of(schema->terms, rest);
    facts->items.is_tentative =
        !rest && !(most && json_number_value(most) <= (double)json_array_size(leading));
    for (size_t i = 0; i < json_array_size(leading); i++) {
        facts->items.term =
            ctd_combine_terms(schema->terms, facts->items.term,
                              ctd_term_of(schema->terms, json_array_get(leading, i)), true);
        facts->lacks |= 1U << CTD_LACKS_POSITIONS;
    }
}

static const struct ctd_facts *facts_of_part(const struct schema *schema, const json_t *json)
{
    return ctd_facts_of(schema->terms, schema->trail, ctd_term_of(schema->terms, json));
}

/* Adds the conditions of another schema. */
static void add_schema(const struct schema *schema, const json_t *json, const char *name)
{
    struct ctd_facts named = *facts_of_part(schema, json);
    named.name = named.name ? named.name : name;
    add_facts(schema, &named);
}

static void add_choice(const struct schema *schema, const json_t *branches, bool is_exclusive)
{
    struct ctd_facts choice = anything;
    for (size_t i = 0; i < json_array_size(branches); i++) {
        const struct ctd_facts *branch = facts_of_part(schema, json_array_get(branches, i));
        if (i && is_exclusive && ctd_may_overlap(schema->terms, &choice, branch))
            choice.lacks |= 1U << CTD_LACKS_CHOICE;
        choice = i ? ctd_combine_facts(schema->terms, &choice, branch, true) : *branch;
    }
    if (branches)
        add_facts(schema, &choice);
}

static void read_own_keywords(const struct schema *schema)
{
    struct ctd_facts *facts = schema->facts;
    facts->format = ctd_json_text(schema->json, "format");
    facts->own_type = ctd_json_text(schema->json, CTD_OWN_TYPE_KEYWORD);
    facts->pattern = ctd_json_text(schema->json, "pattern");
    read_types(schema);
    read_bounds(schema);
    read_properties(schema);
    read_items(schema);
    facts->likely_types |= (facts->object ? CTD_JSON_OBJECT : 0) |
                           (facts->items.term ? CTD_JSON_ARRAY : 0) |
                           (facts->pattern ? CTD_JSON_STRING : 0);
    for (unsigned i = CTD_LACKS_KEYWORD; i < CTD_COUNT_OF(lacks); i++) {
        const json_t *value = get(schema, lacks[i].words);
        facts->lacks |= value && json_typeof(value) != lacks[i].harmless ? 1U << i : 0;
    }
    ctd_settle_facts(schema->terms, facts);
    if (get(schema, "enum"))
        add_values(schema, get(schema, "enum"), true);
    if (get(schema, "const") && schema->draft > CTD_DRAFT_4)
        add_values(schema, get(schema, "const"), false);
}

static void read_schema(const struct schema *schema)
{
    const json_t *parts = get(schema, "allOf");
    if (!json_is_object(schema->json) && !json_is_boolean(schema->json))
        ctd_refuse(schema->trail, "has %s where a schema should be",
                   ctd_json_excerpt(schema->trail->outcome->arena, schema->json));
    *schema->facts = (struct ctd_facts){.types = CTD_JSON_ANY,
                                        .doc = ctd_json_text(schema->json, "description"),
                                        .default_value = get(schema, "default")};
    check_keywords(schema);
    /* Up to draft 7, the keywords beside a reference say nothing. */
    const bool only_refers = get(schema, "$ref") && schema->draft <= CTD_DRAFT_7;
    if (!only_refers)
        read_own_keywords(schema);
    if (get(schema, "$ref")) {
        const char *name;
        const json_t *target =
            ctd_follow_reference(&schema->terms->references, schema->trail, schema->json, &name);
        add_schema(schema, target, name);
    }
    if (only_refers)
        return;
    for (size_t i = 0; i < json_array_size(parts); i++)
        add_schema(schema, json_array_get(parts, i), NULL);
    add_choice(schema, get(schema, "anyOf"), false);
    add_choice(schema, get(schema, "oneOf"), true);
    /* Then a key is allowed only where a branch that describes it holds. */
    if (json_is_false(get(schema, "unevaluatedProperties")) && !get(schema, "if"))
        for (uint32_t i = 0; i < schema->facts->property_count; i++)
            schema->facts->properties[i].is_tentative = false;
    if (json_is_true(get(schema, "nullable")) && schema->draft == CTD_NO_DRAFT) { /* OpenAPI */
        schema->facts->types |= CTD_JSON_NULL;
        schema->facts->likely_types |= schema->facts->likely_types ? CTD_JSON_NULL : 0;
    }
}

/* A schema that is a part of itself adds nothing there. */
const struct ctd_facts *ctd_facts_of(struct ctd_terms *terms, const struct ctd_trail *trail,
                                     struct ctd_term *term)
{
    if (!term || term->facts || term->is_open)
        return term && term->facts ? term->facts : &anything;
    if (terms->depth > 4 * CTD_SCHEMA_MAX_DEPTH || ++terms->work >= CTD_MOST_WORK)
        ctd_refuse(trail, "combines too many schemas");
    struct ctd_facts *facts = ctd_alloc(terms->known.arena, 1, sizeof *facts);
    const json_t *json = term->key.json;
    term->is_open = true;
    terms->depth++;
    if (json) {
        read_schema(
            &(struct schema){terms, trail, json, ctd_draft_of(&terms->references, json), facts});
    } else {
        const struct ctd_facts *left = ctd_facts_of(terms, trail, term->key.parts[0]);
        *facts = ctd_combine_facts(terms, left, ctd_facts_of(terms, trail, term->key.parts[1]),
                                   term->key.is_choice);
    }
    terms->depth--;
    term->is_open = false;
    if (terms->work >= CTD_MOST_WORK)
        ctd_refuse(trail, "combines too many schemas");
    return term->facts = facts;
}
