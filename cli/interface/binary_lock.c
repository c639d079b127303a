/* It has the settings and the idioms that `ctdc lock` would choose. */
#include "cli/interface/binary_lock.h"

#include "cli/inputs/load.h"
#include "cli/interface/capture.h"

static void place_in_source(const struct unit *unit, struct stored_section *section)
{
    for (uint32_t i = 0; i < section->count; i++)
        section->entries[i].place = unit->type_places[find_type(unit, section->entries[i].name)];
    for (uint32_t i = 0; section->locked && i < section->locked->interface.count; i++) {
        struct ctd_declaration *declaration = section->locked->interface.declarations[i];
        const struct ctd_declaration *source = ctd_find_namesake(&unit->interface, declaration);
        if (source)
            declaration->origin = source->origin;
    }
}

struct stored_lock *lock_binary(const char *path, bool with_interface, struct words *undescribed)
{
    const struct settings settings = {0};
    const struct filters filters = {.files = {&path, 1, 1}};
    const struct headers headers =
        load_interface(&(struct compilation){.files = &filters.files, .flags = &(struct words){0}},
                       new_scope(&filters.files, &settings.headers), NULL);
    const struct freezing freezing = {.unit = headers.unit, .target = headers.unit->target};
    const struct selection types = select_types(headers.unit, &filters, NULL);
    struct ctd_lock_section section;
    const enum exit_code code = with_interface
                                    ? capture_interface(&(struct capture){.headers = &headers,
                                                                          .settings = &settings,
                                                                          .freezing = freezing},
                                                        &section)
                                    : freeze(&freezing, &types, &section);
    if (code != EXIT_CONFORMS || (!with_interface && !types.count))
        fail("'%s' has no types that a lock can hold", path);
    for (uint32_t i = 0; i < headers.unit->caveats.count; i++)
        add_unchecked(
            ctd_format(program_arena, "in '%s', %s", path, headers.unit->caveats.items[i]));
    add_words(undescribed, &headers.unit->undescribed_symbols);
    struct stored_lock *lock = reread_lock(path, &section);
    place_in_source(headers.unit, lock->sections);
    return lock;
}
