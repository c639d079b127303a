/* Checks the benchmark schema, as other engines would spell it, again and again. So the pin
 * remembers it, and neither names nor order change the time.
 *
 *     pin              prints a line for each case: its name, its extra columns and its nanoseconds
 *     pin CASE COUNT   makes COUNT checks of one case, for a count of instructions */
#include "ctdc.runtime/support/allocations.h"
#include "ctdc.runtime/support/events.h"
#include "timing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CHECKS = 2000,
    ROUNDS = 300,
    MOST_EXTRAS = 100,
};

enum change {
    VIEWS = 1 << 0,
    DICTIONARIES = 1 << 1,
    RUNS = 1 << 2,
};

static const struct variant {
    const char *name;
    const char *rule;
    unsigned changes;
    int extras;
} variants[] = {
    {"ctdc's own types", "exact", 0, 0},
    {"string and list views", "exact", VIEWS, 0},
    {"every string a dictionary", "exact", DICTIONARIES, 0},
    {"every string in runs", "exact", RUNS, 0},
    {"100 extra columns", "backward", 0, MOST_EXTRAS},
};

static struct ArrowSchema *new_column(const char *name, const char *format, size_t room)
{
    static struct ArrowSchema nodes[4096];
    static struct ArrowSchema *children[4096];
    static char names[COUNT(nodes)][16];
    static size_t used;
    static size_t children_used;
    (void)snprintf(names[used], sizeof *names, "%s", name);
    nodes[used] = (struct ArrowSchema){.name = names[used],
                                       .format = format,
                                       .children = &children[children_used],
                                       .release = keep_schema};
    children_used += room;
    return &nodes[used++];
}

static const char *respelt(const char *format, unsigned changes)
{
    if (!(changes & VIEWS))
        return format;
    return !strcmp(format, "u") ? "vu" : !strcmp(format, "+l") ? "+vl" : format;
}

/* The extra columns come first, which moves all the others from their places. */
static struct ArrowSchema *changed(const struct ArrowSchema *own, unsigned changes, int extras)
{
    struct ArrowSchema *column = new_column(own->name, respelt(own->format, changes),
                                            (size_t)(own->n_children + extras + 2));
    column->flags = own->flags;
    for (int i = 0; i < extras; i++) {
        char name[24];
        (void)snprintf(name, sizeof name, "source_%d", i);
        column->children[column->n_children++] = new_column(name, i % 2 ? "l" : "u", 0);
    }
    for (int64_t i = 0; i < own->n_children; i++)
        column->children[column->n_children++] = changed(own->children[i], changes, 0);
    if (*own->format == 'u' && (changes & DICTIONARIES)) {
        column->dictionary = new_column("", column->format, 0);
        column->format = "i";
    } else if (*own->format == 'u' && (changes & RUNS)) {
        column->children[column->n_children++] = new_column("run_ends", "i", 0);
        column->children[column->n_children++] = new_column("values", column->format, 0);
        column->format = "+r";
    }
    return column;
}

static double seconds_to_check(const ctdc_pin *pin, const struct ArrowSchema *schema, long count)
{
    const long before = allocations.made;
    const double start = cpu_seconds();
    ctdc_report *report = NULL;
    for (long i = 0; i < count; i++)
        if (ctdc_pin_check(pin, schema, &report))
            abort();
    if (report || allocations.made != before)
        abort();
    return cpu_seconds() - start;
}

int main(int argc, char **argv)
{
    const struct ArrowSchema *own = USER_SCHEMA;
    struct ArrowSchema *schemas[COUNT(variants)];
    ctdc_pin *pins[COUNT(variants)];
    double best[COUNT(variants)];
    for (size_t i = 0; i < COUNT(variants); i++) {
        schemas[i] = changed(own, variants[i].changes, variants[i].extras);
        best[i] = 1;
        if (ctdc_pin_new(&user_shape, variants[i].rule, 0, &pins[i], NULL))
            return 1;
    }
    if (argc == 3) {
        const size_t chosen = strtoul(argv[1], NULL, 10) % COUNT(variants);
        return seconds_to_check(pins[chosen], schemas[chosen], strtol(argv[2], NULL, 10)) < 0;
    }
    /* In turns, so that a busy moment does not fall on one case alone. */
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT(variants); i++)
            best[i] = least(best[i], seconds_to_check(pins[i], schemas[i], CHECKS));
    for (size_t i = 0; i < COUNT(variants); i++)
        printf("%s\t%d\t%.1f\n", variants[i].name, variants[i].extras, best[i] * 1e9 / CHECKS);
    return 0;
}
