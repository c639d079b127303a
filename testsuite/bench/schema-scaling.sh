#!/bin/sh
# Ten times the schema should take about ten times the time to import or export.
exec python3 -B "${top_srcdir:?}/testsuite/bench/schema-scaling.py"
