#!/bin/sh
# Usage: link.sh OUTPUT OBJCOPY 'CC CFLAGS' LDFLAGS OBJECT...
# Links the plugin with its undefined symbols weak, save for the toolchain's own.
# shellcheck disable=SC2086 # commands and flags are lists of words
set -e
output=$1 objcopy=$2 cc=$3 ldflags=$4
shift 4
trap 'rm -f "$output.o"' EXIT
case $cc in
*-flto*) to_machine_code=-flinker-output=nolto-rel ;;
*) to_machine_code= ;;
esac
$cc -r -nostdlib $to_machine_code -o "$output.o" "$@"
$objcopy --wildcard --weaken-symbol='!__*' --weaken-symbol='*' "$output.o"
# The SONAME is what ldconfig knows the plugin by; see packaging/Makemodule.am.
# With only weak references, --as-needed would drop the C library and its symbol versions.
$cc -shared -Wl,-soname,ctdc.so $ldflags -o "$output" "$output.o" -Wl,--no-as-needed -lc
