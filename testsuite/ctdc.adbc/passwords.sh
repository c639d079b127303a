# The password of a URI is in no message, and in the arguments of no program that ctdc starts.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/validate.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/validate.sh"
needs "PostgreSQL's ADBC driver" test -e "$ADBC_LIBDIR/libadbc_driver_postgresql.so"

# No server listens in this folder.
unset "${!PG@}"
nowhere="host=$PWD"
row_has 'int64_t id;'

hides() {
    expect "$1" "$2" "$3" "${@:4}"
    check "$1: with no password" test -z "$(grep -i 'sesame\|open' <<<"${output//cannot open/}")"
}
hides "a stray %" 2 'percent-encoded token: "***"' validate "postgresql://app:open%zzsesame@/db?$nowhere#t"
hides "a / that is not escaped" 2 "postgresql:#t: could not" validate "postgresql://app:open/sesame@/db?$nowhere#t"
hides "one among the parameters" 2 'token: "***"' validate "postgresql:///db?password=open%zzsesame&$nowhere#t"
hides "a # and no table" 2 "must end in #TABLE" validate "postgresql://app:open#sesame@/db?$nowhere"
hides "an unknown scheme" 2 "cannot read postgresql+psycopg2:#t" validate "postgresql+psycopg2://app:sesame@/db?$nowhere#t"
hides "a scheme that the driver lacks" 2 "adbc:#t" validate "adbc:adbc_driver_postgresql:pg://app:sesame@/db#t"
hides "no scheme" 2 "cannot read a connection string" validate "$nowhere password=sesame"
hides "in place of the header" 2 "<URI 1>" ctdc validate "postgresql://app:sesame@/db#t" row.h row
hides "as an option" 2 "unknown option" validate in.csv "--db=postgresql://app:sesame@/db"
hides "ctdc import" 2 "cannot import postgresql:#t" ctdc import "postgresql://app:sesame@/db#t"
hides "ctdc import --infer" 2 "cannot import mysql:" ctdc import --infer "mysql://app:sesame@/db"
hides "the path of a ctdc_file" $INVALID "https: is a URI" pipe person "https://app:sesame@/in.csv" out.csv
echo $'token\n1' >in.csv
expect "a rule is no connection string" 0 "no faults" validate in.csv --policy 'exact, rename(token=id)'

# ctdc-data waits for its first input while its arguments are looked at.
mkfifo input
CC=$TARGET_CC "$CTDC" validate row.h row - "postgresql://app:sesame@/db?$nowhere#t" <input >/dev/null &
exec 3>input
for _ in $(seq 600); do
    ! grep -q ctdc-data /proc/$!/cmdline || break
    sleep 0.1
done
expect "the arguments of ctdc-data" 0 "<URI 1>" tr '\0' ' ' </proc/$!/cmdline
check "have no password" lacks sesame
exec 3>&-
wait $! || true
