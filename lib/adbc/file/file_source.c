/* Chooses the reader of a file by its format. */
#include "adbc/file/file_source.h"

#include "adbc/engine/duckdb.h"
#include "adbc/parquet/parquet.h"

struct ctd_result_stream *ctd_file_read(const struct ctd_file *file, const ctdc_request *request)
{
    struct ctd_result_plan plan = {0};
    if (file->format == CTDC_PARQUET) {
        plan = ctd_parquet_plan(ctd_duckdb_open(file->scope, ""), file->descriptor, request);
    } else {
        plan.records = (file->format == CTDC_CSV ? ctd_csv_open : ctd_json_open)(file, request);
        plan.columns = plan.records->root;
    }
    plan.reads_ahead = true;
    return ctd_result_new(&plan);
}
