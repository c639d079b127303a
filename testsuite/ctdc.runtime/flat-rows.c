/* Plain numbers and short strings have a loop for each mix of widths, and each length. */
#include "support/runtime.h"

#define ORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "big" : "little")

enum {
    ROW_COUNT = 1001,
    MOST_FIELDS = 14,
};

static bool moves(const int *sizes, int count)
{
    static unsigned char rows[ROW_COUNT * MOST_FIELDS * 8];
    static unsigned char got[sizeof rows];
    char fields[1024] = "";
    char text[2048];
    int offsets[MOST_FIELDS + 1] = {0};
    ctdc_shape *shape;
    bool is_right = true;
    for (int i = 0, length = 0; i < count; i++) {
        length += sprintf(fields + length, "f%d: uint%d at %d;\n", i, sizes[i] * 8, offsets[i]);
        offsets[i + 1] = offsets[i] + sizes[i];
    }
    const size_t size = (size_t)offsets[count];
    (void)sprintf(
        text, "ctdc shape version 1, target 64-%s;\nstruct s (size %zu, align 1) {\n%s}\nend;\n",
        ORDER, size, fields);
    for (size_t i = 0; i < ROW_COUNT * size; i++) {
        rows[i] = (unsigned char)(i * 7 % 251);
        got[i] = 0xff;
    }
    require(ctdc_shape_from_text(text, &shape, &report));
    require(write_rows(shape, NULL, rows, ROW_COUNT, size));
    for (int i = 0; i < count; i++)
        for (size_t row = 0, width = (size_t)sizes[i]; row < ROW_COUNT; row++)
            is_right &= !memcmp((const char *)exported.batch.children[i]->buffers[1] + row * width,
                                rows + row * size + offsets[i], width);
    require(read_rows(shape, NULL, &exported.schema, &exported.batch, got, size));
    ctdc_shape_free(shape);
    return is_right && !memcmp(got, rows, ROW_COUNT * size);
}

static void check_mixes(void)
{
    int wrong = 0;
    for (int mix = 1; mix < 6 * 6 * 2; mix++) {
        int sizes[MOST_FIELDS] = {1, 2};
        int count = mix / 36 * 2;
        for (int i = 0; i < mix % 6; i++)
            sizes[count++] = 8;
        for (int i = 0; i < mix / 6 % 6; i++)
            sizes[count++] = 4;
        wrong += !moves(sizes, count);
    }
    check("every mix of widths", !wrong);
}

struct strings {
    char array[41];
    const char *pointer;
};
CTDC_DESCRIBE(strings_shape, struct strings);

static void check_lengths(void)
{
    static struct strings rows[sizeof((struct strings *)0)->array];
    static struct strings got[COUNT(rows)];
    int wrong = 0;
    for (size_t i = 0; i < COUNT(rows); i++)
        rows[i].pointer = memcpy(rows[i].array, "0123456789abcdefghijklmnopqrstuvwxyzABCD", i);
    memset(got, 'x', sizeof got);
    ROUND_TRIP(strings_shape, rows, got);
    for (size_t i = 0; i < COUNT(rows); i++)
        wrong += memcmp(got[i].array, rows[i].array, sizeof got->array) != 0 ||
                 strcmp(got[i].pointer, rows[i].array) != 0;
    check("every length of string", !wrong);

    for (size_t i = 0; i < COUNT(rows) - 1; i++) {
        rows[COUNT(rows) - 1].array[i] ^= (char)0x80;
        wrong +=
            strcmp(brief(write_rows(&strings_shape, NULL, &rows[COUNT(rows) - 1], 1, sizeof *rows)),
                   "bad value: value array") != 0;
        rows[COUNT(rows) - 1].array[i] ^= (char)0x80;
    }
    check("a stray high bit is found wherever it is", !wrong);
}

int main(void)
{
    check_mixes();
    check_lengths();
    return 0;
}
