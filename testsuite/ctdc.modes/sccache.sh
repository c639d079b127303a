# Under sccache, set up as the manual says, a changed lock or plugin never passes from the cache.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

needs sccache command -v sccache
unset "${!SCCACHE_@}"
: >sccache.toml
SCCACHE_SERVER_PORT=$(free_port)
export SCCACHE_SERVER_PORT SCCACHE_DIR=$PWD/cache SCCACHE_CONF=$PWD/sccache.toml SCCACHE_IDLE_TIMEOUT=60
sccache --start-server >/dev/null 2>&1
trap 'sccache --stop-server >/dev/null' EXIT
cp "$CTDC_PLUGIN" ctdc.so
CTDC_PLUGIN=$PWD/ctdc.so
export SCCACHE_EXTRAFILES=$CTDC_PLUGIN
hits() { sccache --show-stats | awk '/^Cache hits +[0-9]/ { print $3 }'; }
cached() { TARGET_CC="sccache $TARGET_CC" plugin_cc -include abi.h -c checks.c -o checks.o "$@"; }

holds sccache cached
cached -DDRIFT=0
cached -DDRIFT=0
check "a second compile comes from the cache" [ "$(hits)" = 1 ]
echo >>ctdc.so
cached -DDRIFT=0
check "but not once the plugin has changed" [ "$(hits)" = 1 ]
sed -i 's/char\[4\]/uint8[4]/' abi.h
expect "nor once the lock has changed" 1 "field 'bytes[]' is char, expected uint8" cached
for _ in 1 2; do
    expect "the command runs through sccache" 0 "4 bytes" env CC="sccache $TARGET_CC" "$CTDC" show sample.h locked
done
