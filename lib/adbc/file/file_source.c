/* Chooses the reader of a file by its format. */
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
