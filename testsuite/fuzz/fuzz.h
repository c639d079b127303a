/* What the fuzz targets share. Each target defines fuzz(). */
#ifndef TESTSUITE_FUZZ_H
#define TESTSUITE_FUZZ_H

#include "core/compare/compare.h"
#include "core/lock/section.h"
#include "core/base/text.h"

/* Released after each input. */
extern struct ctd_arena fuzz_arena;

struct input {
    const char *at; /* a terminator follows the last byte */
    size_t length;
};

void fuzz(struct input input);

/* Takes the text up to the next NUL byte; "" once there is none left. */
const char *next_part(struct input *input);

/* Stops as a crash does, so that libFuzzer saves the input. */
void require(bool holds, const char *format, ...) CTD_PRINTF(2, 3);

/* False if the text is refused, which must come with a message and a place. */
bool read_shape(const char *text, struct ctd_shape *shape);

/* Compares with a plan, and requires a result that its users can follow. */
struct ctd_report compare(struct ctd_shape producer, struct ctd_shape contract,
                          const struct ctd_rule *rule);

/* The same, for a rule that is known to parse. */
struct ctd_report compare_under(struct ctd_shape producer, struct ctd_shape contract,
                                const char *rule);

/* A type must not drift from itself. */
void compare_with_itself(struct ctd_shape shape);

#endif
