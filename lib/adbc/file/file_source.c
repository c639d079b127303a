/* The file source. */
#include "adbc/file/file_source.h"

#include "adbc/file/csv_source.h"
#include "adbc/file/json_source.h"
#include "adbc/parquet/source.h"

void ctd_file_export(const struct ctd_file *file, const ctdc_request *request,
                     struct ArrowArrayStream *output)
{
    struct ctd_result_plan plan = file->format == CTDC_CSV ? ctd_csv_plan(file, request)
                                  : file->format == CTDC_JSON
                                      ? ctd_json_plan(file, request)
                                      : ctd_parquet_plan(file->engine, file->descriptor, request);
    plan.reads_ahead = true;
    ctd_result_export(&plan, output);
}

static void open_source(struct ctd_scope *scope, void *argument)
{
    const struct ctd_open_call *call = argument;
    ctd_file_export(ctd_file_to_read(scope, call->options, NULL), call->request, call->output);
}

ctdc_status ctdc_file_open_(void *file, const ctdc_request *request,
                            struct ArrowArrayStream *output, ctdc_report **report)
{
    return ctd_scope_open(report, open_source, &(struct ctd_open_call){file, request, output});
}
