# The command, ctdc.pc and the manual, as installed.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
copy_example build-systems

check "ctdc.pc gives the plugin's absolute path" test "${CTDC_PLUGIN:0:1}" = /
expect "ctdc.pc gives both flags" 0 "-fplugin=$CTDC_PLUGIN -I$(pkg-config --variable=includedir ctdc)" \
    env PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 pkg-config --cflags ctdc
check "ctdc.pc names the compiler" \
    test "$(pkg-config --variable=gcc_version ctdc)" = "$($TARGET_CC -dumpfullversion)"
check "ctdc.pc names the command" test "$(pkg-config --variable=ctdc ctdc)" -ef "$CTDC"

succeeds "the command finds the plugin" ctdc lock --verify -o wire.lock.h wire.h
expect "the command finds the header" 1 "extra field 'body'" \
    ctdc check app.c request header --policy exact

# The packages promise these two; a source install says which it has.
for spelling in ${CTDC_SPELLINGS-}; do
    check_builds ./app make -f plain.mk CTDC_CFLAGS="-fplugin=$spelling" |
        sed -E "s/^(PASS|FAIL): /&-fplugin=$spelling: /"
    rm -f app
done
