/* Copies the tables that describe_ctypes.py prints into a unit. */
#include "cli/bindings/binding.h"

#include "cli/base/process.h"
#include "cli/base/program.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* The lines of the script, and then NULL. */
extern const char *const describe_ctypes[];

static const char *const kinds[] = {
    [CTD_BOOL] = "bool",       [CTD_INT] = "int",           [CTD_FLOAT] = "float",
    [CTD_COMPLEX] = "complex", [CTD_ENUM] = "enum",         [CTD_POINTER] = "pointer",
    [CTD_ARRAY] = "array",     [CTD_FUNCTION] = "function", [CTD_STRUCT] = "struct",
    [CTD_UNION] = "union",
};

static json_t *describe(const char *path)
{
    const char *python = getenv("PYTHON");
    struct ctd_text text = {.arena = program_arena};
    for (const char *const *line = describe_ctypes; *line; line++)
        ctd_text_puts(&text, *line);
    const struct words command =
        both_words(split_words(python && *python ? python : "python3", "$PYTHON"),
                   WORDS("-B", "-c", text.bytes, path));
    const struct streams streams = {temporary_file(""), .output = temporary_file("")};
    run_program("Python", &command, streams);
    fclose(streams.input);
    json_t *json = json_loads(take_contents(streams.output).bytes, 0, NULL);
    const char *error = json_string_value(json_object_get(json, "error"));
    if (!json || error)
        fail("cannot import '%s': %s", path,
             error ? error : "Python ended before it had an answer");
    return json;
}

static uint64_t number_at(const json_t *json, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(json, key));
}

static bool flag_at(const json_t *json, const char *key)
{
    return json_is_true(json_object_get(json, key));
}

static const char *text_at(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? formatted("%s", text) : NULL;
}

static uint32_t type_at(const json_t *json, const char *key)
{
    return json_object_get(json, key) ? (uint32_t)number_at(json, key) : CTD_NONE;
}

static uint32_t add_name(struct ctd_builder *builder, const json_t *json)
{
    const json_t *name = json_object_get(json, "name");
    return ctd_add_string(builder, json_string_value(name), json_string_length(name));
}

static struct source_place place_at(const json_t *json)
{
    const char *file = text_at(json, "file");
    return (struct source_place){.file = file ? resolve_path(".", file) : NULL,
                                 .line = (uint32_t)number_at(json, "line")};
}

static void add_member(struct ctd_builder *builder, const json_t *json)
{
    const uint32_t index = ctd_add_member(builder, add_name(builder, json), type_at(json, "type"));
    struct ctd_member *member = &builder->members[index];
    const char *value = text_at(json, "value");
    const uint32_t other_order = builder->table.big_endian ? CTD_LITTLE_ENDIAN : CTD_BIG_ENDIAN;
    member->offset = value ? strtoull(value, NULL, 10) : number_at(json, "offset");
    member->bits = (uint32_t)number_at(json, "bits");
    member->marks = (value && *value == '-' ? CTD_NEGATIVE : 0) |
                    (flag_at(json, "in_union") ? CTD_IN_UNION : 0) |
                    (flag_at(json, "swapped") ? other_order : 0);
}

static void add_type(struct ctd_builder *builder, const json_t *json)
{
    const json_t *members = json_object_get(json, "members");
    const char *word = text_at(json, "kind");
    enum ctd_kind kind = CTD_UNION;
    while (kind && !(kinds[kind] && !strcmp(kinds[kind], word)))
        kind--;
    const uint32_t index = ctd_add_type(builder, kind, number_at(json, "size"));
    struct ctd_type *type = &builder->types[index];
    type->name = add_name(builder, json);
    type->target = type_at(json, "target");
    type->length = number_at(json, "length");
    type->first = builder->table.member_count;
    type->count = (uint32_t)json_array_size(members);
    type->detail = kind == CTD_INT     ? (uint32_t)type->size * 8
                   : kind != CTD_FLOAT ? 0
                   : type->size == 4   ? CTD_FLOAT32
                   : type->size == 8   ? CTD_FLOAT64
                                       : CTD_FLOAT80;
    const bool stands_in = !strcmp(word, "unknown") || flag_at(json, "is_handle") ||
                           ctd_is_tagged(type) || (kind == CTD_INT && type->size == 1);
    type->flags =
        (uint32_t)((flag_at(json, "signed") ? CTD_SIGNED : 0) |
                   (flag_at(json, "any_sign") ? CTD_ANY_SIGN : 0) | (stands_in ? CTD_STAND_IN : 0) |
                   (flag_at(json, "lacks_argtypes") ? CTD_UNPROTOTYPED : 0) |
                   (type->name ? CTD_TYPEDEF_NAME : 0) |
                   (ctd_is_record(type) && !type->count ? CTD_OPAQUE : 0) |
                   (kind == CTD_ARRAY && !type->length ? CTD_FLEXIBLE : 0));
    for (size_t i = 0; i < json_array_size(members); i++)
        add_member(builder, json_array_get(members, i));
}

static void declare(struct binding *binding, const json_t *json)
{
    struct source_place *place = ctd_alloc(program_arena, 1, sizeof *place);
    struct ctd_declaration declaration = {.name = text_at(json, "name"),
                                          .type = type_at(json, "type"),
                                          .value = text_at(json, "value"),
                                          .origin = place};
    *place = place_at(json);
    declaration.kind = declaration.value ? CTD_DECLARES_CONSTANT
                       : binding->unit->table.types[declaration.type].kind == CTD_FUNCTION
                           ? CTD_DECLARES_FUNCTION
                           : CTD_DECLARES_TYPE;
    CTD_APPEND(program_arena, binding, declaration);
}

struct binding load_ctypes(const char *path)
{
    json_t *json = describe(path);
    const json_t *types = json_object_get(json, "types");
    const json_t *declarations = json_object_get(json, "declarations");
    struct ctd_builder builder;
    ctd_builder_init(&builder, program_arena);
    builder.table.big_endian = flag_at(json, "big_endian");
    builder.table.lacks_marks = builder.table.predates_facts = true;
    for (size_t i = 0; i < json_array_size(types); i++)
        add_type(&builder, json_array_get(types, i));

    struct unit *unit = new_unit(program_arena, &builder.table);
    struct binding binding = {
        .unit = unit,
        .is_ctypes = true,
        .gap = "any function that the module sets up only after it is imported",
        .advice = "; only what the module sets up as it is imported can be seen"};
    unit->type_places = ctd_alloc(program_arena, unit->table.type_count, sizeof *unit->type_places);
    unit->member_places =
        ctd_alloc(program_arena, unit->table.member_count, sizeof *unit->member_places);
    for (uint32_t i = 0; i < unit->table.type_count; i++)
        unit->type_places[i] = place_at(json_array_get(types, i));
    for (size_t i = 0; i < json_array_size(declarations); i++)
        declare(&binding, json_array_get(declarations, i));
    for (CTD_EACH(declaration, binding))
        if (declaration->kind == CTD_DECLARES_TYPE)
            add_unit_name(unit, declaration->name, declaration->type);
    json_decref(json);
    return binding;
}
