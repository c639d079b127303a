/* Joins what is inferred with what a person has said. */
#include "cli/idioms/idioms.h"

#include "cli/idioms/inference.h"
#include "core/shape/spelling.h"

#include <fnmatch.h>
#include <string.h>

/* A type that was incomplete had nothing to infer from. */
static bool was_judged(const struct ctd_interface *earlier, struct ctd_idiom idiom)
{
    if (!ctd_idiom_resolve(earlier, &idiom) ||
        (idiom.kind == CTD_IDIOM_PROTOCOL && earlier->table->predates_facts))
        return false;
    const uint32_t type = ctd_find_tagged(earlier, idiom.name);
    return type == CTD_NONE || !(earlier->table->types[type].flags & CTD_OPAQUE);
}

struct ctd_idioms idioms_of(const struct headers *headers, const struct ctd_interface *interface,
                            const struct ctd_locked_interface *earlier)
{
    struct ctd_idioms idioms = {.by_name.arena = program_arena};
    for (uint32_t i = 0; earlier && i < earlier->idioms.count; i++)
        ctd_idioms_add(&idioms, earlier->idioms.items[i]);
    if (!headers)
        return idioms;
    struct inference inference = {
        headers->unit,
        interface,
        gather_evidence(&headers->scope->taken, &headers->unit->interface),
        {.by_name.arena = program_arena}};
    infer_counts(&inference);
    infer_versions(&inference);
    infer_storage(&inference);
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

/* Adds the idiom if it can apply to this name. `idioms` may be NULL. */
static bool try_name(struct ctd_idioms *idioms, struct ctd_idiom idiom, const char *name,
                     const struct ctd_interface *interface)
{
    idiom.name = name;
    const bool applies = ctd_idiom_resolve(interface, &idiom);
    if (applies && idioms)
        ctd_idioms_add(idioms, idiom);
    return applies;
}

/* Only a pattern with a keyword sees the keyword, or `s*` would match every struct. */
static bool try_match(struct ctd_idioms *idioms, struct ctd_idiom pattern, const char *name,
                      const struct ctd_interface *interface)
{
    const char *tag = ctd_tag_in(pattern.name) ? NULL : ctd_tag_in(name);
    return !fnmatch(pattern.name, tag ? tag : name, 0) &&
           try_name(idioms, pattern, name, interface);
}

/* Returns whether it names anything. */
static bool expand(struct ctd_idioms *idioms, struct ctd_idiom idiom,
                   const struct ctd_interface *interface)
{
    const struct ctd_table *table = interface->table;
    const bool names_fields = strchr(idiom.name, '.');
    bool applies = try_name(idioms, idiom, idiom.name, interface);
    const uint32_t count = applies || !strpbrk(idiom.name, "*?[") ? 0 : interface->count;
    for (uint32_t i = 0; i < count; i++) {
        const struct ctd_declaration *declaration = interface->declarations[i];
        const struct ctd_type *type =
            declaration->kind <= CTD_DECLARES_TYPEDEF ? &table->types[declaration->type] : NULL;
        applies |= !names_fields && try_match(idioms, idiom, declaration->name, interface);
        for (uint32_t j = 0; names_fields && type && ctd_is_record(type) && j < type->count; j++)
            applies |=
                try_match(idioms, idiom,
                          ctd_path_join(program_arena, declaration->name,
                                        ctd_string(table, table->members[type->first + j].name)),
                          interface);
    }
    return applies;
}

void add_given_idioms(struct ctd_idioms *idioms, const struct words *lines,
                      const struct ctd_interface *interface)
{
    for (uint32_t i = 0; i < lines->count; i++)
        expand(idioms, parse_given(lines->items[i]), interface);
}

void require_idioms(const struct words *lines, const struct ctd_interface *interface,
                    const struct ctd_interface *other)
{
    for (uint32_t i = 0; i < lines->count; i++) {
        const struct ctd_idiom idiom = parse_given(lines->items[i]);
        if (!expand(NULL, idiom, interface) && !(other && expand(NULL, idiom, other)))
            fail("--idiom '%s' names nothing that it can apply to", lines->items[i]);
    }
}
