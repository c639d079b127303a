# The runner of the tutorials fails a page that is wrong in any one way.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >page.md <<'END'
```console
$ mkdir inner && cd inner
```
<!-- file words -->
```
one
two
```
<!-- edit words -->
```diff
 one
-two
+three
+four
```
<!-- exits 3 -->
```console
$ cat words
...
four
$ (exit 3)
```
END

# follow SED_SCRIPT: follows the page as that script changes it.
follow() (
    folder=$(mktemp -d -p .)
    sed "$1" page.md >"$folder/page.md"
    cd "$folder" && python3 "$top_srcdir/testsuite/support/tutorial.py" page.md
)

expect "a true page" 0 "PASS: line 17: cat words" follow ''
check "has no failure" lacks FAIL
expect "a wrong line" 0 "FAIL: line 17: cat words" follow 's/^four/five/'
expect "a line left out" 0 "FAIL: line 17: cat words" follow '/^\.\.\./d'
expect "a part of a line left out" 0 "PASS: line 17: cat words" follow 's/^four/f...r/'
expect "that part is within one line" 0 "FAIL: line 17: cat words" follow '/^\.\.\./d; s/^four/o...r/'
expect "a wrong status" 0 "FAIL: line 17: (exit 3)" follow 's/exits 3/exits 1/'
expect "a failure before the last command" 0 "FAIL: line 17: cat words" follow 's/cat words/&; (exit 3)/'
expect "an edit that does not fit" 0 "FAIL: line 10: the edit fits" follow 's/^-two/-six/'
expect "a command with no prompt" 0 "FAIL: line 1 starts with a command" follow 's/^\$ mkdir/mkdir/'
