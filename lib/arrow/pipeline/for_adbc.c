/* What libctdc-adbc needs to sift rows itself, and no program does. */
#include "arrow/rows/write/writer.h"
#include "arrow/schema/pin.h"
#include "runtime/report.h"

#include <ctdc/connector.h>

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
