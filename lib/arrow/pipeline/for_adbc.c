/* What libctdc-adbc and the Python modules need to sift rows themselves, and no program does. */
#include "arrow/rows/write/writer.h"
#include "arrow/schema/pin.h"
#include "runtime/report.h"
#include "runtime/shapes.h"

#include <ctdc/connector.h>

#define MOST_COLUMN_FINDINGS 1000

struct pinning {
    const ctdc_shape *contract;
    const char *rule;
    const ctdc_report *drift;
    ctdc_pin **pin;
};

/* A struct from a JSON Schema gets that format's own rule. */
static const char *default_rule(struct ctd_arena *arena, const ctdc_shape *contract)
{
    struct ctd_table table;
    struct ctd_shape shape;
    return !ctd_open_shape(arena, contract, &table, &shape, NULL) &&
                   ctd_json_of_record(&table, &table.types[shape.type])
               ? "backward"
               : "exact";
}

static ctdc_status pin_for_data(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    /* Only some of the data may have a column that the rule ignores. */
    static const struct ctd_pin_settings settings = {.producer = "data",
                                                     .flags = CTDC_PIN_LOOSE_NULLS,
                                                     .trusts_paths = true,
                                                     .more_findings = MOST_COLUMN_FINDINGS};
    const struct pinning *call = context;
    struct ctd_text rule = {.arena = arena};
    const ctdc_finding *finding;
    ctd_text_printf(&rule, "%s%s", call->rule ? call->rule : default_rule(arena, call->contract),
                    call->drift ? ", warn" : "");
    for (size_t i = 0; (finding = ctdc_report_finding(call->drift, i)); i++)
        if (finding->status && *finding->path && strcmp(finding->kind, "extra") != 0)
            ctd_text_printf(&rule, ", ignore(%s)", finding->path);
    const ctdc_status status =
        ctd_pin_new(call->contract, rule.bytes, &settings, call->pin, call->drift ? NULL : report);
    /* By position, ignoring a field would move the others. */
    if (call->drift && !status && ((*call->pin)->rule.flags & CTD_BY_POSITION)) {
        ctdc_pin_free(*call->pin);
        *call->pin = NULL;
    }
    return call->drift ? CTDC_OK : status;
}

ctdc_status ctdc_pin_for_data_(const ctdc_shape *contract, const char *rule,
                               const ctdc_report *drift, ctdc_pin **pin, ctdc_report **report)
{
    *pin = NULL;
    return ctd_with_scratch(pin_for_data, &(struct pinning){contract, rule, drift, pin}, report);
}

struct listing {
    const ctdc_pin *pin;
    ctd_unchecked_fn *tell;
};

static ctdc_status list_unchecked(struct ctd_arena *arena, void *context, ctdc_report **report)
{
    const struct listing *listing = context;
    (void)report;
    ctd_list_unchecked(arena, &listing->pin->root, listing->tell);
    return CTDC_OK;
}

ctdc_status ctdc_pin_unchecked_(const ctdc_pin *pin, ctd_unchecked_fn *tell, ctdc_report **report)
{
    return ctd_with_scratch(list_unchecked, &(struct listing){pin, tell}, report);
}

size_t ctdc_pin_row_size_(const ctdc_pin *pin, size_t *align)
{
    *align = pin->root.type->align;
    return (size_t)pin->root.type->size;
}

ctdc_status ctdc_writer_new_unchecked_(const ctdc_pin *pin, ctdc_writer **writer,
                                       ctdc_report **report)
{
    return ctd_writer_new(pin, false, writer, report);
}

ctdc_status ctdc_report_keep_(ctdc_report **report, const ctdc_finding *finding)
{
    return ctd_keep_finding(report, finding);
}
