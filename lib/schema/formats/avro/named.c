/* The index of Avro's named types. */
#include "schema/formats/avro/avro.h"

#include <string.h>

struct definition {
    struct ctd_avro_place place; /* the first */
    struct ctd_avro_copy *copies;
};

/* One file's reading of a definition. */
struct ctd_avro_copy {
    struct ctd_avro_place place;
    struct ctd_node *node;
    const struct ctd_avro_copy *original; /* the one that was read first */
    struct ctd_avro_copy *next_namesake;
    struct ctd_avro_copy *next;
};

bool ctd_is_avro_definition(const json_t *json, enum ctd_node_kind *kind)
{
    *kind = ctd_json_says(json, "type", "enum")    ? CTD_NODE_ENUM
            : ctd_json_says(json, "type", "fixed") ? CTD_NODE_FIXED
                                                   : CTD_NODE_RECORD;
    return *kind != CTD_NODE_RECORD || ctd_json_says(json, "type", "record") ||
           ctd_json_says(json, "type", "error");
}

const char *ctd_avro_full_name(struct ctd_arena *arena, const char *space, const char *name)
{
    return space && *space && !strchr(name, '.') ? ctd_format(arena, "%s.%s", space, name)
                                                 : name + (*name == '.');
}

/* Gives `node` the name and namespace of a definition, and returns its full name. */
static const char *read_name(struct ctd_arena *arena, const struct ctd_avro_place *place,
                             struct ctd_node *node)
{
    const char *space = ctd_json_text(place->json, "namespace");
    const char *full =
        ctd_avro_full_name(arena, space ? space : place->space, ctd_json_text(place->json, "name"));
    const char *dot = strrchr(full, '.');
    node->name = dot ? dot + 1 : full;
    node->space = dot ? ctd_copy_text(arena, full, (size_t)(dot - full)) : NULL;
    return full;
}

static struct definition *add_definition(struct ctd_avro_names *names, const char *full,
                                         const struct ctd_avro_place *place)
{
    struct definition *definition = ctd_alloc(names->definitions.arena, 1, sizeof *definition);
    struct definition *earlier = ctd_map_add_name(&names->definitions, full, definition);
    definition->place = *place;
    return earlier ? earlier : definition;
}

/* This refuses nothing: a fault is reported, with its path, when it is read. */
static void index_type(struct ctd_avro_names *names, struct ctd_avro_place place)
{
    const json_t *json = place.json;
    const json_t *fields = json_object_get(json, "fields");
    struct ctd_node node;
    if (!json)
        return;
    if (ctd_is_avro_definition(json, &node.kind) && ctd_json_text(json, "name")) {
        add_definition(names, read_name(names->definitions.arena, &place, &node), &place);
        place.space = node.space;
    }
    for (size_t i = 0; i < json_array_size(fields ? fields : json); i++) {
        place.json =
            fields ? json_object_get(json_array_get(fields, i), "type") : json_array_get(json, i);
        index_type(names, place);
    }
    place.json = json_object_get(json, ctd_json_says(json, "type", "map") ? "values" : "items");
    index_type(names, place);
}

/* A file holds one type, an array of them, or a protocol with such an array. */
struct ctd_avro_names ctd_index_avro_names(const struct ctd_reading *reading)
{
    struct ctd_arena *arena = reading->outcome->arena;
    struct ctd_avro_names names = {.definitions = {.arena = arena}};
    for (const struct ctd_document *document = reading->documents;
         document < reading->documents + reading->count; document++) {
        const bool is_protocol =
            !json_object_get(document->json, "type") && json_is_object(document->json);
        const json_t *types =
            is_protocol ? json_object_get(document->json, "types") : document->json;
        for (size_t i = 0; i < (json_is_array(types) ? json_array_size(types) : !!types); i++) {
            const struct ctd_avro_place top = {
                json_is_array(types) ? json_array_get(types, i) : types, document,
                is_protocol ? ctd_json_text(document->json, "namespace") : NULL};
            CTD_PUSH(arena, names.tops, names.top_count, names.top_capacity, top);
            index_type(&names, top);
        }
    }
    return names;
}

const struct ctd_avro_place *ctd_find_avro_name(const struct ctd_avro_names *names,
                                                const char *space, const char *name)
{
    const struct definition *definition = ctd_map_get_name(
        &names->definitions, ctd_avro_full_name(names->definitions.arena, space, name));
    /* Avro's Java parser also looks among the types that have no namespace. */
    definition = definition ? definition : ctd_map_get_name(&names->definitions, name);
    return definition ? &definition->place : NULL;
}

struct ctd_node *ctd_define_avro_name(struct ctd_avro_names *names, const struct ctd_trail *trail,
                                      const struct ctd_avro_place *place, struct ctd_node *node,
                                      bool *needs_reading)
{
    struct ctd_arena *arena = trail->outcome->arena;
    const json_t *space = json_object_get(place->json, "namespace");
    (void)ctd_json_name(trail, json_object_get(place->json, "name"), "a type");
    if (space && !json_is_null(space) && !ctd_json_says(place->json, "namespace", ""))
        (void)ctd_json_name(trail, space, "a namespace");
    const char *full = read_name(arena, place, node);
    struct definition *definition = add_definition(names, full, place);
    const struct ctd_avro_copy *known = definition->copies;
    while (known && known->place.document != place->document)
        known = known->next_namesake;
    *needs_reading = !known;
    if (known && known->place.json != place->json)
        ctd_refuse(trail, "defines the type '%s' a second time", full);
    if (known)
        return known->original->node;
    struct ctd_avro_copy *copy = ctd_alloc(arena, 1, sizeof *copy);
    *copy = (struct ctd_avro_copy){*place, node,
                                   definition->copies ? definition->copies->original : copy,
                                   definition->copies, names->copies};
    names->copies = definition->copies = copy;
    node->doc = ctd_json_text(place->json, "doc");
    return copy->original->node;
}

static bool same_text(const char *left, const char *right)
{
    return left && right ? !strcmp(left, right) : left == right;
}

static bool same_content(const struct ctd_node *left, const struct ctd_node *right);

static bool is_defined(const struct ctd_node *node)
{
    return node->name && !node->tag && (node->count || node->kind != CTD_NODE_RECORD);
}

/* A named type has one node, and its own copies are compared in their turn. A union and a null are
 * made afresh at each use. */
static bool same_type(const struct ctd_node *left, const struct ctd_node *right)
{
    if (!left || !right || is_defined(left) || is_defined(right))
        return left == right;
    return same_content(left, right);
}

static bool same_field(const struct ctd_schema_field *left, const struct ctd_schema_field *right)
{
    bool is_same = !strcmp(left->name, right->name) && same_type(left->type, right->type) &&
                   same_text(left->default_text, right->default_text) &&
                   left->former_count == right->former_count;
    for (uint32_t i = 0; is_same && i < left->former_count; i++)
        is_same = !strcmp(left->former_names[i], right->former_names[i]);
    return is_same;
}

static bool same_content(const struct ctd_node *left, const struct ctd_node *right)
{
    bool is_same = left->kind == right->kind && left->range.bits == right->range.bits &&
                   left->logical == right->logical && left->precision == right->precision &&
                   left->scale == right->scale && left->size == right->size &&
                   left->count == right->count && same_type(left->element, right->element);
    for (uint32_t i = 0; is_same && i < left->count; i++)
        is_same = same_field(&left->fields[i], &right->fields[i]);
    return is_same;
}

void ctd_compare_avro_copies(const struct ctd_avro_names *names, struct ctd_outcome *outcome)
{
    for (const struct ctd_avro_copy *copy = names->copies; copy; copy = copy->next) {
        if (copy == copy->original || same_content(copy->node, copy->original->node))
            continue;
        outcome->path = copy->place.document->path;
        ctd_fail_file(outcome,
                      "the type '%s' differs from the one in '%s'; import each version on its own",
                      ctd_avro_full_name(outcome->arena, copy->node->space, copy->node->name),
                      copy->original->place.document->path);
    }
}
