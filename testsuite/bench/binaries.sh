#!/bin/sh
# Locks the C library from its debug file, against abidw on the same file.
exec python3 -B "${top_srcdir:?}/testsuite/bench/binaries.py"
