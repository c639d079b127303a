/* The input is a rule, two shapes and a list of edits, with NUL bytes between them. The first
 * shape's Arrow schema must pin to it; then that schema is edited, and pinned to the second. */
#include "fuzz.h"

#include <ctdc/arrow.h>

enum {
    MOST_NODES = 256
};

/* A copy of a schema, in the arena. */
struct tree {
    struct ArrowSchema *nodes[MOST_NODES];
    size_t count;
};

static void release_nothing(struct ArrowSchema *schema)
{
    schema->release = NULL;
}

static void add_child(struct ArrowSchema *parent, struct ArrowSchema *child)
{
    const size_t count = (size_t)parent->n_children++;
    struct ArrowSchema **children = ctd_alloc(&fuzz_arena, count + 1, sizeof(void *));
    for (size_t i = 0; i < count; i++)
        children[i] = parent->children[i];
    children[count] = child;
    parent->children = children;
}

static struct ArrowSchema *copy(struct tree *tree, const struct ArrowSchema *schema)
{
    struct ArrowSchema *node = ctd_alloc(&fuzz_arena, 1, sizeof *node);
    *node = (struct ArrowSchema){.format = schema->format,
                                 .name = schema->name,
                                 .metadata = schema->metadata,
                                 .flags = schema->flags,
                                 .release = release_nothing};
    tree->nodes[tree->count++] = node;
    for (int64_t i = 0; i < schema->n_children && tree->count < MOST_NODES; i++)
        add_child(node, copy(tree, schema->children[i]));
    return node;
}

/* An edit is a letter, a byte that picks a node, then text or a byte that picks another node. It
 * keeps pointers and counts true, since no consumer can check those, and nothing else. */
static void apply_edit(struct tree *tree, const char *edit)
{
    struct ArrowSchema *node = tree->nodes[(unsigned char)edit[1] % tree->count];
    struct ArrowSchema *other = edit[2] ? tree->nodes[(unsigned char)edit[2] % tree->count] : NULL;
    const char *text = edit[2] ? edit + 2 : NULL;
    switch (*edit) {
    case 'f':
        node->format = text;
        break;
    case 'n':
        node->name = text;
        break;
    case 'o':
        node->flags = (unsigned char)edit[2];
        break;
    case 'd':
        node->dictionary = other;
        break;
    case '+':
        add_child(node, other);
        break;
    case '-':
        node->n_children -= node->n_children > 0;
        break;
    case 'r':
        node->release = NULL;
        break;
    default:
        break;
    }
}

static void check_status(ctdc_status status, ctdc_report **report)
{
    require(status != CTDC_NO_MEMORY, "a small input took all memory");
    require(!status || *ctdc_report_text(*report), "a refusal gives no cause");
    ctdc_report_free(*report);
    *report = NULL;
}

static void pin_to(const ctdc_shape *contract, const char *rule, unsigned flags,
                   const struct ArrowSchema *unedited, const struct ArrowSchema *schema)
{
    ctdc_pin *pin = NULL;
    ctdc_reader *reader = NULL;
    ctdc_report *report = NULL;
    int64_t *fields = ctd_alloc(&fuzz_arena, (size_t)schema->n_children, sizeof *fields);
    check_status(ctdc_pin_new(contract, *rule ? rule : NULL, flags, &pin, &report), &report);
    if (!pin)
        return;
    check_status(ctdc_pin_check(pin, unedited, &report), &report);
    const ctdc_status verdict = ctdc_pin_check(pin, schema, &report);
    check_status(verdict, &report);
    require(ctdc_pin_check(pin, schema, NULL) == verdict, "a second check has another verdict");
    check_status(ctdc_pin_pair(pin, schema, fields, &report), &report);
    check_status(ctdc_reader_new(pin, schema, &reader, &report), &report);
    require(!reader || !verdict, "a reader took a schema that the pin refuses");
    ctdc_reader_free(reader);
    ctdc_pin_free(pin);
}

/* False if Arrow cannot hold the shape. */
static bool derive(const ctdc_shape *shape, struct ArrowSchema *schema)
{
    ctdc_pin *pin = NULL;
    ctdc_report *report = NULL;
    const bool is_derived =
        !ctdc_pin_new(shape, "exact_ordered", 0, &pin, NULL) && !ctdc_pin_schema(pin, schema, NULL);
    const bool pins = !is_derived || !ctdc_pin_check(pin, schema, &report);
    require(pins, "a shape does not pin to its own schema: %s", ctdc_report_text(report));
    ctdc_report_free(report);
    ctdc_pin_free(pin);
    return is_derived;
}

void fuzz(struct input input)
{
    const char *rule = next_part(&input);
    ctdc_shape *producer = NULL;
    ctdc_shape *contract = NULL;
    struct ArrowSchema derived;
    if (!ctdc_shape_from_text(next_part(&input), &producer, NULL) && derive(producer, &derived)) {
        const bool has_contract = !ctdc_shape_from_text(next_part(&input), &contract, NULL);
        struct tree tree = {.count = 0};
        const struct ArrowSchema *schema = copy(&tree, &derived);
        while (input.length) {
            const char *edit = next_part(&input);
            if (edit[0] && edit[1])
                apply_edit(&tree, edit);
        }
        pin_to(has_contract ? contract : producer, rule, 0, &derived, schema);
        pin_to(producer, "backward, widen", CTDC_PIN_LOOSE_NULLS, &derived, schema);
        derived.release(&derived);
    }
    ctdc_shape_free(producer);
    ctdc_shape_free(contract);
}
