/* Sifts each input in turn. The good rows of all of them form one stream, which drives the run. */
#include "adbc/dataset/sieve.h"
#include "arrow/schema/pin.h"
#include "cli/base/files.h"
#include "cli/base/program.h"
#include "cli/data/jobs.h"
#include "cli/data/validate/progress.h"
#include "cli/data/validate/settings.h"
#include "cli/data/validate/split.h"
#include "cli/data/validate/tally.h"
#include "core/base/utf8.h"
#include "runtime/report.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#define MOST_COLUMN_FINDINGS 1000

struct run {
    struct validation asked;
    ctdc_shape contract;
    ctdc_pin *pin;
    struct ArrowSchema schema;
    ctdc_keys *keys;
    ctdc_quarantine *quarantine;
    ctdc_file settings;
    struct inputs inputs;
    struct ctd_map unused; /* the columns that have been warned of */
    uint32_t started;      /* inputs */
    uint64_t rows_read;
    uint64_t rows_good;
    bool has_failed; /* so that no later input can be checked either */
    /* Of the input that is being read. */
    struct ArrowArrayStream sieve;
    struct row_counts rows;
    ctdc_report *report;
    ctdc_report *drift;
    ctdc_pin *pin_after_drift;
};

/* Only some of the files may have a column that the rule ignores. */
static ctdc_status new_pin(const struct run *run, const char *rule, ctdc_pin **pin,
                           ctdc_report **report)
{
    const struct ctd_pin_settings settings = {.producer = "data",
                                              .flags = CTDC_PIN_LOOSE_NULLS,
                                              .trusts_paths = true,
                                              .more_findings = MOST_COLUMN_FINDINGS};
    return ctd_pin_new(&run->contract, rule, &settings, pin, report);
}

/* The columns that have not drifted are still checked, under a rule that ignores the others. */
static const ctdc_pin *on_drift(void *context, const ctdc_report *findings)
{
    struct run *run = context;
    struct ctd_text rule = {.arena = program_arena};
    const ctdc_finding *finding;
    ctd_text_printf(&rule, "%s, warn", run->asked.rule);
    for (size_t i = 0; (finding = ctdc_report_finding(findings, i)); i++) {
        ctdc_finding bare = *finding;
        bare.message = bare_message(finding->message);
        /* These are repeated for each bad row. */
        if (finding->status && ctd_findings_kept(run->drift) < CTD_MAX_FINDINGS)
            (void)ctd_keep_finding(&run->drift, &bare);
        if (finding->status && *finding->path && strcmp(finding->kind, "extra") != 0)
            ctd_text_printf(&rule, ", ignore(%s)", finding->path);
    }
    /* By position, ignoring a field would move the others. */
    if (!(run->pin->rule.flags & CTD_BY_POSITION))
        (void)new_pin(run, rule.bytes, &run->pin_after_drift, NULL);
    return run->pin_after_drift;
}

static void on_rows(void *context, uint64_t count)
{
    struct run *run = context;
    run->rows.read += count;
    show_progress(run->started, run->inputs.count, run->rows_read + run->rows.read);
}

static void on_unused(void *context, const char *column)
{
    struct run *run = context;
    const char *name = ctd_printable(program_arena, column);
    if (ctd_map_get_name(&run->unused, name))
        return;
    ctd_map_add_name(&run->unused, ctd_format(program_arena, "%s", name), run);
    erase_progress();
    (void)fprintf(stderr,
                  "ctdc: warning: the column '%s' fills no field, so --good leaves it out\n", name);
}

static void copy_findings(ctdc_report **copy, const ctdc_report *report, uint64_t row)
{
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(report, i)); i++) {
        ctdc_finding about_row = *finding;
        about_row.row = row;
        (void)ctd_keep_finding(copy, &about_row);
    }
}

static ctdc_status reject(void *context, const struct ctd_bad_row *row)
{
    struct run *run = context;
    ctdc_report *reasons = NULL;
    run->rows.bad++;
    count_findings(row->reasons);
    if (!run->quarantine)
        return CTDC_OK;
    copy_findings(&reasons, run->drift, row->row);
    copy_findings(&reasons, row->reasons, row->row);
    const ctdc_status status = ctdc_quarantine_add(
        run->quarantine, run->inputs.items[run->started - 1].label, row->row, row->values, reasons);
    ctdc_report_free(reasons);
    run->has_failed = status;
    return status;
}

static void count_report(struct run *run)
{
    count_findings(run->report);
    ctdc_report_free(run->report);
    run->report = NULL;
}

static void open_input(struct run *run, const struct input *input)
{
    run->settings.path = input->file.path;
    const struct ctd_sieve_plan plan = {
        .file = input->table ? NULL : &run->settings,
        .table = input->table,
        .request = &(ctdc_request){.pin = run->pin, .schema = &run->schema},
        .partitions = input->file.partitions,
        .partition_count = input->file.partition_count,
        .keys = run->keys,
        .reject = reject,
        .context = run,
        .wants_values = run->quarantine,
        .drops_good_rows = !run->asked.good,
        .on_drift = on_drift,
        .on_unused = run->asked.good ? on_unused : NULL,
        .on_rows = on_rows,
    };
    start_file(input->label);
    on_rows(run, 0);
    if (input->file.problem)
        (void)ctdc_report_add(&run->report, CTDC_FAILED, NULL, 0, "%s", input->file.problem);
    else if (ctd_sieve_open(&plan, &run->sieve, &run->report))
        note_unchecked();
    count_report(run);
}

static void close_input(struct run *run)
{
    if (run->sieve.release)
        run->sieve.release(&run->sieve);
    count_report(run);
    erase_progress();
    end_file(run->rows);
    run->rows_read += run->rows.read;
    run->rows_good += run->rows.read - run->rows.bad;
    ctdc_pin_free(run->pin_after_drift);
    ctdc_report_free(run->drift);
    run->pin_after_drift = NULL;
    run->drift = NULL;
    run->rows = (struct row_counts){0};
}

static int next_good_rows(struct ArrowArrayStream *stream, struct ArrowArray *batch)
{
    struct run *run = stream->private_data;
    batch->release = NULL;
    while (!batch->release && !run->has_failed &&
           (run->sieve.release || run->started < run->inputs.count)) {
        if (!run->sieve.release)
            open_input(run, &run->inputs.items[run->started++]);
        if (run->sieve.release && run->sieve.get_next(&run->sieve, batch))
            note_unchecked();
        if (!batch->release)
            close_input(run);
    }
    return run->has_failed ? EIO : 0;
}

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *schema)
{
    const struct run *run = stream->private_data;
    return ctdc_pin_schema(run->pin, schema, NULL) ? ENOMEM : 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream)
{
    (void)stream;
    return NULL;
}

static void release(struct ArrowArrayStream *stream)
{
    stream->release = NULL;
}

static void prepare_contract(struct run *run, const char *descriptor)
{
    FILE *shape = fdopen((int)number_of_option("ctdc-data validate", descriptor, INT_MAX), "rb");
    if (!shape)
        fail("ctdc-data is a part of ctdc, which starts it; see 'ctdc --help'");
    run->contract.blob_ = read_stream(shape, "the contract").bytes;
    (void)fclose(shape);
    if (new_pin(run, run->asked.rule, &run->pin, &run->report) ||
        ctd_require_native(&run->pin->root, &run->report) ||
        ctdc_pin_schema(run->pin, &run->schema, &run->report) ||
        ctdc_keys_new(getenv("TMPDIR"), &run->keys, &run->report))
        fail("%s", ctdc_report_finding(run->report, 0)->message);
}

int validate_job(int argc, char **argv)
{
    static struct run run;
    run.unused.arena = program_arena;
    run.asked = read_validation(argc - 1, argv + 1);
    const struct words *operands = &run.asked.arguments.operands;
    run.settings = file_settings(&run.asked.data);
    start_tally(number_of_option("--max-findings", run.asked.max_findings, UINT64_MAX));
    prepare_contract(&run, argv[1]);
    run.inputs = list_inputs(&(struct words){operands->items + 2, operands->count - 2, 0});
    run.quarantine = start_split(&run.asked, &run.inputs);
    write_split(
        &run.contract,
        &(struct ArrowArrayStream){get_schema, next_good_rows, get_last_error, release, &run},
        &run.rows_good);
    ctdc_keys_free(run.keys);
    run.schema.release(&run.schema);
    ctdc_pin_free(run.pin);
    return end_tally();
}
