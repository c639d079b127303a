/* Builds the model of an outside schema. */
#include "schema/model/model.h"

#include "schema/model/names.h"

#include <string.h>

struct ctd_node *ctd_new_node(struct ctd_arena *arena, enum ctd_node_kind kind, const char *name)
{
    struct ctd_node *node = ctd_alloc_raw(arena, 1, sizeof *node);
    *node = (struct ctd_node){.kind = kind, .name = name, .symbols.arena = arena};
    return node;
}

struct ctd_node *ctd_wrap_node(struct ctd_arena *arena, enum ctd_node_kind kind,
                               struct ctd_node *element)
{
    if (element->kind == CTD_NODE_UNCHECKED)
        return element;
    struct ctd_node *node = ctd_new_node(arena, kind, NULL);
    node->element = element;
    return node;
}

struct ctd_node *ctd_map_node(const struct ctd_trail *trail, struct ctd_node *key,
                              struct ctd_node *value)
{
    const struct ctd_trail at_key = ctd_trail_inside(trail, "<key>");
    struct ctd_node *node = ctd_wrap_node(trail->outcome->arena, CTD_NODE_MAP, value);
    if (!ctd_can_be_key(key))
        ctd_refuse(&at_key, "has no C form; a key must be a string, an integer or a boolean");
    node->key = node->kind == CTD_NODE_MAP ? key : NULL;
    return node;
}

struct ctd_node *ctd_innermost_node(struct ctd_node *node)
{
    while (node->element)
        node = node->element;
    return node;
}

struct ctd_node *ctd_list_named(struct ctd_arena *arena, struct ctd_schema *schema,
                                struct ctd_node *node)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    CTD_PUSH(arena, schema->named, schema->count, schema->capacity, node);
    return node;
}

/* An arm is known by its enumerator, which ignores case. So its name must be unique in any case. */
struct ctd_node *ctd_finish_union(struct ctd_arena *arena, struct ctd_schema *schema,
                                  struct ctd_node *record)
{
    struct ctd_map names = {.arena = arena, .ignores_case = true};
    struct ctd_node *tag = record->tag =
        ctd_new_node(arena, CTD_NODE_ENUM, ctd_format(arena, "%s_" CTD_TAG_FIELD, record->name));
    tag->count = record->count;
    tag->fields = ctd_alloc(arena, tag->count, sizeof *tag->fields);
    ctd_claim_name(&names, CTD_TAG_FIELD);
    for (uint32_t i = 0; i < record->count; i++) {
        struct ctd_schema_field *arm = &record->fields[i];
        arm->name = ctd_claim_fresh_name(&names, ctd_plain_name(arena, arm->name, "type"));
        arm->type = ctd_wrap_node(arena, CTD_NODE_OPTIONAL, arm->type);
        char *symbol = ctd_copy_text(arena, arm->name, strlen(arm->name));
        for (char *at = symbol; *at; at++)
            *at = (char)(ctd_is_lower(*at) ? *at - 'a' + 'A' : *at);
        tag->fields[i].name = symbol;
    }
    ctd_list_named(arena, schema, tag);
    return ctd_list_named(arena, schema, record);
}

/* False if it is there already, as on a type that is used twice. */
static bool add_unchecked(struct ctd_arena *arena, struct ctd_node *node, const char *what)
{
    for (uint32_t i = 0; i < node->unchecked_count; i++)
        if (!strcmp(node->unchecked[i], what))
            return false;
    CTD_PUSH(arena, node->unchecked, node->unchecked_count, node->unchecked_capacity, what);
    return true;
}

void ctd_leave_unchecked(const struct ctd_trail *trail, struct ctd_node *node, const char *what)
{
    struct ctd_arena *arena = trail->outcome->arena;
    if (add_unchecked(arena, node, what))
        ctd_caution(trail, ctd_format(arena, "has %s, which is not checked", what));
}

struct ctd_node *ctd_unchecked_node(const struct ctd_trail *trail, const char *what)
{
    struct ctd_arena *arena = trail->outcome->arena;
    struct ctd_node *node = ctd_new_node(arena, CTD_NODE_UNCHECKED, NULL);
    ctd_caution(trail, ctd_format(arena, "is %s, which has no C form, so it is not checked", what));
    add_unchecked(arena, node,
                  strncmp(what, "of ", 3) ? what : ctd_format(arena, "a value %s", what));
    return node;
}

const char ctd_no_name[] = "row";

const char *ctd_root_name(const char *first, const char *second)
{
    return first ? first : second ? second : ctd_no_name;
}

const char *ctd_name_for_place(const struct ctd_trail *trail, const char *outer_name)
{
    struct ctd_arena *arena = trail->outcome->arena;
    while (trail->parent && !trail->is_field)
        trail = trail->parent;
    if (!trail->parent)
        return outer_name;
    return ctd_plain_name(arena, ctd_format(arena, "%s_%s", outer_name, trail->segment), "type");
}

void ctd_drop_default(const struct ctd_trail *trail, const char *spelling,
                      struct ctd_schema_field *field)
{
    struct ctd_arena *arena = trail->outcome->arena;
    field->remark = ctd_format(arena, "The default, %s, has no C form.", spelling);
    ctd_caution(trail, ctd_format(arena, "has the default %s, which has no C form, so %s", spelling,
                                  field->type->kind == CTD_NODE_OPTIONAL
                                      ? "it is absent unless a producer has it"
                                      : "a producer must have the field"));
}
