/* Times a passing pin of the benchmark schema, on each of its paths, and counts its allocations.
 * The argument is Spark's time for the same schema, in nanoseconds. */
#include "ctdc.runtime/support/allocations.h"
#include "ctdc.runtime/support/events.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CHECKS = 2000,
    ROUNDS = 100,
};

static void measure(const char *what, const ctdc_pin *pin, const struct ArrowSchema *schema,
                    double spark_nanoseconds, bool has_time_target)
{
    const long before = allocations.made;
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = cpu_seconds();
        for (int i = 0; i < CHECKS; i++)
            if (ctdc_pin_check(pin, schema, NULL))
                abort();
        best = least(best, (cpu_seconds() - start) * 1e9 / CHECKS);
    }
    const long made = allocations.made - before;
    printf("Pin, %s, against Spark\t%.1fx as fast (%.0f against %.0f ns), %ld allocations\t"
           "%sno allocation\t%s\n",
           what, spark_nanoseconds / best, best, spark_nanoseconds, made,
           has_time_target ? "at least 2x, " : "",
           verdict(!made && (!has_time_target || 2 * best <= spark_nanoseconds)));
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    const double spark = strtod(argv[1], NULL);
    struct ArrowSchema *schema = USER_SCHEMA;
    struct ArrowSchema **columns = schema->children;
    ctdc_pin *pin;
    if (ctdc_pin_new(&user_shape, "exact", 0, &pin, NULL))
        return 1;
    measure("the benchmark schema", pin, schema, spark, true);
    struct ArrowSchema *first = columns[0];
    columns[0] = columns[5];
    columns[5] = first;
    first->name = "ID";
    measure("in another order and case", pin, schema, spark, true);
    columns[1]->format = "U";
    measure("with a large string, by the comparer", pin, schema, spark, false);
    ctdc_pin_free(pin);
    return 0;
}
