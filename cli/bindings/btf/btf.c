/* Tells which files have BTF, and makes one unit of them. */
#include "cli/bindings/btf/btf.h"

#include "cli/base/program.h"
#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/elf/object.h"

#include <string.h>

bool is_btf(const char *path)
{
    return kind_of_file(path).is_btf;
}

static const struct variant *choose(void *merge, const struct variant *first)
{
    const struct variant *best = first_definition(merge, first);
    for (const struct variant *other = best->next; other; other = other->next) {
        if (is_definition(merge, other) && variants_differ(merge, other, best)) {
            note_ambiguity(merge, best, other, true);
            return NULL;
        }
    }
    return best;
}

struct unit *load_btf(const struct words *files)
{
    struct merge *merge = new_merge();
    const char *target = NULL;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *own = is_btf(files->items[i]) ? merge_btf(merge, files->items[i]) : NULL;
        if (!own || (target && strcmp(own, target) != 0))
            fail("'%s' is not BTF for the same target as the other files; name files of one kind",
                 files->items[i]);
        target = own;
    }
    struct unit *unit = finish_merge(merge, choose, merge);
    unit->target = target;
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        declare_enumerators(&unit->interface, type, &unit->type_places[type]);
    FOR_EACH (declaration, declarations_of(&unit->interface)) {
        const struct source_place *place = declaration->origin;
        declaration->header = place->is_system ? NULL : "BTF";
    }
    return unit;
}
