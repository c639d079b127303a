/* The block has no paths, and no order of the linker's, so each build of a library gives the same.
 */
#include "cli/locks/freeze.h"

#include <stdlib.h>
#include <string.h>

static int by_first_text(const void *left, const void *right)
{
    return strcmp(((const struct ctd_statement *)left)->texts[0],
                  ((const struct ctd_statement *)right)->texts[0]);
}

/* A type stays chosen when the lock is brought up to date without the option. */
static struct ctd_map chosen_earlier(const struct stored_section *old)
{
    struct ctd_map chosen = {.arena = program_arena};
    struct ctd_statements earlier = {0};
    if (old)
        ctd_statements_read(program_arena, &old->read->section.blocks[CTD_ORIGINS], &earlier,
                            &(struct ctd_lock_error){0});
    for (uint32_t i = 0; i < earlier.count; i++)
        if (!strcmp(earlier.items[i].word, "chosen") && earlier.items[i].texts[0])
            ctd_map_add_name(&chosen, earlier.items[i].texts[0], &earlier.items[i]);
    return chosen;
}

struct ctd_lock_entry origins_block(const struct unit *unit, const struct selection *selection)
{
    struct ctd_statements all = {0};
    const struct ctd_map chosen = chosen_earlier(selection->old);
    /* The kernel loads an eBPF object, and no program links to it. */
    const bool is_linked_to = strncmp(unit->target, "bpf-", strlen("bpf-")) != 0;
    for (uint32_t i = 0; is_linked_to && i < unit->interface.count; i++) {
        const struct ctd_declaration *declaration = unit->interface.declarations[i];
        if ((declaration->kind == CTD_DECLARES_FUNCTION ||
             declaration->kind == CTD_DECLARES_VARIABLE) &&
            strcmp(declaration->name, "main") != 0 && !ctd_is_mangled(declaration->symbol))
            ctd_add_statement(program_arena, &all, "export", declaration->name, NULL);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_first_text);
    for (uint32_t i = 0; i < selection->count; i++) {
        const char *file = unit->type_places[selection->types[i].type].file;
        const char *name = selection->types[i].name;
        /* BTF does not say which header a type is from. */
        const bool lacks_header =
            !is_linked_to && !unit->type_places[selection->types[i].type].line;
        if (lacks_header || ctd_map_get_name(&chosen, name) ||
            (selection->only && matches_type(selection->only, unit, name)))
            ctd_add_statement(program_arena, &all, "chosen", name, NULL);
        else if (file)
            ctd_add_statement(program_arena, &all, "header", basename(file), name);
    }
    return ctd_statements_write(program_arena, CTD_ORIGINS, &all);
}
