/* Rows of every kind of field become the buffers that Arrow specifies, and come back the same. */
#include "support/events.h"
#include "support/runtime.h"

static bool holds(const struct ArrowArray *array, int buffer, const void *bytes, size_t size)
{
    return !memcmp(array->buffers[buffer], bytes, size);
}

#define HOLDS(array, buffer, type, ...)                                                            \
    holds(array, buffer, VALUES(type, __VA_ARGS__), sizeof VALUES(type, __VA_ARGS__))

static unsigned first_bits(const struct ArrowArray *array, int buffer)
{
    return *(const uint8_t *)array->buffers[buffer] & ((1U << array->length) - 1);
}

static void check_nested(void)
{
    struct event events[2] = {
        {.kind = "login", .at = 7, .tags = {(maybe_string[]){"a", NULL, ""}, 3}},
        {.kind = "żółw", .at = -1}};
    __typeof__(*events->attrs.entries) attrs[] = {{"os", "linux"}};
    struct user users[3] = {
        {.id = 1, "a@b", {true, 30}, {"Main", "Oslo", {false, 9}, {1.5, -2.5}}, {events, 2}},
        {.id = INT64_MIN, "", {false, 0}, {"", "", {true, 1}, {0, 0}}},
        {.id = INT64_MAX, "c@d", {true, -4}, {"x", "y", {true, 2}, {3, 4}}, {events + 1, 1}},
    };
    __typeof__(*users->metrics.entries) metrics[] = {{"hits", {true, 5}}, {"misses", {false, 0}}};
    struct user got[3];
    events[1].attrs.entries = attrs;
    events[1].attrs.count = 1;
    users[1].metrics.entries = metrics;
    users[1].metrics.count = 2;
    ROUND_TRIP(user_shape, users, got);

    struct ArrowArray **columns = exported.batch.children;
    const struct ArrowArray *tags = columns[4]->children[0]->children[2];
    const struct ArrowArray *entries = columns[5]->children[0];
    CHECK(exported.batch.length == 3 && exported.batch.n_children == 6);
    CHECK(HOLDS(columns[0], 1, int64_t, 1, INT64_MIN, INT64_MAX));
    CHECK(HOLDS(columns[1], 1, int32_t, 0, 3, 3, 6) && holds(columns[1], 2, "a@bc@d", 6));
    CHECK(columns[2]->null_count == 1 && first_bits(columns[2], 0) == 5);
    CHECK(HOLDS(columns[3]->children[2], 1, int32_t, 0, 1, 2));
    CHECK(HOLDS(columns[4], 1, int32_t, 0, 2, 2, 3) && HOLDS(tags, 1, int32_t, 0, 3, 3, 3));
    CHECK(tags->children[0]->null_count == 1 && first_bits(tags->children[0], 0) == 5);
    CHECK(entries->length == 2 && holds(entries->children[0], 2, "hitsmisses", 10));

    const struct event *first = got[0].events.items;
    CHECK(got[1].id == INT64_MIN && !strcmp(got[2].email, "c@d") && !strcmp(got[1].email, ""));
    CHECK(got[0].age.present && got[0].age.value == 30 && !got[1].age.present);
    CHECK(!got[0].address.zip.present && got[0].address.geo.lon == -2.5);
    CHECK(got[0].events.count == 2 && got[1].events.count == 0 && first->tags.count == 3);
    CHECK(!strcmp(first->tags.items[0], "a") && !first->tags.items[1] && !*first->tags.items[2]);
    CHECK(!strcmp(first[1].kind, "żółw") && !strcmp(first[1].attrs.entries->value, "linux"));
    CHECK(got[1].metrics.count == 2 && got[1].metrics.entries[0].value.value == 5 &&
          !got[1].metrics.entries[1].value.present);

    struct ArrowArray moved = *columns[1];
    columns[1]->release = NULL;
    exported.batch.release(&exported.batch);
    check("a child can be moved out of a batch", holds(&moved, 2, "a@bc@d", 6));
    moved.release(&moved);
    require(write_rows(&user_shape, NULL, NULL, 0, sizeof *users));
    check_text("no rows", outcome(READ(user_shape, NULL, &exported.schema, &exported.batch, got)),
               "ok");
}

enum level {
    LOW = -1,
    MIDDLE = 0,
    HIGH = 70000
};

struct scalars {
    bool yes;
    int flag CTDC_BOOLEAN;
    char letter;
    uint8_t byte;
    int16_t small;
    uint64_t large;
    float single;
    unsigned low : 3;
    signed high : 11;
    bool bit : 1;
    enum level level;
    ctdc_date day;
    ctdc_time_micros time;
    ctdc_timestamp at;
    CTDC_DECIMAL(38, 2) price;
    void *handle CTDC_IGNORE;
};
CTDC_DESCRIBE(scalars_shape, struct scalars);

static void check_scalars(void)
{
    const struct scalars rows[] = {
        {true,
         42,
         (char)0xe9,
         255,
         -300,
         UINT64_MAX,
         0.1F,
         7,
         -1024,
         true,
         LOW,
         -1,
         86399999999,
         5,
         {UINT64_MAX - 149, -1},
         &exported},
        {.level = HIGH, .high = 1023, .price = {0x098a223fffffffff, 0x4b3b4ca85a86c47a}},
    };
    struct scalars got[2];
    memset(got, 0xff, sizeof got);
    ROUND_TRIP(scalars_shape, rows, got);
    struct ArrowArray **columns = exported.batch.children;
    CHECK(first_bits(columns[0], 1) == 1 && first_bits(columns[1], 1) == 1);
    CHECK(HOLDS(columns[7], 1, uint8_t, 7, 0) && HOLDS(columns[8], 1, int16_t, -1024, 1023));
    CHECK(holds(columns[10], 2, "LOWHIGH", 7));
    CHECK(got->yes && got->flag == 1 && got->letter == (char)0xe9 && got->byte == 255);
    CHECK(got->small == -300 && got->large == UINT64_MAX && got->single == 0.1F);
    CHECK(got->low == 7 && got->high == -1024 && got->bit && got[1].high == 1023 && !got[1].bit);
    CHECK(got->level == LOW && got[1].level == HIGH);
    CHECK(got->day == -1 && got->time == 86399999999 && got->at == 5);
    CHECK(got->price.low == UINT64_MAX - 149 && got->price.high == -1);
    check("38 nines", !memcmp(&got[1].price, &rows[1].price, sizeof got->price));
    check("an ignored field is zeroed", !got->handle && !got[1].yes);
}

struct wide {
    _Alignas(64) int32_t x;
    int16_t pair[2];
};

struct holders {
    char name[4];
    const char *text CTDC_COUNTED_BY(length);
    uint8_t length;
    uint8_t digest[2];
    CTDC_LIST(uint8_t) blob;
    int16_t grid[2][2];
    int32_t few[3] CTDC_COUNTED_BY(used);
    int used;
    struct wide *wide CTDC_OPTIONAL;
    double *score CTDC_OPTIONAL;
    int64_t rank CTDC_PRESENT_IF(has_rank);
    unsigned has_rank : 1;
    int32_t *extras CTDC_OPTIONAL CTDC_COUNTED_BY(extra_count);
    size_t extra_count;
};
CTDC_DESCRIBE(holders_shape, struct holders);

static void check_holders(void)
{
    struct wide wide = {9, {1, 2}};
    const struct holders rows[] = {
        {.name = ""},
        {"abc",
         "a\0b",
         3,
         {1, 2},
         {(uint8_t[]){0, 255, 7}, 3},
         {{1, 2}, {3, 4}},
         {5, 6, 99},
         2,
         &wide,
         &(double){0.5},
         -8,
         1,
         (int32_t[]){1},
         0},
    };
    struct holders got[2];
    ROUND_TRIP(holders_shape, rows, got);
    const struct ArrowArray *wides = exported.batch.children[6];
    CHECK(HOLDS(exported.batch.children[2], 1, uint8_t, 0, 0, 1, 2));
    check("a null struct has blank children",
          wides->null_count == 1 && HOLDS(wides->children[1]->children[0], 1, int16_t, 0, 0, 1, 2));
    CHECK(!got[0].wide && !got[0].score && !got[0].has_rank && !got[0].extras && !got[0].used);
    CHECK(!strcmp(got[1].name, "abc") && got[1].length == 3 && !memcmp(got[1].text, "a\0b", 3));
    CHECK(got[1].digest[1] == 2 && got[1].blob.count == 3 && got[1].blob.items[1] == 255);
    CHECK(got[1].grid[1][0] == 3 && got[1].used == 2 && got[1].few[1] == 6 && !got[1].few[2]);
    CHECK(got[1].wide->x == 9 && got[1].wide->pair[1] == 2 && (uintptr_t)got[1].wide % 64 == 0);
    CHECK(*got[1].score == 0.5 && got[1].has_rank && got[1].rank == -8);
    check("an empty list is not an absent one", got[1].extras && !got[1].extra_count);
}

struct __attribute__((packed, scalar_storage_order("big-endian"))) wire {
    uint8_t version : 4;
    uint16_t length : 12;
    int32_t offset;
    double value;
    uint16_t ports[2];
};
CTDC_DESCRIBE(wire_shape, struct wire);

static void check_byte_order(void)
{
    struct {
        struct wire wire;
    } rows[1] = {{{5, 0xabc, -2, 1.5, {80, 443}}}}, got[1];
    ROUND_TRIP(wire_shape, rows, got);
    struct ArrowArray **columns = exported.batch.children;
    CHECK(HOLDS(columns[0], 1, uint8_t, 5) && HOLDS(columns[1], 1, uint16_t, 0xabc));
    CHECK(HOLDS(columns[2], 1, int32_t, -2) && HOLDS(columns[3], 1, double, 1.5));
    CHECK(HOLDS(columns[4]->children[0], 1, uint16_t, 80, 443));
    check("a packed big-endian struct comes back", !memcmp((char *)got, (char *)rows, sizeof got));
}

struct flat {
    int32_t id;
    bool odd;
    CTDC_MAYBE(int64_t) third;
    CTDC_MAYBE(int16_t) fifth;
    char label[12];
    const char *text;
    CTDC_LIST(maybe_int32) list;
};
CTDC_DESCRIBE(flat_shape, struct flat);

static void check_many(void)
{
    enum {
        MANY = 5003,
        SKIPPED = 13
    };
    static struct flat rows[MANY];
    static struct flat got[MANY];
    static maybe_int32 items[20];
    int wrong = 0;
    for (int i = 0; i < 20; i++)
        items[i] = (maybe_int32){i % 3 != 0, i % 3 ? i : 0};
    for (int i = 0; i < MANY; i++) {
        rows[i] = (struct flat){i,  i % 2,         {i % 3 != 0, i},        {i % 5 != 0, (int16_t)i},
                                "", rows[i].label, {items, (size_t)i % 20}};
        (void)snprintf(rows[i].label, sizeof rows[i].label, "%d", i);
    }
    require(WRITE(flat_shape, rows));
    CHECK(exported.batch.children[2]->null_count == (MANY + 2) / 3);
    require(READ(flat_shape, NULL, &exported.schema,
                 sliced(SKIPPED, MANY - SKIPPED, &exported.batch), got));
    for (int i = SKIPPED; i < MANY; i++) {
        const struct flat *row = &got[i - SKIPPED];
        wrong += row->id != i || row->odd != i % 2 || row->third.present != (i % 3 != 0) ||
                 row->third.value != (i % 3 ? i : 0) || row->fifth.value != (i % 5 ? i : 0) ||
                 strcmp(row->label, rows[i].label) != 0 || strcmp(row->text, row->label) != 0 ||
                 row->list.count != (size_t)i % 20;
        for (size_t j = 0; j < row->list.count; j++)
            wrong += row->list.items[j].present != items[j].present ||
                     row->list.items[j].value != items[j].value;
    }
    check("many blocks of rows, read from an odd offset", !wrong);
}

/* As a code generator writes them. */
struct generated {
    void (*base)(void);
    size_t n_ids;
    int32_t *ids;
    int has_age;
    int32_t age;
};
CTDC_DESCRIBE(generated_shape, struct generated);

static void check_options(void)
{
    const char *rule = "exact, ignore(base), counted_by(ids=n_ids), present_if(age=has_age)";
    const struct generated rows[] = {{check_options, 2, (int32_t[]){4, 5}, 0, 0}};
    struct generated got[1];
    require(write_rows(&generated_shape, rule, rows, 1, sizeof *rows));
    require(READ(generated_shape, rule, &exported.schema, &exported.batch, got));
    check("options mark a struct", exported.schema.n_children == 2 && got->n_ids == 2 &&
                                       got->ids[1] == 5 && !got->has_age && !got->base);
}

int main(void)
{
    check_nested();
    check_scalars();
    check_holders();
    check_byte_order();
    check_many();
    check_options();
    return 0;
}
