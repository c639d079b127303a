/* The source's Arrow schema gives the types. It has every value nullable and no ids, so the file's
 * nodes are walked beside it for those. */
#include "cli/data/columns/columns.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/parquet.h"
#include "adbc/text/cell.h"

#include <stdlib.h>
#include <string.h>

#define MOST_DIGITS 38

/* A node, and whether its being repeated has been accounted for by a list around it. */
struct place {
    const struct ctd_parquet_node *node; /* NULL where DuckDB sees another structure than it has */
    bool is_element;
};

struct walk {
    struct ctd_arena *arena;
    struct ctd_parquet_nodes nodes;
};

static json_t *describe_type(const struct walk *walk, const struct ArrowSchema *type,
                             struct place place);

static bool is_repeated(const struct ctd_parquet_node *node)
{
    return node && !strcmp(node->repetition, "REPEATED");
}

static bool is_nullable(struct place place)
{
    return !place.node || !strcmp(place.node->repetition, "OPTIONAL");
}

static const struct ctd_parquet_node *first_child(const struct ctd_parquet_node *node,
                                                  int64_t count)
{
    return node && node->child_count == count ? node + 1 : NULL;
}

static const struct ctd_parquet_node *next_sibling(const struct walk *walk,
                                                   const struct ctd_parquet_node *node)
{
    return node ? &walk->nodes.items[node->end] : NULL;
}

/* A list has three levels. Older files have two or one, and the repeated node is the element. */
static struct place element_of(const struct walk *walk, struct place list)
{
    if (is_repeated(list.node) && !list.is_element)
        return (struct place){list.node, true};
    const struct ctd_parquet_node *repeated = first_child(list.node, 1);
    const struct ctd_parquet_node *inner = first_child(repeated, 1);
    if (!inner || is_repeated(inner) || !strcmp(repeated->name, "array") ||
        !strcmp(repeated->name, ctd_format(walk->arena, "%s_tuple", list.node->name)))
        return (struct place){repeated, true};
    return (struct place){inner, false};
}

static const char *leaf_word(const struct walk *walk, const char *format, struct place place)
{
    struct ctd_cell_type cell;
    if (place.node && place.node->child_count)
        return "a column that holds a variant";
    if (place.node && place.node->is_int96) /* as Spark means it; nanoseconds end in 2262 */
        return "timestamp";
    if (!strcmp(format, "u") || !strcmp(format, "z"))
        return *format == 'u' ? "string" : "bytes";
    if (!strcmp(format, "ttn")) /* which is read as long as no digit is lost */
        return "time_micros";
    if (!strcmp(format, "n"))
        return UNTYPED_COLUMN;
    if (!ctd_cell_type_of(format, &cell))
        return ctd_format(walk->arena, "of the type %s", place.node ? place.node->type : format);
    if (cell.precision)
        return cell.precision > MOST_DIGITS
                   ? ctd_format(walk->arena, "a decimal of %u digits", cell.precision)
                   : ctd_format(walk->arena, "decimal(%u,%u)", cell.precision, cell.scale);
    return cell.parse == ctd_parse_timestamp && !cell.is_utc
               ? ctd_format(walk->arena, "local_%s", cell.name)
               : cell.name;
}

static json_t *describe_field(const struct walk *walk, const struct ArrowSchema *type,
                              struct place place)
{
    const bool has_id = place.node && *place.node->id;
    return json_pack("{ss so sb so*}", "name", type->name, "type", describe_type(walk, type, place),
                     "nullable", is_nullable(place), "id",
                     has_id ? json_integer(strtoll(place.node->id, NULL, 10)) : NULL);
}

static json_t *describe_fields(const struct walk *walk, const struct ArrowSchema *type,
                               const struct ctd_parquet_node *group)
{
    const struct ctd_parquet_node *node = first_child(group, type->n_children);
    json_t *fields = json_array();
    for (int64_t i = 0; i < type->n_children; i++, node = next_sibling(walk, node)) {
        if (group == walk->nodes.items && ctd_is_pandas_index(type->children[i]->name))
            continue;
        if (json_array_append_new(
                fields, describe_field(walk, type->children[i], (struct place){node, false}))) {
            json_decref(fields);
            return NULL;
        }
    }
    return fields;
}

static json_t *describe_map(const struct walk *walk, const struct ArrowSchema *entry,
                            struct place place)
{
    const struct ctd_parquet_node *entries =
        is_repeated(place.node) && !place.is_element ? place.node : first_child(place.node, 1);
    const struct place key = {first_child(entries, 2), false};
    const struct place value = {next_sibling(walk, key.node), false};
    return json_pack("{ss so so sb}", "type", "map", "keyType",
                     describe_type(walk, entry->children[0], key), "valueType",
                     describe_type(walk, entry->children[1], value), "valueContainsNull",
                     is_nullable(value));
}

static json_t *describe_type(const struct walk *walk, const struct ArrowSchema *type,
                             struct place place)
{
    if (!strcmp(type->format, "+s"))
        return json_pack("{ss so}", "type", "struct", "fields",
                         describe_fields(walk, type, place.node));
    if (!strcmp(type->format, "+m"))
        return describe_map(walk, type->children[0], place);
    if (strcmp(type->format, "+l") != 0)
        return json_string(leaf_word(walk, type->format, place));
    const struct place element = element_of(walk, place);
    return json_pack("{ss so sb}", "type", "array", "elementType",
                     describe_type(walk, type->children[0], element), "containsNull",
                     is_nullable(element));
}

json_t *parquet_columns(struct ctd_engine *engine, int descriptor)
{
    const struct ArrowSchema *schema = ctd_parquet_schema(engine, descriptor, NULL);
    const struct walk walk = {
        &engine->scope->arena,
        ctd_parquet_nodes(engine, ctd_duckdb_file(engine->scope, descriptor))};
    return describe_fields(&walk, schema, walk.nodes.items);
}
