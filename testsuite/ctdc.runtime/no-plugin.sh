#!/bin/bash
# A pipeline cannot be built without the plugin, which makes its sink's check.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
pipeline=$top_srcdir/testsuite/ctdc.runtime/stages/right.c

expect "with the plugin" 0 "" plugin_cc -c "$pipeline"
expect "without it" 1 CTDC_DESCRIBE_needs_gcc_with_fplugin_ctdc plain_cc -c "$pipeline"

# Defining the plugin's macro by hand drops the check, but also leaves the shapes empty.
cat >forged.c <<'END'
#include <ctdc/pipeline.h>
#include <stdio.h>
struct row { int id; };
static ctdc_status fill(void *c, const ctdc_sink_request *q, struct ArrowArrayStream *s, void **p,
                        ctdc_report **r) { return CTDC_OK; }
static ctdc_status publish(void *c, void *p, uint64_t n, ctdc_report **r) { return CTDC_OK; }
static void discard(void *c, void *p) {}
int main(void)
{
    ctdc_report *report = NULL;
    const ctdc_source source = {sizeof source};
    const ctdc_sink sink = {sizeof sink, NULL, fill, publish, discard};
    CTDC_SOURCE(rows, &source, struct row);
    CTDC_PASS_THROUGH(same, rows);
    CTDC_SINK(job, same, &sink, CTDC_CREATE, struct row, exact);
    const ctdc_status status = CTDC_RUN(job, NULL, &report);
    fputs(ctdc_report_text(report), stdout);
    ctdc_report_free(report);
    return status;
}
END
read -ra flags <<<"${SANITIZER_FLAGS-}"
plain_cc "${flags[@]}" -w -D__CTDC__ forged.c "$top_builddir/lib/runtime/.libs/libctdc.a" -o forged
expect "a forged __CTDC__ does not run" 3 "was not made by CTDC_DESCRIBE" ./forged
