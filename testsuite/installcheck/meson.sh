# Meson, through ctdc.pc.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs meson meson --version
needs ninja ninja --version
copy_example build-systems
make_deaf_compiler

succeeds "dependency() finds it" meson setup build
check_builds build/app ninja -C build
expect "a compiler that ignores the plugin is refused" 1 "C header 'ctdc.h' not usable" \
    env CC="$PWD/deaf-cc" meson setup deaf
