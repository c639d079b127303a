/* Any row of any batch can be written as JSON. */
#include "support/runtime.h"

#include <math.h>

/* Of the last row of a batch whose one column is `x`. */
static void check_json(struct ArrowSchema *column, struct ArrowArray *array, const char *expected)
{
    char *text;
    char whole[200];
    column->name = "x";
    const ctdc_status status = ctdc_row_to_json(TABLE(column), BATCH(array->length, array),
                                                array->length - 1, &text, &report);
    (void)snprintf(whole, sizeof whole, "{\"x\":%s}", expected);
    check_text(expected, status ? outcome(status) : text, status ? expected : whole);
    free(text);
}

#define X(format) LEAF("", format)

static void check_scalars(void)
{
    check_json(X("b"), ARRAY(2, BUFFERS(NULL, VALUES(uint8_t, 2))), "true");
    check_json(X("c"), NUMBERS(int8_t, 1, -128), "-128");
    check_json(X("L"), NUMBERS(uint64_t, UINT64_MAX), "18446744073709551615");
    check_json(X("i"), valid_at(VALUES(uint8_t, 1), NUMBERS(int32_t, 1, 2)), "null");
    check_json(X("n"), ARRAY(1, .n_buffers = 0), "null");
    check_json(X("g"), NUMBERS(double, 0.1), "0.1");
    check_json(X("f"), NUMBERS(float, -INFINITY), "\"-inf\"");
    check_json(X("d:9,2,64"), NUMBERS(int64_t, -1250), "-12.50");
    check_json(X("tdD"), NUMBERS(int32_t, -1), "\"1969-12-31\"");
    check_json(X("ttm"), NUMBERS(int32_t, 1001), "\"00:00:01.001\"");
    check_json(X("ttm"), NUMBERS(int32_t, 86400000), "86400000");
    check_json(X("tsu:Europe/Oslo"), NUMBERS(int64_t, -1), "\"1969-12-31T23:59:59.999999Z\"");
    check_json(X("tsn:"), NUMBERS(int64_t, 1), "\"1970-01-01T00:00:00.000000001\"");
    check_json(X("tDs"), NUMBERS(int64_t, -60), "-60");
    check_json(X("tin"), NUMBERS(int64_t, 1), "\"Arrow interval 'tin'\"");
    check_json(X("u"), STRINGS("a\"\\\0\033\x7f\xc2\x9b\xc3\xa9\xc3", 1, 11),
               "\"\\\"\\\\\\u0000\\u001b\\u007f\\u009b\xc3\xa9\\udcc3\"");
}

static void check_nesting(void)
{
    struct ArrowArray *numbers = NUMBERS(int32_t, 1, 2, 3);
    struct ArrowSchema *coded = SCHEMA(.format = "c", .dictionary = X("u"));
    struct ArrowArray *codes = NUMBERS(int8_t, 1);
    check_json(X("z"), STRINGS("a\xff", 2), "[97,255]");
    check_json(NEST("", "+l", X("i")),
               ARRAY(2, BUFFERS(NULL, VALUES(int32_t, 0, 1, 3)), CHILDREN(numbers)), "[2,3]");
    check_json(STRUCT("", LEAF("a\n", "i"), LEAF(NULL, "i")),
               sliced(1, 1, BATCH(3, numbers, numbers)), "{\"a\\u000a\":2,\"\":2}");
    check_json(NEST("", "+r", X("i"), X("u")),
               ARRAY(3, CHILDREN(NUMBERS(int32_t, 1, 3), STRINGS("ab", 1, 2))), "\"b\"");
    codes->dictionary = STRINGS("noyes", 2, 5);
    check_json(coded, codes, "\"yes\"");
    codes->dictionary = STRINGS("no", 2);
    check_json(coded, codes,
               "invalid: the batch is malformed: an array has an offset or index that is out of "
               "bounds [ctdc-usage]");
    check_json(STRUCT("", X("i")), BATCH(4, numbers),
               "invalid: the batch is malformed: an array is shorter than its parent [ctdc-usage]");
    check_json(X("i"), sliced(0, 0, numbers),
               "invalid: the batch has been released, or has no row at index -1 [ctdc-usage]");
}

int main(void)
{
    check_scalars();
    check_nesting();
    return 0;
}
