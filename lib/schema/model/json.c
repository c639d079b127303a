/* Helpers for reading and building JSON. */
#include "schema/model/json.h"

#include "core/base/utf8.h"

#include <string.h>

enum {
    ENOUGH_FOR_AN_EXCERPT = 100,
    LONGEST_NAME = 1024, /* bytes. The manual states this number. */
};

const char *ctd_json_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool ctd_json_says(const json_t *object, const char *key, const char *text)
{
    const json_t *value = json_object_get(object, key);
    return json_is_string(value) && json_string_length(value) == strlen(text) &&
           !strcmp(json_string_value(value), text);
}

static int add_to_excerpt(const char *bytes, size_t length, void *excerpt)
{
    struct ctd_text *text = excerpt;
    ctd_text_add(text, bytes, length < ENOUGH_FOR_AN_EXCERPT ? length : ENOUGH_FOR_AN_EXCERPT);
    return text->length >= ENOUGH_FOR_AN_EXCERPT ? -1 : 0;
}

const char *ctd_json_excerpt(struct ctd_arena *arena, const json_t *value)
{
    struct ctd_text text = {.arena = arena};
    (void)json_dump_callback(value, add_to_excerpt, &text,
                             JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    return ctd_excerpt(arena, ctd_text_string(&text), text.length);
}

const char *ctd_json_name(const struct ctd_trail *trail, const json_t *value, const char *what)
{
    const char *name = json_string_value(value);
    if (!value)
        ctd_refuse(trail, "has %s with no name", what);
    if (json_string_length(value) > LONGEST_NAME)
        ctd_refuse(trail, "has %s whose name is longer than %d bytes", what, LONGEST_NAME);
    if (!name || !*name || strlen(name) != json_string_length(value))
        ctd_refuse(trail, "has %s called %s, which is no name", what,
                   ctd_json_excerpt(trail->outcome->arena, value));
    return name;
}

const char *ctd_json_type_name(const struct ctd_trail *trail, const json_t *json)
{
    const json_t *name = json_is_object(json) ? json_object_get(json, "type") : json;
    if (!name)
        ctd_refuse(trail, "has no type");
    if (!json_is_string(name))
        ctd_refuse(trail, "has %s where the name of a type should be",
                   ctd_json_excerpt(trail->outcome->arena, name));
    return ctd_json_name(trail, name, "a type");
}

void ctd_json_fields(const struct ctd_trail *trail, const json_t *json, struct ctd_node *record,
                     ctd_field_reader *read_field, void *context)
{
    const json_t *fields = json_object_get(json, "fields");
    struct ctd_map names = {.arena = trail->outcome->arena};
    if (!json_is_array(fields))
        ctd_refuse(trail, "has no array of \"fields\"");
    record->count = (uint32_t)json_array_size(fields);
    record->fields = ctd_alloc(names.arena, record->count, sizeof *record->fields);
    ctd_map_reserve(&names, record->count);
    for (uint32_t i = 0; i < record->count; i++) {
        const json_t *item = json_array_get(fields, i);
        struct ctd_schema_field *field = &record->fields[i];
        field->name = ctd_json_name(trail, json_object_get(item, "name"), "a field");
        const struct ctd_trail here = ctd_trail_to_field(trail, field->name);
        if (ctd_map_add_name(&names, field->name, field))
            ctd_refuse(&here, "appears twice");
        read_field(context, &here, item, field);
    }
}

json_t *ctd_json_string(const struct ctd_trail *trail, const char *text, const char *what)
{
    if (!ctd_is_utf8(text, strlen(text)))
        ctd_refuse(trail, "has %s that is not UTF-8", what);
    return json_string(text);
}
