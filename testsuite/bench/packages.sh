#!/bin/bash
# Times ctdc diff and abipkgdiff on the same Debian packages, with debug information and without.
# The two releases are a generated library, of which the second changes one header in ten.
set -euo pipefail
: "${CTDC:?}" "${TARGET_CC:?}"
command -v abipkgdiff >/dev/null || { echo "This needs abipkgdiff, of abigail-tools." >&2 && exit 1; }

package() {
    mkdir "$1/DEBIAN"
    printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: none\n' "$1" >"$1/DEBIAN/control"
    dpkg-deb --build "$1" >/dev/null
}

release() {
    local include=$1-dev/usr/include library=$1-lib/usr/lib/libacme.so.1 id part type
    mkdir -p "$include/acme" "${library%/*}"
    for part in {1..40}; do
        type=$([ "$1" = new ] && ((part % 10 == 0)) && echo long || echo int)
        echo "#include <acme/part$part.h>" >>"$include/acme.h"
        { printf '#pragma once\n#include <stdio.h>\n' && seq 25 |
            sed "s/.*/struct s${part}_& { $type a; FILE *file; }; int f${part}_\0(struct s${part}_\0 *);/"; } >"$include/acme/part$part.h"
        { echo '#include <acme.h>' && seq 25 | sed "s/.*/int f${part}_&(struct s${part}_& *s) { return s->a; }/"; } >"$1-$part.c"
    done
    $TARGET_CC -g -shared -fPIC -I"$include" "$1"-*.c -o "$library" -Wl,--build-id,-soname,libacme.so.1
    id=$(readelf -n "$library" | sed -n 's/.*Build ID: //p')
    mkdir -p "$1-dbg/usr/lib/debug/.build-id/${id:0:2}"
    objcopy --only-keep-debug "$library" "$1-dbg/usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug"
    strip "$library"
    for part in lib dev dbg; do package "$1-$part"; done
}

best() {
    for _ in 1 2 3 4 5; do
        local start=$EPOCHREALTIME
        "$@" >output 2>&1 || true
        echo "$start $EPOCHREALTIME"
    done | awk '{ print $2 - $1 }' | sort -n | head -n 1
}

# What ctdc cannot do without: each side is unpacked, and GCC, with no plugin, lists its macros and
# then compiles it. The two sides run at once.
read_sides() {
    local side
    for side in old new; do
        dpkg-deb -x $side-dev.deb $side-floor && dpkg-deb -x $side-lib.deb $side-floor &&
            $TARGET_CC -xc -I$side-floor/usr/include -E -dD $side-floor/usr/include/acme.h &&
            $TARGET_CC -xc -I$side-floor/usr/include -fsyntax-only $side-floor/usr/include/acme.h &
    done
    wait
}

compare() {
    local ours theirs floor
    floor=$(best read_sides)
    grep -q 'int f40_25' output
    ours=$(best env CC="$TARGET_CC" "$CTDC" diff "old-lib.deb,old-dev.deb${2:+,old-dbg.deb}" "new-lib.deb,new-dev.deb${2:+,new-dbg.deb}")
    grep -q ' 100 binary breaks' output
    # shellcheck disable=SC2086 # several options
    theirs=$(best abipkgdiff --devel1 old-dev.deb --devel2 new-dev.deb $2 old-lib.deb new-lib.deb)
    awk -v what="$1" -v ours="$ours" -v theirs="$theirs" -v floor="$floor" 'BEGIN {
        printf "%s\t%.2fx (%.2f s, %.2f s), of which unpacking and GCC alone are %.2fx\tat most 1x\t%s\n",
            what, ours / theirs, ours, theirs, floor / theirs, (ours <= theirs ? "met" : "MISSED") }'
}

release old
release new
compare "two packages of 1,000 functions, against abipkgdiff" "--d1 old-dbg.deb --d2 new-dbg.deb"
compare "the same with no debug information, where abipkgdiff sees only symbols" ""
