/* The pin's verdict on Arrow schemas, under each policy and option. */
#include "support/allocations.h"
#include "support/events.h"
#include "support/runtime.h"

struct account {
    int64_t id;
    char name[16];
    struct geo home;
    maybe_int32 age;
};
CTDC_DESCRIBE(account_shape, struct account);

#define ID LEAF("id", "l")
#define NAME LEAF("name", "u")
#define LAT LEAF("lat", "g")
#define LON LEAF("lon", "g")
#define HOME STRUCT("home", LAT, LON)
#define AGE LEAF("age", "i")

static const char *verdict(const ctdc_shape *shape, const char *rule,
                           const struct ArrowSchema *schema)
{
    return brief(pin_with(shape, rule, 0, schema));
}

static void check_policies(const char *name, const struct ArrowSchema *schema, const char *expected)
{
    static const char *const policies[] = {"exact",
                                           "exact_unordered_ci",
                                           "exact_ordered",
                                           "exact_ordered_ci",
                                           "exact_by_position",
                                           "backward",
                                           "forward",
                                           "full"};
    char passes[COUNT(policies) + 1] = "";
    for (size_t i = 0; i < COUNT(policies); i++) {
        const char *found = verdict(&account_shape, policies[i], schema);
        passes[i] = !strncmp(found, "ok", 2) ? '+' : !strncmp(found, "drift", 5) ? '-' : '?';
    }
    check_text(name, passes, expected);
}

static void check_each_policy(void)
{
    check_policies("the same", TABLE(ID, NAME, HOME, AGE), "++++++++");
    check_policies("reordered", TABLE(NAME, ID, HOME, AGE), "++---+++");
    check_policies("reordered inside", TABLE(ID, NAME, STRUCT("home", LON, LAT), AGE), "++--++++");
    check_policies("in capitals", TABLE(LEAF("ID", "l"), NAME, HOME, AGE), "++-++--+");
    check_policies("renamed", TABLE(LEAF("key", "l"), NAME, HOME, AGE), "----+--+");
    check_policies("an extra column", TABLE(ID, NAME, HOME, AGE, LEAF("x", "b")), "-----+-+");
    check_policies("an extra field inside",
                   TABLE(ID, NAME, STRUCT("home", LAT, LON, LEAF("alt", "g")), AGE), "-----+-+");
    check_policies("without an optional column", TABLE(ID, NAME, HOME), "-----+++");
    check_policies("without a required column", TABLE(NAME, HOME, AGE), "------++");
    check_policies("without a field inside", TABLE(ID, NAME, STRUCT("home", LAT), AGE), "------++");
    check_policies("another type", TABLE(LEAF("id", "i"), NAME, HOME, AGE), "-------+");
    check_policies("a column twice", TABLE(ID, NAME, HOME, AGE, ID), "-------+");
    check_policies("a column in another's place too", TABLE(NAME, NAME, HOME, AGE), "-------+");
    check_policies("a moved column twice", TABLE(AGE, NAME, HOME, AGE), "-------+");
    check_policies("all nullable",
                   nullable(TABLE(nullable(ID), nullable(NAME), nullable(HOME), nullable(AGE))),
                   "++++++++");
    check_policies("no names",
                   TABLE(LEAF(NULL, "l"), LEAF("", "u"),
                         STRUCT(NULL, LEAF(NULL, "g"), LEAF(NULL, "g")), LEAF(NULL, "i")),
                   "----+--+");
}

static void check_words(const char *name, const char *rule, const struct ArrowSchema *schema,
                        const char *expected)
{
    check_text(name, outcome(pin_with(&account_shape, rule, 0, schema)), expected);
}

#define BREAKS "drift: 'Arrow schema' breaks contract 'struct account' "

static void check_messages(void)
{
    check_words("a type inside", NULL, TABLE(ID, NAME, STRUCT("home", LAT, LEAF("lon", "f")), AGE),
                BREAKS "(exact): field 'home.lon' is float, expected double; the option 'widen' "
                       "would allow it [ctdc-type]");
    check_words("names that differ in case", NULL, TABLE(ID, LEAF("ID", "l"), NAME, HOME, AGE),
                BREAKS
                "(exact): field 'ID' collides with 'id' when case is ignored [ctdc-duplicate]");
    check_words("a duplicate", "backward", TABLE(ID, ID, NAME, HOME),
                BREAKS "(backward): field 'id' collides with 'id' [ctdc-duplicate]");
    check_words("a type that C lacks", NULL, TABLE(LEAF("id", "tDs"), NAME, HOME, AGE),
                BREAKS "(exact): field 'id' is Arrow duration 'tDs', expected int64 [ctdc-type]");
    check_words("which may go unused", "backward", TABLE(ID, NAME, HOME, NEST("u", "+ud:0", ID)),
                "ok");
    check_words(
        "a layout policy", "layout", TABLE(ID),
        "invalid: 'layout' is about bytes in memory; data needs a structural policy [ctdc-usage]");
    check_text("an unknown policy", verdict(&account_shape, "backwards", TABLE(ID)),
               "invalid: usage");
    check_text("unknown flags", brief(pin_with(&account_shape, NULL, 2, TABLE(ID))),
               "invalid: usage");
    check_words("no struct of columns", "full", ID,
                "invalid: the Arrow schema has the format 'l', not that of a struct of columns "
                "[ctdc-usage]");
}

static void check_options(void)
{
    const struct ArrowSchema *renamed = TABLE(ID, NAME, HOME, LEAF("Age", "i"));
    const ctdc_shape *shape = &account_shape;
    check_text("a likely rename warns", verdict(shape, "backward", renamed), "ok: rename age");
    check_text("rename", verdict(shape, "backward, rename(Age=age)", renamed), "ok");
    check_text("case_sensitive", verdict(shape, "exact, case_sensitive", renamed),
               "drift: missing age; extra Age");
    check_text("warn", verdict(shape, "exact, warn", TABLE(ID, NAME, HOME)), "ok: missing age");
    check_text("ignore",
               verdict(shape, "exact, ignore(x)", TABLE(ID, NAME, HOME, AGE, LEAF("x", "n"))),
               "ok");
    check_text("a path that names nothing",
               verdict(shape, "exact, ignore(x)", TABLE(ID, NAME, HOME, AGE)), "invalid: usage");
    check_text("widen", verdict(shape, "exact, widen", TABLE(LEAF("id", "I"), NAME, HOME, AGE)),
               "ok");
    check_text(
        "strict_optional",
        verdict(shape, "exact, strict_optional", TABLE(nullable(ID), NAME, HOME, nullable(AGE))),
        "drift: optional id");
}

static struct ArrowSchema *at(struct ArrowSchema *schema, const char *path)
{
    for (; *path; path++)
        schema = schema->children[*path - '0'];
    return schema;
}

static void check_elements(void)
{
    struct ArrowSchema *schema = USER_SCHEMA;
    check_text("the nested schema", verdict(&user_shape, NULL, schema), "ok");
    at(schema, "4020")->flags = 0;
    nullable(at(schema, "40301"));
    at(schema, "501")->flags = 0;
    check_text(
        "elements and map values, both ways", verdict(&user_shape, "backward", schema),
        "drift: optional events[].tags[]; optional events[].attrs<value>; optional metrics<value>");
    check_text("with loose nulls", brief(pin_with(&user_shape, NULL, CTDC_PIN_LOOSE_NULLS, schema)),
               "ok");

    schema = USER_SCHEMA;
    at(schema, "40")->n_children = 2;
    check_text("a subset inside a list", verdict(&user_shape, "forward", schema), "ok");
    check_text("which is not enough", verdict(&user_shape, "backward", schema),
               "drift: missing events[].tags; missing events[].attrs");
    at(schema, "500")->format = "l";
    check_text("a map's key", verdict(&user_shape, "forward", schema), "drift: type metrics<key>");
}

static void check_no_allocation(void)
{
    struct ArrowSchema *schema = USER_SCHEMA;
    ctdc_pin *pin;
    require(ctdc_pin_new(&user_shape, "exact, boolean(age)", 0, &pin, &report));
    at(schema, "2")->format = "b";
    const long before = allocations.made;
    require(ctdc_pin_check(pin, schema, &report));
    at(schema, "2")->format = "i";
    require(ctdc_pin_check(pin, schema, &report));
    check("a passing pin allocates nothing, on either path", before && allocations.made == before);
    ctdc_pin_free(pin);
}

static void check_pairs(const char *rule, const struct ArrowSchema *header, const int64_t *expected)
{
    int64_t fields[4];
    ctdc_pin *pin;
    require(ctdc_pin_new(&account_shape, rule, 0, &pin, &report));
    require(ctdc_pin_pair(pin, header, fields, &report));
    check(rule, !memcmp(fields, expected, (size_t)header->n_children * sizeof *fields));
    ctdc_pin_free(pin);
}

static void check_pairing(void)
{
    const struct ArrowSchema *header = TABLE(LEAF("AGE", "u"), LEAF("key", "u"), NAME, NAME);
    check_pairs("exact", header, VALUES(int64_t, 3, -1, 1, -1));
    check_pairs("backward, rename(key=id)", header, VALUES(int64_t, -1, 0, 1, -1));
    check_pairs("exact_by_position", header, VALUES(int64_t, 0, 1, 2, 3));
    check_pairs("exact, ignore(name)", header, VALUES(int64_t, 2, -1, -1, -1));
}

static void check_malformed(void)
{
    struct ArrowSchema *loop = NEST("loop", "+l", NULL);
    loop->children[0] = loop;
    check_words("a list with no child", NULL, TABLE(LEAF("a", "+l")),
                "invalid: the Arrow schema is malformed: 'a' has the wrong number of children "
                "[ctdc-usage]");
    check_words("a cycle", NULL, TABLE(loop),
                "invalid: the Arrow schema is malformed: 'loop' nests too deep [ctdc-usage]");
    const struct ArrowSchema *schemas[] = {
        TABLE(ID, NULL, HOME, AGE),
        TABLE(ID, LEAF("name", NULL), HOME, AGE),
        TABLE(NEST("m", "+m", ID)),
        TABLE(NEST("m", "+m", STRUCT("entries", ID))),
        TABLE(NEST("r", "+r", NAME, ID)),
        TABLE(SCHEMA(.format = "u", .dictionary = ID)),
        SCHEMA(.format = "+s", .n_children = 4),
        SCHEMA(.format = "+s", .n_children = -1),
        &(struct ArrowSchema){.format = "+s"},
        NULL,
    };
    for (size_t i = 0; i < COUNT(schemas); i++)
        check_text("a malformed schema", verdict(&account_shape, "full", schemas[i]),
                   "invalid: usage");
}

/* A shape from text, since not every compiler has _BitInt. */
static void check_odd_width(void)
{
    ctdc_shape *shape = NULL;
    check("a shape with a _BitInt is read",
          !ctdc_shape_from_text("ctdc shape version 1, target 64-little;"
                                "struct odd (size 4, align 4) { a: int28 at 0; } end;",
                                &shape, NULL));
    check("a _BitInt pins as a bit-field does",
          pin_with(shape, "exact", 0, TABLE(LEAF("a", "i"))) == CTDC_OK);
    ctdc_shape_free(shape);
}

int main(void)
{
    check_each_policy();
    check_messages();
    check_options();
    check_elements();
    check_no_allocation();
    check_pairing();
    check_odd_width();
    check_malformed();
    return 0;
}
