/* A pin that remembers what it has passed says just what a new pin says, however a schema is then
 * changed in place. CTDC_SEEDS sets how many random schemas each rule meets. */
#include "support/allocations.h"
#include "support/events.h"
#include "support/runtime.h"

#include <ctype.h>

enum color {
    RED,
    GREEN
};

struct mixed {
    int64_t id;
    const char *email CTDC_DEFAULT("");
    maybe_int32 age;
    struct address address;
    double a_name_of_more_than_fifteen_bytes;
    int32_t count CTDC_DEFAULT(0) CTDC_FORMER_NAME("other");
    int flag : 3;
    bool is_set;
    char letter;
    enum color color;
    uint8_t digest[4];
    CTDC_LIST(uint8_t) bytes;
    int16_t triple[3];
    CTDC_LIST(int16_t) few CTDC_LENGTH(1, 2);
    CTDC_LIST(struct geo) places;
    CTDC_DECIMAL(9, 2) price;
    ctdc_timestamp at;
    ctdc_local_timestamp local;
    void *secret CTDC_IGNORE;
};
CTDC_DESCRIBE(mixed_shape, struct mixed);

#define TEN(name)                                                                                  \
    name##0, name##1, name##2, name##3, name##4, name##5, name##6, name##7, name##8, name##9

struct wide {
    int32_t id, TEN(a), TEN(b), TEN(c), TEN(d), TEN(e), TEN(f);
    maybe_int32 age, TEN(g);
};
CTDC_DESCRIBE(wide_shape, struct wide);

struct unmarked {
    int64_t id;
    CTDC_LIST(struct {
        int32_t key;
        int32_t value;
    })
    pairs;
    int32_t *items;
    int32_t n;
    int32_t age;
    bool has;
};
CTDC_DESCRIBE(unmarked_shape, struct unmarked);

struct numbered {
    int32_t first CTDC_FIELD_ID(1);
    int32_t second CTDC_FIELD_ID(2);
};
CTDC_DESCRIBE(numbered_shape, struct numbered);
CTDC_DESCRIBE(geo_shape, struct geo);

enum {
    MOST_CHILDREN = 80,
    MOST_CHANGES = 3,
};

struct node {
    struct ArrowSchema schema;
    struct ArrowSchema *children[MOST_CHILDREN];
    char name[40];
};

static struct node nodes[120];
static size_t node_count;
static uint64_t state = 1;

static size_t pick(size_t count)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % count;
}

static const char *any_format(void)
{
    static const char *const formats[] = {
        "b",          "c",     "C",       "s",     "i",     "I",    "l",    "e",     "f",
        "g",          "u",     "U",       "vu",    "z",     "Z",    "vz",   "w:4",   "w:3",
        "w:0",        "+l",    "+L",      "+vl",   "+vL",   "+w:3", "+w:2", "+w:0",  "+w:x",
        "+s",         "+m",    "+r",      "n",     "",      "+",    "uu",   "vuu",   "+ll",
        "+ud:0",      "tdD",   "tsu:",    "tsu:X", "tsm:X", "tsu",  "tDs",  "d:9,2", "d:8,2,64",
        "d:10,2,256", "d:9,3", "d:9,2,7", "\xe9"};
    return formats[pick(COUNT(formats))];
}

static const char *any_name(void)
{
    static const char *const names[] = {
        "other", "secret", "SECRET", "mail", "email", "emial", "age", "Age", "id", "zip",
        "zp",    "n",      "note",   "",     "a",     "ag",    "g_1", "has", NULL};
    return names[pick(COUNT(names))];
}

static struct ArrowSchema *new_node(const char *name, const char *format)
{
    struct node *node = &nodes[node_count++];
    (void)snprintf(node->name, sizeof node->name, "%s", name ? name : "");
    node->schema = (struct ArrowSchema){.format = format,
                                        .name = name ? node->name : NULL,
                                        .children = node->children,
                                        .release = keep_schema};
    return &node->schema;
}

static struct ArrowSchema *copy_of(const struct ArrowSchema *schema)
{
    struct ArrowSchema *copy = new_node(schema->name, schema->format);
    copy->flags = schema->flags;
    copy->metadata = schema->metadata;
    copy->dictionary = schema->dictionary ? copy_of(schema->dictionary) : NULL;
    for (; copy->n_children < schema->n_children; copy->n_children++)
        copy->children[copy->n_children] = copy_of(schema->children[copy->n_children]);
    return copy;
}

static void encode(struct ArrowSchema *schema)
{
    struct ArrowSchema *values = new_node("values", schema->format);
    const char *index = pick(4) ? "i" : any_format();
    values->flags = (int64_t)pick(2) * ARROW_FLAG_NULLABLE;
    values->dictionary = schema->dictionary;
    values->n_children = schema->n_children;
    memcpy((void *)values->children, (void *)schema->children, sizeof nodes->children);
    schema->dictionary = pick(2) ? values : NULL;
    schema->format = schema->dictionary ? index : "+r";
    schema->n_children = schema->dictionary ? 0 : 2;
    schema->children[0] = new_node("ends", index);
    schema->children[1] = values;
}

static void add_column(struct ArrowSchema *schema, const char *name)
{
    struct ArrowSchema *column = new_node(name, pick(2) ? "i" : any_format());
    column->children[0] = new_node("item", any_format());
    column->n_children = pick(4) ? *column->format == '+' : *column->format != '+';
    schema->children[schema->n_children++] = column;
}

static void change(struct ArrowSchema *schema)
{
    struct ArrowSchema **children = schema->children;
    const size_t count = (size_t)schema->n_children;
    const size_t one = count ? pick(count) : 0;
    const size_t other = count ? pick(count) : 0;
    struct ArrowSchema *moved = children[one];
    const size_t kind = pick(count ? 12 : 7);
    if (kind < 3) {
        schema->format = any_format();
    } else if (kind == 3) {
        schema->flags ^= ARROW_FLAG_NULLABLE;
    } else if (kind == 4) {
        encode(schema);
    } else if (kind == 5 && pick(2)) {
        schema->name = any_name();
    } else if (kind == 5 || (kind == 6 && pick(4))) {
        char *name = ((struct node *)schema)->name;
        name[0] = (char)toupper(name[0]);
    } else if (kind < 9) {
        add_column(schema, any_name());
    } else if (kind == 9) {
        memmove((void *)&children[one], (void *)&children[one + 1],
                (count - one - 1) * sizeof(void *));
        schema->n_children--;
    } else {
        children[one] = children[other];
        children[other] = pick(8) ? moved : children[other];
    }
}

/* With the columns that the rule expects of the data. */
static struct ArrowSchema *starting_schema(const struct ArrowSchema *derived, const char *rule)
{
    node_count = 0;
    struct ArrowSchema *schema = copy_of(derived);
    if (strstr(rule, "mail=email"))
        schema->children[1]->name = "mail";
    if (strstr(rule, "note"))
        schema->children[schema->n_children++] = new_node("note", "u");
    return schema;
}

static void check_rule(const ctdc_shape *shape, const char *rule, unsigned flags)
{
    const char *seeds = getenv("CTDC_SEEDS");
    const long rounds = seeds ? strtol(seeds, NULL, 10) : 200;
    struct ArrowSchema derived;
    ctdc_pin *pin;
    long clean = 0;
    long wrong = 0;
    require(ctdc_pin_new(shape, rule, flags, &pin, &report));
    require(ctdc_pin_schema(pin, &derived, &report));
    for (long round = 0; round < rounds; round++) {
        struct ArrowSchema *schema = starting_schema(&derived, rule);
        for (size_t left = 1 + pick(MOST_CHANGES); left--;) {
            brief(ctdc_pin_check(pin, schema, &report));
            change(&nodes[pick(3) ? pick(node_count) : 0].schema);
        }
        char verdict[OUTCOME_SIZE];
        (void)snprintf(verdict, sizeof verdict, "%s",
                       outcome(pin_with(shape, rule, flags, schema)));
        clean += !strcmp(verdict, "ok");
        for (int again = 0; again < 2; again++)
            if (strcmp(verdict, outcome(ctdc_pin_check(pin, schema, &report))) != 0 && wrong++ < 3)
                printf("only a new pin says %s\n", verdict);
    }
    printf("%s: %ld of %ld pass\n", rule, clean, rounds);
    check(rule, !wrong && clean && clean < rounds);
    derived.release(&derived);
    ctdc_pin_free(pin);
}

/* Only the metadata says which field a column feeds. */
static void check_metadata(void)
{
    struct ArrowSchema derived;
    ctdc_pin *pin;
    require(ctdc_pin_new(&numbered_shape, NULL, 0, &pin, &report));
    require(ctdc_pin_schema(pin, &derived, &report));
    struct ArrowSchema *schema = starting_schema(&derived, "");
    schema->children[0]->name = "renamed";
    check_text("a column pairs by its id", brief(ctdc_pin_check(pin, schema, &report)), "ok");
    schema->children[0]->metadata = NULL;
    check("but not once that is gone", ctdc_pin_check(pin, schema, NULL) == CTDC_DRIFT);
    schema->children[0]->metadata = schema->children[1]->metadata;
    check("nor once it is another", ctdc_pin_check(pin, schema, NULL) == CTDC_DRIFT);
    schema->children[0]->metadata = derived.children[0]->metadata;
    check_text("it is back", brief(ctdc_pin_check(pin, schema, &report)), "ok");
    derived.release(&derived);
    ctdc_pin_free(pin);
}

static void check_malformed(void)
{
    ctdc_pin *pin;
    size_t passed = 0;
    require(ctdc_pin_new(&user_shape, NULL, 0, &pin, &report));
    struct ArrowSchema *schema = starting_schema(USER_SCHEMA, "");
    require(ctdc_pin_check(pin, schema, &report));
    for (struct node *node = nodes; node < nodes + node_count; node++) {
        const struct node sound = *node;
        for (int way = 0; way < (sound.schema.n_children ? 4 : 2); way++, *node = sound) {
            node->schema.format = way == 0 ? NULL : sound.schema.format;
            node->schema.n_children = way == 1 ? -1 : sound.schema.n_children;
            node->schema.children = way == 2 ? NULL : sound.schema.children;
            node->children[0] = way == 3 ? NULL : sound.children[0];
            passed += ctdc_pin_check(pin, schema, NULL) != CTDC_INVALID;
        }
    }
    check("a schema that has passed is refused once any node is malformed", !passed);
    schema->release = NULL;
    check("or once it is released", ctdc_pin_check(pin, schema, NULL) == CTDC_INVALID);
    ctdc_pin_free(pin);
}

/* The comparer needs malloc for so many columns, which shows whether it was asked. */
static void check_repeats(void)
{
    enum {
        EXTRAS = 1000
    };
    static struct ArrowSchema extras[EXTRAS];
    static char names[EXTRAS][16];
    struct ArrowSchema *columns[EXTRAS + 3] = {LEAF("lat", "g"), LEAF("lon", "g")};
    struct ArrowSchema *schema =
        SCHEMA(.format = "+s", .n_children = EXTRAS + 2, .children = columns);
    ctdc_pin *pin;
    for (int i = 0; i < EXTRAS; i++) {
        (void)snprintf(names[i], sizeof *names, "x%d", i);
        extras[i] = (struct ArrowSchema){.name = names[i], .format = "i"};
        columns[2 + i] = &extras[i];
    }
    require(ctdc_pin_new(&geo_shape, "backward", 0, &pin, &report));
    long made[3] = {allocations.made};
    for (int round = 1; round < 3; round++) {
        for (schema->n_children = EXTRAS; schema->n_children <= EXTRAS + 2; schema->n_children++)
            require(ctdc_pin_check(pin, schema, &report));
        made[round] = allocations.made;
    }
    check("schemas that come in turns are compared once", made[1] > made[0] && made[2] == made[1]);

    struct ArrowSchema *loop = NEST("loop", "+l", NULL, NULL);
    loop->children[0] = loop->children[1] = loop;
    columns[EXTRAS + 2] = NEST("either", "+ud:0", loop);
    check_text("what the comparer does not look into may be malformed",
               brief(ctdc_pin_check(pin, schema, &report)), "ok");
    ctdc_pin_free(pin);
}

int main(void)
{
    static const char *const rules[] = {
        "exact",
        "exact_ordered",
        "exact_ordered_ci, widen",
        "exact_by_position",
        "backward",
        "backward, widen, strict_optional",
        "forward",
        "backward, rename(mail=email), ignore(note, address.zip)",
        "forward, ignore(address.city), optional(id)",
        "exact_ordered, ignore(note)",
        "backward, widen, boolean(*)",
        "backward, optional(address.*)",
    };
    for (size_t i = 0; i < COUNT(rules); i++) {
        check_rule(&user_shape, rules[i], 0);
        check_rule(&mixed_shape, rules[i], i % 2 ? CTDC_PIN_LOOSE_NULLS : 0);
    }
    check_rule(&wide_shape, "exact", 0);
    check_rule(&wide_shape, "backward", 0);
    check_rule(&unmarked_shape, "backward, keyed(pairs), counted_by(items=n), present_if(age=has)",
               0);
    check_metadata();
    check_malformed();
    check_repeats();
    return 0;
}
