# A project's own compile-fail suite. runtest exits with 0 after a Tcl error, or when it finds no
# test, so the summary has the last word.
.PHONY: check
check:
	CC='$(CC)' runtest --tool contracts --srcdir testsuite
	grep -q '^PASS' contracts.sum && ! grep -E '^(ERROR|UNRESOLVED)' contracts.sum
