#!/bin/sh
# Usage: spellings.sh COMPILER PLUGIN [other]
# Tries each spelling of -fplugin, and says which of them load the installed PLUGIN. The dynamic
# loader has one ctdc.so for all compilers, so that spelling is not for any other than the first.
# shellcheck disable=SC2086 # the compiler is a list of words
compiler=$1 plugin=$2

# report SPELLING ADVICE. Only the dynamic loader knows which file a bare name leads to.
report() {
    if log=$(LD_DEBUG=libs $compiler -fplugin="$1" -fsyntax-only -xc /dev/null 2>&1); then
        loaded=$(printf '%s\n' "$log" | sed -n 's|.*calling init: \(.*ctdc\.so\)$|\1|p')
        if [ -z "$loaded" ] || cmp -s "$loaded" "$plugin"; then
            verdict=works
        else
            verdict="loads another copy, $loaded"
        fi
    else
        verdict="does not work; $2"
    fi
    printf '  %-18s %s\n' "-fplugin=$1" "$verdict"
}

echo
echo "The ctdc plugin is installed. With $compiler:"
report "$plugin" "run the compiler with it to see why"
report ctdc "for that, link it into $($compiler -print-file-name=plugin)"
if [ $# -gt 2 ]; then
    echo "The ctdc command picks this plugin by CC. For pkg-config, set PKG_CONFIG_PATH=${plugin%/*}"
else
    report ctdc.so "for that, link it beside the C library, or add ${plugin%/*} to LD_LIBRARY_PATH"
fi
echo "'pkg-config --cflags ctdc' gives the first, with the flag that finds <ctdc.h>."
echo
