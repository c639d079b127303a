/* What the plugin and the command both do with an entry of a lock. */
#include "core/lock/entry.h"

#include <string.h>

enum {
    SHORTEST_MEMBER = 16 /* in bytes of text, roughly */
};

bool ctd_lock_open_entry(struct ctd_arena *arena, const struct ctd_lock_section *section,
                         const struct ctd_lock_entry *entry, struct ctd_locked_type *locked,
                         struct ctd_lock_error *error)
{
    const size_t length = (size_t)(entry->end - entry->start);
    struct ctd_builder *builder = ctd_alloc_raw(arena, 1, sizeof *builder);
    const char *rule;
    ctd_builder_init(builder, arena);
    ctd_builder_reserve(builder, length / SHORTEST_MEMBER, length / SHORTEST_MEMBER, length);
    *locked = (struct ctd_locked_type){
        .text = entry, .shape.table = &builder->table, .is_portable = section->is_portable};
    if (!ctd_lock_read_entry(builder, section, entry, &locked->shape.type, &rule, error))
        return false;
    locked->is_reviewed = ctd_locks_interface(section) && !strcmp(rule, CTD_INTERFACE_RULE);
    *error = (struct ctd_lock_error){
        ctd_rule_parse(arena, locked->is_reviewed ? "layout" : rule, &locked->rule), entry->start};
    return !error->message;
}

struct ctd_result ctd_lock_check(struct ctd_arena *arena, const struct ctd_locked_type *locked,
                                 const struct ctd_shape *producer,
                                 bool (*has_name)(void *context, uint32_t type, const char *name),
                                 void *context)
{
    struct ctd_table table = *locked->shape.table;
    struct ctd_result result;
    /* In a portable lock, "native" is the byte order of whoever is checked. */
    if (locked->is_portable)
        table.big_endian = producer->table->big_endian;
    ctd_compare(arena,
                &(struct ctd_check){.shapes = {*producer, {&table, locked->shape.type}},
                                    .rule = &locked->rule,
                                    .is_lock = true,
                                    .has_name = has_name,
                                    .context = context},
                &result);
    return result;
}
