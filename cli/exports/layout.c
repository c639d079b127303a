/* Finds the parts of a type, and gives each a name of its own. */
#include "cli/exports/layout.h"

#include "core/lock/section.h"
#include "core/shape/spelling.h"

#include <inttypes.h>

enum {
    DEEPEST = 200
};

/* Without its keyword, its namespaces or a last "_t", and with nothing that Python would refuse. */
static const char *bare(const char *name)
{
    for (const char *at = name; *at; at++)
        name = *at == ' ' || *at == ':' ? at + 1 : name;
    size_t length = strlen(name);
    length -= length > 2 && !strcmp(name + length - 2, "_t") ? 2 : 0;
    char *copy = ctd_copy_text(program_arena, name, length);
    for (char *at = copy; *at; at++)
        *at = (char)(ctd_is_name_char(*at) && *at != '$' ? *at : '_');
    return copy;
}

static const char *free_name(struct layout *layout, const char *wanted)
{
    uint32_t *uses = entry_in(&layout->taken, wanted, sizeof *uses);
    return ++*uses > 1 ? free_name(layout, formatted("%s_%" PRIu32, wanted, *uses)) : wanted;
}

/* A lock writes an enum out at each use. C lets no two enums share an enumerator. */
static const char *name_of_twin(struct layout *layout, const struct ctd_type *type,
                                const char *name)
{
    const struct ctd_table *table = layout->table;
    if (type->kind != CTD_ENUM || !type->count)
        return NULL;
    return ctd_map_add_name(
        &layout->taken,
        formatted("enum of %s", ctd_string(table, table->members[type->first].name)), (void *)name);
}

static void add_parts(struct layout *layout, uint32_t index, const char *field, unsigned depth)
{
    const struct ctd_table *table = layout->table;
    while (table->types[index].kind == CTD_ARRAY)
        index = table->types[index].target;
    const struct ctd_type *type = &table->types[index];
    if (depth > DEEPEST || (type->flags & (CTD_LACKS_OFFSETS | CTD_IRREGULAR | CTD_REORDERED)) ||
        (!depth && !ctd_is_tagged(type)))
        fail("cannot export '%s': %s has no layout that C can state, or lies more than %d deep",
             layout->subject->name, depth ? formatted("field '%s'", field) : "it", DEEPEST);
    if (!ctd_is_tagged(type) || (type->flags & CTD_OPAQUE) || layout->names[index])
        return;
    const char *own = bare(type->name ? ctd_string(table, type->name) : field);
    const char *name =
        free_name(layout, depth ? formatted("%s_%s", layout->name, own) : layout->name);
    const char *twin = name_of_twin(layout, type, name);
    layout->names[index] = twin ? twin : name;
    for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++) {
        const struct ctd_member *member = &table->members[type->first + i];
        if (!(member->marks & CTD_ANONYMOUS))
            add_parts(layout, member->type, ctd_string(table, member->name), depth + 1);
    }
    if (!twin)
        CTD_PUSH(program_arena, layout->parts, layout->count, layout->capacity,
                 ((struct part){index, name}));
}

struct layout layout_of(const struct named_type *subject)
{
    const struct ctd_table *table = subject->shape.table;
    struct layout layout = {
        .subject = subject,
        .table = table,
        .name = subject->version
                    ? formatted("%s_v%" PRIu64, bare(subject->name), subject->version->number)
                    : bare(subject->name),
        .is_portable = ctd_target_is(subject->unit->target, CTD_PORTABLE_TARGET),
        .names = ctd_alloc(program_arena, table->type_count, sizeof(const char *)),
        .taken.arena = program_arena,
    };
    add_parts(&layout, subject->shape.type, layout.name, 0);
    return layout;
}

const char *layout_title(const struct layout *layout)
{
    return formatted("%s, for %s", title_of(layout->subject),
                     layout->is_portable ? "all targets" : layout->subject->unit->target);
}
