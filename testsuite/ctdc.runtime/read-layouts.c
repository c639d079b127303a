/* Batches that ctdc would not write itself: other layouts, other orders and fewer columns. */
#include "support/events.h"
#include "support/runtime.h"

struct word {
    const char *w CTDC_OPTIONAL;
};
CTDC_DESCRIBE(word_shape, struct word);

static void check_words(const char *name, struct ArrowSchema *column,
                        const struct ArrowArray *batch, const char *expected)
{
    struct word rows[8];
    char text[256] = "";
    require(READ(word_shape, NULL, TABLE(column), batch, rows));
    for (int64_t i = 0, at = 0; i < batch->length; i++)
        at += sprintf(text + at, "%s,", rows[i].w ? rows[i].w : "-");
    check_text(name, text, expected);
}

struct view {
    int32_t length;
    union {
        char text[12];
        struct {
            char prefix[4];
            int32_t buffer;
            int32_t offset;
        };
    };
};

static void check_strings(void)
{
    check_words(
        "offsets add up", LEAF("w", "u"),
        sliced(
            1, 2,
            BATCH(3, sliced(1, 3, valid_at(VALUES(uint8_t, 0xb), STRINGS("abbcccd", 1, 3, 6, 7))))),
        "-,d,");
    check_words("large strings", LEAF("w", "U"),
                BATCH(2, ARRAY(2, BUFFERS(NULL, VALUES(int64_t, 1, 2, 4), "xabc"))), "a,bc,");
    check_words("empty strings with no bytes", LEAF("w", "u"), BATCH(2, STRINGS(NULL, 0, 0)), ",,");
    check_words("an empty batch with no buffers", LEAF("w", "u"),
                BATCH(0, ARRAY(0, BUFFERS(NULL, NULL, NULL))), "");

    struct view views[3] = {{.length = 12}, {.length = 13, .buffer = 1, .offset = 2}};
    memcpy(views[0].text, "twelve bytes", sizeof views->text);
    memcpy(views[1].prefix, "thir", sizeof views->prefix);
    check_words(
        "views", LEAF("w", "vu"),
        BATCH(3, ARRAY(3, BUFFERS(NULL, views, "", "..thirteen here", VALUES(int64_t, 0, 15)))),
        "twelve bytes,thirteen here,,");

    struct ArrowArray *dictionary =
        sliced(1, 3, valid_at(VALUES(uint8_t, 0x7), STRINGS("?noyes", 1, 3, 6, 6)));
    struct ArrowArray *keys = valid_at(VALUES(uint8_t, 0xd), NUMBERS(uint8_t, 1, 200, 0, 2));
    keys->dictionary = dictionary;
    check_words("a dictionary", SCHEMA(.name = "w", .format = "C", .dictionary = LEAF("", "u")),
                BATCH(4, keys), "yes,-,no,-,");
    check_words(
        "runs", NEST("w", "+r", LEAF("run_ends", "s"), LEAF("values", "u")),
        BATCH(4,
              sliced(1, 4, ARRAY(0, CHILDREN(NUMBERS(int16_t, 2, 3, 6), STRINGS("abc", 1, 2, 3))))),
        "a,b,c,c,");
}

struct series {
    CTDC_LIST(int32_t) xs;
};
CTDC_DESCRIBE(series_shape, struct series);

static void check_list(const char *name, const char *rule, struct ArrowSchema *column,
                       struct ArrowArray *array)
{
    struct series rows[2];
    require(READ(series_shape, rule, TABLE(column), BATCH(2, array), rows));
    check(name, rows[0].xs.count == 2 && rows[0].xs.items[0] == 1 && rows[0].xs.items[1] == 2 &&
                    rows[1].xs.count == 2 && rows[1].xs.items[0] == 3 && rows[1].xs.items[1] == 4);
}

static void check_lists(void)
{
    struct ArrowSchema *item = LEAF(NULL, "i");
    struct ArrowArray *items = sliced(1, 6, NUMBERS(int32_t, 9, 9, 9, 1, 2, 3, 4));
    struct ArrowArray *list = ARRAY(2, BUFFERS(NULL, VALUES(int32_t, 2, 4, 6)), CHILDREN(items));
    check_list("a list", NULL, NEST("xs", "+l", item), list);
    check_list("a large list", NULL, NEST("xs", "+L", item),
               sliced(1, 2, ARRAY(0, BUFFERS(NULL, VALUES(int64_t, 0, 2, 4, 6)), CHILDREN(items))));
    check_list("a list of fixed size", NULL, NEST("xs", "+w:2", item),
               sliced(1, 2, BATCH(0, items)));
    check_list("list views", NULL, NEST("xs", "+vl", item),
               ARRAY(2, BUFFERS(NULL, VALUES(int32_t, 2, 0), VALUES(int32_t, 2, 2)),
                     CHILDREN(NUMBERS(int32_t, 3, 4, 1, 2))));
    check_list(
        "large list views", NULL, NEST("xs", "+vL", item),
        ARRAY(2, BUFFERS(NULL, VALUES(int64_t, 2, 4), VALUES(int64_t, 2, 2)), CHILDREN(items)));
    check_list("a struct that is only a list", NULL, STRUCT("xs", NEST("items", "+l", item)),
               BATCH(2, list));
    check_list("bytes, widened", "exact, widen", LEAF("xs", "z"), STRINGS("\1\2\3\4", 2, 4));
    check_list("fixed bytes, widened", "exact, widen", LEAF("xs", "w:2"),
               ARRAY(2, BUFFERS(NULL, "\1\2\3\4")));
}

struct numbers {
    int64_t whole;
    double real;
    CTDC_DECIMAL(20, 2) price;
    int32_t flag;
};
CTDC_DESCRIBE(numbers_shape, struct numbers);

static void check_numbers(void)
{
    struct numbers rows[3];
    const int low = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0;
    int64_t wide[3][4] = {{-1, -1, -1, -1}};
    wide[0][low] = -150;
    require(READ(
        numbers_shape, "exact, widen, boolean(flag)",
        TABLE(LEAF("flag", "l"), LEAF("price", "d:9,2,32"), LEAF("real", "e"), LEAF("WHOLE", "c")),
        BATCH(3, NUMBERS(int64_t, 1, 0, 1), NUMBERS(int32_t, -150, 0, 1),
              NUMBERS(uint16_t, 0xc100, 0x0001, 0x7c00), NUMBERS(int8_t, -128, 0, 127)),
        rows));
    check("columns in another order, widened",
          rows[0].whole == -128 && rows[2].whole == 127 && rows[0].flag == 1 && !rows[1].flag);
    CHECK(rows[0].real == -2.5 && rows[1].real == 0x1p-24 && rows[2].real > 1e308);
    CHECK((int64_t)rows[0].price.low == -150 && rows[0].price.high == -1 && !rows[2].price.high);
    require(READ(numbers_shape, "exact, widen, ignore(whole, flag)",
                 TABLE(LEAF("price", "d:20,2,256"), LEAF("real", "i")),
                 BATCH(3, ARRAY(3, BUFFERS(NULL, wide)), NUMBERS(int32_t, INT32_MIN, 0, 3)), rows));
    CHECK((int64_t)rows[0].price.low == -150 && rows[0].price.high == -1 &&
          rows[0].real == INT32_MIN);
}

static void check_halves(void)
{
    ctdc_shape *shape;
    uint16_t rows[3][2];
    require(ctdc_shape_from_text("ctdc shape version 1, target 64-"
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
                                 "big;\n"
#else
                                 "little;\n"
#endif
                                 "struct h (size 4, align 2) {\n  x: float16 at 0;\n"
                                 "  y: float16 at 2, default real 0.1;\n}\nend;\n",
                                 &shape, &report));
    require(read_rows(shape, "backward, widen", TABLE(LEAF("x", "c")),
                      BATCH(3, NUMBERS(int8_t, -128, 0, 3)), rows, sizeof *rows));
    check("half floats",
          rows[0][0] == 0xd800 && !rows[1][0] && rows[2][0] == 0x4200 && rows[0][1] == 0x2e66);
    ctdc_shape_free(shape);
}

enum state {
    OFF = -3,
    ON
};

struct unfed {
    int32_t id;
    int8_t small CTDC_DEFAULT(-128);
    uint64_t large CTDC_DEFAULT(UINT64_MAX);
    double ratio CTDC_DEFAULT(-1.25e-7);
    float whole CTDC_DEFAULT(3);
    bool yes CTDC_DEFAULT(1);
    char letter CTDC_DEFAULT('x');
    enum state state CTDC_DEFAULT(ON);
    char code[4] CTDC_DEFAULT("n/a");
    const char *note CTDC_OPTIONAL CTDC_DEFAULT("none");
    const char *nothing CTDC_DEFAULT(0);
    CTDC_LIST(struct geo) places CTDC_DEFAULT(0);
    CTDC_DECIMAL(5, 2) price CTDC_DEFAULT(-150);
    ctdc_date day CTDC_DEFAULT(-1);
    maybe_int32 absent;
    maybe_int32 present CTDC_DEFAULT(4);
    struct geo *where CTDC_OPTIONAL;
};
CTDC_DESCRIBE(unfed_shape, struct unfed);

static void check_defaults(void)
{
    struct unfed rows[2];
    const struct unfed *row = &rows[1];
    memset(rows, 1, sizeof rows);
    require(
        READ(unfed_shape, "backward, rename(key=id)", TABLE(LEAF("other", "tDs"), LEAF("key", "i")),
             sliced(1, 2, BATCH(3, NUMBERS(int64_t, 0, 0, 0), NUMBERS(int32_t, 5, 6, 7))), rows));
    CHECK(row->id == 7 && row->small == -128 && row->large == UINT64_MAX);
    CHECK(row->ratio == -1.25e-7 && row->whole == 3 && row->yes && row->letter == 'x');
    CHECK(row->state == ON && !strcmp(row->code, "n/a") && !strcmp(row->note, "none"));
    CHECK(!row->nothing && !row->places.count && (int64_t)row->price.low == -150 && row->day == -1);
    CHECK(!row->absent.present && row->present.present && row->present.value == 4 && !row->where);
}

int main(void)
{
    check_strings();
    check_lists();
    check_numbers();
    check_halves();
    check_defaults();
    return 0;
}
