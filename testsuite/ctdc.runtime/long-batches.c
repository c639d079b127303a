/* Rules are first tried on many values at once. One bad value among them is still found, wherever
 * it is, and leaves the others good. */
#include "support/runtime.h"

enum {
    ROWS = 1100, /* several blocks */
    SKIPPED = 3,
};

struct ruled {
    int64_t id CTDC_UNIQUE CTDC_RANGE(-5000, 5000);
    CTDC_MAYBE(uint16_t) seat CTDC_UNIQUE;
    uint64_t large CTDC_RANGE(1, 18446744073709551614U);
    const char *code CTDC_LENGTH(2, 2) CTDC_PATTERN("[^!]*");
};

struct unruled {
    int64_t id;
    CTDC_MAYBE(uint16_t) seat;
    uint64_t large;
    const char *code;
};

CTDC_DESCRIBE(ruled_shape, struct ruled);
CTDC_DESCRIBE(unruled_shape, struct unruled);

static struct unruled good_row(int index)
{
    return (struct unruled){
        -index, {index % 3 == 0, index % 3 ? 0 : (uint16_t)index}, UINT64_MAX - 1, "ab"};
}

/* The rows of a slice, of which the one at `place` is `row`. */
static bool sifts(const ctdc_pin *pin, struct unruled row, int place, const char *expected)
{
    static struct unruled rows[SKIPPED + ROWS];
    static struct ruled copies[ROWS];
    bool good[ROWS];
    ctdc_reader *reader;
    for (int i = 0; i < SKIPPED + ROWS; i++)
        rows[i] = i == SKIPPED + place ? row : good_row(i);
    rows[0].code = "!";
    require(WRITE(unruled_shape, rows));
    require(ctdc_reader_new(pin, &exported.schema, &reader, &report));
    const struct ArrowArray *slice = sliced(SKIPPED, ROWS, &exported.batch);
    bool is_right = !strcmp(
        brief(ctdc_reader_sift(reader, slice, copies, sizeof *copies, good, &report)), expected);
    for (int i = 0; i < ROWS; i++)
        is_right &= good[i] == (i != place || !strcmp(expected, "ok"));
    ctdc_reader_free(reader);
    return is_right;
}

int main(void)
{
    static const struct {
        struct unruled row;
        const char *expected;
    } cases[] = {
        {{5000, {false, 3}, 1, "\xc3\xa9!"}, "bad value: pattern code"},
        {{-5000, {true, 1}, 1, "\xc3\xa9z"}, "ok"},
        {{5001, {0}, 1, "ab"}, "bad value: range id"},
        {{INT64_MIN, {0}, 1, "ab"}, "bad value: range id"},
        {{-SKIPPED, {0}, 1, "ab"}, "bad value: unique id"},
        {{1, {true, SKIPPED}, 1, "ab"}, "bad value: unique seat"},
        {{1, {0}, 0, "ab"}, "bad value: range large"},
        {{1, {0}, UINT64_MAX, "ab"}, "bad value: range large"},
        {{1, {0}, 1, "abc"}, "bad value: length code"},
        {{1, {0}, 1, "\xc3\xa9"}, "bad value: length code"},
        {{1, {0}, 1, "a!"}, "bad value: pattern code"},
    };
    static const int places[] = {1, 255, 256, 257, 511, 512, 600, ROWS - 1};
    ctdc_pin *pin;
    require(ctdc_pin_new(&ruled_shape, NULL, 0, &pin, &report));
    for (size_t i = 0; i < COUNT(cases); i++) {
        bool is_right = true;
        for (size_t n = 0; n < COUNT(places); n++)
            is_right &= sifts(pin, cases[i].row, places[n], cases[i].expected);
        check(cases[i].expected, is_right);
    }
    ctdc_pin_free(pin);
    return 0;
}
