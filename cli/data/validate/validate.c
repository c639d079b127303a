/* Sifts each input in turn. The good rows of all of them form one stream, which drives the run. */
#include "adbc/dataset/sieve.h"
#include "adbc/file/file.h"
#include "arrow/schema/pin.h"
#include "cli/base/files.h"
#include "cli/base/program.h"
#include "cli/data/jobs.h"
#include "cli/data/validate/tally.h"
#include "cli/data/validate/split.h"
#include "runtime/report.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>

struct run {
    struct ctd_stream good_rows;
    struct ctd_scope scope; /* of that stream, which only fails in it */
    struct validation asked;
    ctdc_shape contract;
    ctdc_pin *pin;
    struct ArrowSchema schema;
    ctdc_keys *keys;
    ctdc_quarantine *quarantine;
    ctdc_file settings;
    struct inputs inputs;
    struct ctd_whole *whole; /* for --good */
    uint32_t started;        /* inputs */
    uint64_t rows_read;
    uint64_t rows_good;
    bool has_failed; /* so that no later input can be checked either */
    /* Of the input that is being read. */
    bool is_open; /* though it has no sieve if it cannot be read */
    struct ctd_stream *sieve;
    struct row_counts rows;
    ctdc_report *report;
    ctdc_report *drift;
    ctdc_pin *pin_after_drift;
};

/* The columns that have not drifted are still checked, under a rule that ignores the others. */
static const ctdc_pin *on_drift(void *context, const ctdc_report *findings)
{
    struct run *run = context;
    const ctdc_finding *finding;
    for (size_t i = 0; (finding = ctdc_report_finding(findings, i)); i++) {
        ctdc_finding bare = *finding;
        bare.message = bare_message(finding->message);
        /* These are repeated for each bad row. */
        if (finding->status && ctd_findings_kept(run->drift) < CTD_MAX_FINDINGS)
            (void)ctd_keep_finding(&run->drift, &bare);
    }
    if (ctdc_pin_for_data_(&run->contract, run->asked.rule, findings, &run->pin_after_drift, NULL))
        fail("out of memory");
    return run->pin_after_drift;
}

static void on_rows(void *context, uint64_t count)
{
    struct run *run = context;
    run->rows.read += count;
    show_progress(run->started, run->inputs.count, run->rows_read + run->rows.read);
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

static ctdc_status open_sieve(struct run *run, struct input *input, bool reads_rows,
                              ctdc_report **report)
{
    const ctdc_file file = file_of_input(input, run->settings);
    const struct ctd_sieve_plan plan = {
        .file = input->table ? NULL : &file,
        .table = input->table,
        .label = input->label,
        .request = &(ctdc_request){.pin = run->pin, .schema = &run->schema},
        .listed = &input->file,
        .keys = run->keys,
        .reject = reject,
        .context = run,
        .wants_values = run->quarantine,
        .drops_good_rows = !run->whole,
        .on_drift = reads_rows ? on_drift : NULL,
        .whole = run->whole,
        .empty_rows = &run->rows.empty,
        .on_rows = on_rows,
    };
    return input->file.problem
               ? ctdc_report_add(report, CTDC_FAILED, NULL, 0, "%s", input->file.problem)
               : ctd_sieve_open(&plan, &run->sieve, report);
}

static void open_next_input(struct run *run)
{
    struct input *input = &run->inputs.items[run->started++];
    start_file(input->label);
    on_rows(run, 0);
    if (open_sieve(run, input, true, &run->report))
        note_unchecked();
    count_report(run);
    run->is_open = true;
}

/* The good file needs the columns of every input before its first row. */
static void meet_inputs(struct run *run)
{
    for (uint32_t i = 0; run->inputs.count > 1 && i < run->inputs.count; i++) {
        (void)open_sieve(run, &run->inputs.items[i], false, NULL);
        ctd_sieve_close(&run->sieve);
    }
    open_next_input(run);
}

static void close_input(struct run *run)
{
    ctd_sieve_close(&run->sieve);
    erase_progress();
    count_report(run);
    end_file(run->rows);
    run->rows_read += run->rows.read;
    run->rows_good += run->rows.read - run->rows.bad;
    ctdc_pin_free(run->pin_after_drift);
    ctdc_report_free(run->drift);
    run->pin_after_drift = NULL;
    run->drift = NULL;
    run->is_open = false;
    run->rows = (struct row_counts){0};
}

static void next_good_rows(struct ctd_scope *scope, void *argument)
{
    struct run *run = argument;
    struct ArrowArray *batch = run->good_rows.batch;
    while (!batch->release && !run->has_failed &&
           (run->is_open || run->started < run->inputs.count)) {
        if (!run->is_open)
            open_next_input(run);
        if (run->sieve && ctd_stream_next(run->sieve, batch))
            note_unchecked();
        if (!batch->release)
            close_input(run);
    }
    ctd_scope_require(scope, run->has_failed ? CTDC_FAILED : CTDC_OK);
}

static void prepare_contract(struct run *run, const char *descriptor)
{
    FILE *shape = fdopen((int)number_of_option("ctdc-data validate", descriptor, INT_MAX), "rb");
    if (!shape)
        fail("ctdc-data is a part of ctdc, which starts it; see 'ctdc --help'");
    run->contract.blob_ = read_stream(shape, "the contract").bytes;
    (void)fclose(shape);
    if (ctdc_pin_for_data_(&run->contract, run->asked.rule, NULL, &run->pin, &run->report) ||
        ctd_require_native(&run->pin->root, &run->report) ||
        ctdc_pin_schema(run->pin, &run->schema, &run->report) ||
        ctdc_keys_new(getenv("TMPDIR"), &run->keys, &run->report))
        fail("%s", ctdc_report_finding(run->report, 0)->message);
}

int validate_job(int argc, char **argv)
{
    static struct run run;
    (void)signal(SIGXFSZ, SIG_IGN);
    run.asked = read_validation(argc - 1, argv + 1);
    const struct words *operands = &run.asked.arguments.operands;
    run.settings = file_settings(&run.asked.data);
    start_tally(number_of_option("--max-findings", run.asked.max_findings, UINT64_MAX));
    prepare_contract(&run, argv[1]);
    ctd_list_unchecked(program_arena, &run.pin->root, note_condition);
    run.inputs = list_inputs(&(struct words){operands->items + 2, operands->count - 2, 0});
    run.quarantine = start_split(&run.asked, &run.inputs);
    if (run.asked.good) {
        run.whole =
            ctd_whole_new(program_arena, &(ctdc_request){.pin = run.pin, .schema = &run.schema},
                          ctd_format_of_name(run.asked.good));
        meet_inputs(&run);
    }
    run.good_rows = (struct ctd_stream){&run.scope, run.whole ? ctd_whole_schema(run.whole) : NULL,
                                        next_good_rows, .is_lent = true};
    struct ArrowArrayStream good_rows = ctd_stream_export(&run.good_rows);
    write_split(&run.contract, &good_rows, &run.rows_good);
    ctdc_keys_free(run.keys);
    run.schema.release(&run.schema);
    ctdc_pin_free(run.pin);
    return end_tally();
}
