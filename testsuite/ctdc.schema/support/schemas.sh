# What the scripts of this suite share.
# shellcheck shell=bash
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

# shellcheck disable=SC2034
fixtures=$top_srcdir/testsuite/ctdc.schema/fixtures

# record FIELDS, struct FIELDS: an Avro record called r, or a Spark struct.
record() { printf '{"type": "record", "name": "r", "fields": [%s]}' "$1"; }
struct() { printf '{"type": "struct", "fields": [%s]}' "$1"; }

# import_text JSON [OPTION...]
import_text() {
    printf '%s' "$1" >schema.json
    ctdc import "${@:2}" schema.json
}

# as_json_string FILE: the file on one line, in quotes.
as_json_string() { printf '"%s"' "$(sed 's/[\\"]/\\&/g' "$1" | tr -d '\n')"; }

# compiles HEADER [FLAG...]: with the plugin, and without a warning.
compiles() {
    plugin_cc -Wall -Wextra -pedantic -Werror -fsyntax-only "${@:2}" \
        -include "$1" -xc - <<<'int used;'
}
