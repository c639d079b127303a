# ctdc breaking with no files, which builds both sides; and ctdc.conf.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"

# A library with a generated header and a private one.
sources() {
    put include/acme.h '#include "config.h"' 'int acme_f(acme_size);' '#ifdef ACME_MORE' '#define ACME_N 1' '#endif'
    put src/config.h.in '/* generated */' 'typedef int acme_size;' && put src/own.h 'int own(void);'
    put src/acme.c 'int acme_f(void) { return 0; }'
}
widen() { sed -i 's/int acme_size/long long acme_size/' src/config.h.in; }
found="src/config.h.in:2:19: error: binary break in 'acme_size'
v1.0:src/config.h.in:2:13: note"

project make
sources
expect "no repository" 2 "this is not in a git repository" env -C "$TMPDIR" "$CTDC" breaking
commit v0.9 && commit
expect "no build system" 2 "has no CMakeLists.txt, meson.build, configure.ac or Makefile
name them: ctdc breaking HEADER" ctdc breaking
# shellcheck disable=SC2016 # make's own variables
put Makefile 'libacme.so.1: src/acme.c; $(CC) -shared -fPIC -nostdlib $< -o $@ -Wl,-soname,$@ && sed "$(EDIT)" src/config.h.in >config.h' \
    'install: ; install -D -t $(DESTDIR)$(PREFIX)/lib *.so.1 && install -D -t $(DESTDIR)$(PREFIX)/include include/acme.h config.h'
commit v1.0 && commit
put src/own.h 'long own(void);' && git add src && state=$(git status --short --ignored && cksum .git/index)
expect "a private header is no part of it" 0 "v1.0: building with Make
0 binary breaks, 0 source breaks, 0 added" ctdc breaking
check "the tree and the index are as they were" test "$state" = "$(git status --short --ignored && cksum .git/index)"
widen
expect "a generated header is each side's own" 1 "$found
accept = acme_size against v1.0" ctdc breaking
check "and the old side came from the cache" lacks "v1.0: building"
expect "unless the options differ" 0 "v1.0: building
0 binary breaks" ctdc breaking --build-option 'EDIT=s/long long/int/'
expect "paths are from the current folder" 1 "
config.h.in:2:19: error" env -C src CC="$TARGET_CC" "$CTDC" breaking

sed -i 's/soname,$@/soname,libacme.so.0/' Makefile
expect "a SONAME that fell to 0 excuses nothing" 1 "libacme.so.0 is taken for a placeholder" ctdc breaking
git checkout -q Makefile

printf '\xef\xbb\xbf# Why.\r\naccept = acme_size against v1.0  # meant\r\n' >ctdc.conf
expect "ctdc.conf accepts a break" 0 "accepted: acme_size" ctdc breaking
git tag v1.1 HEAD && commit
expect "for one baseline only" 1 "accept = acme_size against v1.1" ctdc breaking
git tag -d v1.1 >/dev/null && sed -i 's/ACME_N 1/ACME_N 2/' include/acme.h
put ctdc.conf 'against = v1.0' 'build-option = "EDIT=s/long long/int/"' 'also = -DACME_MORE' 'format = github' 'system'
expect "it holds any option, the build's, and more flags" 1 "::error file=include/acme.h,line=4
'ACME_N'" ctdc breaking
expect "the command line has the last word" 1 "1 binary break" ctdc breaking --format=text
check "on the format too" lacks ::error
put ctdc.conf '' 'nonsense = 1'
expect "a mistake in it" 2 "ctdc.conf:2: unknown option 'nonsense'" ctdc breaking
expect "but it is not read when files are named" 0 "1 declaration compared" ctdc breaking src/own.h --against HEAD
put ctdc.conf 'accept = acme_f'
expect "an accept with no baseline" 2 "write 'accept = acme_f against TAG'" ctdc breaking
rm ctdc.conf

echo 'nonsense here' >>src/acme.c
expect "a build that fails" 2 "| src/acme.c:2:1: error
the working tree does not build with Make
name them: ctdc breaking HEADER" ctdc breaking
put Makefile "all: ; (sleep 3; touch $home/outlived) & kill -TERM \$\$(cat $home/pid); sleep 60"
# shellcheck disable=SC2016 # the inner shell expands it
expect "a signal ends the build" 143 "the working tree: building" \
    env CC="$TARGET_CC" sh -c 'echo $$ >../pid && exec "$0" breaking' "$CTDC"
put Makefile 'all:' "install: ; touch $home/installed"
expect "a makefile that would install on this machine" 2 "does not obey DESTDIR or PREFIX" ctdc breaking
check "is not let" test ! -e "$home/installed"
check "nothing is left but the cache" test -z "$(find "$TMPDIR" "$XDG_CACHE_HOME" -name "ctdc-*")"

# builds NAME: the build files are there, and the sources are put beside them.
builds() { sources && commit v1.0 && commit && widen && expect "$1" 1 "with $1
$found" ctdc breaking && check "$1 builds a shared library" lacks "Not checked"; }

with_autotools() (
    needs automake automake --version
    project autotools
    put configure.ac 'AC_INIT([acme], [1])' 'AM_INIT_AUTOMAKE([foreign subdir-objects])' AC_PROG_CC \
        'AC_CONFIG_FILES([Makefile config.h:src/config.h.in])' AC_OUTPUT
    # Libtool would take most of the time.
    # shellcheck disable=SC2016 # make's own variables
    put Makefile.am 'include_HEADERS = include/acme.h config.h' 'sodir = $(libdir)' 'so_PROGRAMS = libacme.so' \
        'libacme_so_SOURCES = src/acme.c' 'AM_CFLAGS = -shared -fPIC'
    builds Autotools
)
with_cmake() (
    needs cmake cmake --version
    project cmake
    # shellcheck disable=SC2016 # CMake's own variables
    put CMakeLists.txt 'cmake_minimum_required(VERSION 3.14)' 'project(acme C)' 'add_library(acme src/acme.c)' \
        'configure_file(src/config.h.in config.h)' 'install(TARGETS acme)' \
        'install(FILES include/acme.h ${CMAKE_BINARY_DIR}/config.h TYPE INCLUDE)'
    builds CMake
)
with_meson() (
    needs meson meson --version
    project meson
    put meson.build "project('acme', 'c')" "library('acme', 'src/acme.c', install: true)" \
        "install_headers('include/acme.h', configure_file(input: 'src/config.h.in', output: 'config.h', copy: true))"
    builds Meson
)
with_autotools
with_cmake
with_meson
check "no process of the build that was ended lived on" test ! -e "$home/outlived"
