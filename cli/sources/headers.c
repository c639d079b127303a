/* The preprocessor lists the macros, and then one compile gives their values and all the rest. */
#include "cli/sources/headers.h"

#include "cli/base/program.h"
#include "cli/sources/code.h"
#include "core/interface/model/vocabulary.h"

#include <string.h>

static bool is_include_guard(const struct macro *macro, struct ctd_map *seen_files)
{
    if (!macro->place.file || ctd_map_add_name(seen_files, macro->place.file, seen_files))
        return false;
    const struct ctd_name_words words = ctd_words_of(program_arena, macro->name);
    return !macro->parameters && (*macro->body == '\n' || !strncmp(macro->body, "1\n", 2)) &&
           ctd_any_word_means(&words, CTD_SAYS_GUARD);
}

void add_macros_and_headers(const struct macros *macros, struct unit *unit, struct scope *scope)
{
    struct ctd_map seen_files = {.arena = program_arena};
    for (uint32_t i = 0; i < unit->interface.count; i++) {
        struct ctd_declaration *declaration = unit->interface.declarations[i];
        declaration->header = header_of(scope, declaration->origin);
    }
    for (const struct macro *macro = macros->first; macro; macro = macro->next) {
        /* A header defines `__has_feature` and the like only for a compiler that lacks them. */
        const char *header = is_include_guard(macro, &seen_files) ||
                                     !strncmp(macro->name, "__has_", strlen("__has_"))
                                 ? NULL
                                 : header_of(scope, &macro->place);
        const struct ctd_declaration declaration = {
            .kind = CTD_DECLARES_MACRO,
            .name = macro->name,
            .header = header,
            .type = CTD_NONE,
            .value = ctd_map_get_name(&unit->macro_values, macro->name),
            .parameters = macro->parameters,
            .uses = header ? ctd_names_used_in(program_arena, macro->body) : NULL,
            .origin = &macro->place,
        };
        if (macro->is_defined)
            ctd_interface_add(&unit->interface, &declaration);
    }
    digest_code(macros, unit);
}

struct headers load_headers(const struct compilation *compilation, struct scope *scope,
                            const struct ctd_interface *locked)
{
    struct macros macros = read_macros(preprocess_files(compilation));
    struct unit *unit =
        read_unit(program_arena, dump_files(compilation, probes_of(&macros, scope, locked)));
    add_macros_and_headers(&macros, unit, scope);
    return (struct headers){unit, scope, macros.files,
                            ctd_map_get_name(&macros.by_name, "__cplusplus")};
}
