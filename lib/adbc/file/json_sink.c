/* DuckDB writes a bare NaN, which is not JSON, and readers take any number for a double. */
#include "adbc/file/json_sink.h"

#include "adbc/base/sql.h"
#include "adbc/text/cell.h"

#include <float.h>
#include <string.h>

/* These are the spellings of JavaScript, which Spark and protobuf read too. */
static const char *safe_leaf(struct ctd_arena *arena, const char *format, const char *value)
{
    struct ctd_cell_type cell;
    if (!ctd_cell_type_of(format, &cell))
        return value;
    if (cell.parse == ctd_parse_real)
        return ctd_format(arena,
                          "CASE WHEN isnan(%s) THEN to_json('NaN') WHEN isinf(%s) THEN "
                          "to_json(if(%s < 0, '-Infinity', 'Infinity')) ELSE to_json(%s) END",
                          value, value, value, value);
    return cell.precision > DBL_DIG ? ctd_format(arena, "CAST(%s AS VARCHAR)", value) : value;
}

static const char *safe_struct(struct ctd_scope *scope, const struct ArrowSchema *field,
                               const char *value)
{
    struct ctd_text members = {.arena = &scope->arena};
    bool has_changed = false;
    for (int64_t i = 0; i < field->n_children; i++) {
        const struct ArrowSchema *child = field->children[i];
        const char *member = ctd_format(&scope->arena, "struct_extract(%s, %s)", value,
                                        ctd_sql_string(scope, child->name));
        const char *safe = ctd_json_safe_value(scope, child, member);
        has_changed |= safe != member;
        ctd_sql_list_add(&members, "%s: %s", ctd_sql_name(scope, child->name), safe);
    }
    return has_changed ? ctd_format(&scope->arena, "CASE WHEN %s IS NOT NULL THEN {%s} END", value,
                                    ctd_text_string(&members))
                       : value;
}

/* Where nothing changes, the result is `value` itself. */
const char *ctd_json_safe_value(struct ctd_scope *scope, const struct ArrowSchema *field,
                                const char *value)
{
    struct ctd_arena *arena = &scope->arena;
    if (!field->n_children)
        return safe_leaf(arena, field->format, value);
    if (!strcmp(field->format, "+s"))
        return safe_struct(scope, field, value);
    const bool is_map = !strcmp(field->format, "+m");
    const struct ArrowSchema *child = field->children[0];
    const char *item = "item";
    const char *safe = ctd_json_safe_value(scope, is_map ? child->children[1] : child, item);
    if (safe == item)
        return value;
    return is_map ? ctd_format(arena,
                               "map(map_keys(%s), list_transform(map_values(%s), lambda item: %s))",
                               value, value, safe)
                  : ctd_format(arena, "list_transform(%s, lambda item: %s)", value, safe);
}
