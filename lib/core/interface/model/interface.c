/* The declarations of an interface, and finding them by name. */
#include "core/interface/model/interface.h"

#include "core/shape/spelling.h"

#include <string.h>

const char *ctd_impact_word(enum ctd_impact impact)
{
    return impact == CTD_BINARY ? "binary" : impact == CTD_SOURCE ? "source" : "none";
}

bool ctd_level_takes_open(const char *word)
{
    return word && (!strcmp(word, "open") || !strcmp(word, "source,open"));
}

bool ctd_level_parse(const char *word, enum ctd_impact *level)
{
    *level = word && *word == 's' ? CTD_SOURCE : CTD_BINARY;
    return ctd_level_takes_open(word) || (word && !strcmp(word, ctd_impact_word(*level)));
}

const char *const ctd_trait_words[] = {"private", "protected",  "detail",   "explicit", "virtual",
                                       "pure",    "deprecated", "noexcept", "final",    NULL};

const char *ctd_declaration_word(enum ctd_declaration_kind kind)
{
    static const char words[CTD_DECLARATION_KIND_COUNT][sizeof "enumerator"] = {
        "type",     "typedef", "function", "inline",   "variable", "enumerator",
        "constant", "macro",   "symbol",   "template", "using"};
    return words[kind];
}

void ctd_interface_init(struct ctd_interface *interface, struct ctd_arena *arena,
                        const struct ctd_table *table)
{
    const struct ctd_map empty = {.arena = arena};
    *interface = (struct ctd_interface){.table = table,
                                        .names = empty,
                                        .aliases = empty,
                                        .macros = empty,
                                        .usings = empty,
                                        .exports.by_name = empty};
    interface->fields = ctd_alloc_raw(arena, 1, sizeof empty);
    *interface->fields = empty;
}

/* Tags are filed as " a", apart from other names and whatever their keyword. */
static const char *name_key(const char *name)
{
    const char *tag = ctd_tag_in(name);
    return tag ? tag - 1 : name;
}

struct ctd_declaration *ctd_interface_add(struct ctd_interface *interface,
                                          const struct ctd_declaration *declaration)
{
    struct ctd_arena *arena = interface->names.arena;
    struct ctd_declaration *kept = ctd_alloc_raw(arena, 1, sizeof *kept);
    const char *name = declaration->name;
    *kept = *declaration;
    if (kept->kind == CTD_DECLARES_SYMBOL) {
        if (!ctd_exports_add(&interface->exports, kept->exported, kept))
            return NULL;
    } else if (ctd_map_add_name(kept->kind == CTD_DECLARES_MACRO   ? &interface->macros
                                : kept->kind == CTD_DECLARES_USING ? &interface->usings
                                                                   : &interface->names,
                                name_key(name), kept)) {
        return NULL;
    }
    if (ctd_is_mangled(kept->symbol))
        ctd_map_add_name(&interface->names, kept->symbol, kept);
    interface->is_cxx |= ctd_is_mangled(kept->symbol) || kept->kind == CTD_DECLARES_TEMPLATE;
    if (kept->alias)
        ctd_map_add_name(&interface->aliases, name_key(kept->alias), kept);
    interface->declarations =
        ctd_grow(arena, (void *)interface->declarations, sizeof(struct ctd_declaration *),
                 interface->count, 1, &interface->capacity);
    return interface->declarations[interface->count++] = kept;
}

struct ctd_declaration *ctd_interface_export(struct ctd_interface *interface,
                                             const struct ctd_symbol *symbol)
{
    return ctd_interface_add(interface,
                             &(struct ctd_declaration){
                                 .kind = CTD_DECLARES_SYMBOL,
                                 .name = ctd_symbol_spelling(interface->names.arena, symbol),
                                 .type = CTD_NONE,
                                 .exported = symbol,
                             });
}

const struct ctd_declaration *ctd_find_declaration(const struct ctd_interface *interface,
                                                   const char *name)
{
    const char *key = name_key(name);
    const struct ctd_declaration *found = ctd_map_get_name(&interface->names, key);
    return found || !interface->aliases.count ? found : ctd_map_get_name(&interface->aliases, key);
}

const struct ctd_declaration *ctd_find_macro(const struct ctd_interface *interface,
                                             const char *name)
{
    return ctd_map_get_name(&interface->macros, name);
}

const struct ctd_declaration *ctd_find_constant(const struct ctd_interface *interface,
                                                const char *name)
{
    const struct ctd_declaration *macro = ctd_find_macro(interface, name);
    return macro ? macro : ctd_find_declaration(interface, name);
}

const struct ctd_declaration *ctd_find_namesake(const struct ctd_interface *interface,
                                                const struct ctd_declaration *like)
{
    if (like->kind == CTD_DECLARES_SYMBOL) {
        const struct ctd_export *found = ctd_export_like(&interface->exports, like->exported);
        return found ? found->owner : NULL;
    }
    if (like->kind == CTD_DECLARES_USING)
        return ctd_map_get_name(&interface->usings, like->name);
    const struct ctd_declaration *linked =
        ctd_is_mangled(like->symbol) ? ctd_find_declaration(interface, like->symbol) : NULL;
    if (linked)
        return linked;
    return like->kind == CTD_DECLARES_MACRO ? ctd_find_macro(interface, like->name)
                                            : ctd_find_declaration(interface, like->name);
}

uint32_t ctd_find_tagged(const struct ctd_interface *interface, const char *name)
{
    const struct ctd_declaration *found = ctd_find_declaration(interface, name);
    if (!found || found->kind > CTD_DECLARES_TYPEDEF || found->type == CTD_NONE)
        return CTD_NONE;
    return ctd_is_tagged(&interface->table->types[found->type]) ? found->type : CTD_NONE;
}

size_t ctd_scope_length(const char *name)
{
    size_t length = 0;
    int depth = 0;
    for (const char *at = name; *at; at++) {
        if (!depth && at == name + length && !strncmp(at, "operator", strlen("operator")) &&
            !ctd_is_name_char(at[strlen("operator")]))
            break;
        depth += (*at == '<' || *at == '(') - (*at == '>' || *at == ')');
        if (!depth && at[0] == ':' && at[1] == ':')
            length = (size_t)(++at + 1 - name);
    }
    return length;
}

const char *ctd_enumerator_name(struct ctd_arena *arena, const struct ctd_table *table,
                                uint32_t enumeration, const char *bare)
{
    const struct ctd_type *type = &table->types[enumeration];
    const char *owner = ctd_string(table, type->name);
    if (type->flags & CTD_CLASS)
        return ctd_format(arena, "%s::%s", owner, bare);
    const size_t scope = ctd_scope_length(owner);
    return scope ? ctd_format(arena, "%.*s%s", (int)scope, owner, bare) : bare;
}

bool ctd_read_integer(const char *text, int64_t *value)
{
    const bool is_negative = text && *text == '-';
    const char *digits = text ? text + is_negative : "";
    uint64_t magnitude;
    const bool is_small =
        ctd_read_number(&digits, &magnitude) && !*digits && magnitude < INT64_MAX / 4;
    *value = !is_small ? 0 : is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return is_small;
}

bool ctd_is_constructor(const char *name)
{
    const char *own = name + ctd_scope_length(name);
    const size_t length = strcspn(own, "(");
    if (!own[length] || (size_t)(own - name) < length + strlen("::"))
        return false;
    const char *owner = own - strlen("::") - length;
    return !strncmp(owner, own, length) && (owner == name || owner[-1] == ':');
}

bool ctd_is_special_member(const char *name)
{
    const char *own = name + ctd_scope_length(name);
    return ctd_is_constructor(name) ||
           (own > name && strchr(own, '(') &&
            (*own == '~' || !strncmp(own, "operator=(", strlen("operator=("))));
}
