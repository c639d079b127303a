/* Tells which files have BTF, and makes one unit of them. */
#include "cli/bindings/btf/btf.h"

#include "cli/base/paths.h"
#include "cli/base/program.h"
#include "cli/bindings/btf/types.h"
#include "cli/sources/dwarf/compiled.h"
#include "cli/sources/elf/debug_file.h"
#include "cli/sources/merge/variants.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static int open_regular(const char *path)
{
    return is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

struct elf_kind kind_of_elf(const char *path)
{
    const int descriptor = open_regular(path);
    struct elf_file file = {0};
    struct elf_kind kind = {0};
    GElf_Ehdr header;
    if (descriptor < 0)
        return kind;
    if (open_elf_file(&file, path, descriptor) && gelf_getehdr(file.elf, &header))
        kind = (struct elf_kind){header.e_machine == EM_BPF,
                                 find_elf_section(file.elf, ".go.buildinfo") != NULL,
                                 find_elf_section(file.elf, ".BTF") != NULL,
                                 find_elf_section(file.elf, ".debug_info") != NULL};
    close_elf_file(&file);
    return kind;
}

static bool is_raw(const char *path)
{
    const int descriptor = open_regular(path);
    char magic[2];
    const bool has_magic = descriptor >= 0 && read(descriptor, magic, 2) == 2 &&
                           (!memcmp(magic, "\x9f\xeb", 2) || !memcmp(magic, "\xeb\x9f", 2));
    if (descriptor >= 0)
        close(descriptor);
    return has_magic;
}

bool is_btf(const char *path)
{
    const struct elf_kind kind = kind_of_elf(path);
    return (kind.has_btf && !kind.has_dwarf) || is_raw(path);
}

const char *merge_btf(struct merge *merge, const char *path)
{
    return merge_btf_types(merge, path, kind_of_elf(path).is_bpf);
}

static const struct variant *choose(void *merge, const struct variant *first)
{
    const struct variant *best = first;
    for (const struct variant *other = first->next; other; other = other->next) {
        if (!is_definition(merge, best)) {
            best = other;
        } else if (is_definition(merge, other) && variants_differ(merge, other, best)) {
            note_ambiguity(merge, best, other, true);
            return NULL;
        }
    }
    return best;
}

struct unit *load_btf(const struct words *files)
{
    struct merge merge;
    const char *target = NULL;
    merge_init(&merge);
    merge.builder.table.lacks_marks = true;
    for (uint32_t i = 0; i < files->count; i++) {
        const char *own = is_btf(files->items[i]) ? merge_btf(&merge, files->items[i]) : NULL;
        if (!own || (target && strcmp(own, target) != 0))
            fail("'%s' is not BTF for the same target as the other files; name files of one kind",
                 files->items[i]);
        target = own;
    }
    struct unit *unit = finish_merge(&merge, choose, &merge);
    unit->target = target;
    for (uint32_t type = 0; type < unit->table.type_count; type++)
        declare_enumerators(&unit->interface, type, &unit->type_places[type]);
    for (uint32_t i = 0; i < unit->interface.count; i++) {
        const struct source_place *place = unit->interface.declarations[i]->origin;
        unit->interface.declarations[i]->header = place->is_system ? NULL : "BTF";
    }
    return unit;
}
