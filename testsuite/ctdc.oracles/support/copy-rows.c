/* Copies rows from one file to another: copy-rows FROM TO */
#include "row.h"

#include <ctdc/adbc.h>
#include <ctdc/pipeline.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3)
        return 64;
    const ctdc_file from = {.size = sizeof from, .path = argv[1]};
    const ctdc_file to = {.size = sizeof to, .path = argv[2]};
    const ctdc_source source = ctdc_file_source(&from);
    const ctdc_sink sink = ctdc_file_sink(&to);
    CTDC_SOURCE(input, &source, struct row);
    CTDC_PASS_THROUGH(same, input);
    CTDC_SINK(job, same, &sink, CTDC_OVERWRITE, struct row, exact);
    ctdc_report *report = NULL;
    const ctdc_status status = CTDC_RUN(job, NULL, &report);
    (void)fputs(ctdc_report_text(report), stdout);
    ctdc_report_free(report);
    return (int)status;
}
