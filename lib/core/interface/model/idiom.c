/* The table of idioms, and sets of them. */
#include "core/interface/model/idiom.h"

#include "core/shape/spelling.h"

#include <string.h>

const char *ctd_idiom_word(enum ctd_idiom_kind kind)
{
    static const char words[CTD_IDIOM_KIND_COUNT][sizeof "placeholder"] = {
        "count", "version", "placeholder", "varies", "reserved", "private", "grows", "opaque"};
    return words[kind];
}

/* The words of a line, with one space between them. */
static const char *tidied(struct ctd_arena *arena, const char *line)
{
    struct ctd_text text = {.arena = arena};
    for (const char *at = line; *at; at++) {
        if (ctd_is_space(*at))
            continue;
        ctd_text_puts(&text, text.length && ctd_is_space(at[-1]) ? " " : "");
        ctd_text_add(&text, at, 1);
    }
    return ctd_text_string(&text);
}

const char *ctd_idiom_parse(struct ctd_arena *arena, const char *line, struct ctd_idiom *idiom)
{
    struct ctd_text choices = {.arena = arena};
    line = tidied(arena, line);
    const size_t length = strcspn(line, " ");
    for (idiom->kind = 0; idiom->kind < CTD_IDIOM_KIND_COUNT; idiom->kind++) {
        const char *word = ctd_idiom_word(idiom->kind);
        if (strlen(word) == length && !strncmp(line, word, length))
            break;
    }
    if (idiom->kind == CTD_IDIOM_KIND_COUNT) {
        for (enum ctd_idiom_kind kind = 0; kind < CTD_IDIOM_KIND_COUNT; kind++)
            ctd_text_printf(&choices, "%s%s", kind ? ", " : "", ctd_idiom_word(kind));
        return ctd_format(arena, "unknown idiom '%.*s'; the choices are %s", (int)length, line,
                          choices.bytes);
    }
    idiom->name = line + length + (line[length] == ' ');
    for (const char *at = idiom->name; *at; at++)
        if (!ctd_is_name_char(*at) && !strchr(" .:*[]", *at))
            return "an idiom takes one name, such as 'struct a', 'struct a.field' or 'A_COUNT'";
    return *idiom->name ? NULL : "an idiom needs a name after its first word";
}

static bool has_field(const struct ctd_table *table, uint32_t type, const char *path,
                      struct ctd_arena *arena)
{
    while (*path == '.') {
        const struct ctd_type *record = &table->types[type];
        const size_t length = strcspn(++path, ".");
        const uint32_t field =
            ctd_is_record(record) && record->count && length
                ? ctd_find_member(table, record, record->first, ctd_copy_text(arena, path, length))
                : CTD_NONE;
        if (field == CTD_NONE)
            return false;
        type = table->members[field].type;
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
        given = ctd_format(arena, " %s", given);
    const uint32_t type = ctd_find_tagged(interface, given);
    if (type == CTD_NONE || !has_field(interface->table, type, path, arena) ||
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
    unsigned *fresh = ctd_alloc(arena, 1, sizeof *fresh);
    unsigned *known = ctd_map_add_name(&idioms->by_name, idiom.name, fresh);
    unsigned *kinds = known ? known : fresh;
    if (!(*kinds & 1U << idiom.kind))
        CTD_PUSH(arena, idioms->items, idioms->count, idioms->capacity, idiom);
    *kinds |= 1U << idiom.kind;
}

unsigned ctd_idioms_of(const struct ctd_idioms *idioms, const char *name)
{
    const unsigned *kinds = ctd_map_get_name(&idioms->by_name, name);
    return kinds ? *kinds : 0;
}
