/* Value rules hold for each value that is read or written. */
#include "support/events.h"
#include "support/runtime.h"

#include <math.h>

/* Writes rows whose one field, `x`, has the marks. Then writes them without, and reads them with.
 */
#define CHECK_BOTH(field, marks, expected, ...)                                                    \
    do {                                                                                           \
        struct plain {                                                                             \
            field;                                                                                 \
        } rows[] = {__VA_ARGS__};                                                                  \
        struct ruled {                                                                             \
            field marks;                                                                           \
        } copies[COUNT(rows)];                                                                     \
        CTDC_DESCRIBE(plain_shape, struct plain);                                                  \
        CTDC_DESCRIBE(ruled_shape, struct ruled);                                                  \
        check_text("writing " #field " " #marks, outcome(WRITE(ruled_shape, rows)), expected);     \
        require(WRITE(plain_shape, rows));                                                         \
        check_text("  and reading it",                                                             \
                   outcome(READ(ruled_shape, NULL, &exported.schema, &exported.batch, copies)),    \
                   expected);                                                                      \
    } while (0)

#define BAD(row, text, kind) "bad value: row " #row ": field " text " [ctdc-" #kind "]"

typedef CTDC_DECIMAL(5, 2) price;
typedef CTDC_LIST(int) ints;
typedef CTDC_LIST(uint8_t) bytes;
typedef CTDC_LIST(maybe_string) strings;
typedef CTDC_MAP(int, int) pairs;

enum color {
    RED,
    GREEN
};

/* clang-format off */
static void check_ranges(void)
{
    CHECK_BOTH(int x, CTDC_RANGE(-1, 9), "ok", {-1}, {9});
    CHECK_BOTH(int x, CTDC_RANGE(1, 9),
               BAD(2, "'x' is 0, which is below its range of 1 to 9", range), {1}, {0}, {10});
    CHECK_BOTH(uint64_t x, CTDC_RANGE(0, UINT64_MAX - 1),
               BAD(2, "'x' is 18446744073709551615, which is above its range of 0 to "
                   "18446744073709551614", range), {UINT64_MAX - 1}, {UINT64_MAX});
    CHECK_BOTH(int8_t x, CTDC_RANGE(0, 127),
               BAD(2, "'x' is -1, which is below its range of 0 to 127", range), {127}, {-1});
    CHECK_BOTH(uint16_t x, CTDC_RANGE(1, 65535), "ok", {1}, {65535});
    CHECK_BOTH(signed x : 4, CTDC_RANGE(-2, 2),
               BAD(2, "'x' is -3, which is below its range of -2 to 2", range), {-2}, {-3});
    CHECK_BOTH(float x, CTDC_RANGE(0, 0.1), "ok", {0.1F}, {-0.0F});
    CHECK_BOTH(double x, CTDC_RANGE(0, 1),
               BAD(1, "'x' is nan, which is outside its range of 0 to 1", range), {NAN});
    CHECK_BOTH(price x, CTDC_RANGE(0.01, 1.5),
               BAD(3, "'x' is 1.51, which is above its range of 0.01 to 1.5", range),
               {{1, 0}}, {{150, 0}}, {{151, 0}});
    CHECK_BOTH(maybe_int32 x, CTDC_RANGE(1, 9),
               BAD(2, "'x' is 0, which is below its range of 1 to 9", range),
               {{.present = false}}, {{.present = true}});
    CHECK_BOTH(ints x, CTDC_RANGE(1, 9),
               BAD(2, "'x[]' is 10, which is above its range of 1 to 9", range),
               {{NULL, 0}}, {{(int[]){9, 10}, 2}});
    CHECK_BOTH(bytes x, CTDC_RANGE(1, 9),
               BAD(1, "'x[]' is 10, which is above its range of 1 to 9", range),
               {{(uint8_t[]){9, 10}, 2}});
}

static void check_lengths(void)
{
    CHECK_BOTH(const char *x, CTDC_LENGTH(2, 2),
               BAD(2, "'x' is 'NOR', which is too long: its length is 3, and must be 2", length),
               {"\xc3\xa9\xd0\xb6"}, {"NOR"});
    CHECK_BOTH(char x[8], CTDC_LENGTH(1, 3),
               BAD(2, "'x' is '', which is too short: its length is 0, and must be 1 to 3", length),
               {"abc"}, {""});
    CHECK_BOTH(maybe_string x, CTDC_LENGTH(1, 3), "ok", {NULL}, {"a"});
    CHECK_BOTH(ints x, CTDC_LENGTH(1, 2),
               BAD(1, "'x' is a list, which is too short: its length is 0, and must be 1 to 2",
                   length), {{NULL, 0}});
    CHECK_BOTH(pairs x, CTDC_LENGTH(1, 2),
               BAD(1, "'x' is a map, which is too short: its length is 0, and must be 1 to 2",
                   length), {{NULL, 0}});
}

static void check_patterns(void)
{
    CHECK_BOTH(const char *x, CTDC_PATTERN("a|b"),
               BAD(3, "'x' is 'ab', which does not match its pattern 'a|b'", pattern),
               {"a"}, {"b"}, {"ab"});
    CHECK_BOTH(const char *x, CTDC_PATTERN("^a$"),
               BAD(2, "'x' is 'a\\n', which does not match its pattern '^a$'", pattern),
               {"a"}, {"a\n"});
    CHECK_BOTH(strings x, CTDC_PATTERN("."),
               BAD(1, "'x[]' is 'ab', which does not match its pattern '.'", pattern),
               {{(maybe_string[]){"\xd0\xb6", NULL, "\n", "ab"}, 4}});
}

static void check_uniqueness(void)
{
    CHECK_BOTH(int x, CTDC_UNIQUE, BAD(3, "'x' is 1, which repeats an earlier value", unique),
               {1}, {2}, {1});
    CHECK_BOTH(double x, CTDC_UNIQUE, BAD(2, "'x' is -0, which repeats an earlier value", unique),
               {0.0}, {-0.0});
    CHECK_BOTH(maybe_string x, CTDC_UNIQUE,
               BAD(5, "'x' is '', which repeats an earlier value", unique),
               {NULL}, {""}, {NULL}, {"a"}, {""});
    CHECK_BOTH(enum color x, CTDC_UNIQUE,
               BAD(3, "'x' is 'RED', which repeats an earlier value", unique),
               {RED}, {GREEN}, {RED});
    CHECK_BOTH(price x, CTDC_UNIQUE, BAD(3, "'x' is 0.01, which repeats an earlier value", unique),
               {{1, 0}}, {{2, 0}}, {{1, 0}});
}
/* clang-format on */

struct order {
    int64_t id CTDC_UNIQUE;
    const char *country CTDC_LENGTH(2, 2) CTDC_PATTERN("[A-Z]*");
    struct {
        int32_t id CTDC_UNIQUE CTDC_RANGE(1, 9);
    } line;
};
CTDC_DESCRIBE(order_shape, struct order);

static void check_sifting(void)
{
    const struct ArrowSchema *schema =
        TABLE(LEAF("id", "l"), LEAF("country", "u"), STRUCT("line", LEAF("id", "i")));
    const struct ArrowArray *batch =
        BATCH(4, valid_at(VALUES(uint8_t, 0xfb), NUMBERS(int64_t, 1, 1, 3, 4)),
              STRINGS("NOnorSEDK", 2, 5, 7, 9), BATCH(4, NUMBERS(int32_t, 1, 0, 3, 4)));
    struct order rows[4];
    bool good[4];
    ctdc_pin *pin;
    ctdc_reader *readers[2];
    ctdc_keys *keys;
    require(ctdc_pin_new(&order_shape, NULL, 0, &pin, &report));
    check_text("the first unique field", ctdc_pin_unique(pin, 0), "id");
    check_text("the second", ctdc_pin_unique(pin, 1), "line.id");
    check_text("and no third", ctdc_pin_unique(pin, 2), NULL);
    require(ctdc_keys_new(NULL, &keys, &report));
    for (size_t i = 0; i < COUNT(readers); i++) {
        require(ctdc_reader_new(pin, schema, &readers[i], &report));
        ctdc_reader_use_keys(readers[i], keys);
    }

    check_text("sifting finds every fault",
               brief(ctdc_reader_sift(readers[0], batch, rows, sizeof *rows, good, &report)),
               "bad value: unique id; length country; pattern country; range line.id; value id");
    CHECK(good[0] && !good[1] && !good[2] && good[3]);
    CHECK(rows[0].id == 1 && rows[3].line.id == 4 && !strcmp(rows[3].country, "DK"));
    check_text("readers share their keys",
               outcome(ctdc_reader_read(readers[1], batch, rows, sizeof *rows, &report)),
               BAD(1, "'id' is 1, which repeats an earlier value", unique));
    ctdc_reader_use_keys(readers[1], NULL);
    CHECK(ctdc_reader_sift(readers[1], batch, rows, sizeof *rows, good, NULL) == CTDC_BAD_VALUE);
    check("or go without", good[0] && !good[1] && !good[2] && good[3]);
    ctdc_reader_free(readers[0]);
    ctdc_reader_free(readers[1]);
    ctdc_keys_free(keys);
    ctdc_pin_free(pin);
}

static void check_failed_batch(void)
{
    struct order rows[] = {{1, "NO", {1}}, {2, "no", {2}}};
    struct ArrowArray batch;
    ctdc_pin *pin;
    ctdc_writer *writer;
    require(ctdc_pin_new(&order_shape, NULL, 0, &pin, &report));
    require(ctdc_writer_new(pin, &writer, &report));
    check_text("a batch fails",
               brief(ctdc_writer_write(writer, rows, 2, sizeof *rows, &batch, &report)),
               "bad value: pattern country");
    rows[1].country = "NO";
    check_text("and may be written again once it is mended",
               brief(ctdc_writer_write(writer, rows, 2, sizeof *rows, &batch, &report)), "ok");
    batch.release(&batch);
    check_text("but not twice",
               brief(ctdc_writer_write(writer, rows, 2, sizeof *rows, &batch, &report)),
               "bad value: unique id");
    ctdc_writer_free(writer);
    ctdc_pin_free(pin);
}

int main(void)
{
    check_ranges();
    check_lengths();
    check_patterns();
    check_uniqueness();
    check_sifting();
    check_failed_batch();
    return 0;
}
