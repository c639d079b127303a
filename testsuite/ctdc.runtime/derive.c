/* The Arrow schema of each kind of field, and the fields that have none. */
#include "support/events.h"
#include "support/runtime.h"

enum color {
    RED,
    GREEN
};

struct everything {
    bool b;
    char c;
    uint16_t u16 CTDC_DEFAULT(7);
    int wide : 9;
    float f CTDC_DEFAULT(0.5);
    enum color color CTDC_DEFAULT(GREEN);
    char text[4] CTDC_NAME("the \"text\"") CTDC_DEFAULT("n/a");
    char raw[4] __attribute__((nonstring));
    CTDC_LIST(uint8_t) bytes;
    double point[3];
    ctdc_date day;
    ctdc_time_millis tm;
    ctdc_time_micros tu;
    ctdc_timestamp at;
    ctdc_timestamp_millis at_ms;
    ctdc_local_timestamp_nanos local;
    CTDC_DECIMAL(9, 2) price;
    int spare CTDC_RESERVED;
    struct geo *where CTDC_OPTIONAL;
};
CTDC_DESCRIBE(everything_shape, struct everything);

static char *print_schema(char *end, const struct ArrowSchema *schema)
{
    end += sprintf(end, "%s=%s%s", schema->name, schema->format,
                   schema->flags & ARROW_FLAG_NULLABLE ? "?" : "");
    if (schema->metadata) {
        int32_t sizes[3];
        memcpy(sizes, schema->metadata, 8);
        memcpy(&sizes[2], schema->metadata + 8 + sizes[1], 4);
        end += sprintf(end, "{%d %.*s %.*s}", sizes[0], sizes[1], schema->metadata + 8, sizes[2],
                       schema->metadata + 12 + sizes[1]);
    }
    for (int64_t i = 0; i < schema->n_children; i++)
        end = print_schema(end + sprintf(end, i ? " " : "("), schema->children[i]);
    return end + sprintf(end, "%s", schema->n_children ? ")" : "");
}

static void check_derived(const ctdc_shape *shape, const char *expected)
{
    static const char *const rules[] = {"exact",
                                        "exact_ordered, strict_optional",
                                        "exact_ordered_ci",
                                        "exact_by_position",
                                        "backward",
                                        "forward"};
    char text[2048];
    struct ArrowSchema schema;
    ctdc_pin *pin;
    require(ctdc_pin_new(shape, NULL, 0, &pin, &report));
    require(ctdc_pin_schema(pin, &schema, &report));
    ctdc_pin_free(pin);
    print_schema(text, &schema);
    check_text("the derived schema", text, expected);
    for (size_t i = 0; i < COUNT(rules); i++)
        check_text(rules[i], outcome(pin_with(shape, rules[i], 0, &schema)), "ok");

    struct ArrowSchema moved = *schema.children[0];
    schema.children[0]->release = NULL;
    schema.release(&schema);
    check("a child can be moved out", !schema.release && strlen(moved.format) == 1);
    moved.release(&moved);
}

#define CHECK_REFUSED(fields, message)                                                             \
    do {                                                                                           \
        struct row {                                                                               \
            int id;                                                                                \
            fields;                                                                                \
        };                                                                                         \
        CTDC_DESCRIBE(shape, struct row);                                                          \
        check_text(#fields, outcome(pin_with(&shape, NULL, 0, NULL)),                              \
                   "invalid: field " message " [ctdc-unsupported]");                               \
    } while (0)

#define NO_PLACE " has no place in Arrow data: it "

union either {
    int i;
    float f;
};

static void check_refusals(void)
{
    CHECK_REFUSED(union either u, "'u'" NO_PLACE "is union either");
    CHECK_REFUSED(
        union {
            int i;
            float f;
        },
        "'i'" NO_PLACE "is in a union");
    CHECK_REFUSED(CTDC_LIST(void *) p, "'p[]'" NO_PLACE "is void *");
    CHECK_REFUSED(int *p, "'p'" NO_PLACE "is int32 *");
    CHECK_REFUSED(struct row * next CTDC_OPTIONAL,
                  "'next'" NO_PLACE "is of a type that contains itself");
    CHECK_REFUSED(struct hidden * h, "'h'" NO_PLACE "is of an incomplete type");
    CHECK_REFUSED(int rest[] CTDC_COUNTED_BY(id), "'rest'" NO_PLACE "is a flexible array");
    CHECK_REFUSED(double _Complex z, "'z'" NO_PLACE "is double complex");

    struct twins {
        int a CTDC_FIELD_ID(2);
        int b CTDC_FIELD_ID(2);
        int c CTDC_FIELD_ID(3);
    };
    CTDC_DESCRIBE(twins_shape, struct twins);
    check_text("two fields with one id", outcome(pin_with(&twins_shape, NULL, 0, NULL)),
               "invalid: field 'b' has the same id as an earlier field [ctdc-duplicate]");
    check_text("unless one is ignored",
               outcome(pin_with(&twins_shape, "exact, ignore(a)", 0,
                                TABLE(LEAF("b", "i"), LEAF("c", "i")))),
               "ok");

    CTDC_DESCRIBE(color_shape, enum color);
    check_text("an enum is no row", outcome(pin_with(&color_shape, NULL, 0, NULL)),
               "invalid: 'enum color' is not a struct of fields, so it cannot be a row "
               "[ctdc-unsupported]");
}

struct formats {
    CTDC_DECIMAL(9, 2) price;
    ctdc_timestamp at;
    ctdc_local_timestamp local;
    int32_t pair[2];
};
CTDC_DESCRIBE(formats_shape, struct formats);

static void check_format(struct ArrowSchema *column, const char *expected)
{
    check_text(column->format, brief(pin_with(&formats_shape, "forward", 0, TABLE(column))),
               expected);
}

static void check_formats(void)
{
    check_format(LEAF("price", "d:9,2,128"), "ok");
    check_format(LEAF("price", "d:9,2,32"), "ok");
    check_format(LEAF("price", "d:9,3"), "drift: type price");
    check_format(LEAF("price", "d:9,-2"), "drift: type price");
    check_format(LEAF("price", "d:9,2,100"), "drift: type price");
    check_format(LEAF("price", "d:9"), "drift: type price");
    check_format(LEAF("at", "tsu:Europe/Oslo"), "ok");
    check_format(LEAF("at", "tsu:"), "drift: type at");
    check_format(LEAF("at", "tsn:UTC"), "drift: type at");
    check_format(LEAF("at", "l"), "drift: type at");
    check_format(LEAF("local", "tsu:"), "ok");
    check_format(LEAF("local", "tsu:UTC"), "drift: type local");
    check_format(NEST("pair", "+w:2", LEAF("", "i")), "ok");
    check_format(NEST("pair", "+w:3", LEAF("", "i")), "drift: capacity pair");
    check_format(NEST("pair", "+vL", LEAF("", "i")), "ok");
    check_format(LEAF("pair", ""), "drift: type pair");
}

int main(void)
{
    check_derived(
        &user_shape,
        "=+s(id=l email=u age=i? address=+s(street=u city=u zip=i? geo=+s(lat=g lon=g)) "
        "events=+l(item=+s(kind=u at=l tags=+l(item=u?) attrs=+m(entries=+s(key=u value=u)))) "
        "metrics=+m(entries=+s(key=u value=i?)))");
    check_derived(
        &everything_shape,
        "=+s(b=b c=c u16=S{1 ctdc.default 7} wide=s f=f{1 ctdc.default 0.5} "
        "color=u{2 ctdc.default GREEN} the \"text\"=u{1 ctdc.default n/a} raw=w:4 bytes=z "
        "point=+w:3(item=g) day=tdD tm=ttm tu=ttu at=tsu:UTC at_ms=tsm:UTC local=tsn: "
        "price=d:9,2 where=+s?(lat=g lon=g))");
    check_refusals();
    check_formats();
    return 0;
}
