#!/bin/sh
# Runs ctdc breaking on curl's headers, against a plain compile of them.
exec python3 -B "${top_srcdir:?}/testsuite/bench/breaking.py"
