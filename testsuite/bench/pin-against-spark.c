/* Prints the nanoseconds that a passing pin of the benchmark schema takes: the best of many runs.
 */
#include <ctdc/arrow.h>

#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 40,
    CALLS = 100000
};

typedef const char *maybe_string CTDC_OPTIONAL;
typedef CTDC_MAYBE(int32_t) maybe_int32;

struct geo {
    double lat;
    double lon;
};

struct address {
    const char *street;
    const char *city;
    maybe_int32 zip;
    struct geo geo;
};

struct event {
    const char *kind;
    int64_t at;
    CTDC_LIST(maybe_string) tags;
    CTDC_MAP(const char *, const char *) attrs;
};

struct root {
    int64_t id;
    const char *email;
    maybe_int32 age;
    struct address address;
    CTDC_LIST(struct event) events;
    CTDC_MAP(const char *, maybe_int32) metrics;
};

CTDC_DESCRIBE(root_shape, struct root);

static double nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(void)
{
    ctdc_pin *pin;
    struct ArrowSchema schema;
    if (ctdc_pin_new(&root_shape, "exact", 0, &pin, NULL) || ctdc_pin_schema(pin, &schema, NULL))
        return 1;
    double best = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = nanoseconds();
        for (int call = 0; call < CALLS; call++)
            if (ctdc_pin_check(pin, &schema, NULL))
                return 1;
        const double each = (nanoseconds() - start) / CALLS;
        best = each < best ? each : best;
    }
    printf("%.0f\n", best);
    schema.release(&schema);
    ctdc_pin_free(pin);
    return 0;
}
