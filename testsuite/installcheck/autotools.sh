# Autoconf and Automake, through ctdc.m4.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs automake automake --version
copy_example build-systems
make_deaf_compiler
unset CTDC

configure_in() {
    local directory=$1
    shift
    mkdir "$directory" && env -C "$directory" ../configure --host="$(machine_of "$TARGET_CC")-linux" "$@"
}

succeeds "aclocal finds the macro" autoreconf -i
expect "configure finds the plugin" 0 "runs the ctdc plugin... yes" configure_in build
check_builds build/app make -C build
succeeds "CTDC is the command" make -C build check

expect "a compiler that ignores the plugin is refused" 1 "only with the GCC that it was built for" \
    configure_in deaf CC="$PWD/deaf-cc"
expect "a missing installation is refused" 1 "pkg-config cannot find ctdc" \
    configure_in absent PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR="$PWD"

sed -i 's/uint32_t length;/uint64_t length;/' app.c
succeeds "--without-ctdc configures" configure_in without --without-ctdc
succeeds "--without-ctdc finds the header, and checks nothing" make -C without

sed -i 's/^CTDC_CHECK_PLUGIN$/&([AC_MSG_NOTICE([checks on])], [AC_MSG_NOTICE([checks off])])/' \
    configure.ac
autoconf -f
expect "the first action runs with the plugin" 0 "checks on" configure_in on
expect "the second action makes it optional" 0 "checks off" configure_in off CC="$PWD/deaf-cc"
expect "--with-ctdc still demands it" 1 "only with the GCC" \
    configure_in demanded --with-ctdc CC="$PWD/deaf-cc"
