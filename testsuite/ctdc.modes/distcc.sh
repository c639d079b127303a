# A distcc server refuses any plugin. That must never make a drifted file pass.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

needs distcc command -v distccd
port=$(free_port)
distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 --port "$port" --jobs 1 \
    --log-stderr --log-level info >server.log 2>&1 &
trap 'kill $!' EXIT
for _ in {1..100}; do
    grep -qs 'listening on' server.log || sleep 0.1
done
mkdir state
unset "${!DISTCC_@}"
export DISTCC_HOSTS=127.0.0.1:$port DISTCC_DIR=$PWD/state
remote_compiles() { grep -c COMPILE_OK server.log; }
# The state is cleared so that distcc forgets a refusal, and asks the server each time.
distributed() {
    rm -rf state/*
    timeout 60 distcc "$TARGET_CC" -I"$top_srcdir/include" -include abi.h -c checks.c "$@"
}

expect "without the plugin, the server compiles" 0 "" distributed
expect "with it, the compile is local" 0 "failed to distribute" distributed -fplugin="$CTDC_PLUGIN"
check "because the server refuses plugins" grep -q 'fplugin= .* not supported' server.log
for drift in 1 2 3; do
    expect "and finds drift $drift" 1 "${drift_messages[drift]}" \
        distributed -fplugin="$CTDC_PLUGIN" -DDRIFT=$drift
done
DISTCC_FALLBACK=0 expect "with no local compile, it fails" 116 "failed to distribute" \
    distributed -fplugin="$CTDC_PLUGIN"
check "so the server compiled only the first" [ "$(remote_compiles)" = 1 ]
