/* Builds the tree of what is accepted from a pin's fields and its rule. */
#include "arrow/schema/accepted.h"

#include "arrow/schema/field_rules.h"
#include "arrow/schema/schema_shape.h"
#include "core/base/near_name.h"
#include "core/base/text.h"
#include "core/compare/compare.h"

#include <limits.h>
#include <string.h>

enum {
    FEW_COLUMNS = 12
};

enum role {
    FIELD,
    ELEMENT, /* or a map's value */
    UNMINDED,
};

/* What becomes of the columns that the contract or the rule ignores. */
enum ignored {
    LEFT_OUT,
    ALLOWED,
    REQUIRED, /* unless the contract has it too, since the rule must name something */
};

struct building {
    struct ctd_arena *arena;
    const struct ctd_rule *rule;
    bool minds_nulls;
    struct ctd_map letter_sets; /* which nodes share */
    enum ignored ignored;
    uint32_t ignored_count;
    uint32_t renames_left;
    unsigned depth;
    bool is_too_deep;
};

static bool has_option(const struct ctd_rule *rule, enum ctd_option option)
{
    for (uint32_t i = 0; i < rule->path_count; i++)
        if (rule->paths[i].option == option)
            return true;
    return false;
}

static bool suits(const struct building *building, const struct ctd_field *field,
                  const struct ctd_format *format)
{
    const struct ctd_type type = ctd_type_of_format(format);
    const struct ctd_table table = {.types = &type, .type_count = 1};
    const struct ctd_slot slot = ctd_slot_of_type(0);
    /* That option could make a bool of the column, and not of the field. */
    const uint32_t unsure = has_option(building->rule, CTD_OPTION_BOOLEAN) ? CTD_WIDEN : 0;
    struct ctd_value values[2] = {[CTD_CONTRACT] = field->plan->values[CTD_CONTRACT]};
    ctd_value_of(&table, &slot, &values[CTD_PRODUCER]);
    return ctd_column_suits((const struct ctd_table *[]){&table, field->table}, values,
                            building->rule->flags & ~unsure);
}

/* The element of `node` is built already. */
static bool suits_list(const struct building *building, const struct ctd_accepted *node,
                       const struct ctd_format *format)
{
    const struct ctd_field *field = node->field;
    const bool minds_fixed = (field->rules && field->rules->length) ||
                             has_option(building->rule, CTD_OPTION_KEYED) ||
                             has_option(building->rule, CTD_OPTION_COUNTED_BY);
    if (minds_fixed && !format->width != !field->format.width)
        return false;
    return format->storage >= CTD_STORED_AS_LIST ||
           (node->children->letters['C'] && !node->children->flags);
}

static bool suits_decimal(const struct building *building, struct ctd_accepted *node,
                          struct ctd_format format)
{
    const unsigned scale = CTD_DECIMAL_SCALE(&node->field->format);
    for (unsigned digits = scale ? scale : 1; digits <= CTD_MAX_DECIMAL_PRECISION; digits++) {
        format.length = CTD_DECIMAL_DIGITS(digits, scale);
        node->precisions |= (uint64_t)suits(building, node->field, &format) << digits;
    }
    return node->precisions;
}

static bool suits_node(const struct building *building, struct ctd_accepted *node,
                       const struct ctd_format *format)
{
    const struct ctd_format *own = &node->field->format;
    if (ctd_is_decimal(format))
        return ctd_is_decimal(own) && suits_decimal(building, node, *format);
    if (format->form <= CTD_FORM_LOGICAL && own->form <= CTD_FORM_LOGICAL)
        return suits(building, node->field, format);
    return format->form == own->form &&
           (own->form != CTD_FORM_LIST || suits_list(building, node, format));
}

static struct ctd_spelling spelling_of(const struct ctd_format *format)
{
    const size_t length = strlen(format->text);
    struct ctd_spelling spelling = {.length = (uint8_t)length,
                                    .has_parameters = format->text[length - 1] == ':',
                                    .has_element = format->storage >= CTD_STORED_AS_LIST,
                                    .format = format};
    memcpy(spelling.text, format->text, length);
    return spelling;
}

static void add_formats(struct building *building, struct ctd_accepted *node)
{
    const struct ctd_format *format;
    bool letters[UCHAR_MAX + 1] = {0};
    for (size_t i = 0, count = 0; (format = ctd_format_at(i)); i++) {
        if (!suits_node(building, node, format))
            continue;
        if (!format->text[1])
            letters[(unsigned char)*format->text] = true;
        else if (format->form < CTD_FORM_MAP &&
                 strlen(format->text) <= sizeof node->spellings->text &&
                 count + 1 < CTD_MOST_SPELLINGS)
            node->spellings[count++] = spelling_of(format);
    }
    node->letters = ctd_map_get(&building->letter_sets, letters, sizeof letters);
    if (node->letters)
        return;
    bool *kept = memcpy(ctd_alloc_raw(building->arena, 1, sizeof letters), letters, sizeof letters);
    ctd_map_add(&building->letter_sets, kept, sizeof letters, kept);
    node->letters = kept;
}

static void set_name(const struct building *building, struct ctd_accepted *node, const char *name)
{
    const size_t size = strlen(name) + 1;
    node->name = name;
    node->initial = ctd_initial_bit(name);
    node->name_letters = ctd_name_letters(name);
    /* The paths of a rule always mind case. */
    node->ignores_case = (building->rule->flags & CTD_IGNORES_CASE) && !building->rule->path_count;
    node->head_size = size <= CTD_NAME_HEAD ? (uint32_t)size : 0;
    for (size_t i = 0, at = CTD_NAME_HEAD - size; i < node->head_size; i++, at++) {
        node->folds[at] = node->ignores_case && ctd_is_lower(ctd_lower(name[i])) ? ' ' : '\0';
        node->head[at] = (char)(name[i] | node->folds[at]);
    }
}

static const char *last_name(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

static const char *column_name(struct building *building, const struct ctd_field *field)
{
    const struct ctd_rule *rule = building->rule;
    for (uint32_t i = 1; i < rule->path_count; i++) {
        if (rule->paths[i].is_rename_target && !strcmp(rule->paths[i].path, field->path)) {
            building->renames_left--;
            return last_name(rule->paths[i - 1].path);
        }
    }
    return field->name;
}

static const char *ignored_by_rule(struct ctd_arena *arena, const struct ctd_rule_path *path,
                                   const struct ctd_field *parent)
{
    const char *name = last_name(path->path);
    return path->option == CTD_OPTION_IGNORE && !strchr(name, '*') &&
                   !strcmp(path->path, ctd_path_join(arena, parent->path, name))
               ? name
               : NULL;
}

/* Returns how many there are. */
static uint32_t list_ignored(const struct building *building, const struct ctd_field *field,
                             const char **names)
{
    const struct ctd_member *members = &field->table->members[field->type->first];
    uint32_t count = 0;
    for (uint32_t i = 0; i < field->type->count; i++)
        if (members[i].marks & CTD_IGNORE)
            names[count++] = ctd_member_name(field->table, &members[i]);
    for (uint32_t i = 0; i < building->rule->path_count; i++) {
        names[count] = ignored_by_rule(building->arena, &building->rule->paths[i], field);
        count += names[count] != NULL;
    }
    return count;
}

static bool has_member(const struct ctd_field *field, const char *name)
{
    for (uint32_t i = 0; i < field->type->count; i++)
        if (!strcmp(ctd_member_name(field->table, &field->table->members[field->type->first + i]),
                    name))
            return true;
    return false;
}

/* With paths, only a leaf that none can depend on; and one field stays, to be compared. */
static bool may_be_missing(const struct ctd_rule *rule, const struct ctd_field *parent,
                           const struct ctd_accepted *node)
{
    const struct ctd_field *field = node->field;
    const struct ctd_field *first = parent->children;
    const uint32_t member = (uint32_t)(field->member - field->table->members);
    if (!(rule->flags & CTD_ALLOWS_MISSING) &&
        !((rule->flags & CTD_ALLOWS_UNFED) && (field->is_optional || field->member->default_kind)))
        return false;
    if (ctd_find_note(field->table, member, CTD_NOTE_FORMER_NAME))
        return false;
    while (rule->path_count && first->child_count)
        first = first->children;
    return !rule->path_count || (field != parent->children && first->form != CTD_FORM_STRUCT &&
                                 !field->child_count && node->name == field->name);
}

static void index_columns(struct ctd_arena *arena, struct ctd_accepted *node)
{
    uint32_t size = 1;
    for (uint32_t i = 0; i < node->column_count; i++)
        node->initials |= node->children[i].initial;
    if (node->column_count <= FEW_COLUMNS)
        return;
    while (size < 2 * node->column_count)
        size *= 2;
    node->slot_mask = size - 1;
    node->slots = ctd_alloc(arena, size, sizeof(struct ctd_accepted *));
    for (uint32_t i = node->column_count; i--;) {
        const struct ctd_accepted **slot =
            &node->slots[ctd_name_hash(node->children[i].name, ' ') & node->slot_mask];
        node->children[i].next_in_slot = *slot;
        *slot = &node->children[i];
    }
}

static void build(struct building *building, const struct ctd_field *field, enum role role,
                  struct ctd_accepted *node);

static void build_struct(struct building *building, struct ctd_accepted *node)
{
    const struct ctd_rule *rule = building->rule;
    const struct ctd_field *field = node->field;
    const char **ignored =
        ctd_alloc(building->arena, field->type->count + rule->path_count, sizeof(const char *));
    const uint32_t ignored_count = list_ignored(building, field, ignored);
    const bool has_names = !(rule->flags & CTD_BY_POSITION) || rule->path_count || ignored_count;
    building->ignored_count += ignored_count;
    node->column_count = field->child_count + (building->ignored ? ignored_count : 0);
    node->children = ctd_alloc(building->arena, node->column_count, sizeof *node->children);
    for (uint32_t i = 0; i < node->column_count; i++) {
        struct ctd_accepted *child = &node->children[i];
        if (i < field->child_count) {
            build(building, &field->children[i], FIELD, child);
            if (has_names)
                set_name(building, child, column_name(building, child->field));
            child->may_move = !(rule->flags & (CTD_ORDERED | CTD_BY_POSITION));
            child->may_be_missing = may_be_missing(rule, field, child);
        } else {
            set_name(building, child, ignored[i - field->child_count]);
            child->may_be_missing = building->ignored == ALLOWED || has_member(field, child->name);
        }
        child->place = i;
    }
    /* Those two options could make an extra column a part of another. */
    node->allows_extra = (rule->flags & CTD_ALLOWS_EXTRA) &&
                         !(ctd_json_of_record(field->table, field->type) & CTD_KEY_CLOSED) &&
                         !has_option(rule, CTD_OPTION_COUNTED_BY) &&
                         !has_option(rule, CTD_OPTION_PRESENT_IF);
    node->warns_of_renames = rule->flags & CTD_ALLOWS_UNFED;
    if (has_names && node->column_count <= CTD_MOST_COLUMNS)
        index_columns(building->arena, node);
}

static void build(struct building *building, const struct ctd_field *field, enum role role,
                  struct ctd_accepted *node)
{
    const bool is_strict = (building->rule->flags & CTD_STRICT_OPTIONAL) && !field->is_optional;
    const char *format = field->format.text;
    building->is_too_deep |= ++building->depth > CTD_ACCEPTED_DEPTH;
    node->field = field;
    node->child_count = node->column_count = field->child_count;
    if (*format == '+' && !format[2])
        node->nested = format[1];
    if (building->minds_nulls && (role == ELEMENT || (role == FIELD && is_strict))) {
        node->minded_flags = ARROW_FLAG_NULLABLE;
        node->flags = field->is_optional ? ARROW_FLAG_NULLABLE : 0;
    }
    if (field->form == CTD_FORM_STRUCT && !field->map) {
        build_struct(building, node);
    } else if (field->child_count) {
        node->children = ctd_alloc(building->arena, field->child_count, sizeof *node->children);
        for (uint32_t i = 0; i < field->child_count; i++)
            build(building, &field->children[i],
                  field->form == CTD_FORM_MAP || (field->map && !i) ? UNMINDED : ELEMENT,
                  &node->children[i]);
    }
    add_formats(building, node);
    building->depth--;
}

static void release_witness(struct ArrowSchema *schema)
{
    schema->release = NULL;
}

static struct ArrowSchema *witness_of(struct ctd_arena *arena, const struct ctd_accepted *node)
{
    const struct ctd_field *field = node->field;
    struct ArrowSchema *schema = ctd_alloc(arena, 1, sizeof *schema);
    schema->format = field ? ctd_format_text(arena, &field->format) : "n";
    schema->name = node->name;
    schema->flags = field && field->is_optional ? ARROW_FLAG_NULLABLE : 0;
    schema->n_children = *schema->format == '+' ? node->column_count : 0;
    schema->children = ctd_alloc(arena, node->column_count, sizeof(struct ArrowSchema *));
    schema->release = release_witness;
    for (int64_t i = 0; i < schema->n_children; i++)
        schema->children[i] = witness_of(arena, &node->children[i]);
    return schema;
}

/* NULL if a rename is of something else than a field, or if fields nest too deep. */
static const struct ctd_accepted *build_root(struct building *building,
                                             const struct ctd_field *root, enum ignored ignored)
{
    struct ctd_accepted *node = ctd_alloc(building->arena, 1, sizeof *node);
    building->ignored = ignored;
    building->renames_left = 0;
    for (uint32_t i = 0; i < building->rule->path_count; i++)
        building->renames_left += building->rule->paths[i].is_rename_target;
    build(building, root, UNMINDED, node);
    return building->renames_left || building->is_too_deep ? NULL : node;
}

const struct ctd_accepted *ctd_accept(struct ctd_arena *arena, const struct ctd_field *root,
                                      const struct ctd_rule *rule, bool minds_nulls,
                                      ctd_judge_fn *judge, const void *context)
{
    struct building building = {
        .arena = arena, .rule = rule, .minds_nulls = minds_nulls, .letter_sets = {.arena = arena}};
    const struct ctd_accepted *bare = build_root(&building, root, LEFT_OUT);
    if (!bare)
        return NULL;
    bare = judge(arena, context, witness_of(arena, bare)) ? bare : NULL;
    if (!building.ignored_count)
        return bare;
    const struct ctd_accepted *full = build_root(&building, root, bare ? ALLOWED : REQUIRED);
    return full && judge(arena, context, witness_of(arena, full)) ? full : bare;
}
