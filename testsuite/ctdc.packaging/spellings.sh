# The message after `make install` tells the truth about each spelling of -fplugin.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

mkdir installed other empty
cp "$CTDC_PLUGIN" installed/ctdc.so
cp "$CTDC_PLUGIN" other/ctdc.so
echo >>other/ctdc.so
plugin=$PWD/installed/ctdc.so

# spellings PLUGIN_DIRECTORY LIBRARY_DIRECTORY
spellings() {
    LD_LIBRARY_PATH=$PWD/$2 sh "$top_srcdir/packaging/spellings.sh" \
        "$TARGET_CC -iplugindir=$PWD/$1" "$plugin" | tr -s ' '
}

expect "in GCC's directory" 0 "-fplugin=$plugin works
-fplugin=ctdc works" spellings installed empty
expect "on the library path" 0 "-fplugin=ctdc does not work; for that, link it into
-fplugin=ctdc.so works" spellings empty installed
expect "behind other copies" 0 "-fplugin=ctdc loads another copy, $PWD/other/ctdc.so
-fplugin=ctdc.so loads another copy, $PWD/other/ctdc.so" spellings other other

# This one is found before any that is installed on the machine.
echo 'not a plugin' >empty/ctdc.so
expect "where dlopen fails" 0 "-fplugin=ctdc.so does not work; for that" spellings installed empty

# The default prefix, staged. The loader's cache is the only way by which dlopen looks in /usr/local.
PATH=$PATH:/sbin
# Automake would install the libraries first, and libtool refuses to move one that needs another.
staged() { make -s -C "$top_builddir" DESTDIR="$PWD/root" libdir=/usr/local/lib lib_LTLIBRARIES= "$@" >/dev/null; }
mkdir -p root/etc
echo /usr/local/lib >root/etc/ld.so.conf
staged prefix=/opt/ctdc install-plugin-name
check "a private prefix gets no link" [ ! -e root/usr ]
for _ in first again; do
    staged prefix=/usr/local install-gccpluginPROGRAMS install-plugin-name
done
ldconfig -r root
expect "ldconfig knows the plugin as ctdc.so" 0 "=> /usr/local/lib/ctdc.so" ldconfig -r root -p
staged prefix=/usr/local uninstall-gccpluginPROGRAMS uninstall-plugin-name
expect "and uninstalling leaves nothing" 0 "" find root/usr -name ctdc.so -o -name '*plugin.so'
