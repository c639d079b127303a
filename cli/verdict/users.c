/* A program's dynamic symbols outlast stripping. They rule out a function that it never calls, and
 * a struct that no function which it calls can take. They say nothing of constants or inline code.
 */
#include "cli/verdict/verdict.h"

#include "cli/base/paths.h"
#include "cli/sources/elf/symbols.h"
#include "core/interface/symbols/differences.h"

#include <string.h>

struct user {
    const char *path;
    struct symbol_table table;
    struct ctd_map symbols;
    struct contents bytes; /* if it calls dlsym, with a name that may be any string of its own */
    bool is_linked;
    /* Of the last release. */
    bool *reaches;        /* for each type */
    bool passes_anything; /* through a void pointer or "..." */
};

static bool add_user(struct users *users, const char *path)
{
    struct elf_file file;
    if (!open_elf_file(&file, path, open_or_fail(path)))
        return false;
    struct user user = {path, read_symbol_table(&file), .symbols.arena = program_arena};
    close_elf_file(&file);
    if (!user.table.is_present)
        fail("'%s' has no table of symbols, so nothing says what it uses", path);
    /* A variable that a program takes from a library is defined in the program too. */
    for (uint32_t i = 0; i < user.table.count; i++) {
        const struct elf_symbol *symbol = &user.table.items[i];
        if (!symbol->is_defined || symbol->facts.kind != CTD_SYMBOL_FUNCTION)
            ctd_map_add_name(&user.symbols, symbol->facts.name, users);
    }
    if (ctd_map_get_name(&user.symbols, "dlsym") || ctd_map_get_name(&user.symbols, "dlvsym"))
        user.bytes = read_file(path);
    CTD_APPEND(program_arena, users, user);
    return true;
}

struct users read_users(const struct words *paths)
{
    struct users users = {0};
    FOR_EACH (path, *paths) {
        bool has_program = !is_folder(path) && add_user(&users, path);
        FOR_EACH (below, files_below(path)) {
            const char *file = join_path(path, below);
            has_program |= is_file(file) && add_user(&users, file);
        }
        if (!has_program)
            fail("--used-by '%s' is no ELF program or library, nor a folder that has one", path);
    }
    return users;
}

static bool takes(const struct user *user, const char *symbol)
{
    return ctd_map_get_name(&user->symbols, symbol) ||
           (user->bytes.length &&
            memmem(user->bytes.bytes, user->bytes.length, symbol, strlen(symbol) + 1));
}

static bool loads(const struct user *user, const char *library)
{
    const char *name = ctd_library_name(program_arena, library);
    FOR_EACH (needed, user->table.library->needs)
        if (!strcmp(ctd_library_name(program_arena, basename(needed)), name))
            return true;
    return user->bytes.length && memmem(user->bytes.bytes, user->bytes.length, name, strlen(name));
}

bool is_linked_kind(const struct ctd_declaration *declaration)
{
    return declaration->kind == CTD_DECLARES_FUNCTION || declaration->kind == CTD_DECLARES_VARIABLE;
}

static void reach(struct user *user, const struct ctd_table *table, uint32_t start)
{
    uint32_t *stack = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    CTD_PUSH(program_arena, stack, count, capacity, start);
    while (count) {
        const uint32_t index = stack[--count];
        if (index == CTD_NONE || user->reaches[index])
            continue;
        const struct ctd_type *type = &table->types[index];
        user->reaches[index] = true;
        user->passes_anything |=
            (type->flags & (CTD_VARIADIC | CTD_UNPROTOTYPED)) || type->slots ||
            (type->kind == CTD_POINTER && table->types[type->target].kind == CTD_VOID);
        CTD_PUSH(program_arena, stack, count, capacity, type->target);
        for (uint32_t i = 0; type->kind != CTD_ENUM && i < type->count; i++)
            CTD_PUSH(program_arena, stack, count, capacity, table->members[type->first + i].type);
    }
}

void link_users(struct users *users, const struct ctd_interface *declared,
                const struct ctd_exports *exports)
{
    users->release = declared;
    for (struct user *user = users->items; user && user < users->items + users->count; user++) {
        user->reaches = ctd_alloc(program_arena, declared->table->type_count, sizeof(bool));
        user->passes_anything = false;
        for (uint32_t i = 0; i < exports->library_count; i++)
            user->is_linked |= loads(user, ctd_library_title(exports->libraries[i]));
        for (uint32_t i = 0; i < declared->count; i++) {
            const struct ctd_declaration *declaration = declared->declarations[i];
            if (!is_linked_kind(declaration) || !declaration->header ||
                !takes(user, ctd_symbol_of(declaration)))
                continue;
            user->is_linked = true;
            /* A method's `this` is no parameter. */
            user->passes_anything |= ctd_is_mangled(ctd_symbol_of(declaration));
            reach(user, declared->table, declaration->type);
        }
    }
}

struct words linked_users(const struct users *users)
{
    struct words names = {0};
    for (uint32_t i = 0; i < users->count; i++)
        if (users->items[i].is_linked)
            add_word(&names, users->items[i].path);
    return names;
}

/* One that no function can take is shared in some other way, such as a file. */
static bool crosses_by_symbol(const struct ctd_interface *release, uint32_t type)
{
    static const struct ctd_interface *known;
    static struct user everybody;
    if (known != release) {
        everybody.reaches = ctd_alloc(program_arena, release->table->type_count, sizeof(bool));
        for (uint32_t i = 0; i < release->count; i++)
            if (is_linked_kind(release->declarations[i]) && release->declarations[i]->header)
                reach(&everybody, release->table, release->declarations[i]->type);
    }
    known = release;
    return everybody.reaches[type];
}

static const char *symbol_of(const struct ctd_declaration *declaration)
{
    return declaration->exported ? declaration->exported->name : ctd_symbol_of(declaration);
}

/* One cause is reported once, under whichever name it hit first. */
static bool links_to_broken(const struct user *user, const struct ctd_break *found)
{
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    bool links = was->kind == CTD_DECLARES_SYMBOL && !was->exported ? loads(user, was->name)
                 : was->exported || is_linked_kind(was)             ? takes(user, symbol_of(was))
                                                                    : false;
    FOR_EACH (name, found->reaches)
        links = links || ctd_map_get(&user->symbols, name, strcspn(name, "@"));
    return links;
}

static bool can_be_ruled_out(const struct users *users, const struct user *user,
                             const struct ctd_break *found)
{
    const struct ctd_declaration *was = found->sides[CTD_CONTRACT];
    if (was->kind == CTD_DECLARES_SYMBOL || is_linked_kind(was))
        return !(was->traits & CTD_IS_VIRTUAL) &&
               !(found->reaches.count && ctd_is_mangled(symbol_of(was)));
    const uint32_t type =
        was->kind == CTD_DECLARES_TYPE ? ctd_find_tagged(users->release, was->name) : CTD_NONE;
    return type != CTD_NONE && ctd_is_record(&users->release->table->types[type]) &&
           !user->passes_anything && !user->reaches[type] &&
           crosses_by_symbol(users->release, type);
}

struct victims victims_of(const struct users *users, const struct ctd_break *found)
{
    struct victims victims = {.is_certain = true};
    for (const struct user *user = users->items; user < users->items + users->count; user++) {
        const bool links = links_to_broken(user, found);
        if (!links && (!user->is_linked || can_be_ruled_out(users, user, found)))
            continue;
        add_word(&victims.names, user->path);
        victims.is_certain &= links;
    }
    return victims;
}
