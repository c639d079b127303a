# Under ccache a changed lock never passes from the cache.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

needs ccache command -v ccache
export CCACHE_DIR=$PWD/cache
unset CCACHE_DISABLE # which runtest sets
hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'; }
cached() { TARGET_CC="ccache $TARGET_CC" plugin_cc -include abi.h -c checks.c "$@"; }

holds ccache cached
cached -DDRIFT=0
cached -DDRIFT=0
check "a second compile comes from the cache" [ "$(hits)" -gt 0 ]
sed -i 's/char\[4\]/uint8[4]/' abi.h
expect "but not once the lock has changed" 1 "field 'bytes[]' is char, expected uint8" cached
for _ in 1 2; do
    expect "the command runs through ccache" 0 "4 bytes" env CC="ccache $TARGET_CC" "$CTDC" show sample.h locked
done
