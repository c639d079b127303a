/* One map, in which each newcomer is filed under every key by which it may be asked for. */
#include "core/interface/review/reviewer.h"

#include <inttypes.h>

enum {
    LOW_BITS = 0xffff /* where some libraries count, with a type in the bits above */
};

/* What follows the last "::". */
static const char *own_name(const char *name)
{
    return name + ctd_scope_length(name);
}

/* A macro has no enum, so its list is known by its name up to the last word. */
static const char *heir_key(struct ctd_arena *arena, const struct ctd_declaration *constant,
                            uint32_t enumeration)
{
    const char *last = strrchr(constant->name, '_');
    if (constant->kind == CTD_DECLARES_ENUMERATOR && enumeration != CTD_NONE)
        return ctd_format(arena, "enum %" PRIu32 " %s", enumeration, constant->value);
    return ctd_format(arena, "list %.*s %s", last ? (int)(last - constant->name) : INT32_MAX,
                      constant->name, constant->value);
}

static const char *arrival_key(struct ctd_arena *arena, const char *name, int64_t value)
{
    const struct ctd_name_words words = ctd_words_of(arena, name);
    return ctd_format(arena, "at %.3s %" PRId64, words.count ? words.items[0] : "", value);
}

static const char *name_key(struct ctd_arena *arena, const char *word, const char *name)
{
    return ctd_format(arena, "%s%s", word, ctd_letters_of(arena, name));
}

/* The next ending of a name that still has two words, as one says too little; or NULL. */
static const char *next_ending(const char *name)
{
    const char *ending = *name ? strchr(name + 1, '_') : NULL;
    return ending && ending[1] && strchr(ending + 2, '_') ? ending + 1 : NULL;
}

static const char *overload_key(struct ctd_arena *arena, const struct ctd_declaration *linked)
{
    const char *name = linked->alias ? linked->alias : linked->name;
    return ctd_format(arena, "call %.*s",
                      (int)(ctd_scope_length(name) + strcspn(own_name(name), "([")), name);
}

static void file_by_name(struct ctd_reviewer *reviewer, const char *key,
                         struct ctd_declaration *now)
{
    ctd_map_add_name(&reviewer->newcomers, key, now);
    ctd_map_add_name(&reviewer->newcomers, ctd_format(reviewer->arena, "%s=%s", key, now->value),
                     now);
}

static void file_constant(struct ctd_reviewer *reviewer, struct ctd_declaration *now)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_declaration *was = ctd_find_macro(reviewer->sides[CTD_CONTRACT], now->name);
    int64_t value;
    was = was && was->value ? was : ctd_find_declaration(reviewer->sides[CTD_CONTRACT], now->name);
    if ((!was || (was->value && strcmp(was->value, now->value) != 0)) &&
        ctd_read_integer(now->value, &value) &&
        !ctd_find_idiom(reviewer->idioms, now->name, CTD_IDIOM(COUNT) | CTD_IDIOM(VERSION))) {
        ctd_map_add_name(&reviewer->newcomers, arrival_key(arena, now->name, value), now);
        ctd_map_add_name(&reviewer->newcomers, arrival_key(arena, now->name, value & LOW_BITS),
                         now);
    }
    if (was || ctd_find_macro(reviewer->sides[CTD_CONTRACT], now->name))
        return;
    ctd_map_add_name(&reviewer->newcomers, heir_key(arena, now, now->type), now);
    ctd_map_add_name(&reviewer->newcomers, heir_key(arena, now, CTD_NONE), now);
    if (!now->header)
        return;
    file_by_name(reviewer, name_key(arena, "name ", now->name), now);
    for (const char *ending = now->name; (ending = next_ending(ending));)
        file_by_name(reviewer, name_key(arena, "ending ", ending), now);
}

/* A compile lists only the locked names, but has the whole of each enum. */
static void file_enumerators(struct ctd_reviewer *reviewer, uint32_t index)
{
    const struct ctd_table *table = reviewer->tables[CTD_PRODUCER];
    const struct ctd_type *type = &table->types[index];
    for (uint32_t i = type->first; i < type->first + type->count; i++) {
        struct ctd_declaration *now = ctd_alloc(reviewer->arena, 1, sizeof *now);
        now->kind = CTD_DECLARES_ENUMERATOR;
        now->name = ctd_enumerator_name(reviewer->arena, table, index,
                                        ctd_string(table, table->members[i].name));
        now->type = index;
        now->value = ctd_format(reviewer->arena, "%" PRId64, (int64_t)table->members[i].offset);
        file_constant(reviewer, now);
    }
}

static const char *last_field_of(const struct ctd_table *table, uint32_t index)
{
    const struct ctd_type *type = &table->types[index];
    for (uint32_t i = type->first + type->count; ctd_is_record(type) && i-- > type->first;)
        if (table->members[i].name)
            return ctd_string(table, table->members[i].name);
    return "";
}

static void file_last_field(struct ctd_reviewer *reviewer, struct ctd_declaration *now)
{
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    const uint32_t was = ctd_find_tagged(locked, now->name);
    const char *last = last_field_of(reviewer->tables[CTD_PRODUCER], now->type);
    if (was != CTD_NONE && strcmp(last, last_field_of(locked->table, was)) != 0)
        ctd_map_add_name(&reviewer->newcomers, ctd_format(reviewer->arena, "last %s ", last), now);
}

static const char *class_key(struct ctd_arena *arena, const char *word, const char *member)
{
    return ctd_format(arena, "%s %.*s", word, (int)ctd_scope_length(member), member);
}

/* One that is `= default` in its class has no body, and is the compiler's own still. */
static void file_special_member(struct ctd_reviewer *reviewer, struct ctd_declaration *now)
{
    struct ctd_arena *arena = reviewer->arena;
    const char *own = own_name(now->name);
    const int scope = (int)(own - now->name);
    const bool allocates = !strncmp(own, "operator new(", strlen("operator new(")) ||
                           !strncmp(own, "operator delete(", strlen("operator delete("));
    if (!scope || !(allocates || ctd_is_special_member(now->name)) ||
        (now->traits & CTD_IS_PRIVATE) || (now->kind == CTD_DECLARES_INLINE && !now->body))
        return;
    const struct ctd_declaration *was = ctd_find_namesake(reviewer->sides[CTD_CONTRACT], now);
    const char *parameters = strchr(own, '(');
    const char *kind =
        allocates || *own == '~'    ? "always"
        : !strcmp(parameters, "()") ? was ? "always" : "default"
        : !strcmp(parameters, ctd_format(arena, "(%.*s const&)", scope - 2, now->name)) ? "copy"
                                                                                        : NULL;
    if (kind &&
        (!was || (was->kind == CTD_DECLARES_INLINE && !was->body && !(was->traits & CTD_IS_PURE))))
        ctd_map_add_name(&reviewer->newcomers, class_key(arena, kind, now->name), now);
}

static void file_names(struct ctd_reviewer *reviewer, struct ctd_declaration *now)
{
    const char *name = ctd_without_keyword(now->name);
    const size_t scope = ctd_scope_length(name);
    ctd_map_add_name(&reviewer->newcomers,
                     ctd_format(reviewer->arena,
                                "named %.*s::", (int)(scope + strcspn(name + scope, "([<")), name),
                     now);
    ctd_map_add_name(&reviewer->newcomers, class_key(reviewer->arena, "named", name), now);
}

static void file_all(struct ctd_reviewer *reviewer)
{
    const struct ctd_interface *current = reviewer->sides[CTD_PRODUCER];
    const struct ctd_interface *locked = reviewer->sides[CTD_CONTRACT];
    reviewer->newcomers.arena = reviewer->arena;
    for (uint32_t i = 0; i < current->count; i++) {
        struct ctd_declaration *now = current->declarations[i];
        if (ctd_is_constant(now) && now->value)
            file_constant(reviewer, now);
        else if (now->kind == CTD_DECLARES_TYPE)
            file_last_field(reviewer, now);
        else if (ctd_is_mangled(now->symbol) && !ctd_find_namesake(locked, now))
            ctd_map_add_name(&reviewer->newcomers, overload_key(reviewer->arena, now), now);
        if (locked->usings.count)
            file_names(reviewer, now);
        if (now->kind == CTD_DECLARES_FUNCTION || now->kind == CTD_DECLARES_INLINE)
            file_special_member(reviewer, now);
    }
    for (uint32_t i = 0; !current->is_partial && i < locked->count; i++)
        if (ctd_is_constructor(locked->declarations[i]->name))
            ctd_map_add_name(&reviewer->newcomers,
                             class_key(reviewer->arena, "made", locked->declarations[i]->name),
                             locked->declarations[i]);
    for (uint32_t type = 0; current->is_partial && type < current->table->type_count; type++)
        if (current->table->types[type].kind == CTD_ENUM)
            file_enumerators(reviewer, type);
}

static const struct ctd_declaration *look_up(struct ctd_reviewer *reviewer, const char *key)
{
    if (!reviewer->newcomers.arena)
        file_all(reviewer);
    return ctd_map_get_name(&reviewer->newcomers, key);
}

const struct ctd_declaration *ctd_heir_of(struct ctd_reviewer *reviewer,
                                          const struct ctd_declaration *was)
{
    const struct ctd_declaration *now =
        ctd_find_declaration(reviewer->sides[CTD_PRODUCER], was->name);
    uint32_t enumeration = was->type == CTD_NONE ? CTD_NONE : reviewer->successors[was->type];
    enumeration = enumeration == CTD_NONE && now ? now->type : enumeration;
    const struct ctd_declaration *heir =
        was->value ? look_up(reviewer, heir_key(reviewer->arena, was, enumeration)) : NULL;
    return heir && (heir->header || heir->type != CTD_NONE) ? heir : NULL;
}

const struct ctd_declaration *ctd_renamed_constant(struct ctd_reviewer *reviewer,
                                                   const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_declaration *found = NULL;
    struct ctd_names keys = {0};
    ctd_names_add(arena, &keys, name_key(arena, "ending ", was->name));
    for (const char *ending = was->name; ending; ending = next_ending(ending))
        ctd_names_add(arena, &keys, name_key(arena, "name ", ending));
    for (uint32_t i = 0; i < keys.count; i++) {
        const struct ctd_declaration *same =
            look_up(reviewer, ctd_format(arena, "%s=%s", keys.items[i], was->value));
        if (same)
            return same;
        found = found ? found : look_up(reviewer, keys.items[i]);
    }
    return found;
}

const struct ctd_declaration *ctd_arrival_at(struct ctd_reviewer *reviewer, const char *name,
                                             int64_t value)
{
    return look_up(reviewer, arrival_key(reviewer->arena, name, value));
}

const struct ctd_declaration *ctd_arrival_at_end(struct ctd_reviewer *reviewer, const char *uses)
{
    return look_up(reviewer, ctd_format(reviewer->arena, "last%s", uses));
}

const struct ctd_declaration *ctd_new_special_member(struct ctd_reviewer *reviewer,
                                                     const struct ctd_declaration *was)
{
    struct ctd_arena *arena = reviewer->arena;
    const struct ctd_type *type = ctd_reviewed_type(reviewer, CTD_CONTRACT, was->type);
    const char *scope =
        ctd_format(arena, "%s::", ctd_string(reviewer->tables[CTD_CONTRACT], type->name));
    if (type->flags & (CTD_OPAQUE | CTD_SEALED))
        return NULL;
    const struct ctd_declaration *found = look_up(reviewer, class_key(arena, "always", scope));
    if (!found && !(type->flags & CTD_UNCOPYABLE))
        found = look_up(reviewer, class_key(arena, "copy", scope));
    return found || look_up(reviewer, class_key(arena, "made", scope))
               ? found
               : look_up(reviewer, class_key(arena, "default", scope));
}

const struct ctd_declaration *ctd_new_overload(struct ctd_reviewer *reviewer,
                                               const struct ctd_declaration *was)
{
    return ctd_is_mangled(was->symbol) ? look_up(reviewer, overload_key(reviewer->arena, was))
                                       : NULL;
}

const struct ctd_declaration *ctd_still_named(struct ctd_reviewer *reviewer, const char *name)
{
    return look_up(reviewer, ctd_format(reviewer->arena, "named %s::", name));
}
