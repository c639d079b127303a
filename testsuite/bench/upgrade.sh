#!/bin/sh
exec python3 "${top_srcdir:?}/testsuite/bench/upgrade.py"
