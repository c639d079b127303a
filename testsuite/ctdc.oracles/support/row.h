/* A row with a field of every kind. samples.py has the same in pyarrow's terms. */
#ifndef TESTSUITE_ORACLES_ROW_H
#define TESTSUITE_ORACLES_ROW_H

#include <ctdc.h>

#include <stdbool.h>
#include <stdint.h>

typedef const char *maybe_string CTDC_OPTIONAL;
typedef CTDC_MAYBE(int32_t) maybe_int32;

enum colour {
    RED,
    GREEN
};

struct point {
    double x;
    maybe_string label;
};

struct row {
    int64_t id;
    bool flag;
    uint8_t tiny;
    const char *name;
    char code[8];
    maybe_int32 age;
    enum colour colour;
    ctdc_date day;
    ctdc_timestamp at;
    CTDC_DECIMAL(20, 2) price;
    CTDC_LIST(uint8_t) data;
    CTDC_LIST(maybe_string) tags;
    CTDC_MAYBE(struct point) origin;
    CTDC_LIST(CTDC_LIST(struct point)) paths;
    CTDC_MAP(const char *, maybe_int32) metrics;
};

#endif
