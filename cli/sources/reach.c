/* Follows types from each public declaration, and the names in each public body. */
#include "cli/sources/unit.h"

#include "core/interface/model/vocabulary.h"
#include "core/shape/spelling.h"

/* A hidden declaration, under one of the keys that lead to it. */
struct waiter {
    uint32_t declaration;
    struct waiter *next;
};

struct search {
    const struct ctd_interface *interface;
    struct ctd_map waiters;       /* by their own names, and by their scopes */
    struct waiter **type_waiters; /* for each type */
    struct ctd_map named;         /* in any body */
    bool *is_reached;             /* for each declaration, and then for each type */
    uint32_t *queue;
    uint32_t count;
};

/* A name that `using` brings out of such a namespace is public, with all that lies in it. */
static bool is_in_detail(const struct unit *unit, const char *name)
{
    bool is_detail = false;
    for (size_t length;; name += length + 2) {
        const char *word = ctd_copy_text(program_arena, name, length = strcspn(name, ":<(["));
        const bool is_scope = name[length] == ':' && name[length + 1] == ':';
        is_detail |= is_scope && ctd_word_means(word + strspn(word, "_"), CTD_SAYS_DETAIL);
        is_detail &= !ctd_map_get_name(&unit->adopted_names, word);
        if (!is_scope)
            return is_detail;
    }
}

static void reach(struct search *search, uint32_t item)
{
    if (!search->is_reached[item])
        search->queue[search->count++] = item;
    search->is_reached[item] = true;
}

static void reach_type(struct search *search, uint32_t type)
{
    if (type != CTD_NONE)
        reach(search, search->interface->count + type);
}

static void reach_all(struct search *search, struct waiter **waiters)
{
    for (; waiters && *waiters; *waiters = (*waiters)->next)
        reach(search, (*waiters)->declaration);
}

static void wait_in(struct waiter **list, uint32_t declaration)
{
    struct waiter *waiter = ctd_alloc(program_arena, 1, sizeof *waiter);
    *waiter = (struct waiter){declaration, *list};
    *list = waiter;
}

/* An operator is found through the namespace of its operands. */
static void wait_for_operands(struct search *search, uint32_t index)
{
    const struct ctd_table *table = search->interface->table;
    const struct ctd_type *function = &table->types[search->interface->declarations[index]->type];
    for (uint32_t i = function->first;
         !(function->flags & CTD_METHOD) && i < function->first + function->count; i++) {
        const uint32_t operand = table->members[i].type;
        const uint32_t named =
            table->types[operand].kind == CTD_POINTER ? table->types[operand].target : operand;
        if (ctd_is_tagged(&table->types[named]))
            wait_in(&search->type_waiters[named], index);
    }
}

/* The compiler knows which functions are called, also where no name shows it, but not in a template
 * or a macro. A program's own virtual tables hold private virtual functions. */
static void file_hidden(struct search *search, uint32_t index)
{
    const struct ctd_declaration *hidden = search->interface->declarations[index];
    const char *name = ctd_without_keyword(hidden->name);
    const size_t scope = ctd_scope_length(name);
    const bool is_called =
        hidden->kind >= CTD_DECLARES_FUNCTION && hidden->kind <= CTD_DECLARES_VARIABLE;
    const bool is_private = hidden->traits & CTD_IS_PRIVATE;
    if (is_private && (hidden->traits & (CTD_IS_USED | CTD_IS_VIRTUAL)) &&
        !(hidden->traits & CTD_IS_DETAIL))
        reach(search, index);
    /* An initialiser, or the compiler's own code, may be what uses it. */
    if (hidden->kind != CTD_DECLARES_INLINE && is_called && (hidden->traits & CTD_IS_USED))
        reach(search, index);
    if (is_called && !strncmp(name + scope, "operator", strlen("operator")))
        wait_for_operands(search, index);
    if (!is_private || ctd_is_special_member(hidden->name) ||
        (hidden->traits & (CTD_IS_USED | CTD_IS_VIRTUAL)) ||
        hidden->kind == CTD_DECLARES_ENUMERATOR)
        wait_in(
            entry_in(&search->waiters, text_between(name, name + scope), sizeof(struct waiter *)),
            index);
    if (hidden->kind == CTD_DECLARES_TYPE || hidden->kind == CTD_DECLARES_ENUMERATOR)
        wait_in(&search->type_waiters[hidden->type], index);
    const char *key = formatted("%s%.*s", is_called && !(hidden->traits & CTD_IS_USED) ? "?" : "",
                                (int)strcspn(name + scope, "(<["), name + scope);
    wait_in(entry_in(&search->waiters, key, sizeof(struct waiter *)), index);
}

static void follow_declaration(struct search *search, const struct ctd_declaration *declaration)
{
    const bool is_unresolved =
        declaration->kind == CTD_DECLARES_TEMPLATE || declaration->kind == CTD_DECLARES_MACRO;
    reach_type(search, declaration->type);
    for (CTD_WORDS(word, program_arena, declaration->uses)) {
        reach_all(search, ctd_map_get_name(&search->waiters, word));
        if (is_unresolved)
            reach_all(search, ctd_map_get_name(&search->waiters, formatted("?%s", word)));
    }
    if ((declaration->traits & (CTD_IS_DETAIL | CTD_IS_PRIVATE)) &&
        (declaration->kind == CTD_DECLARES_TYPE || declaration->kind == CTD_DECLARES_TEMPLATE)) {
        const char *name = ctd_without_keyword(declaration->name);
        const char *pattern = formatted("%.*s<>", (int)strcspn(name, "<"), name);
        const struct ctd_declaration *generic = ctd_find_declaration(search->interface, pattern);
        reach_all(search, ctd_map_get_name(&search->waiters, formatted("%s::", name)));
        if (generic && generic != declaration)
            reach_all(search, ctd_map_get_name(&search->waiters, formatted("%s::", pattern)));
    }
}

/* What a private pointer leads to is the library's own, unless inline code follows it. */
static void follow_type(struct search *search, uint32_t index)
{
    const struct ctd_table *table = search->interface->table;
    const struct ctd_type *type = &table->types[index];
    reach_all(search, &search->type_waiters[index]);
    reach_type(search, type->target);
    for (uint32_t i = type->first; i < type->first + type->count; i++) {
        const struct ctd_member *member = &table->members[i];
        if (!(member->marks & CTD_PRIVATE) || table->types[member->type].kind != CTD_POINTER ||
            ctd_map_get_name(&search->named, ctd_string(table, member->name)))
            reach_type(search, member->type);
    }
}

struct ctd_map find_unreached(const struct unit *unit)
{
    const struct ctd_interface *interface = &unit->interface;
    const uint32_t items = interface->count + interface->table->type_count;
    struct ctd_map unreached = {.arena = program_arena};
    struct search search = {
        .interface = interface,
        .waiters.arena = program_arena,
        .type_waiters =
            ctd_alloc(program_arena, interface->table->type_count, sizeof(struct waiter *)),
        .named.arena = program_arena,
        .is_reached = ctd_alloc(program_arena, items, sizeof(bool)),
        .queue = ctd_alloc(program_arena, items, sizeof(uint32_t)),
    };
    for (uint32_t i = 0; i < interface->count; i++) {
        struct ctd_declaration *declaration = interface->declarations[i];
        if (!declaration->header)
            continue;
        declaration->traits |=
            is_in_detail(unit, ctd_without_keyword(declaration->name)) ? CTD_IS_DETAIL : 0;
        /* Debug information has no inline code, which may call any of these. */
        const bool may_be_called = interface->table->lacks_marks &&
                                   declaration->kind >= CTD_DECLARES_FUNCTION &&
                                   declaration->kind <= CTD_DECLARES_VARIABLE;
        if (declaration->traits & (CTD_IS_PRIVATE | CTD_IS_DETAIL) && !may_be_called)
            file_hidden(&search, i);
        else
            reach(&search, i);
        for (CTD_WORDS(word, program_arena, declaration->uses))
            ctd_map_add_name(&search.named, word, declaration);
    }
    for (uint32_t next = 0; search.waiters.count && next < search.count; next++) {
        const uint32_t item = search.queue[next];
        if (item < interface->count)
            follow_declaration(&search, interface->declarations[item]);
        else
            follow_type(&search, item - interface->count);
    }
    for (uint32_t i = 0; i < interface->count; i++)
        if (interface->declarations[i]->header && !search.is_reached[i])
            ctd_map_add_name(&unreached, interface->declarations[i]->name,
                             interface->declarations[i]);
    return unreached;
}
