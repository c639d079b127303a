#!/bin/sh
# Times ctdc breaking, against a plain compile and against abidiff.
exec python3 -B "${top_srcdir:?}/testsuite/bench/breaking.py"
