/* Runs one of several pipelines, and exits with its status: pipe PIPELINE FROM TO [KEY=VALUE]...
 * FROM and TO are each a file, or DRIVER:DATABASE:TABLE with the driver sqlite, duckdb or
 * postgresql. */
#include "rows.h"

#include <ctdc/adbc.h>
#include <ctdc/pipeline.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct run {
    ctdc_source source;
    ctdc_sink sink;
    ctdc_step step;
    ctdc_mode mode;
    ctdc_run_options options;
    uint64_t rows;
    ctdc_report *report;
};

#define COPY(function, type, ...)                                                                  \
    static ctdc_status function(struct run *run)                                                   \
    {                                                                                              \
        CTDC_SOURCE(input, &run->source, type, __VA_ARGS__);                                       \
        CTDC_PASS_THROUGH(same, input);                                                            \
        CTDC_SINK(job, same, &run->sink, run->mode, type, exact);                                  \
        return CTDC_RUN_WITH(job, &run->options, &run->rows, &run->report);                        \
    }

COPY(person, struct person, exact)
COPY(backward, struct person, backward)
COPY(renamed, struct person, exact, rename(years = age))
COPY(by_position, struct person, exact_by_position)
COPY(scalars, struct scalars, backward)
COPY(nested, struct account, exact)
COPY(nested_renamed, struct account, exact, rename(address.code = address.zip))
COPY(nested_by_position, struct account, exact_by_position)
COPY(quoted, struct quoted, exact)
COPY(unusual, struct unusual, exact)
COPY(strings, struct strings, exact)
COPY(ledger, struct ledger, exact)
COPY(lone, struct lone, exact)
COPY(nanos, struct nanos, exact)
COPY(moments, struct moments, backward)
COPY(lists, struct lists, backward)
COPY(two_lines, struct two_lines, exact_by_position)
COPY(readings, struct readings, exact)
COPY(journey, struct journey, exact)
COPY(visit, struct visit, exact)
COPY(swapped, struct strings, exact, rename(zip = name), rename(name = zip))
COPY(first_two, struct strings, exact_by_position, ignore(more))

static ctdc_status query(struct run *run)
{
    CTDC_SOURCE(input, &run->source, struct person);
    CTDC_STEP(counted, input, &run->step, struct tally);
    CTDC_SINK(job, counted, &run->sink, run->mode, struct tally, exact);
    return CTDC_RUN(job, &run->rows, &run->report);
}

#define PIPELINE(function)                                                                         \
    {                                                                                              \
#function, function                                                                        \
    }

static const struct {
    const char *name;
    ctdc_status (*run)(struct run *run);
} pipelines[] = {PIPELINE(person),
                 PIPELINE(backward),
                 PIPELINE(renamed),
                 PIPELINE(by_position),
                 PIPELINE(scalars),
                 PIPELINE(nested),
                 PIPELINE(nested_renamed),
                 PIPELINE(quoted),
                 PIPELINE(unusual),
                 PIPELINE(strings),
                 PIPELINE(ledger),
                 PIPELINE(nanos),
                 PIPELINE(lone),
                 PIPELINE(moments),
                 PIPELINE(lists),
                 PIPELINE(journey),
                 PIPELINE(two_lines),
                 PIPELINE(readings),
                 PIPELINE(visit),
                 PIPELINE(swapped),
                 PIPELINE(first_two),
                 PIPELINE(query),
                 PIPELINE(nested_by_position)};

static const char *option(char **options, const char *key, const char *otherwise)
{
    for (; *options; options++)
        if (!strncmp(*options, key, strlen(key)))
            return *options + strlen(key);
    return otherwise;
}

static bool read_table(char *text, char **options, ctdc_table *table)
{
    static const char *const drivers[][2] = {{"sqlite:", "adbc_driver_sqlite"},
                                             {"duckdb:", "duckdb"},
                                             {"postgresql:", "adbc_driver_postgresql"}};
    size_t kind = 0;
    while (strncmp(text, drivers[kind][0], strlen(drivers[kind][0])) != 0)
        if (++kind == sizeof drivers / sizeof *drivers)
            return false;
    char *uri = text + strlen(drivers[kind][0]);
    char *colon = strchr(uri, ':');
    *colon = '\0';
    *table = (ctdc_table){.size = sizeof *table,
                          .driver = option(options, "driver=", drivers[kind][1]),
                          .uri = uri,
                          .name = colon + 1,
                          .schema = option(options, "schema=", NULL)};
    return true;
}

int main(int argc, char **argv)
{
    if (argc < 4)
        return 64;
    char **options = argv + 4;
    const ctdc_file input = {
        .size = option(options, "first_size", NULL) ? offsetof(ctdc_file, quote) : sizeof input,
        .path = argv[2],
        .format = option(options, "as_csv", NULL) ? CTDC_CSV : CTDC_BY_SUFFIX,
        .delimiter = *option(options, "delimiter=", ""),
        .decimal_comma = option(options, "decimal_comma", NULL),
        .skip_lines = strtoul(option(options, "skip_lines=", "0"), NULL, 10),
        .encoding = option(options, "encoding=", NULL),
        .null_text = option(options, "null_text=", NULL),
        .quote = option(options, "quote=", NULL),
        .escape = option(options, "escape=", NULL),
        .header = option(options, "no_header", NULL)    ? CTDC_NO_HEADER
                  : option(options, "has_header", NULL) ? CTDC_HAS_HEADER
                                                        : CTDC_FIND_HEADER,
        .null_texts = (const char *[]){option(options, "also_null=", NULL), NULL},
        .date_format = option(options, "date_format=", NULL)};
    const ctdc_file output = {.size = sizeof output, .path = argv[3]};
    const ctdc_query sql = {.size = sizeof sql, .sql = option(options, "sql=", NULL)};
    const ctdc_file bad = {.size = sizeof bad, .path = option(options, "bad=", NULL)};
    const ctdc_sink rejected = ctdc_file_sink(&bad);
    ctdc_table from;
    ctdc_table to;
    struct run run = {.source = read_table(argv[2], options, &from) ? ctdc_table_source(&from)
                                                                    : ctdc_file_source(&input),
                      .sink = read_table(argv[3], options, &to) ? ctdc_table_sink(&to)
                                                                : ctdc_file_sink(&output),
                      .step = ctdc_query_step(&sql),
                      .options = {.size = sizeof run.options,
                                  .all_faults = option(options, "all_faults", NULL),
                                  .rejected = bad.path ? &rejected : NULL,
                                  .rejected_mode = CTDC_OVERWRITE},
                      .mode = option(options, "create", NULL)   ? CTDC_CREATE
                              : option(options, "append", NULL) ? CTDC_APPEND
                                                                : CTDC_OVERWRITE};
    for (size_t i = 0; i < sizeof pipelines / sizeof *pipelines; i++) {
        if (strcmp(argv[1], pipelines[i].name) != 0)
            continue;
        const ctdc_status status = pipelines[i].run(&run);
        (void)fputs(ctdc_report_text(run.report), stderr);
        ctdc_report_free(run.report);
        if (status == CTDC_OK)
            printf("%" PRIu64 " rows\n", run.rows);
        return (int)status;
    }
    return 64;
}
