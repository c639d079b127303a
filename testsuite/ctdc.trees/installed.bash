# Small install trees, for the scripts beside this one.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
export TMPDIR=$PWD/tmp
mkdir tmp

# put FILE LINE...
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

# library FILE SOURCE [FLAG...]: its name is its SONAME.
library() {
    mkdir -p "$(dirname "$1")"
    plain_cc -w -shared -fPIC -nostdlib -xc - -o "$1" -Wl,-soname,"${1##*/}" "${@:3}" <<<"$2"
}

code='int acme_open(void) { return 0; } int acme_close(void) { return 0; } int acme_stat(void) { return 0; }'
headers=usr/include/acme-1/acme
put old/$headers/acme.h '#pragma once' '#define ACME_INSIDE' '#include <stddef.h>' '#include <acme/part.h>' \
    '#define ACME_MODE 1' 'int acme_open(acme_size size);' 'int acme_close(int file);'
put old/$headers/part.h '#ifndef ACME_INSIDE' '#error include acme.h' '#endif' 'typedef ACME_SIZE acme_size;'
put old/$headers/stat.h '#include <stddef.h>' 'struct acme_stat { size_t size; };' 'int acme_stat(struct acme_stat *);'
# shellcheck disable=SC2016 # pkg-config's own variables
put old/usr/lib/pkgconfig/acme.pc prefix=/usr 'includedir=${prefix}/include' 'Version: 1.2.0' \
    'Requires.private: no-such-package >= 1' 'Cflags: -I${includedir}/acme-1 -DACME_SIZE=int'
library old/usr/lib/libacme.so.1 "$code" -s
ln -s libacme.so.1 old/usr/lib/libacme.so

# anew [HEADER SCRIPT]: makes `new` a copy of `old`, and edits that header of it with sed.
anew() { rm -rf new && cp -a old new && { [ $# -eq 0 ] || sed -i -e "$2" "new/$headers/$1"; }; }
