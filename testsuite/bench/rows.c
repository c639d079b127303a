/* Times flat rows to and from Arrow, against the loops that one would write for one struct. Those
 * check only that a string fits, and allocate the batch that they write. */
#include "timing.h"

#include <ctdc/arrow.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BY_HAND __attribute__((noinline)) static

struct numbers {
    int64_t id;
    double price;
    int32_t quantity;
    float weight;
};

struct mixed {
    int64_t id;
    double price;
    CTDC_MAYBE(int32_t) age;
    bool is_member;
    char name[23];
};

CTDC_DESCRIBE(numbers_shape, struct numbers);
CTDC_DESCRIBE(mixed_shape, struct mixed);

enum {
    MOST_BUFFERS = 7
};

/* The same buffers, in order, whoever writes them. */
struct columns {
    void *buffers[MOST_BUFFERS];
};

BY_HAND void read_numbers(const struct columns *from, void *to, size_t count)
{
    const int64_t *ids = from->buffers[0];
    const double *prices = from->buffers[1];
    const int32_t *quantities = from->buffers[2];
    const float *weights = from->buffers[3];
    struct numbers *restrict rows = to;
    for (size_t i = 0; i < count; i++)
        rows[i] = (struct numbers){ids[i], prices[i], quantities[i], weights[i]};
}

static void *allocate(struct columns *columns, int index, size_t size)
{
    columns->buffers[index] = malloc(size);
    if (!columns->buffers[index])
        abort();
    return columns->buffers[index];
}

BY_HAND void write_numbers(const void *from, struct columns *to, size_t count)
{
    const struct numbers *rows = from;
    int64_t *restrict ids = allocate(to, 0, count * sizeof *ids);
    double *restrict prices = allocate(to, 1, count * sizeof *prices);
    int32_t *restrict quantities = allocate(to, 2, count * sizeof *quantities);
    float *restrict weights = allocate(to, 3, count * sizeof *weights);
    for (size_t i = 0; i < count; i++) {
        ids[i] = rows[i].id;
        prices[i] = rows[i].price;
        quantities[i] = rows[i].quantity;
        weights[i] = rows[i].weight;
    }
}

BY_HAND void read_mixed(const struct columns *from, void *to, size_t count)
{
    const int64_t *ids = from->buffers[0];
    const double *prices = from->buffers[1];
    const uint8_t *has_ages = from->buffers[2];
    const int32_t *ages = from->buffers[3];
    const uint8_t *members = from->buffers[4];
    const int32_t *offsets = from->buffers[5];
    const char *names = from->buffers[6];
    struct mixed *restrict rows = to;
    for (size_t i = 0; i < count; i++) {
        const size_t length = (size_t)(offsets[i + 1] - offsets[i]);
        const bool has_age = has_ages[i / 8] >> i % 8 & 1;
        if (length >= sizeof rows->name)
            abort();
        rows[i] = (struct mixed){
            ids[i], prices[i], {has_age, has_age ? ages[i] : 0}, members[i / 8] >> i % 8 & 1, ""};
        memcpy(rows[i].name, names + offsets[i], length);
    }
}

BY_HAND void write_mixed(const void *from, struct columns *to, size_t count)
{
    const struct mixed *rows = from;
    int64_t *restrict ids = allocate(to, 0, count * sizeof *ids);
    double *restrict prices = allocate(to, 1, count * sizeof *prices);
    uint8_t *restrict has_ages = memset(allocate(to, 2, count / 8 + 1), 0, count / 8 + 1);
    int32_t *restrict ages = allocate(to, 3, count * sizeof *ages);
    uint8_t *restrict members = memset(allocate(to, 4, count / 8 + 1), 0, count / 8 + 1);
    int32_t *restrict offsets = allocate(to, 5, (count + 1) * sizeof *offsets);
    char *restrict names = allocate(to, 6, count * sizeof rows->name);
    offsets[0] = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strnlen(rows[i].name, sizeof rows->name);
        ids[i] = rows[i].id;
        prices[i] = rows[i].price;
        has_ages[i / 8] |= (uint8_t)(rows[i].age.present << i % 8);
        ages[i] = rows[i].age.value;
        members[i / 8] |= (uint8_t)(rows[i].is_member << i % 8);
        memcpy(names + offsets[i], rows[i].name, length);
        offsets[i + 1] = offsets[i] + (int32_t)length;
    }
}

static void fill_numbers(void *row, size_t i)
{
    *(struct numbers *)row = (struct numbers){(int64_t)i, (double)i / 4, (int32_t)i % 9, 1.5F};
}

static void fill_mixed(void *row, size_t i)
{
    struct mixed *mixed = row;
    mixed->id = (int64_t)i;
    mixed->price = (double)i / 4;
    mixed->age.present = i % 7 != 0;
    mixed->age.value = (int32_t)(i % 7);
    mixed->is_member = i % 3 == 0;
    (void)snprintf(mixed->name, sizeof mixed->name, "user%zu@example", i * 7919 % 100000);
}

struct subject {
    const char *name;
    const ctdc_shape *shape;
    size_t row_size;
    void (*fill)(void *row, size_t i);
    void (*read)(const struct columns *from, void *to, size_t count);
    void (*write)(const void *from, struct columns *to, size_t count);
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void print(const struct subject *subject, const char *way, size_t count, double ours,
                  double by_hand)
{
    printf("%zu rows of %s, %s\t%.2f times a hand-written loop (%.1f and %.1f ns a row)\t"
           "at most 1.5\t%s\n",
           count, subject->name, way, ours / by_hand, ours * 1e9 / (double)count,
           by_hand * 1e9 / (double)count, verdict(ours <= 1.5 * by_hand));
}

static void measure(const struct subject *subject, size_t count, int rounds)
{
    const size_t size = subject->row_size;
    char *rows = calloc(count, size);
    char *copies = calloc(count, size);
    double best[4] = {1e9, 1e9, 1e9, 1e9};
    struct ArrowSchema schema;
    ctdc_pin *pin;
    ctdc_reader *reader;
    ctdc_writer *writer;
    require(rows && copies && !ctdc_pin_new(subject->shape, NULL, 0, &pin, NULL) &&
            !ctdc_pin_schema(pin, &schema, NULL) && !ctdc_reader_new(pin, &schema, &reader, NULL) &&
            !ctdc_writer_new(pin, &writer, NULL));
    for (size_t i = 0; i < count; i++)
        subject->fill(rows + i * size, i);
    for (int round = 0; round < rounds; round++) {
        struct columns columns = {0};
        struct ArrowArray batch;
        double times[6];
        times[0] = cpu_seconds();
        require(!ctdc_writer_write(writer, rows, count, size, &batch, NULL));
        times[1] = cpu_seconds();
        require(!ctdc_reader_read(reader, &batch, copies, size, NULL));
        times[2] = cpu_seconds();
        require(!memcmp(rows, copies, count * size));
        batch.release(&batch);
        times[3] = cpu_seconds();
        subject->write(rows, &columns, count);
        times[4] = cpu_seconds();
        subject->read(&columns, copies, count);
        times[5] = cpu_seconds();
        require(!memcmp(rows, copies, count * size));
        for (int i = 0; i < MOST_BUFFERS; i++)
            free(columns.buffers[i]);
        for (int i = 0; i < 4; i++)
            best[i] = least(best[i], times[i + i / 2 + 1] - times[i + i / 2]);
    }
    print(subject, "to Arrow", count, best[0], best[2]);
    print(subject, "from Arrow", count, best[1], best[3]);
    ctdc_writer_free(writer);
    ctdc_reader_free(reader);
    ctdc_pin_free(pin);
    schema.release(&schema);
    free(rows);
    free(copies);
}

int main(void)
{
    const struct subject subjects[] = {
        {"four numbers", &numbers_shape, sizeof(struct numbers), fill_numbers, read_numbers,
         write_numbers},
        {"mixed fields", &mixed_shape, sizeof(struct mixed), fill_mixed, read_mixed, write_mixed},
    };
    /* Else page faults, which are the same for both, would hide the loops. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        measure(&subjects[i], 8192, 1000);
        measure(&subjects[i], 1000000, 15);
    }
    return 0;
}
