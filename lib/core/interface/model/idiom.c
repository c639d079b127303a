/* The table of idioms, and sets of them. */
#include "core/interface/model/idiom.h"

#include "core/shape/spelling.h"

#include <string.h>

const char *ctd_idiom_word(enum ctd_idiom_kind kind)
{
    static const char words[CTD_IDIOM_KIND_COUNT][sizeof "placeholder"] = {
        "count",    "version", "placeholder", "varies", "protocol",
        "reserved", "private", "grows",       "opaque"};
    return words[kind];
}

/* The words of a line, with one space between them. */
static const char *tidied(struct ctd_arena *arena, const char *line)
{
    struct ctd_text text = {.arena = arena};
    for (const char *at = line; *at; at++)
        if (!ctd_is_space(*at))
            ctd_text_printf(&text, "%s%c", text.length && ctd_is_space(at[-1]) ? " " : "", *at);
    return ctd_text_string(&text);
}

const char *ctd_idiom_parse(struct ctd_arena *arena, const char *line, struct ctd_idiom *idiom)
{
    struct ctd_text choices = {.arena = arena};
    line = tidied(arena, line);
    idiom->is_inferred = false;
    const size_t length = strcspn(line, " ");
    for (idiom->kind = 0; idiom->kind < CTD_IDIOM_KIND_COUNT; idiom->kind++) {
        const char *word = ctd_idiom_word(idiom->kind);
        if (strlen(word) == length && !strncmp(line, word, length))
            break;
        ctd_text_printf(&choices, "%s%s", idiom->kind ? ", " : "", word);
    }
    if (idiom->kind == CTD_IDIOM_KIND_COUNT)
        return ctd_format(arena, "unknown idiom '%.*s'; the choices are %s", (int)length, line,
                          choices.bytes);
    idiom->name = line + length + (line[length] == ' ');
    for (const char *at = idiom->name; *at; at++)
        if (strchr(";{}\"\\", *at) || (unsigned char)*at < ' ')
            return "an idiom takes one name, such as 'struct a', 'struct a.field' or 'A_COUNT'";
    return *idiom->name ? NULL : "an idiom needs a name after its first word";
}

/* The fields of a struct are filed when the first is asked for. */
static const struct ctd_member *find_field(const struct ctd_interface *interface, uint32_t type,
                                           const char *name, size_t length)
{
    struct ctd_arena *arena = interface->names.arena;
    const struct ctd_table *table = interface->table;
    const struct ctd_type *record = &table->types[type];
    struct ctd_map *fields = ctd_map_get(interface->fields, &record->first, sizeof record->first);
    if (!ctd_is_record(record) || !record->count || !length)
        return NULL;
    if (!fields) {
        fields = ctd_alloc(arena, 1, sizeof *fields);
        fields->arena = arena;
        ctd_map_add(interface->fields, &record->first, sizeof record->first, fields);
        for (CTD_MEMBERS(field, table, record))
            ctd_map_add_name(fields, ctd_string(table, field->name), (void *)field);
    }
    return ctd_map_get(fields, name, length);
}

static bool has_field(const struct ctd_interface *interface, uint32_t type, const char *path)
{
    while (*path == '.') {
        const size_t length = strcspn(++path, ".");
        const struct ctd_member *field = find_field(interface, type, path, length);
        if (!field)
            return false;
        type = field->type;
        path += length;
    }
    return true;
}

bool ctd_idiom_resolve(const struct ctd_interface *interface, struct ctd_idiom *idiom)
{
    struct ctd_arena *arena = interface->names.arena;
    const struct ctd_declaration *found = ctd_find_declaration(interface, idiom->name);
    if (1U << idiom->kind & CTD_CONSTANT_IDIOMS)
        return ctd_find_macro(interface, idiom->name) || (found && ctd_is_constant(found));
    const char *path = idiom->name + strcspn(idiom->name, ".");
    const char *given = ctd_copy_text(arena, idiom->name, (size_t)(path - idiom->name));
    if (ctd_find_tagged(interface, given) == CTD_NONE)
        given =
            ctd_format(arena, " %s",
                       given + (strncmp(given, "class ", strlen("class ")) ? 0 : strlen("class ")));
    const uint32_t type = ctd_find_tagged(interface, given);
    if (type == CTD_NONE || !has_field(interface, type, path) ||
        (*path ? idiom->kind > CTD_IDIOM_PRIVATE : idiom->kind == CTD_IDIOM_RESERVED))
        return false;
    found = ctd_find_declaration(interface, given);
    idiom->name =
        ctd_format(arena, "%s%s",
                   found->kind == CTD_DECLARES_TYPE ? found->name
                                                    : ctd_type_name(arena, interface->table, type),
                   path);
    return true;
}

void ctd_idioms_add(struct ctd_idioms *idioms, struct ctd_idiom idiom)
{
    struct ctd_arena *arena = idioms->by_name.arena;
    uint32_t *indices = ctd_map_get_name(&idioms->by_name, idiom.name);
    if (!indices)
        ctd_map_add_name(&idioms->by_name, idiom.name,
                         indices = ctd_alloc(arena, CTD_IDIOM_KIND_COUNT, sizeof *indices));
    if (!indices[idiom.kind]) {
        CTD_APPEND(arena, idioms, idiom);
        indices[idiom.kind] = idioms->count;
    }
    idioms->items[indices[idiom.kind] - 1].is_inferred &= idiom.is_inferred;
}

const struct ctd_idiom *ctd_find_idiom(const struct ctd_idioms *idioms, const char *name,
                                       unsigned kinds)
{
    const uint32_t *indices = ctd_map_get_name(&idioms->by_name, name);
    const struct ctd_idiom *found = NULL;
    for (enum ctd_idiom_kind kind = 0; indices && kind < CTD_IDIOM_KIND_COUNT; kind++)
        if ((kinds >> kind & 1) && indices[kind] &&
            (!found || found->is_inferred > idioms->items[indices[kind] - 1].is_inferred))
            found = &idioms->items[indices[kind] - 1];
    return found;
}

const char *ctd_idiom_text(struct ctd_arena *arena, const struct ctd_idiom *idiom)
{
    return ctd_format(arena, "%s %s", ctd_idiom_word(idiom->kind), idiom->name);
}
