# The plugin loads into a rebuilt compiler, and names both versions in another.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

# A copy of the plugin that differs in one of the strings that it took from GCC's headers.
patched() {
    mkdir -p patched
    python3 - "$CTDC_PLUGIN" "$1" "$2" <<'EOF'
import sys
plugin = open(sys.argv[1], "rb").read()
assert sys.argv[2].encode() in plugin
open("patched/ctdc.so", "wb").write(plugin.replace(sys.argv[2].encode(), sys.argv[3].encode()))
EOF
}
version=$($TARGET_CC -dumpfullversion)

patched --prefix= --PREFIX=
holds "other configure arguments" plain_cc -fplugin=patched/ctdc.so -include abi.h -c checks.c
patched "$version" "10${version#??}"
expect "another version" 1 "the ctdc plugin was built for GCC 10${version#??}, but this is GCC $version; rebuild ctdc" \
    plain_cc -fplugin=patched/ctdc.so -c main.c

other=gcc-$((GCC_MAJOR == 11 ? 12 : 11))
needs "$other" command -v "$other"
expect "a real other compiler" 1 "built for GCC $version, but this is GCC $("$other" -dumpfullversion)" \
    "$other" -fplugin="$CTDC_PLUGIN" -fsyntax-only -xc /dev/null
