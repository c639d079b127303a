/* Fits one rule to each version in turn. */
#include "core/history/upgrade.h"

#include "core/base/map.h"
#include "core/base/text.h"

/* For each path of the rule, whether it names anything in the shape. */
static const bool *paths_in(struct ctd_arena *arena, const struct ctd_rule *rule,
                            struct ctd_shape shape)
{
    struct ctd_result result = {0};
    if (rule->path_count)
        ctd_compare(arena, &(struct ctd_check){.shapes = {shape, shape}, .rule = rule}, &result);
    return result.paths_used ? result.paths_used : ctd_alloc(arena, rule->path_count, sizeof(bool));
}

struct ctd_upgrade_rule ctd_start_upgrade_rule(struct ctd_arena *arena, const struct ctd_rule *rule,
                                               struct ctd_shape today)
{
    return (struct ctd_upgrade_rule){arena, rule, paths_in(arena, rule, today),
                                     ctd_alloc(arena, rule->path_count, sizeof(bool))};
}

const char *ctd_rule_for_version(struct ctd_upgrade_rule *whole, struct ctd_shape version,
                                 struct ctd_rule *rule)
{
    const struct ctd_rule_path *paths = whole->rule->paths;
    const bool *is_there = paths_in(whole->arena, whole->rule, version);
    bool *kept = ctd_alloc(whole->arena, whole->rule->path_count, sizeof *kept);
    const char *problem = NULL;
    for (uint32_t i = 0; i < whole->rule->path_count; i++) {
        const bool is_rename = paths[i].option == CTD_OPTION_RENAME;
        if (paths[i].is_rename_target)
            kept[i] = kept[i - 1];
        else
            kept[i] =
                is_rename ? is_there[i] && !is_there[i + 1] : is_there[i] || whole->is_in_today[i];
        whole->was_used[i] |= kept[i];
        if (is_rename && !paths[i].is_rename_target && is_there[i] && is_there[i + 1] &&
            !whole->is_in_today[i]) {
            whole->was_used[i] = whole->was_used[i + 1] = true;
            problem = ctd_format(whole->arena,
                                 "it has both '%s' and '%s', so the rename is ambiguous; give this "
                                 "version a function with CTDC_UPGRADE_WITH",
                                 paths[i].path, paths[i + 1].path);
        }
    }
    return problem
               ? problem
               : ctd_rule_parse(whole->arena, ctd_rule_text(whole->arena, whole->rule, kept), rule);
}

const char *ctd_unused_option(const struct ctd_upgrade_rule *whole)
{
    const struct ctd_rule_path *paths = whole->rule->paths;
    for (uint32_t i = 0; i < whole->rule->path_count; i++) {
        if (whole->was_used[i])
            continue;
        return paths[i].option == CTD_OPTION_RENAME
                   ? ctd_format(whole->arena,
                                "in option 'rename', no version has '%s' and lacks '%s'",
                                paths[i].path, paths[i + 1].path)
                   : ctd_format(whole->arena, "in option '%s', '%s' names no field of any version",
                                ctd_option_name(paths[i].option), paths[i].path);
    }
    return NULL;
}

struct embedded {
    uint32_t type;
    const char *path;
};

const char *ctd_unstorable_field(struct ctd_arena *arena, struct ctd_shape shape)
{
    const struct ctd_table *table = shape.table;
    bool *is_seen = ctd_alloc(arena, table->type_count, sizeof *is_seen);
    struct embedded *queue = NULL;
    uint32_t count = 0;
    uint32_t capacity = 0;
    CTD_PUSH(arena, queue, count, capacity, ((struct embedded){shape.type, ""}));
    for (uint32_t next = 0; next < count; next++) {
        const struct embedded here = queue[next];
        const struct ctd_type *type = &table->types[here.type];
        if (is_seen[here.type])
            continue;
        is_seen[here.type] = true;
        if (type->kind == CTD_POINTER || type->kind == CTD_MEMBER_POINTER)
            return ctd_format(
                arena,
                "field '%s' is a pointer, so its bytes cannot be stored; hold the value "
                "in the struct, or mark the field CTDC_IGNORE",
                here.path);
        if (type->kind == CTD_INT && type->detail != type->size * 8)
            return ctd_format(arena, "field '%s' is a _BitInt, whose stored bytes ctdc cannot read",
                              here.path);
        if (type->kind == CTD_ARRAY)
            CTD_PUSH(arena, queue, count, capacity,
                     ((struct embedded){type->target, ctd_format(arena, "%s[]", here.path)}));
        for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++) {
            const struct ctd_member *member = &table->members[type->first + i];
            const char *path = ctd_path_join(arena, here.path, ctd_string(table, member->name));
            if (!(member->marks & (CTD_IGNORE | CTD_RESERVED)))
                CTD_PUSH(arena, queue, count, capacity, ((struct embedded){member->type, path}));
        }
    }
    return NULL;
}
