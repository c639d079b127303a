/* The block has no paths, and no order of the linker's, so each build of a library gives the same.
 */
#include "cli/locks/origins.h"

#include <stdlib.h>
#include <string.h>

static int by_first_text(const void *left, const void *right)
{
    return strcmp(((const struct ctd_statement *)left)->texts[0],
                  ((const struct ctd_statement *)right)->texts[0]);
}

static void add(struct ctd_statements *all, const char *word, const char *first, const char *second)
{
    const struct ctd_statement statement = {.word = word, .texts = {first, second}};
    CTD_PUSH(program_arena, all->items, all->count, all->capacity, statement);
}

struct ctd_lock_entry origins_block(const struct unit *unit, const struct selection *selection)
{
    struct ctd_statements all = {0};
    for (uint32_t i = 0; i < unit->interface.count; i++) {
        const struct ctd_declaration *declaration = unit->interface.declarations[i];
        if ((declaration->kind == CTD_DECLARES_FUNCTION ||
             declaration->kind == CTD_DECLARES_VARIABLE) &&
            strcmp(declaration->name, "main") != 0)
            add(&all, "export", declaration->name, NULL);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, by_first_text);
    for (uint32_t i = 0; i < selection->count; i++) {
        const char *file = unit->type_places[selection->types[i].type].file;
        if (file)
            add(&all, "header", basename(file), selection->types[i].name);
    }
    return ctd_statements_write(program_arena, CTD_ORIGINS, &all);
}
