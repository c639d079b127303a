# configure names the package that has the plugin headers.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

# A copy, because a source tree that is configured in place cannot be configured again.
make -s -C "$top_builddir" distdir distdir="$PWD/source" >/dev/null
echo '#!/bin/sh' >bare-gcc
cat >>bare-gcc <<EOF
[ "\$1" = -print-file-name=plugin ] && exec echo plugin
exec $TARGET_CC "\$@"
EOF
chmod +x bare-gcc
expect "no plugin headers" 1 "the plugin headers of $PWD/bare-gcc are missing
Install gcc-${GCC_MAJOR:?}-plugin-dev" source/configure -q TARGET_CC="$PWD/bare-gcc"

sed -i "2i [ \"\$1\" = -dumpfullversion ] && exec echo 12-win32" bare-gcc
expect "a version with a suffix, as MinGW has" 1 "Install gcc-12-plugin-dev " \
    source/configure -q TARGET_CC="$PWD/bare-gcc"
check "is read as a number" lacks "integer expression"
