/* A value that does not fit is an error with its row and path, in either direction. */
#include "support/events.h"
#include "support/runtime.h"

enum color {
    RED,
    GREEN
};

/* Reads a batch of one column, `x`, into a struct of these fields. */
#define CHECK_READ(fields, rule, column, array, expected)                                          \
    do {                                                                                           \
        struct row {                                                                               \
            fields;                                                                                \
        } rows[4];                                                                                 \
        CTDC_DESCRIBE(shape, struct row);                                                          \
        struct ArrowArray *x = array;                                                              \
        check_text(#fields, outcome(READ(shape, rule, TABLE(column), BATCH(x->length, x), rows)),  \
                   expected);                                                                      \
    } while (0)

#define BAD(row, text) "bad value: row " #row ": field " text " [ctdc-value]"
#define X(format) LEAF("x", format)
#define LIST_OF(format) NEST("x", "+l", LEAF("", format))
#define LISTS(items, ...)                                                                          \
    ARRAY(ARGUMENT_COUNT(__VA_ARGS__), BUFFERS(NULL, VALUES(int32_t, 0, __VA_ARGS__)),             \
          CHILDREN(items))

static const uint8_t second_is_null[] = {0xfd};

static void check_nulls(void)
{
    struct ArrowArray *numbers = valid_at(second_is_null, NUMBERS(int32_t, 1, 2, 3));
    CHECK_READ(int32_t x, NULL, X("i"), numbers, BAD(2, "'x' is null, but is required"));
    CHECK_READ(int32_t x CTDC_DEFAULT(1), NULL, X("i"), numbers,
               BAD(2, "'x' is null, but is required"));
    CHECK_READ(int32_t x CTDC_OPTIONAL, NULL, X("i"), numbers,
               BAD(2, "'x' is null, but has no flag or pointer to say so"));
    CHECK_READ(maybe_int32 x, NULL, X("i"), numbers, "ok");
    CHECK_READ(char *x, NULL, X("u"), valid_at(second_is_null, STRINGS("a", 1, 1)),
               BAD(2, "'x' is null, but is required"));
    CHECK_READ(CTDC_LIST(int32_t) x, NULL, LIST_OF("i"), LISTS(numbers, 1, 1, 3),
               BAD(3, "'x[]' is null, but is required"));
    CHECK_READ(
        struct { int32_t a; } * x CTDC_OPTIONAL, NULL, STRUCT("x", LEAF("a", "i")),
        valid_at(second_is_null, BATCH(3, numbers)), "ok");
    CHECK_READ(
        int32_t x;
        int32_t y, "forward", X("i"), NUMBERS(int32_t, 1),
        "drift: field 'y' has no column to feed it and no default, and is required [ctdc-missing]");
    CHECK_READ(int32_t x, "full", X("u"), STRINGS("1", 1),
               "drift: field 'x' is string, which cannot be read as int32 [ctdc-type]");
}

static void check_ranges(void)
{
    CHECK_READ(unsigned x : 3, NULL, X("C"), NUMBERS(uint8_t, 7, 8),
               BAD(2, "'x' is 8, which does not fit uint3"));
    CHECK_READ(unsigned x : 3, NULL, X("l"), NUMBERS(int64_t, 0, -1),
               BAD(2, "'x' is -1, which does not fit uint3"));
    CHECK_READ(signed x : 8, NULL, X("L"), NUMBERS(uint64_t, 127, 128),
               BAD(2, "'x' is 128, which does not fit int8"));
    CHECK_READ(signed x : 4, NULL, X("c"), NUMBERS(int8_t, -8, -9),
               BAD(2, "'x' is -9, which does not fit int4"));
    CHECK_READ(int x, "exact, boolean(x)", X("i"), NUMBERS(int32_t, 1, 2),
               BAD(2, "'x' is 2, which is neither 0 nor 1"));
    CHECK_READ(CTDC_DECIMAL(3, 1) x, NULL, X("d:3,1,64"), NUMBERS(int64_t, 999, -999, -1000),
               BAD(3, "'x' has more than the 3 digits of its decimal"));
    CHECK_READ(CTDC_DECIMAL(38, 0) x, NULL, X("d:38,0,256"),
               ARRAY(1, BUFFERS(NULL, VALUES(int64_t, 1, 0, 0, 1))),
               BAD(1, "'x' has more than the 38 digits of its decimal"));
    CHECK_READ(ctdc_time_millis x, NULL, X("ttm"), NUMBERS(int32_t, 86399999, -1),
               BAD(2, "'x' is -1, which is no time of day"));
    CHECK_READ(enum color x, NULL, X("u"), STRINGS("REDred", 3, 6),
               BAD(2, "'x' is 'red', which is not one of its enumerators, such as 'RED'"));
    CHECK_READ(enum color x, NULL, X("u"), STRINGS("GREEN", 5, 5),
               BAD(2, "'x' is '', which is not one of its enumerators, such as 'RED'"));
}

static void check_lengths(void)
{
    struct ArrowArray *items = NUMBERS(int32_t, 1, 2, 3, 4, 5);
    CHECK_READ(char x[4], NULL, X("u"), STRINGS("abcabcd", 3, 7),
               BAD(2, "'x' has 4 bytes, but its array holds at most 3"));
    CHECK_READ(char x[3] CTDC_COUNTED_BY(n);
               int n, NULL, X("u"), STRINGS("abcabcd", 3, 7),
               BAD(2, "'x' has 4 bytes, but its array holds at most 3"));
    CHECK_READ(char *x, NULL, X("u"), STRINGS("aa\0b", 1, 4),
               BAD(2, "'x' has a zero byte, which would end a C string"));
    CHECK_READ(int32_t x[3], NULL, LIST_OF("i"), LISTS(items, 3, 5),
               BAD(2, "'x' has 2 elements, but its array holds exactly 3"));
    CHECK_READ(int32_t x[2] CTDC_COUNTED_BY(n);
               int n, NULL, LIST_OF("i"), LISTS(items, 2, 5),
               BAD(2, "'x' has 3 elements, but its array holds at most 2"));
    CHECK_READ(int32_t * x CTDC_COUNTED_BY(n);
               unsigned n : 2, NULL, LIST_OF("i"), LISTS(items, 1, 5),
               BAD(2, "'x' has 4 elements, more than its count can say"));
}

struct sharing {
    int32_t *xs CTDC_COUNTED_BY(count);
    int32_t *ys CTDC_COUNTED_BY(count);
    int count;
    int32_t a CTDC_PRESENT_IF(is_set);
    int32_t b CTDC_PRESENT_IF(is_set);
    bool is_set;
};
CTDC_DESCRIBE(sharing_shape, struct sharing);

static void check_sharing(void)
{
    struct sharing rows[2];
    const struct ArrowSchema *schema =
        TABLE(NEST("xs", "+l", X("i")), NEST("ys", "+l", X("i")), LEAF("a", "i"), LEAF("b", "i"));
    struct ArrowArray *full = NUMBERS(int32_t, 1, 2, 3);
    struct ArrowArray *gap = valid_at(second_is_null, NUMBERS(int32_t, 1, 2));
    struct ArrowArray *lists = LISTS(full, 1, 2);
    check_text("fields that agree",
               outcome(READ(sharing_shape, NULL, schema, BATCH(2, lists, lists, gap, gap), rows)),
               "ok");
    check_text("one count",
               outcome(READ(sharing_shape, NULL, schema,
                            BATCH(2, lists, LISTS(full, 1, 3), gap, gap), rows)),
               BAD(2, "'ys' has 2 elements, but shares its count with a field that has 1"));
    check_text("one flag",
               outcome(READ(sharing_shape, NULL, schema, BATCH(2, lists, lists, full, gap), rows)),
               BAD(2, "'b' is null, but shares its flag with a field that is not"));
}

#define OUT_OF_BOUNDS(row)                                                                         \
    "invalid: row " #row                                                                           \
    ": field 'x' is malformed: an offset or index is out of bounds [ctdc-usage]"
#define MALFORMED(text) "invalid: field 'x' is malformed: its array " text " [ctdc-usage]"

static void check_malformed(void)
{
    struct ArrowArray *keys = NUMBERS(int8_t, 0, 1);
    keys->dictionary = STRINGS("a", 1);
    CHECK_READ(char *x, NULL, SCHEMA(.name = "x", .format = "c", .dictionary = X("u")), keys,
               OUT_OF_BOUNDS(2));
    CHECK_READ(char *x, NULL, X("u"), STRINGS("abc", 9, 3), OUT_OF_BOUNDS(1));
    CHECK_READ(char *x, NULL, X("u"), STRINGS("abc", 2, 1, 3), OUT_OF_BOUNDS(2));
    CHECK_READ(enum color x, NULL, X("u"), STRINGS("RED", 9, 3), OUT_OF_BOUNDS(1));
    CHECK_READ(enum color x, NULL, X("u"), STRINGS("RED", 3, 0, 3), OUT_OF_BOUNDS(2));
    CHECK_READ(char *x, NULL, X("vu"), ARRAY(1, BUFFERS(NULL, VALUES(int32_t, 13, 0, 0, 0), NULL)),
               OUT_OF_BOUNDS(1));
    CHECK_READ(CTDC_LIST(int32_t) x, NULL, LIST_OF("i"), LISTS(NUMBERS(int32_t, 1), 1, 2),
               OUT_OF_BOUNDS(2));
    CHECK_READ(int32_t x, NULL, NEST("x", "+r", X("i"), X("i")),
               ARRAY(3, CHILDREN(NUMBERS(int32_t, 2), NUMBERS(int32_t, 7))), OUT_OF_BOUNDS(3));
    CHECK_READ(char *x, NULL, X("u"), NUMBERS(int32_t, 1),
               MALFORMED("has the wrong number of buffers"));
    CHECK_READ(int32_t x, NULL, X("i"), ARRAY(1, BUFFERS(NULL, NULL)), MALFORMED("lacks a buffer"));
    CHECK_READ(int32_t x, NULL, X("i"), sliced(-1, 1, NUMBERS(int32_t, 1)),
               MALFORMED("has an impossible offset or length"));
    CHECK_READ(char *x, NULL, SCHEMA(.name = "x", .format = "c", .dictionary = X("u")),
               NUMBERS(int8_t, 0), MALFORMED("is missing"));
}

CTDC_DESCRIBE(geo_shape, struct geo);

static void check_batches(void)
{
    struct geo rows[3];
    const struct ArrowSchema *schema = TABLE(LEAF("lat", "g"), LEAF("lon", "g"));
    struct ArrowArray *full = NUMBERS(double, 1, 2, 3);
    struct ArrowArray *gap = valid_at(second_is_null, NUMBERS(double, 1, 2, 3));
    ctdc_pin *pin;
    ctdc_reader *reader;
    require(ctdc_pin_new(&geo_shape, NULL, 0, &pin, &report));
    require(ctdc_reader_new(pin, schema, &reader, &report));
    require(ctdc_reader_read(reader, BATCH(3, full, full), rows, sizeof *rows, &report));
    const ctdc_status status = ctdc_reader_read(
        reader, BATCH(3, valid_at(VALUES(uint8_t, 3), NUMBERS(double, 1, 2, 3)), gap), rows,
        sizeof *rows, &report);
    CHECK(ctdc_report_finding(report, 0)->row == 5);
    check_text("the first bad row, counted across batches", brief(status), "bad value: value lon");
    ctdc_reader_free(reader);
    ctdc_pin_free(pin);

    check_text("a null row",
               outcome(READ(geo_shape, NULL, schema, valid_at(second_is_null, BATCH(3, full, full)),
                            rows)),
               "bad value: row 2: the whole row is null [ctdc-value]");
    check_text(
        "a short column",
        outcome(READ(geo_shape, NULL, schema, BATCH(3, full, NUMBERS(double, 1)), rows)),
        "invalid: field 'lon' is malformed: its array is shorter than its parent [ctdc-usage]");
    check_text(
        "too few columns", outcome(READ(geo_shape, NULL, schema, BATCH(3, full), rows)),
        "invalid: the batch is malformed: its array has the wrong number of children [ctdc-usage]");
    check_text("rows of another type",
               outcome(read_rows(&geo_shape, NULL, schema, BATCH(3, full, full), rows, 8)),
               "invalid: the rows are of 8 bytes, but the shape is of 16 [ctdc-usage]");
    check_text("a misspelt path",
               outcome(write_rows(&geo_shape, "exact, ignore(lot)", rows, 0, sizeof *rows)),
               "invalid: in the rule, 'lot' names no field of the rows that its option suits "
               "[ctdc-usage]");
}

#define CHECK_WRITE(fields, expected, ...)                                                         \
    do {                                                                                           \
        const struct row {                                                                         \
            fields;                                                                                \
        } rows[] = {__VA_ARGS__};                                                                  \
        CTDC_DESCRIBE(shape, struct row);                                                          \
        check_text(#fields, outcome(WRITE(shape, rows)), expected);                                \
        CHECK(!exported.batch.release);                                                            \
    } while (0)

static void check_writes(void)
{
    CHECK_WRITE(const char *x, BAD(2, "'x' is a null pointer, but is required"), {"a"}, {NULL});
    CHECK_WRITE(CTDC_MAYBE(const char *) x,
                BAD(2, "'x' is a null pointer, but is said to be present"), {{false, NULL}},
                {{true, NULL}});
    CHECK_WRITE(struct geo * x, BAD(1, "'x' is a null pointer, but is required"), {NULL});
    CHECK_WRITE(char x[2], BAD(2, "'x' fills its 2 bytes with no terminator"), {"a"}, {{'a', 'b'}});
    CHECK_WRITE(enum color x, BAD(2, "'x' is 2, which is not one of its enumerators"), {GREEN},
                {2});
    CHECK_WRITE(CTDC_LIST(int) x, BAD(2, "'x' is a null pointer, but has a count of 1"),
                {{NULL, 0}}, {{NULL, 1}});
    CHECK_WRITE(int x[2] CTDC_COUNTED_BY(n);
                int n, BAD(2, "'x' has a count of 3, but its array holds at most 2"), {.n = 2},
                {.n = 3});
    CHECK_WRITE(int x[2] CTDC_COUNTED_BY(n); int n, BAD(1, "'x' has a count of -1"), {.n = -1});
    CHECK_WRITE(CTDC_DECIMAL(2, 0) x, BAD(2, "'x' has more than the 2 digits of its decimal"),
                {{99, 0}}, {{100, 0}});
    CHECK_WRITE(CTDC_LIST(const uint8_t) x,
                "invalid: row 1: field 'x' takes the batch past Arrow's 32-bit offsets; write "
                "fewer rows at once [ctdc-usage]",
                {{VALUES(uint8_t, 0), (size_t)INT32_MAX + 1}});

    static const char *const broken[] = {
        "caf\xe9",          "\x80",     "\xc0\xaf",        "\xed\xa0\x80",
        "\xf4\x90\x80\x80", "\xe2\x82", "\xf8\x88\x80\x80"};
    for (size_t i = 0; i < COUNT(broken); i++)
        CHECK_WRITE(const char *x, BAD(2, "'x' is not valid UTF-8"),
                    {"\xc2\x80\xe2\x82\xac\xf4\x8f\xbf\xbf"}, {broken[i]}, {"\xac"});
}

int main(void)
{
    check_nulls();
    check_ranges();
    check_lengths();
    check_sharing();
    check_malformed();
    check_batches();
    check_writes();
    return 0;
}
