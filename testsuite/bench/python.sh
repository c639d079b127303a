#!/bin/bash
# The Python module on a pyarrow table under value rules, against pandera on the same data in memory.
set -eu
: "${top_srcdir:?}" "${PANDERA_PYTHON:=python3}"
if ! "$PANDERA_PYTHON" -c 'import pandera, pyarrow'; then
    echo "Set PANDERA_PYTHON to a Python with pandera and pyarrow; see build-aux/fetch-tools." >&2
    exit 1
fi
PYTHONPATH=$top_srcdir/testsuite/ctdc.oracles/support exec "$PANDERA_PYTHON" -B "$top_srcdir/testsuite/bench/python.py"
