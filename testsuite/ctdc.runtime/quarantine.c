/* Runs that go on past bad rows: each row ends up in exactly one sink. */
#include "memory.h"
#include "support/runtime.h"

#include <ctdc/pipeline.h>
#include <inttypes.h>

struct raw {
    int64_t id;
    const char *name CTDC_OPTIONAL;
};
CTDC_DESCRIBE(raw_shape, struct raw);

struct item {
    int64_t id CTDC_UNIQUE CTDC_RANGE(1, 99999);
    const char *name;
};

struct made {
    int64_t id CTDC_UNIQUE;
    const char *name CTDC_PATTERN("[a-z]*");
};

struct stored {
    int64_t id CTDC_UNIQUE;
    const char *name CTDC_LENGTH(0, 3);
};
CTDC_DESCRIBE(stored_shape, struct stored);

struct rejected {
    const char *origin;
    int64_t row;
    const char *reasons;
    const char *values;
};
CTDC_DESCRIBE(rejected_shape, struct rejected);

static struct memory_table good;
static struct memory_table bad;
static ctdc_sink bad_sink;
static uint64_t written;
static uint64_t rejected;

static ctdc_action make(const struct item *in, struct made *out, ctdc_call *call)
{
    if (!strcmp(in->name, "stop"))
        return ctdc_call_fail(call, "told to stop");
    *out = (struct made){in->id, strcmp(in->name, "null") != 0 ? in->name : NULL};
    return strcmp(in->name, "skip") != 0 ? CTDC_KEEP : CTDC_SKIP;
}

static ctdc_status run_source(const ctdc_source *source, ctdc_run_options options)
{
    const ctdc_sink sink = memory_sink(&good);
    options.size = sizeof options;
    options.rows_rejected = &rejected;
    memory_table_clear(&good);
    CTDC_SOURCE(items, source, struct item);
    CTDC_TRANSFORM(made, items, make, NULL, struct made);
    CTDC_SINK(job, made, &sink, CTDC_CREATE, struct stored, exact);
    return CTDC_RUN_WITH(job, &options, &written, &report);
}

static ctdc_status run(const struct raw *rows, size_t count, ctdc_run_options options)
{
    struct memory_rows given = {&raw_shape, rows, count, sizeof *rows};
    const ctdc_source source = memory_source(&given);
    return run_source(&source, options);
}

#define WITH_SINK(mode) ((ctdc_run_options){.rejected = &bad_sink, .rejected_mode = (mode)})

static const char *bad_rows(void)
{
    static char text[OUTCOME_SIZE];
    struct rejected rows[8];
    char *end = text;
    *end = '\0';
    if (!bad.batches)
        return text;
    require(READ(rejected_shape, "exact_ordered", &bad.schema, &bad.batches->array, rows));
    for (const struct rejected *row = rows; row < rows + bad.batches->array.length; row++)
        end += sprintf(end, "%s|%" PRId64 "|%s|%s\n", row->origin, row->row, row->reasons,
                       row->values);
    return text;
}

static const struct raw mixed[] = {{1, "a"}, {0, NULL},   {2, "skip"}, {3, "B"},
                                   {1, "c"}, {4, "null"}, {5, "long"}, {6, "z"}};

static void check_all_faults(void)
{
    check_text("by default the first fault ends the run",
               brief(run(mixed, COUNT(mixed), (ctdc_run_options){0})), "bad value: range id");
    check_text("all faults",
               brief(run(mixed, COUNT(mixed), (ctdc_run_options){.all_faults = true})),
               "bad value: range id; value name; unique id; pattern name; value name; length name");
    check("  and nothing is published", !good.schema.release && !written && rejected == 5);
    check_text("findings past the limit are counted",
               outcome(run(mixed, COUNT(mixed),
                           (ctdc_run_options){.all_faults = true, .max_findings = 1})),
               "bad value: source: row 2: field 'id' is 0, which is below its range of 1 to 99999 "
               "[ctdc-range]; 5 more findings are not shown; 5 rows are bad in all [ctdc-more]");
    check_text("no fault", brief(run(mixed, 1, (ctdc_run_options){.all_faults = true})), "ok");
    CHECK(good.schema.release && written == 1 && !rejected);
}

static void check_split(void)
{
    struct stored rows[2];
    check_text("with a sink for them, faults are warnings",
               brief(run(mixed, COUNT(mixed), WITH_SINK(CTDC_CREATE))),
               "ok: range id; value name; unique id; pattern name; value name; length name");
    CHECK(written == 2 && rejected == 5);
    require(READ(stored_shape, NULL, &good.schema, &good.batches->array, rows));
    CHECK(rows[0].id == 1 && rows[1].id == 6 && !strcmp(rows[1].name, "z"));
    check_text("the bad rows", bad_rows(),
               "source|2|row 2: field 'id' is 0, which is below its range of 1 to 99999 "
               "[ctdc-range]; row 2: field 'name' is null, but is required [ctdc-value]|"
               "{\"id\":0,\"name\":null}\n"
               "source|5|row 5: field 'id' is 1, which repeats an earlier value [ctdc-unique]|"
               "{\"id\":1,\"name\":\"c\"}\n"
               "transform|4|row 4: field 'name' is 'B', which does not match its pattern '[a-z]*' "
               "[ctdc-pattern]|{\"id\":3,\"name\":\"B\"}\n"
               "transform|6|row 6: field 'name' is a null pointer, but is required [ctdc-value]|"
               "{\"id\":4,\"name\":\"null\"}\n"
               "sink|2|row 2: field 'name' is 'long', which is too long: its length is 4, and must "
               "be 0 to 3 [ctdc-length]|{\"id\":5,\"name\":\"long\"}\n");

    check_text("the sink for bad rows fails", outcome(run(mixed, 1, WITH_SINK(CTDC_CREATE))),
               "failed: the table exists [ctdc-failed]");
    check("  so the good rows are not published", !good.schema.release && !written);
    check_text("no bad row", brief(run(mixed, 1, WITH_SINK(CTDC_OVERWRITE))), "ok");
    check("  empties that sink", bad.schema.release && !bad.batches);
    memory_table_clear(&bad);
    check_text(
        "a transform stops the run",
        outcome(run((struct raw[]){{0, "a"}, {1, "stop"}}, 2, WITH_SINK(CTDC_CREATE))),
        "failed: row 2: told to stop [ctdc-failed]; source: row 1: field 'id' is 0, which is "
        "below its range of 1 to 99999 [ctdc-range]");
    check("  and neither sink publishes", !good.schema.release && !bad.schema.release);
}

static void check_misuse(void)
{
    ctdc_run_options options = WITH_SINK(CTDC_CREATE);
    options.temporary_folder = "no such folder";
    check_text("a folder that is not there", outcome(run(mixed, 1, options)),
               "failed: cannot keep the rejected rows in 'no such folder': No such file or "
               "directory [ctdc-failed]");
    check_text("no mode", outcome(run(mixed, 1, (ctdc_run_options){.rejected = &bad_sink})),
               "invalid: the sink has a mode that is not CTDC_CREATE, CTDC_OVERWRITE or "
               "CTDC_APPEND [ctdc-usage]");
}

static ctdc_status open_with_bad_line(void *context, const ctdc_request *request,
                                      struct ArrowArrayStream *output, ctdc_report **errors)
{
    const ctdc_source *source = context;
    ctdc_report *reasons = NULL;
    ctdc_report_add(&reasons, CTDC_BAD_VALUE, "id", 6, "is of another row");
    ctdc_report_add(&reasons, CTDC_BAD_VALUE, "id", 7, "is no number");
    const ctdc_status status =
        ctdc_quarantine_add(request->quarantine, "=a\033.csv", 7, "@x\xff", reasons);
    ctdc_report_free(reasons);
    return status ? status : source->open(source->context, request, output, errors);
}

static void check_source_that_rejects(void)
{
    struct memory_rows given = {&raw_shape, mixed, 1, sizeof *mixed};
    ctdc_source inner = memory_source(&given);
    const ctdc_source source = {sizeof source, &inner, open_with_bad_line, 0};
    check_text("a source rejects a row", outcome(run_source(&source, WITH_SINK(CTDC_OVERWRITE))),
               "ok: =a\\033.csv: row 7: field 'id' is no number [ctdc-value]");
    check_text("  whose text stays text", bad_rows(),
               "'=a\\033.csv|7|row 7: field 'id' is no number [ctdc-value]|'@x\\377\n");
}

/* Across slices, blocks and batches of bad rows. */
static void check_many_rows(void)
{
    static const char *const names[] = {"a", "B", "", "null", "long", NULL, "abc"};
    static struct raw rows[20000];
    static struct stored goods[COUNT(rows)];
    static struct rejected bads[COUNT(rows)];
    static int seen[COUNT(rows) + 1];
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT(rows); i++)
        rows[i] = (struct raw){(int64_t)i + 1, i / 3000 % 2 ? "a" : names[i % COUNT(names)]};
    CHECK(run(rows, COUNT(rows), WITH_SINK(CTDC_OVERWRITE)) == CTDC_OK);
    check_text("a thousand findings are listed", ctdc_report_finding(report, 1000)->kind, "more");
    ctdc_report_free(report);
    report = NULL;
    for (const struct memory_batch *batch = good.batches; batch; batch = batch->next) {
        require(READ(stored_shape, NULL, &good.schema, &batch->array, goods));
        for (int64_t i = 0; i < batch->array.length; i++)
            seen[goods[i].id] += strcmp(goods[i].name, rows[goods[i].id - 1].name) != 0 ? 9 : 1;
    }
    for (const struct memory_batch *batch = bad.batches; batch; batch = batch->next) {
        require(READ(rejected_shape, NULL, &bad.schema, &batch->array, bads));
        for (int64_t i = 0; i < batch->array.length; i++)
            seen[strtol(bads[i].values + strlen("{\"id\":"), NULL, 10)]--;
    }
    for (size_t i = 0; i < COUNT(rows); i++) {
        const bool is_good = rows[i].name && *rows[i].name != 'B' && strlen(rows[i].name) < 4;
        wrong += seen[i + 1] != (is_good ? 1 : -1);
    }
    check("each row is in the right sink, once", !wrong && written + rejected == COUNT(rows));
}

int main(void)
{
    bad_sink = memory_sink(&bad);
    check_all_faults();
    check_split();
    check_misuse();
    check_source_that_rejects();
    check_many_rows();
    memory_table_clear(&good);
    memory_table_clear(&bad);
    return 0;
}
