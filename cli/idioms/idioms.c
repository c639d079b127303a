/* Joins what is inferred with what a person has said. */
#include "cli/idioms/idioms.h"

#include "cli/idioms/counts.h"
#include "cli/idioms/storage.h"
#include "cli/idioms/versions.h"

#include <string.h>

/* A type that was incomplete had nothing to infer from. */
static bool was_judged(const struct ctd_interface *earlier, struct ctd_idiom idiom)
{
    if (!ctd_idiom_resolve(earlier, &idiom))
        return false;
    const uint32_t type = ctd_find_tagged(earlier, idiom.name);
    return type == CTD_NONE || !(earlier->table->types[type].flags & CTD_OPAQUE);
}

struct ctd_idioms idioms_of(const struct headers *headers, const struct ctd_interface *interface,
                            const struct ctd_locked_interface *earlier)
{
    const struct ctd_idioms none = {.by_name.arena = program_arena};
    struct inference inference = {headers->unit, interface, gather_evidence(&headers->scope->taken),
                                  none};
    struct ctd_idioms idioms = none;
    infer_counts(&inference);
    infer_versions(&inference);
    infer_storage(&inference);
    for (uint32_t i = 0; earlier && i < earlier->idioms.count; i++)
        ctd_idioms_add(&idioms, earlier->idioms.items[i]);
    for (uint32_t i = 0; i < inference.idioms.count; i++)
        if (!earlier || !was_judged(&earlier->interface, inference.idioms.items[i]))
            ctd_idioms_add(&idioms, inference.idioms.items[i]);
    return idioms;
}

/* A line that is pasted from a lock ends in ';'. */
static struct ctd_idiom parse_given(const char *line)
{
    struct ctd_idiom idiom;
    const size_t length = strlen(line) - (*line && line[strlen(line) - 1] == ';');
    const char *problem =
        ctd_idiom_parse(program_arena, ctd_copy_text(program_arena, line, length), &idiom);
    if (problem)
        fail("in --idiom '%s': %s", line, problem);
    return idiom;
}

void add_given_idioms(struct ctd_idioms *idioms, const struct words *lines,
                      const struct ctd_interface *interface)
{
    for (uint32_t i = 0; i < lines->count; i++) {
        struct ctd_idiom idiom = parse_given(lines->items[i]);
        if (ctd_idiom_resolve(interface, &idiom))
            ctd_idioms_add(idioms, idiom);
    }
}

void require_idioms(const struct words *lines, const struct ctd_interface *interface,
                    const struct ctd_interface *other)
{
    for (uint32_t i = 0; i < lines->count; i++) {
        struct ctd_idiom idiom = parse_given(lines->items[i]);
        if (!ctd_idiom_resolve(interface, &idiom) && !(other && ctd_idiom_resolve(other, &idiom)))
            fail("--idiom '%s' names nothing that it can apply to", lines->items[i]);
    }
}
