/* Matches declarations against patterns. */
#include "cli/interface/choice.h"

#include "cli/locks/selection.h"
#include "core/shape/spelling.h"

#include <fnmatch.h>
#include <string.h>

/* A symbol's name without its version. */
static const char *bare_name(const struct ctd_declaration *declaration)
{
    const char *version = strchr(declaration->name, '@');
    return version ? ctd_copy_text(program_arena, declaration->name,
                                   (size_t)(version - declaration->name))
                   : declaration->name;
}

static bool matches_type_named(const struct chooser *chooser, const struct words *patterns,
                               const char *name)
{
    return chooser->unit ? matches_type(patterns, chooser->unit, name)
                         : matches_name(patterns, name);
}

/* C++ goes by its whole name, by that without its parameters, and by each class or namespace that
 * it lies in. */
static bool matches_scoped(const char *pattern, const char *name)
{
    const bool has_keyword = !strncmp(pattern, "class ", strlen("class "));
    const char *wanted = has_keyword ? pattern + strlen("class ") : ctd_without_keyword(pattern);
    const char *seen = ctd_without_keyword(name);
    const size_t scope = ctd_scope_length(seen);
    if (!scope && !has_keyword && !strpbrk(seen, "(<"))
        return false;
    const size_t start =
        scope +
        (strncmp(seen + scope, "operator()", strlen("operator()")) ? 0 : strlen("operator()"));
    const char *called = ctd_copy_text(program_arena, seen, start + strcspn(seen + start, "("));
    const char *bare = ctd_copy_text(program_arena, called, scope + strcspn(called + scope, "<["));
    if (!strcmp(wanted, seen) || !strcmp(wanted, called) || !fnmatch(wanted, seen, 0) ||
        !fnmatch(wanted, bare, 0))
        return true;
    return scope > 2 && (matches_scoped(pattern, ctd_copy_text(program_arena, seen, scope - 2)) ||
                         !strcmp(wanted, ctd_copy_text(program_arena, seen, scope - 2)));
}

bool matches_declaration(const struct chooser *chooser, const struct words *patterns,
                         const struct ctd_declaration *declaration)
{
    const struct ctd_table *table = chooser->interface->table;
    if (!patterns->count)
        return false;
    for (uint32_t i = 0; i < patterns->count; i++)
        if (matches_scoped(patterns->items[i], bare_name(declaration)))
            return true;
    if ((declaration->alias && matches_name(patterns, declaration->alias)) ||
        (declaration->symbol && has_word(patterns, declaration->symbol)) ||
        (declaration->exported && has_word(patterns, declaration->exported->name)))
        return true;
    if (declaration->kind <= CTD_DECLARES_TYPEDEF)
        return matches_type_named(chooser, patterns, declaration->name);
    const bool has_enum = declaration->kind == CTD_DECLARES_ENUMERATOR &&
                          declaration->type != CTD_NONE && table->types[declaration->type].name;
    return matches_name(patterns, declaration->name) ||
           matches_name(patterns, bare_name(declaration)) ||
           (has_enum && matches_type_named(chooser, patterns,
                                           ctd_type_name(program_arena, table, declaration->type)));
}

bool is_chosen(const struct chooser *chooser, const struct ctd_declaration *declaration)
{
    const struct settings *settings = chooser->settings;
    if (matches_declaration(chooser, &settings->except, declaration) ||
        (settings->only.count && !matches_declaration(chooser, &settings->only, declaration)))
        return false;
    if (declaration->kind == CTD_DECLARES_SYMBOL) {
        const struct ctd_declaration *declared =
            ctd_find_declaration(chooser->interface, declaration->exported->name);
        return !declared || is_chosen(chooser, declared);
    }
    return !chooser->scope || !declaration->header ||
           !matches_header(chooser->scope, &settings->headers.excepted, declaration->header);
}

static bool matches_any(const struct words *patterns, const struct ctd_interface *interface,
                        const struct unit *unit)
{
    const struct chooser chooser = {NULL, interface, unit, NULL};
    for (uint32_t i = 0; interface && i < interface->count; i++)
        if (matches_declaration(&chooser, patterns, interface->declarations[i]))
            return true;
    return false;
}

void require_declarations(const char *option, const struct words *patterns, const struct unit *unit,
                          const struct ctd_interface *other)
{
    struct words unmatched = {0};
    for (uint32_t i = 0; i < patterns->count; i++) {
        const struct words pattern = {&patterns->items[i], 1, 1};
        if (!matches_any(&pattern, &unit->interface, unit) && !matches_any(&pattern, other, unit))
            add_word(&unmatched, patterns->items[i]);
    }
    refuse_unmatched(option, &unmatched, "declaration");
}
