/* Seeded properties of the comparer, on random trees of structs, lists and scalars. */
#include "support/core.h"

enum {
    SEEDS = 300,
    MOST_FIELDS = 6,
    MOST_NODES = 400,
};

static const char *const scalars[] = {"int8",  "uint16", "int32", "uint64",    "bool",
                                      "float", "double", "date",  "timestamp", "char *"};

/* A scalar, an array of its one child, or a struct of its children. */
struct node {
    const char *name;
    const char *path;
    const char *scalar;
    bool is_array;
    bool is_optional; /* of an array's element */
    struct node *parent;
    struct node *children[MOST_FIELDS + 1];
    unsigned count;
};

static uint64_t state;
static struct node *fields[MOST_NODES];
static unsigned field_count;

static unsigned below(unsigned limit)
{
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(state >> 33) % limit;
}

static struct node *new_field(struct node *parent, const char *name)
{
    struct node *field = ctd_alloc(&test_arena, 1, sizeof *field);
    field->name = name;
    field->parent = parent;
    field->path = ctd_format(&test_arena, "%s%s%s%s", parent->path, parent->is_array ? "[]" : "",
                             *parent->path ? "." : "", name);
    field->scalar = scalars[below(CTD_COUNT_OF(scalars))];
    field->is_array = !below(4);
    parent->children[parent->count++] = field;
    return field;
}

static void grow(struct node *parent, unsigned depth)
{
    parent->scalar = NULL;
    for (unsigned i = 0, count = 2 + below(MOST_FIELDS - 1); i < count; i++) {
        struct node *field = new_field(parent, ctd_format(&test_arena, "f%u", i));
        fields[field_count++] = field;
        if (depth < 2 && !below(3))
            grow(field, depth + 1);
    }
}

static struct node *random_tree(uint64_t seed)
{
    struct node *root = ctd_alloc(&test_arena, 1, sizeof *root);
    state = seed;
    field_count = 0;
    root->path = "";
    grow(root, 0);
    return root;
}

/* Structs are held through pointers, so that every field fits a slot of 64 bytes. */
static void write_fields(struct ctd_text *text, const struct node *record)
{
    ctd_text_puts(text, " (size 512, align 8) {");
    for (unsigned i = 0; i < record->count; i++) {
        const struct node *field = record->children[i];
        ctd_text_printf(text, "%s: %s", field->name, field->scalar ? field->scalar : "struct");
        if (!field->scalar)
            write_fields(text, field);
        ctd_text_printf(text, "%s%s%s at %u;", field->scalar ? "" : " *",
                        field->is_optional ? " optional" : "", field->is_array ? "[2]" : "",
                        64 * i);
    }
    ctd_text_puts(text, "}");
}

static struct ctd_shape shape_of_tree(const struct node *root)
{
    struct ctd_text text = {.arena = &test_arena};
    ctd_text_puts(&text, "struct root");
    write_fields(&text, root);
    return shape_of(text.bytes);
}

static bool finds(const struct node *producer, struct ctd_shape contract, const char *rule,
                  const char *expected)
{
    const struct ctd_shape shape = shape_of_tree(producer);
    struct ctd_result result = compare_shapes(shape, contract, rule);
    bool holds = !strcmp(summary(&result.report), expected);
    /* A check that wants no plan takes short cuts, and must find the same. */
    struct ctd_rule parsed;
    if (holds && !ctd_rule_parse(&test_arena, rule, &parsed)) {
        ctd_compare(&test_arena, &(struct ctd_check){.shapes = {shape, contract}, .rule = &parsed},
                    &result);
        holds = !strcmp(summary(&result.report), expected);
    }
    if (!holds)
        printf("%s: expected \"%s\", found \"%s\"\n", rule, expected, summary(&result.report));
    return holds;
}

static bool conforms_to_itself(struct node *root, struct ctd_shape original)
{
    static const char *const rules[] = {
        "exact", "exact_ordered", "exact_ordered_ci", "exact_by_position", "backward", "forward",
        "full",  "layout",        "layout_prefix",    "layout, any_names", "overlay",  "fits"};
    bool holds = true;
    for (size_t i = 0; i < CTD_COUNT_OF(rules); i++)
        holds &= finds(root, original, rules[i], "");
    return holds;
}

static bool shuffle_keeps_exact(struct node *root, struct ctd_shape original)
{
    for (unsigned i = 0; i < field_count; i++) {
        struct node **siblings = fields[i]->parent->children;
        const unsigned other = below(fields[i]->parent->count);
        struct node *first = siblings[0];
        siblings[0] = siblings[other];
        siblings[other] = first;
    }
    return finds(root, original, "exact", "") && finds(root, original, "backward", "");
}

static const char *at(const char *kind, const struct node *field, bool of_element)
{
    return ctd_format(&test_arena, "%s %s%s", kind, field->path, of_element ? "[]" : "");
}

static bool new_type_is_found(struct node *root, struct ctd_shape original)
{
    struct node *field = fields[below(field_count)];
    field->scalar = "int64";
    return finds(root, original, "exact", at("type", field, field->is_array)) &&
           finds(root, original, "layout", at("type", field, field->is_array)) &&
           finds(root, original, ctd_format(&test_arena, "exact, ignore(%s)", field->path), "");
}

static bool removal_is_found(struct node *root, struct ctd_shape original)
{
    struct node *parent = fields[below(field_count)]->parent;
    const struct node *removed = parent->children[--parent->count];
    return finds(root, original, "backward", at("missing", removed, false)) &&
           finds(root, original, "layout", at("missing", removed, false)) &&
           finds(root, original, "forward", "");
}

static bool addition_is_found(struct node *root, struct ctd_shape original)
{
    const struct node *added = new_field(fields[below(field_count)]->parent, "added");
    return finds(root, original, "forward", at("extra", added, false)) &&
           finds(root, original, "layout", at("extra", added, false)) &&
           finds(root, original, "backward", "");
}

static bool optional_element_is_found(struct node *root, struct ctd_shape original)
{
    struct node *field = fields[below(field_count)];
    field->is_optional = field->is_array;
    return finds(root, original, "backward", field->is_array ? at("optional", field, true) : "");
}

static bool swap_is_found(struct node *root, struct ctd_shape original)
{
    struct node **siblings = fields[below(field_count)]->parent->children;
    struct node *first = siblings[0];
    siblings[0] = siblings[1];
    siblings[1] = first;
    return finds(root, original, "exact_ordered",
                 ctd_format(&test_arena, "order %s; order %s", first->path, siblings[0]->path)) &&
           finds(root, original, "layout",
                 ctd_format(&test_arena, "offset %s; offset %s", first->path, siblings[0]->path));
}

static void check_property(const char *name, bool (*holds)(struct node *, struct ctd_shape))
{
    uint64_t seed = 0;
    for (; seed < SEEDS; seed++) {
        struct node *root = random_tree(seed);
        if (!holds(root, shape_of_tree(root)))
            break;
        ctd_arena_release(&test_arena);
    }
    if (!check(name, seed == SEEDS))
        printf("at seed %u\n", (unsigned)seed);
}

int main(void)
{
    check_property("every shape conforms to itself", conforms_to_itself);
    check_property("a shuffle keeps exact", shuffle_keeps_exact);
    check_property("a new type is reported at its path", new_type_is_found);
    check_property("a removed field is reported at its path", removal_is_found);
    check_property("an added field is reported at its path", addition_is_found);
    check_property("an optional element is reported at its path", optional_element_is_found);
    check_property("a swap is reported at both paths", swap_is_found);
    return 0;
}
