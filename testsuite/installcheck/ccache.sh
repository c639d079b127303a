# Under ccache, with the flags of ctdc.pc.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs ccache ccache --version
copy_example build-systems
export CCACHE_DIR=$PWD/cache
unset CCACHE_DISABLE

cp "$CTDC_PLUGIN" ctdc.so
read -ra flags < <(pkg-config --define-variable=plugin="$PWD/ctdc.so" --cflags ctdc)
# shellcheck disable=SC2086 # the compiler is a list of words
compile() { ccache $TARGET_CC "${flags[@]}" -include wire.lock.h -c app.c; }
misses() { ccache --print-stats | sed -n 's/^cache_miss\t//p'; }

compile && compile
check "the second compile comes from the cache" test "$(misses)" = 1
stops "a changed lock does not" wire.lock.h 's/length: uint32/length: int32/' "[ctdc-type]" compile
before=$(misses)
echo >>ctdc.so
compile
check "nor does a compile with a changed plugin" test "$(misses)" = $((before + 1))
