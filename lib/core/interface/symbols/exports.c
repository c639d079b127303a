/* Keeps symbols by their bare names, each with its namesakes. */
#include "core/interface/symbols/exports.h"

#include "core/base/text.h"

#include <string.h>

void ctd_exports_add_library(struct ctd_exports *exports, const struct ctd_library *library)
{
    for (uint32_t i = exports->library_count; i--;)
        if (exports->libraries[i] == library)
            return;
    exports->libraries =
        ctd_grow(exports->by_name.arena, (void *)exports->libraries, sizeof(struct ctd_library *),
                 exports->library_count, 1, &exports->library_capacity);
    exports->libraries[exports->library_count++] = library;
}

bool ctd_same_version(const struct ctd_symbol *left, const struct ctd_symbol *right)
{
    return left->version && right->version ? !strcmp(left->version, right->version)
                                           : left->version == right->version;
}

bool ctd_exports_add(struct ctd_exports *exports, const struct ctd_symbol *symbol,
                     const void *owner)
{
    struct ctd_export *added = ctd_alloc_raw(exports->by_name.arena, 1, sizeof *added);
    *added = (struct ctd_export){symbol, owner, NULL};
    ctd_exports_add_library(exports, symbol->library);
    for (struct ctd_export *known = ctd_map_add_name(&exports->by_name, symbol->name, added);
         known && known != added; known = known->namesake) {
        if (known->symbol->library == symbol->library && ctd_same_version(known->symbol, symbol))
            return false;
        if (!known->namesake)
            known->namesake = added;
    }
    return true;
}

const struct ctd_export *ctd_export_named(const struct ctd_exports *exports, const char *name)
{
    const struct ctd_export *first = ctd_map_get_name(&exports->by_name, name);
    for (const struct ctd_export *found = first; found; found = found->namesake)
        if (!found->symbol->is_hidden)
            return found;
    return first;
}

const struct ctd_export *ctd_export_like(const struct ctd_exports *exports,
                                         const struct ctd_symbol *like)
{
    const struct ctd_export *best = NULL;
    for (const struct ctd_export *found = ctd_map_get_name(&exports->by_name, like->name); found;
         found = found->namesake)
        if (ctd_same_version(found->symbol, like) &&
            (!best || !strcmp(found->symbol->library->name, like->library->name)))
            best = found;
    return best;
}

const char *ctd_symbol_spelling(struct ctd_arena *arena, const struct ctd_symbol *symbol)
{
    return symbol->version ? ctd_format(arena, "%s%s%s", symbol->name,
                                        symbol->is_hidden ? "@" : "@@", symbol->version)
                           : symbol->name;
}

struct ctd_symbol ctd_symbol_spelled(struct ctd_arena *arena, const char *spelling)
{
    const char *at = strchr(spelling, '@');
    if (!at)
        return (struct ctd_symbol){.name = spelling};
    return (struct ctd_symbol){.name = ctd_copy_text(arena, spelling, (size_t)(at - spelling)),
                               .version = at + 1 + (at[1] == '@'),
                               .is_hidden = at[1] != '@'};
}

const char *ctd_library_name(struct ctd_arena *arena, const char *file)
{
    const char *suffix = strstr(file, ".so");
    while (suffix && suffix[strlen(".so")] && suffix[strlen(".so")] != '.')
        suffix = strstr(suffix + 1, ".so");
    const size_t length = suffix && suffix > file ? (size_t)(suffix - file) : strlen(file);
    size_t stem = length;
    while (stem && (ctd_is_digit(file[stem - 1]) || file[stem - 1] == '.'))
        stem--;
    return ctd_copy_text(arena, file, stem > 1 && file[stem - 1] == '-' ? stem - 1 : length);
}
