# The manual's page runs as it is written.
python3 "${top_srcdir:?}/testsuite/support/tutorial.py" "$top_srcdir/doc/binaries.md"
