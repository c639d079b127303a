# What the scripts of this suite share. adbc.exp has put pipe and adbc-sql on the PATH.
# shellcheck shell=bash disable=SC2034
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

DRIFT=1 BAD_VALUE=2 INVALID=3 FAILED=4

# holds NAME FILE TEXT: the file is exactly these lines.
holds() { check "$1" diff <(printf '%s\n' "$3") "$2"; }

# gives NAME TEXT PIPELINE FROM [OPTION]...: reading succeeds, and the rows are TEXT as CSV.
gives() {
    rm -f result.csv
    if pipe "$3" "$4" result.csv "${@:5}" >/dev/null; then
        holds "$1" result.csv "$2"
    else
        echo "FAIL: $1"
    fi
}

snapshot() { find . -type f -exec cksum {} + | sort; }

# refused NAME STATUS TEXT PIPELINE FROM TO [OPTION]...: and no file is changed or left behind.
refused() {
    local before
    before=$(snapshot)
    expect "$1" "$2" "$3" pipe "${@:4}"
    check "$1: nothing is written" test "$(snapshot)" = "$before"
}

# people COUNT: CSV for the pipeline `person`.
people() { awk -v n="$1" 'BEGIN { print "id,zip,age"; for (i = 1; i <= n; i++) print i ",0" i % 7 ",9" }'; }

# on_small_disk COMMAND...: writes beyond 64 KiB of any file fail, as they do on a full disk.
on_small_disk() { (trap '' XFSZ && ulimit -f 64 && "$@"); }
