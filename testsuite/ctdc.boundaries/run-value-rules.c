/* A conversion is false if its destination breaks a range or a length. */
/* { dg-do run } */
#include <ctdc.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef CTDC_DECIMAL(38, 2) money;
typedef CTDC_MAYBE(int) maybe_int;
typedef CTDC_LIST(maybe_int) numbers;

enum kind {
    KIND_NONE,
    KIND_SMALL,
    KIND_TEXT
};

#define NO_RULE(...)
#define ROW(name, RANGE, LENGTH)                                                   \
    struct name##_part {                                                           \
        short n RANGE(1, 9);                                                       \
    };                                                                             \
    struct name {                                                                  \
        int whole RANGE(-5, 5);                                                    \
        uint64_t huge RANGE(1, UINT64_MAX - 1);                                    \
        int bits : 4 RANGE(-2, 2);                                                 \
        float real RANGE(-INFINITY, 0.1);                                          \
        money price RANGE(-1, 1e18);                                               \
        maybe_int maybe RANGE(1, 9);                                               \
        int *pointer CTDC_OPTIONAL RANGE(1, 9);                                    \
        numbers list RANGE(1, 9) LENGTH(0, 2);                                     \
        const char *text LENGTH(1, 2);                                             \
        char array[4] LENGTH(0, 3);                                                \
        struct name##_part parts[2] CTDC_COUNTED_BY(part_count);                   \
        int part_count;                                                            \
        struct name##_part *borrowed;                                              \
        enum kind kind;                                                            \
        union {                                                                    \
            int small CTDC_PRESENT_IF(kind) RANGE(1, 9);                           \
            char text_arm[4] CTDC_PRESENT_IF(kind) CTDC_NAME("Text") LENGTH(2, 2); \
        };                                                                         \
    }

ROW(from, NO_RULE, NO_RULE);
ROW(to, CTDC_RANGE, CTDC_LENGTH);

static struct from from;
static struct to to;
static struct from_part part;
static maybe_int items[3];
static int number;
static int failures;

static void reset(void)
{
    memset(&from, 0, sizeof from);
    memset(items, 0, sizeof items);
    from.huge = 1;
    from.text = "a";
    from.list.items = items;
    from.borrowed = &part;
    part.n = 1;
}

static void expect(int line, bool is_valid)
{
    if (CTDC_CONVERT(&to, &from, exact, case_sensitive) != is_valid) {
        printf("line %d is wrong\n", line);
        failures++;
    }
    reset();
}

#define GOOD(...) ((void)(__VA_ARGS__), expect(__LINE__, true))
#define BAD(...) ((void)(__VA_ARGS__), expect(__LINE__, false))

static void check_numbers(void)
{
    GOOD(from.whole = -5, from.huge = UINT64_MAX - 1, from.bits = -2, from.real = 0.1F);
    GOOD(from.whole = 5, from.bits = 2, from.real = -INFINITY);
    BAD(from.whole = -6);
    BAD(from.whole = 6);
    failures += to.whole != 6;
    BAD(from.huge = 0);
    BAD(from.huge = UINT64_MAX);
    BAD(from.bits = -3);
    BAD(from.real = 0.100001F);
    BAD(from.real = NAN);
    GOOD(from.price.high = -1, from.price.low = (uint64_t)-100);
    BAD(from.price.high = -1, from.price.low = (uint64_t)-101);
    GOOD(from.price.high = 5, from.price.low = 0x6bc75e2d63100000);
    BAD(from.price.high = 5, from.price.low = 0x6bc75e2d63100001);
    GOOD(from.price.high = 4, from.price.low = UINT64_MAX);
    BAD(from.maybe.present = true);
    GOOD(from.pointer = &number, number = 9);
    BAD(from.pointer = &number, number = 10);
}

static void check_sequences(void)
{
    GOOD(from.list.count = 2, items[1].present = true, items[1].value = 9);
    BAD(from.list.count = 2, items[1].present = true, items[1].value = 10);
    BAD(from.list.count = 3);
    BAD(from.list.count = 1, from.list.items = NULL);
    GOOD(from.text = "\xc3\xa9\xd0\xb6");
    BAD(from.text = "");
    BAD(from.text = "abc");
    BAD(from.text = NULL);
    GOOD(memcpy(from.array, "ab\xc3\xa9", 4));
    BAD(memcpy(from.array, "abcd", 4));
    GOOD(from.part_count = 1, from.parts[0].n = 1);
    BAD(from.part_count = 2, from.parts[0].n = 1);
    BAD(part.n = 10);
    GOOD(from.kind = KIND_SMALL, from.small = 9);
    BAD(from.kind = KIND_SMALL, from.small = 10);
    GOOD(from.kind = KIND_TEXT, memcpy(from.text_arm, "ab", 3));
    BAD(from.kind = KIND_TEXT);
}

static bool converts_to_its_own_type(short n)
{
    struct to_part source = {n};
    struct to_part copy;
    return CTDC_CONVERT(&copy, &source, exact);
}

int main(void)
{
    reset();
    check_numbers();
    check_sequences();
    return failures || !converts_to_its_own_type(9) || converts_to_its_own_type(10);
}
