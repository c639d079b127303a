/* Unique values stay exact once they have moved to disk. */
#include "arrow/rows/rules/spill.h"
#include "support/runtime.h"

enum {
    BATCH_ROWS = 20000,
    BATCHES = 28, /* two keys a row, so they move to disk twice */
};

/* So that they are not kept as bits. */
#define FAR_APART INT64_C(1000000007)

struct row {
    int64_t number CTDC_UNIQUE;
    char text[16] CTDC_UNIQUE;
};
CTDC_DESCRIBE(row_shape, struct row);

static struct row row_of(int64_t number, int64_t text)
{
    struct row row = {number * FAR_APART, ""};
    for (char *digit = row.text; text; text /= 10)
        *digit++ = (char)('0' + text % 10);
    return row;
}

static const char *written(ctdc_writer *writer, const struct row *rows, size_t count)
{
    struct ArrowArray batch;
    const ctdc_status status =
        ctdc_writer_write(writer, rows, count, sizeof *rows, &batch, &report);
    if (!status)
        batch.release(&batch);
    return brief(status);
}

static void check_writer(const ctdc_pin *pin)
{
    static struct row rows[BATCH_ROWS];
    const int64_t total = (int64_t)BATCHES * BATCH_ROWS;
    ctdc_writer *writer;
    int wrong = 0;
    require(ctdc_writer_new(pin, &writer, &report));
    for (int64_t first = 0; first < total; first += BATCH_ROWS) {
        for (int64_t i = 0; i < BATCH_ROWS; i++)
            rows[i] = row_of(first + (i ^ 1), first + i);
        wrong += strcmp(written(writer, rows, BATCH_ROWS), "ok") != 0;
    }
    check("no new value is taken for a repeat", !wrong);
    for (int64_t old = 0; old < total; old += 997) {
        rows[0] = row_of(old, total);
        rows[1] = row_of(total, old);
        wrong += strcmp(written(writer, &rows[0], 1), "bad value: unique number") != 0;
        wrong += strcmp(written(writer, &rows[1], 1), "bad value: unique text") != 0;
    }
    check("and no repeat for a new value", !wrong);
    ctdc_writer_free(writer);
}

struct ids {
    int64_t a CTDC_UNIQUE, b CTDC_UNIQUE, c CTDC_UNIQUE, d CTDC_UNIQUE, e CTDC_UNIQUE;
};

static ctdc_status write_ids(ctdc_writer *writer, const struct ids *rows, size_t count)
{
    struct ArrowArray batch;
    const ctdc_status status = ctdc_writer_write(writer, rows, count, sizeof *rows, &batch, NULL);
    if (!status)
        batch.release(&batch);
    return status;
}

/* Each field starts somewhere else. The sum wraps. */
static struct ids ids_at(int64_t distance)
{
    const uint64_t step = (uint64_t)distance;
    return (struct ids){distance, distance - 1, (int64_t)(step + INT64_MAX), distance + 5000000000,
                        distance};
}

/* The distances lie on both sides of each edge of a window of bits. */
static void check_near_numbers(void)
{
    CTDC_DESCRIBE(shape, struct ids);
    static const int64_t edges[] = {0, 64, 1 << 26, -(1 << 26), 1 << 27};
    ctdc_pin *pin;
    ctdc_writer *writer;
    int wrong = 0;
    require(ctdc_pin_new(&shape, NULL, 0, &pin, &report));
    require(ctdc_writer_new(pin, &writer, &report));
    const struct ids refused[] = {ids_at(0), ids_at(1), ids_at(1)};
    check("a repeat in one batch", write_ids(writer, refused, 3) == CTDC_BAD_VALUE);
    for (size_t i = 0; i < 3 * COUNT(edges); i++) {
        const struct ids row = ids_at(edges[i / 3] + (int64_t)(i % 3) - 1);
        wrong += write_ids(writer, &row, 1) != CTDC_OK;
    }
    check("near numbers are new, even those of a batch that failed", !wrong);
    for (size_t i = 0; i < 3 * COUNT(edges); i++) {
        const struct ids old = ids_at(edges[i / 3] + (int64_t)(i % 3) - 1);
        for (size_t at = 0; at < sizeof old; at += sizeof old.a) {
            struct ids row = ids_at(1000);
            memcpy((char *)&row + at, (const char *)&old + at, sizeof old.a);
            wrong += write_ids(writer, &row, 1) != CTDC_BAD_VALUE;
        }
    }
    check("and each is then a repeat in its own field", !wrong);
    ctdc_writer_free(writer);
    ctdc_pin_free(pin);
}

static void check_missing_folder(void)
{
    struct numbered {
        int64_t n CTDC_UNIQUE;
    };
    CTDC_DESCRIBE(shape, struct numbered);
    static int64_t numbers[500002];
    static struct numbered rows[COUNT(numbers)];
    struct ArrowArray *batch = BATCH(500001, ARRAY(500002, BUFFERS(NULL, numbers)));
    ctdc_pin *pin;
    ctdc_reader *reader;
    ctdc_keys *keys;
    for (size_t i = 0; i < COUNT(numbers); i++)
        numbers[i] = (int64_t)i * FAR_APART;
    require(ctdc_pin_new(&shape, NULL, 0, &pin, &report));
    require(ctdc_reader_new(pin, TABLE(LEAF("n", "l")), &reader, &report));
    require(ctdc_keys_new("no such folder", &keys, &report));
    ctdc_reader_use_keys(reader, keys);
    require(ctdc_reader_read(reader, batch, rows, sizeof *rows, &report));
    check_text(
        "a folder that is not there",
        outcome(ctdc_reader_read(reader, sliced(500001, 1, batch), rows, sizeof *rows, &report)),
        "failed: cannot keep the values of unique fields in 'no such folder': No such file or "
        "directory [ctdc-failed]");
    ctdc_reader_free(reader);
    ctdc_keys_free(keys);
    ctdc_pin_free(pin);
}

static bool has_detail(void *detail, const struct ctd_key_entry *entry, bool *is_same)
{
    *is_same = entry->detail == *(uint64_t *)detail;
    return true;
}

/* Many are close or the same, and some are the least and the most. */
static uint64_t hash_of(uint64_t file, uint64_t index)
{
    return index == 40 ? UINT64_MAX : index * (UINT64_MAX / 40) + (file % 7 << 31);
}

/* A reader would need a hundred million rows for this many merges. */
static void check_merges(void)
{
    struct ctd_spill *spill = ctd_spill_new(ctd_temporary_folder(NULL));
    struct ctd_key_entry entries[41];
    uint64_t order[COUNT(entries)];
    int wrong = 0;
    for (uint64_t file = 1; file <= 300; file++) {
        for (uint64_t i = 0; i < COUNT(entries); i++) {
            entries[i] = (struct ctd_key_entry){hash_of(file, i), file};
            order[i] = i + 1;
        }
        wrong += !ctd_spill_add(spill, entries, order, COUNT(entries));
    }
    for (uint64_t file = 1; file <= 310; file++) {
        for (uint64_t i = file % 4; i < COUNT(entries); i += 4) {
            bool is_found;
            wrong += !ctd_spill_find(spill, hash_of(file, i), has_detail, &file, &is_found) ||
                     is_found != (file <= 300);
        }
    }
    check("merged files keep every key, and gain none", !wrong);
    ctd_spill_free(spill);
}

int main(void)
{
    ctdc_pin *pin;
    require(ctdc_pin_new(&row_shape, NULL, 0, &pin, &report));
    check_writer(pin);
    ctdc_pin_free(pin);
    check_near_numbers();
    check_missing_folder();
    check_merges();
    return 0;
}
