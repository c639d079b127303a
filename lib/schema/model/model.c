/* Builds the model of an outside schema. */
#include "schema/model/model.h"

#include "schema/model/names.h"

struct ctd_node *ctd_new_node(struct ctd_arena *arena, struct ctd_node blank)
{
    struct ctd_node *node = ctd_alloc_raw(arena, 1, sizeof *node);
    *node = blank;
    return node;
}

struct ctd_node *ctd_wrap_node(struct ctd_arena *arena, enum ctd_node_kind kind,
                               struct ctd_node *element)
{
    return element ? ctd_new_node(arena, (struct ctd_node){.kind = kind, .element = element})
                   : NULL;
}

struct ctd_node *ctd_list_named(struct ctd_arena *arena, struct ctd_schema *schema,
                                struct ctd_node *node)
{
    schema->named =
        (struct ctd_node **)ctd_grow(arena, (void *)schema->named, sizeof(struct ctd_node *),
                                     schema->count, 1, &schema->capacity);
    schema->named[schema->count++] = node;
    return node;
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
