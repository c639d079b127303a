/* The row types of this suite. */
#ifndef TESTSUITE_ADBC_ROWS_H
#define TESTSUITE_ADBC_ROWS_H

#include <ctdc.h>

#include <stdbool.h>
#include <stdint.h>

typedef const char *maybe_string CTDC_OPTIONAL;
typedef CTDC_MAYBE(int32_t) maybe_int32;

struct person {
    int64_t id;
    char zip[8];
    maybe_int32 age;
};

struct strings {
    const char *zip;
    const char *name;
};

struct tally {
    const char *zip;
    int64_t people;
};

/* The bool is first because DuckDB lets go of a batch once it has copied such a column. */
struct scalars {
    CTDC_MAYBE(bool) flag;
    CTDC_MAYBE(int8_t) i8;
    CTDC_MAYBE(int64_t) i64;
    CTDC_MAYBE(uint64_t) u64;
    CTDC_MAYBE(float) f32;
    CTDC_MAYBE(double) f64;
    CTDC_MAYBE(CTDC_DECIMAL(5, 2)) price;
    CTDC_MAYBE(CTDC_DECIMAL(38, 10)) wide;
    CTDC_MAYBE(ctdc_date) day;
    CTDC_MAYBE(ctdc_time_micros) clock;
    CTDC_MAYBE(ctdc_timestamp) utc;
    CTDC_MAYBE(ctdc_local_timestamp) wall;
    maybe_string text;
};

struct address {
    const char *city;
    maybe_int32 zip;
};

struct event {
    int16_t at;
    CTDC_LIST(maybe_string) tags;
};

struct account {
    int64_t id;
    struct address address;
    CTDC_LIST(struct event) events;
    CTDC_MAP(int32_t, maybe_int32) metrics;
};

struct quoted {
    int32_t a CTDC_NAME("it's");
    const char *b CTDC_NAME("x\"); DROP TABLE t; --");
    int32_t c CTDC_NAME("a/b~c");
};

enum colour {
    RED,
    GREEN
};

enum order_state {
    ORDER_STATE_NEW,
    ORDER_STATE_PAID
};

struct lone {
    CTDC_MAYBE(enum order_state) state;
};

struct unusual {
    enum colour colour;
    CTDC_LIST(uint8_t) data;
    int32_t pair[2];
};

struct ledger {
    CTDC_LIST(CTDC_DECIMAL(38, 10)) amounts;
};

struct nanos {
    ctdc_timestamp_nanos at;
};

struct moments {
    CTDC_MAYBE(ctdc_time_millis) clock;
    CTDC_MAYBE(ctdc_timestamp_millis) utc_ms;
    CTDC_MAYBE(ctdc_local_timestamp_millis) wall_ms;
    CTDC_MAYBE(ctdc_timestamp_nanos) utc_ns;
    CTDC_MAYBE(ctdc_local_timestamp_nanos) wall_ns;
};

typedef CTDC_LIST(uint8_t) bytes;

struct lists {
    CTDC_MAYBE(CTDC_LIST(maybe_int32)) ints;
    CTDC_MAYBE(CTDC_LIST(maybe_string)) words;
    CTDC_MAYBE(CTDC_LIST(float)) reals;
    CTDC_MAYBE(CTDC_LIST(bool)) flags;
    CTDC_MAYBE(CTDC_LIST(CTDC_DECIMAL(10, 2))) prices;
    CTDC_MAYBE(CTDC_LIST(bytes)) blobs;
    CTDC_MAYBE(CTDC_DECIMAL(10, 2)) price;
    CTDC_MAYBE(uint32_t) u32;
};

struct two_lines {
    int32_t a CTDC_NAME("a\rb");
};

struct reading {
    double value;
    CTDC_DECIMAL(38, 10) exact;
};

struct readings {
    CTDC_LIST(CTDC_MAYBE(struct reading)) all;
    CTDC_MAP(int32_t, float) by_day;
};

struct stop {
    const char *place;
    ctdc_timestamp at;
    maybe_int32 delay;
};

struct journey {
    int64_t id;
    CTDC_LIST(struct stop) stops;
};

struct visit {
    int32_t id CTDC_UNIQUE;
    maybe_string site;
    ctdc_date day;
};

#endif
