#!/bin/bash
# The shared library exports what the headers declare, under a version, and needs only libc.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
library=$top_builddir/lib/runtime/.libs/libctdc.so
headers=("$top_srcdir"/include/ctdc/{runtime,arrow,connector,pipeline}.h)

nm -D --defined-only "$library" | awk '$2 != "A" { print $3 }' | sort >exported
cat "${headers[@]}" | tr '\n' ' ' | grep -oE 'CTDC_API_ [^;(#]*\(' | grep -oE 'ctdc_\w+\($' |
    tr -d '(' | sort >declared
check "the released symbols keep their versions" \
    diff exported "$top_srcdir/testsuite/ctdc.runtime/fixtures/symbols.txt"
check "the exported symbols are the declared ones" diff declared <(sed 's/@@.*//' exported | sort)

undocumented() {
    grep -v '_$' declared | while read -r name; do
        grep -qw "$name" "$top_srcdir"/doc/{runtime,pipeline}.md || echo "$name"
    done
}
expect "each is documented" 0 "" undocumented

other_libraries() { readelf -d "$library" | awk '/NEEDED/ && !/libc\.|ld-|lib(a|ub)san/'; }
expect "it needs only libc" 0 "" other_libraries
forbidden() { nm -D --undefined-only "$library" | awk '/ _*(v?f?printf|f?puts|exit|getenv)(_chk)?@/'; }
expect "it does not print, exit or read the environment" 0 "" forbidden
check "its soname is libctdc.so.0" grep -q 'SONAME.*\[libctdc\.so\.0\]' <(readelf -d "$library")

unprefixed() {
    nm -g --defined-only "${library%.so}.a" | awk 'NF == 3 && $3 !~ /^(ctdc?_|__|DW\.)/'
}
expect "the static library defines only its own names" 0 "" unprefixed
writable() { size -A "${library%.so}.a" | awk '$1 ~ /^\.t?(data|bss)$/ && $2'; }
[ -n "${SANITIZER_FLAGS-}" ] || expect "it has no writable global" 0 "" writable

for header in "${headers[@]}"; do
    expect "${header##*/} stands alone, without the plugin" 0 "" \
        plain_cc -std=c99 -pedantic -Wall -Wextra -fsyntax-only -include "$header" -xc /dev/null
    expect "${header##*/} is C++ too" 0 "" \
        plain_cc -pedantic -Wall -Wextra -fsyntax-only -include "$header" -xc++ /dev/null
done
