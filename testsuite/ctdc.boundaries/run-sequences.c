/* Strings and lists are never read past their arrays, whatever the source holds. */
/* { dg-do run } */
#include <assert.h>
#include <ctdc.h>
#include <stdint.h>
#include <string.h>

struct narrow {
    int16_t v;
};
struct wide {
    int32_t v;
    int flags CTDC_DEFAULT(9);
};
struct same_as_narrow {
    int16_t v;
};

struct source {
    int count;
    struct narrow items[3] CTDC_COUNTED_BY(count);
    int grid[2][2];
    char name[4];
};
struct in_arrays {
    uint8_t count;
    struct wide items[4] CTDC_COUNTED_BY(count);
    long grid[2][2];
    char name[6];
};
struct in_pointers {
    CTDC_LIST(const struct same_as_narrow)
    items;
    const char *name;
};
struct counted_name {
    CTDC_LIST(const char)
    name;
};
struct entry {
    const char *k;
    int v;
};
struct keyed {
    struct entry m[1] CTDC_KEYED;
};
struct mapped {
    CTDC_MAP(const char *, int)
    m;
};

int main(void)
{
    struct source from = {2, {{1}, {2}, {3}}, {{1, 2}, {3, 4}}, "abc"};
    struct in_arrays arrays;
    struct in_pointers pointers;
    struct counted_name counted;
    memset(&arrays, 1, sizeof arrays);
    assert(CTDC_CONVERT(&arrays, &from, backward, widen));
    assert(arrays.count == 2 && arrays.items[1].v == 2 && arrays.items[1].flags == 9);
    assert(arrays.items[2].v == 0x01010101 && arrays.grid[1][0] == 3);
    assert(!memcmp(arrays.name, "abc\0\0", 6));
    assert(CTDC_CONVERT(&pointers, &from, backward));
    assert(pointers.name == from.name && pointers.items.count == 2 && pointers.items.items[1].v == 2);
    assert(CTDC_CONVERT(&counted, &pointers, backward) && counted.name.count == 3);

    memcpy(from.name, "full", 4);
    assert(CTDC_CONVERT(&arrays, &from, backward, widen) && !strcmp(arrays.name, "full"));
    assert(CTDC_CONVERT(&counted, &from, backward) && counted.name.count == 4);
    assert(!CTDC_CONVERT(&pointers, &from, backward) && !strcmp(pointers.name, ""));

    from.count = 1000;
    assert(!CTDC_CONVERT(&arrays, &from, backward, widen) && arrays.count == 3);
    from.count = -1;
    assert(!CTDC_CONVERT(&arrays, &from, backward, widen) && arrays.count == 0);

    struct keyed keyed = {{{"a", 1}}};
    struct mapped mapped;
    CTDC_CONVERT(&mapped, &keyed, exact);
    assert(mapped.m.count == 1 && mapped.m.entries[0].value == 1);
    return 0;
}
