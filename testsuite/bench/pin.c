/* Times a passing pin of the benchmark schema, on each of its paths, and counts its allocations. */
#include "ctdc.runtime/support/allocations.h"
#include "ctdc.runtime/support/events.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    CHECKS = 2000,
    ROUNDS = 100,
};

/* Half of the least that Spark's comparison has been seen to take. */
static const double target_nanoseconds = 150;

static void measure(const char *what, const ctdc_pin *pin, const struct ArrowSchema *schema,
                    bool has_target)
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
    if (has_target)
        printf("pin, %s\t%.0f ns\tat most %.0f ns\t%s\n", what, best, target_nanoseconds,
               verdict(best <= target_nanoseconds));
    printf("pin, %s\t%ld allocations, in %.0f ns\tno allocation\t%s\n", what, made, best,
           verdict(!made));
}

int main(void)
{
    struct ArrowSchema *schema = USER_SCHEMA;
    struct ArrowSchema **columns = schema->children;
    ctdc_pin *pin;
    if (ctdc_pin_new(&user_shape, "exact", 0, &pin, NULL))
        return 1;
    measure("the benchmark schema", pin, schema, true);
    struct ArrowSchema *first = columns[0];
    columns[0] = columns[5];
    columns[5] = first;
    first->name = "ID";
    measure("in another order and case", pin, schema, true);
    columns[1]->format = "U";
    measure("with a large string, by the comparer", pin, schema, false);
    ctdc_pin_free(pin);
    return 0;
}
