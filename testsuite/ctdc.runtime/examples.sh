#!/bin/bash
# Builds the examples against the shared library, and runs them.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
examples=$top_srcdir/examples
libraries=$top_builddir/lib/runtime/.libs
read -ra flags <<<"${TEST_CFLAGS:?} -std=c11 -pedantic"
link() { plugin_cc "${flags[@]}" "$@" -L"$libraries" -Wl,-rpath,"$libraries" -lctdc; }

link -I"$examples/module-host/current" "$examples/module-host/host.c" -o host -ldl
for header in current drifted; do
    plugin_cc "${flags[@]}" -I"$examples/module-host/$header" -shared -fPIC \
        "$examples/module-host/module.c" -o "$header.so"
done
expect "a host calls a module that agrees" 0 "serving /index within 250 ms" ./host ./current.so
expect "a host refuses a module that drifted" 1 \
    "./drifted.so: 'struct request' breaks contract 'struct request' (layout_prefix): field 'timeout_ms' is int32, expected float [ctdc-type]
./drifted.so: refused" ./host ./drifted.so
check "and does not call it" lacks serving

link "$examples/arrow-rows/rows.c" -o rows
expect "rows go through Arrow" 0 "north: 2 samples, from 101.5 kPa
south: 1 samples, from 99.75 kPa" ./rows
expect "a string that is too long" 1 \
    "row 2: field 'sensor' has 9 bytes, but its array holds at most 7 [ctdc-value]" ./rows southwest

link "$examples"/memory-pipeline/*.c -o pipeline
expect "a pipeline in memory" 0 "wrote 2 rows
'source' breaks contract 'struct order' (exact): missing field 'cents' (int32); 'cent' looks like a new name for 'cents' [ctdc-missing]
wrote 0 rows
the table has 2 rows of 3 columns" ./pipeline
