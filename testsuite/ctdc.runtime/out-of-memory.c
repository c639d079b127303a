/* Fails each allocation of a job in turn, alone and with all that follow it. */
#include "memory.h"
#include "support/allocations.h"
#include "support/events.h"
#include "support/runtime.h"

#include <ctdc/pipeline.h>
#include <limits.h>

static struct memory_table table;

static void check_survives(const char *name, ctdc_status (*job)(void), ctdc_status expected)
{
    long wrong = 0;
    allocations.made = 0;
    check_text(name, status_name(job()), status_name(expected));
    const long count = allocations.made;
    ctdc_report_free(report);
    report = NULL;
    memory_table_clear(&table);
    for (long turn = 0; turn < 2 * count; turn++) {
        const long live = allocations.live;
        allocations.made = 0;
        allocations.first_failure = turn / 2 + 1;
        allocations.last_failure = turn % 2 ? LONG_MAX : allocations.first_failure;
        const ctdc_status status = job();
        allocations.first_failure = allocations.last_failure = 0;
        const bool says_so = strstr(ctdc_report_text(report), "[ctdc-memory]\n");
        const char *text = outcome(status);
        if (status != CTDC_NO_MEMORY || !says_so || allocations.live != live ||
            table.schema.release) {
            printf("allocation %ld: %s, with %ld blocks left\n", turn / 2 + 1, text,
                   allocations.live - live);
            wrong++;
        }
    }
    printf("%s: %ld allocations\n", name, count);
    check("  each failure is reported, leaks nothing and publishes nothing", count && !wrong);
}

CTDC_DESCRIBE(address_shape, struct address);

static ctdc_status check_through_text(void)
{
    char *text;
    ctdc_shape *shape = NULL;
    ctdc_status status = ctdc_shape_to_text(&user_shape, &text, &report);
    if (!status)
        status = ctdc_shape_from_text(text, &shape, &report);
    if (!status)
        status = ctdc_check(shape, &address_shape, "exact", &report);
    ctdc_shape_free(shape);
    free(text);
    return status;
}

/* Wide enough for the comparer to outgrow its stack buffer. */
static ctdc_status pin_wide_schema(void)
{
    static struct ArrowSchema *columns[600];
    struct ArrowSchema *column = LEAF("id", "l");
    for (size_t i = 0; i < COUNT(columns); i++)
        columns[i] = column;
    return pin_with(&user_shape, "backward, ignore(events[].at)", 0,
                    SCHEMA(.format = "+s", .n_children = COUNT(columns), .children = columns));
}

static ctdc_action rewrite(const struct user *in, struct user *out, ctdc_call *call)
{
    *out = *in;
    out->email = ctdc_call_alloc(call, 5000);
    return CTDC_KEEP;
}

static ctdc_status run_pipeline(void)
{
    __typeof__(*((struct event *)0)->attrs.entries) attrs[] = {{"os", "linux"}};
    struct event event = {"login", 7, {(maybe_string[]){"a", NULL}, 2}, {attrs, 1}};
    struct user users[9];
    for (size_t i = 0; i < COUNT(users); i++)
        users[i] =
            (struct user){1, "a@b", .address = {.street = "Main", .city = "Oslo"}, {&event, 1}};
    struct memory_rows rows = {&user_shape, users, COUNT(users), sizeof *users};
    const ctdc_source source = memory_source(&rows);
    const ctdc_sink sink = memory_sink(&table);
    CTDC_SOURCE(raw, &source, struct user);
    CTDC_TRANSFORM(clean, raw, rewrite, NULL, struct user);
    CTDC_SINK(job, clean, &sink, CTDC_CREATE, struct user, exact);
    return CTDC_RUN(job, NULL, &report);
}

struct loose {
    const char *code;
};
CTDC_DESCRIBE(loose_shape, struct loose);

struct ruled {
    const char *code CTDC_UNIQUE CTDC_LENGTH(1, 2);
};

static ctdc_action copy_code(const struct ruled *in, struct ruled *out, ctdc_call *call)
{
    (void)call;
    out->code = *in->code == 'x' ? "" : in->code;
    return CTDC_KEEP;
}

static ctdc_status run_with_quarantine(void)
{
    static const struct loose codes[] = {{"a"}, {"a"}, {"long"}, {"x"}, {"b"}};
    struct memory_rows rows = {&loose_shape, codes, COUNT(codes), sizeof *codes};
    struct memory_table rejected = {0};
    const ctdc_source source = memory_source(&rows);
    const ctdc_sink sinks[] = {memory_sink(&table), memory_sink(&rejected)};
    const ctdc_run_options options = {
        .size = sizeof options, .rejected = &sinks[1], .rejected_mode = CTDC_CREATE};
    CTDC_SOURCE(raw, &source, struct ruled);
    CTDC_TRANSFORM(copied, raw, copy_code, NULL, struct ruled);
    CTDC_SINK(job, copied, &sinks[0], CTDC_CREATE, struct ruled, exact);
    const ctdc_status status = CTDC_RUN_WITH(job, &options, NULL, &report);
    memory_table_clear(&rejected);
    return status;
}

int main(void)
{
    check_survives("a check of a shape from text", check_through_text, CTDC_DRIFT);
    check_survives("a pin", pin_wide_schema, CTDC_DRIFT);
    check_survives("a pipeline", run_pipeline, CTDC_OK);
    check_survives("a pipeline with bad rows", run_with_quarantine, CTDC_OK);
    return 0;
}
