/* Reads a JSON Schema. It can say much that no C type can, so that is recorded as unchecked. */
#include "schema/formats/json_schema/facts.h"

#include "core/shape/value_rules.h"
#include "schema/model/names.h"

#include <string.h>

enum {
    /* Combining recursive schemas can make new ones without end. */
    DEEPEST_PATH = CTD_SCHEMA_MAX_DEPTH / 4,
    MOST_FIELDS = 500000
};

struct reader {
    struct ctd_arena *arena;
    struct ctd_schema *schema;
    struct ctd_terms terms;
    const char *outer_name; /* of the enclosing struct */
    uint32_t field_count;
};

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const struct ctd_facts *facts, enum ctd_position position);

static struct ctd_node *named_node(const struct reader *reader, const struct ctd_trail *trail,
                                   const struct ctd_facts *facts, enum ctd_node_kind kind)
{
    const char *name =
        facts->name && trail->parent ? facts->name : ctd_name_for_place(trail, reader->outer_name);
    return ctd_new_node(reader->arena, kind, name);
}

/* A default is only a hint, so it need not be valid. */
static void read_default(const struct reader *reader, const struct ctd_trail *trail,
                         const json_t *value, struct ctd_schema_field *field)
{
    if (ctd_read_spelled_default(reader->arena, value, field) == CTD_DEFAULT_KEPT &&
        (!field->default_kind || ctd_default_keeps_rules(reader->arena, field)))
        return;
    field->default_kind = CTD_NO_DEFAULT;
    field->remark = ctd_format(reader->arena, "The default, %s, is left out.",
                               ctd_json_excerpt(reader->arena, value));
    ctd_caution(trail, "has a default that its field cannot take, so it is left out");
}

/* A C type must take some type for granted where the schema only suggests one. */
static void warn_of_guess(const struct ctd_trail *trail, const struct ctd_property *property,
                          const struct ctd_facts *facts, const struct ctd_node *node)
{
    if (node->kind == CTD_NODE_UNCHECKED)
        return;
    if (property->is_tentative)
        ctd_caution(trail, "has a schema that holds only at times, but is always held to it");
    else if (facts->types == CTD_JSON_ANY)
        ctd_caution(trail, "has no \"type\", but is held to the one that its keywords are about");
}

/* To hold a value to what only some branches say would refuse the rows of the others. */
static struct ctd_node *unsure_node(const struct ctd_trail *trail)
{
    return ctd_unchecked_node(trail, "a value that only some branches of a choice describe");
}

static void read_field(struct reader *reader, const struct ctd_trail *outer,
                       const struct ctd_property *property, struct ctd_node *record)
{
    const struct ctd_trail trail = ctd_trail_to_field(outer, property->name);
    const struct ctd_facts *facts = ctd_facts_of(&reader->terms, &trail, property->term);
    if (++reader->field_count > MOST_FIELDS)
        ctd_refuse(&trail, "takes the schema past %d fields", MOST_FIELDS);
    if (!facts->types || !*property->name) {
        record->is_closed &= !facts->types && !property->is_tentative;
        if (!record->is_closed || property->is_required)
            ctd_leave_unchecked(outer, record,
                                facts->types ? "a property with no name"
                                             : ctd_format(reader->arena,
                                                          "a property that can have no value, '%s'",
                                                          property->name));
        return;
    }
    struct ctd_schema_field *field = &record->fields[record->count++];
    *field =
        (struct ctd_schema_field){.name = property->name,
                                  .doc = facts->doc,
                                  .type = property->is_tentative && property->term
                                              ? unsure_node(&trail)
                                              : read_type(reader, &trail, facts, CTD_AS_FIELD)};
    warn_of_guess(&trail, property, facts, field->type);
    field->json = (property->is_required ? CTD_KEY_REQUIRED : CTD_KEY_OPTIONAL) |
                  (field->type->kind == CTD_NODE_OPTIONAL ? CTD_KEY_NULLABLE : 0);
    if (property->is_required)
        return;
    if (field->type->kind != CTD_NODE_OPTIONAL)
        field->type = ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, field->type);
    if (facts->default_value)
        read_default(reader, &trail, facts->default_value, field);
}

static struct ctd_node *read_record(struct reader *reader, const struct ctd_trail *trail,
                                    const struct ctd_facts *facts)
{
    if (facts->object->record)
        return facts->object->record;
    const char *const outer_name = reader->outer_name;
    struct ctd_node *node = facts->object->record =
        named_node(reader, trail, facts, CTD_NODE_RECORD);
    node->doc = trail->parent ? NULL : facts->doc;
    node->fields = ctd_alloc(reader->arena, facts->property_count, sizeof *node->fields);
    const struct ctd_facts *others = ctd_facts_of(&reader->terms, trail, facts->others.term);
    node->is_closed = !others->types && !facts->others.is_tentative;
    if (facts->others.term && !facts->others.is_tentative && !node->is_closed)
        ctd_leave_unchecked(trail, node, "a schema for its other properties");
    reader->outer_name = node->name;
    for (uint32_t i = 0; i < facts->property_count; i++)
        read_field(reader, trail, &facts->properties[i], node);
    reader->outer_name = outer_name;
    return ctd_list_named(reader->arena, reader->schema, node);
}

/* C has no list that holds itself, unless a struct comes between. */
static struct ctd_node *read_collection(struct reader *reader, const struct ctd_trail *trail,
                                        const struct ctd_facts *whole, enum ctd_position position,
                                        bool is_map)
{
    const struct ctd_property *contents = is_map ? &whole->others : &whole->items;
    struct ctd_term *term = contents->term;
    const struct ctd_trail inside = ctd_trail_inside(trail, is_map ? "<value>" : "[]");
    if (!term || term->collected_in == reader->outer_name)
        return ctd_unchecked_node(trail, term     ? "a collection of itself"
                                         : is_map ? "an object with any properties"
                                                  : "an array of any values");
    if (contents->is_tentative && (whole->lacks & 1U << CTD_LACKS_CHOICE))
        return unsure_node(&inside);
    const void *const before = term->collected_in;
    const struct ctd_facts *facts = ctd_facts_of(&reader->terms, &inside, term);
    term->collected_in = reader->outer_name;
    position = is_map || position == CTD_IN_MAP ? CTD_IN_MAP : CTD_IN_LIST;
    struct ctd_node *element = read_type(reader, &inside, facts, position);
    term->collected_in = before;
    warn_of_guess(&inside, contents, facts, element);
    return is_map
               ? ctd_map_node(trail, ctd_read_atom(reader->arena, ctd_own_atoms, "string"), element)
               : ctd_wrap_node(reader->arena, CTD_NODE_LIST, element);
}

/* NULL if some value is no name, since data would then not find its enumerator. */
static struct ctd_node *read_enum(const struct reader *reader, const struct ctd_trail *trail,
                                  const struct ctd_facts *facts)
{
    if (facts->listing->enumeration)
        return facts->listing->enumeration;
    struct ctd_node *node = named_node(reader, trail, facts, CTD_NODE_ENUM);
    node->fields = ctd_alloc(reader->arena, facts->listing->count, sizeof *node->fields);
    for (uint32_t i = 0; i < facts->listing->count; i++) {
        const char *symbol = json_string_value(facts->listing->values[i]);
        if (symbol && !ctd_is_plain_name(symbol))
            return NULL;
        if (symbol && !ctd_map_add_name(&node->symbols, symbol, node))
            node->fields[node->count++].name = symbol;
    }
    if (!node->count)
        return NULL;
    return facts->listing->enumeration = ctd_list_named(reader->arena, reader->schema, node);
}

/* ctdc's word for a scalar. OpenAPI's formats for numbers are the same words. */
static const char *scalar_word(const struct ctd_facts *facts, unsigned types,
                               enum ctd_position position)
{
    const char *format =
        facts->format && !(facts->listing && types == CTD_JSON_STRING) ? facts->format : "";
    const struct ctd_bound *bounds = facts->bounds[CTD_OF_VALUE];
    if (types == CTD_JSON_BOOLEAN)
        return "bool";
    if (types == CTD_JSON_STRING)
        return !strcmp(format, "date")        ? "date"
               : !strcmp(format, "date-time") ? "timestamp"
                                              : "string";
    if (types != CTD_JSON_INTEGER)
        return !strcmp(format, "float") ? "float" : "double";
    if (position != CTD_AS_FIELD && !strcmp(format, "uint8")) /* a list of which would be bytes */
        return "uint16";
    for (const struct ctd_atom *atom = ctd_own_atoms; atom->word; atom++)
        if (atom->kind == CTD_NODE_INT && !strcmp(format, atom->word))
            return format;
    return bounds[0].number && json_number_value(bounds[0].number) >= 0 &&
                   json_number_value(bounds[1].number) > 0x1p63
               ? "uint64"
               : "int64";
}

static struct ctd_node *read_value(struct reader *reader, const struct ctd_trail *trail,
                                   const struct ctd_facts *facts, unsigned types,
                                   enum ctd_position position)
{
    struct ctd_node *node =
        facts->own_type ? ctd_read_atom(reader->arena, ctd_own_atoms, facts->own_type) : NULL;
    if (node) {
        node->name = node->size ? ctd_name_for_place(trail, reader->outer_name) : NULL;
        return node;
    }
    if (types == CTD_JSON_OBJECT && facts->is_record)
        return read_record(reader, trail, facts);
    if (types == CTD_JSON_OBJECT || types == CTD_JSON_ARRAY)
        return read_collection(reader, trail, facts, position, types == CTD_JSON_OBJECT);
    /* JSON does not say which branch a value is of, so a tagged union could not read it. */
    if (!types || ((types & (types - 1)) && types != CTD_JSON_NUMBER))
        return ctd_unchecked_node(trail, !facts->types ? "a value that nothing suits"
                                         : !types      ? "a value that is always null"
                                         : types == (CTD_JSON_ANY & ~CTD_JSON_NULL)
                                             ? "a value of any type"
                                             : "a choice between types");
    node = types == CTD_JSON_STRING && facts->listing ? read_enum(reader, trail, facts) : NULL;
    return node ? node
                : ctd_read_atom(reader->arena, ctd_own_atoms, scalar_word(facts, types, position));
}

static struct ctd_node *read_type(struct reader *reader, const struct ctd_trail *trail,
                                  const struct ctd_facts *facts, enum ctd_position position)
{
    const unsigned types = ctd_meant_types(facts);
    if (trail->depth > DEEPEST_PATH)
        return ctd_unchecked_node(trail, "a value nested so deep");
    struct ctd_node *node =
        read_value(reader, trail, facts, types & ~(unsigned)CTD_JSON_NULL, position);
    if (node->kind == CTD_NODE_UNCHECKED)
        return node;
    ctd_read_value_rules(trail, facts, position, node);
    ctd_record_lacks(trail, facts, types, node);
    return types & CTD_JSON_NULL ? ctd_wrap_node(reader->arena, CTD_NODE_OPTIONAL, node) : node;
}

bool ctd_is_json_schema(const json_t *json)
{
    static const char *const keywords[] = {"$schema", "$ref",  "$defs", "definitions",
                                           "allOf",   "anyOf", "oneOf", "properties"};
    while (ctd_json_says(json, "type", "array") && !json_object_get(json, "$schema"))
        json = json_object_get(json, "items");
    bool has_keyword = ctd_json_says(json, "type", "object");
    for (size_t i = 0; i < CTD_COUNT_OF(keywords); i++)
        has_keyword |= json_object_get(json, keywords[i]) != NULL;
    /* Avro lets a type have keys of any name. */
    return has_keyword && !ctd_json_says(json, "type", "record") &&
           !ctd_json_says(json, "type", "enum");
}

/* The contract of an array of objects is that of one object, as a row. NULL if there is none. */
static struct ctd_node *read_document(struct reader *reader, const struct ctd_trail *trail,
                                      const struct ctd_document *document, const char *name)
{
    const char *title = ctd_json_text(document->json, "title");
    const struct ctd_facts *facts =
        ctd_facts_of(&reader->terms, trail, ctd_term_of(&reader->terms, document->json));
    const struct ctd_facts *array = !facts->is_record && facts->items.term ? facts : NULL;
    if (array)
        facts = ctd_facts_of(&reader->terms, trail, array->items.term);
    if (!facts->is_record && !facts->listing)
        return NULL;
    if (title && (ctd_is_plain_name(title) || !document->name))
        title = ctd_plain_name(reader->arena, title, NULL);
    else
        title = document->name;
    reader->outer_name = ctd_root_name(name, title);
    struct ctd_facts root = *facts;
    root.types = facts->is_record ? CTD_JSON_OBJECT : facts->types;
    if (facts->is_record && (ctd_meant_types(facts) & ~(unsigned)(CTD_JSON_OBJECT | CTD_JSON_NULL)))
        ctd_caution(trail, "allows other values than objects, which its struct does not");
    struct ctd_node *node = read_type(reader, trail, &root, CTD_AS_FIELD);
    node = ctd_required(node)->fields ? ctd_required(node) : NULL;
    if (node && array) {
        ctd_record_lacks(trail, array, CTD_JSON_ARRAY, node);
        if (array->bounds[CTD_OF_ITEMS][0].number || array->bounds[CTD_OF_ITEMS][1].number)
            ctd_leave_unchecked(trail, node, "a bound on the number of rows");
    }
    return node;
}

/* Every file is read. The root is the last that no other has led to. */
struct ctd_node *ctd_read_json_schema(const struct ctd_reading *reading)
{
    const char *name = reading->options->root;
    struct ctd_outcome *outcome = reading->outcome;
    const struct ctd_trail trail = {.outcome = outcome};
    struct reader reader = {
        .arena = outcome->arena,
        .schema = reading->schema,
        .terms = {ctd_index_references(reading), {.arena = outcome->arena}, 0, 0}};
    struct ctd_node *root = NULL;
    for (uint32_t i = 0; i < reading->count; i++) {
        const uint32_t listed = reading->schema->count;
        outcome->path = reading->documents[i].path;
        struct ctd_node *node = read_document(&reader, &trail, &reading->documents[i],
                                              reading->count == 1 ? name : NULL);
        root = node && reading->schema->count > listed ? node : root;
    }
    if (!root)
        ctd_refuse(&trail, "is not an object with properties, so it makes no contract");
    if (root->name == ctd_no_name && name)
        root->name = name;
    return root;
}
