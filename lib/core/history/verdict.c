/* The comparer judges the layout. This only keeps from it what changes no stored byte. */
#include "core/history/verdict.h"

#include "core/base/text.h"
#include "core/shape/notes.h"

#include <inttypes.h>

bool ctd_open_version(struct ctd_builder *builder, const struct ctd_lock_section *section,
                      const struct ctd_version *version, struct ctd_locked_type *locked,
                      struct ctd_lock_error *error)
{
    const bool was_big_endian = builder->table.big_endian;
    const char *rule;
    *locked = (struct ctd_locked_type){.text = &version->entry,
                                       .shape.table = &builder->table,
                                       .is_portable = section->is_portable};
    if (!ctd_lock_read_entry(builder, section, &version->entry, &locked->shape.type, &rule, error))
        return false;
    if (section->is_portable)
        builder->table.big_endian = was_big_endian;
    const char *problem = ctd_rule_parse(builder->arena, rule, &locked->rule);
    if (!problem && !(locked->rule.flags & CTD_SAME_LAYOUT))
        problem = "the rule of a version must be 'layout' or 'layout_prefix'";
    *error = (struct ctd_lock_error){problem, version->entry.start};
    return !problem;
}

static void forget_value_rules(struct ctd_builder *builder)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < builder->table.note_count; i++)
        if (builder->notes[i].kind == CTD_NOTE_FIELD_ID ||
            builder->notes[i].kind == CTD_NOTE_ENCODING)
            builder->notes[kept++] = builder->notes[i];
    builder->table.note_count = kept;
}

static const struct ctd_type *element_of(const struct ctd_table *table, uint32_t type)
{
    while (table->types[type].kind == CTD_ARRAY)
        type = table->types[type].target;
    return &table->types[type];
}

/* Gives each recorded field the name that it has now. A record shares no type, so this ends. */
static void follow_renames(struct ctd_builder *record, uint32_t was_type,
                           const struct ctd_table *table, uint32_t now_type)
{
    const struct ctd_type *was = element_of(&record->table, was_type);
    const struct ctd_type *now = element_of(table, now_type);
    struct ctd_map names = {.arena = record->arena};
    if (!ctd_is_record(was) || !ctd_is_record(now))
        return;
    for (struct ctd_member *old = record->members + was->first;
         old < record->members + was->first + was->count; old++)
        ctd_map_add_name(&names, ctd_member_name(&record->table, old), old);
    for (uint32_t member = now->first; member < now->first + now->count; member++) {
        const char *name = ctd_member_name(table, &table->members[member]);
        const struct ctd_notes notes = ctd_notes_of(table, member);
        struct ctd_member *old = *name ? ctd_map_get_name(&names, name) : NULL;
        for (uint32_t i = 0; !old && i < notes.count; i++) {
            if (notes.items[i].kind == CTD_NOTE_FORMER_NAME)
                old = ctd_map_get_name(&names, ctd_note_text(table, &notes.items[i], 0));
            if (old)
                old->alias = ctd_add_string(record, name, strlen(name));
        }
        if (old)
            follow_renames(record, old->type, table, table->members[member].type);
    }
}

bool ctd_judge_version(struct ctd_arena *arena, const struct ctd_lock_section *section,
                       const struct ctd_version *newest, const struct ctd_versioned_type *now,
                       struct ctd_verdict *verdict, struct ctd_lock_error *error)
{
    struct ctd_builder *record = ctd_alloc_raw(arena, 1, sizeof *record);
    struct ctd_report *report = &verdict->report;
    struct ctd_locked_type locked;
    *verdict =
        (struct ctd_verdict){.subject = {newest->entry.name, NULL,
                                         ctd_format(arena, "version %" PRIu64, newest->number)}};
    if (now->number < newest->number)
        ctd_report_add(arena, report, CTD_FINDING_VERSION)->message = ctd_format(
            arena, "its version went down to %" PRIu64 "; a version can only rise", now->number);
    if (now->number != newest->number)
        return true;
    ctd_builder_init(record, arena);
    if (!ctd_open_version(record, section, newest, &locked, error))
        return false;
    forget_value_rules(record);
    if (now->shape.table->note_count)
        follow_renames(record, locked.shape.type, now->shape.table, now->shape.type);
    *report = ctd_lock_check(arena, &locked, &now->shape, now->has_name, now->context).report;
    verdict->warns = locked.rule.flags & CTD_WARN;
    for (uint32_t i = 0; i < report->count; i++)
        if (!ctd_is_fault(report->findings[i].kind))
            report->findings[i].message =
                ctd_format(arena, "%s; raise its version", report->findings[i].message);
    return true;
}
