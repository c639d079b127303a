# Flags that change what the compiler does, and so when or whether the plugin runs.
# shellcheck source=testsuite/support/sample.sh
. "${top_srcdir:?}/testsuite/support/sample.sh"

for flags in -O0 "-O2 -g" "-O2 -flto" -save-temps "-std=c89 -pedantic -Wall -Wextra" -std=c99 \
    -std=c17 -std=gnu2x -w -ffreestanding -ftrack-macro-expansion=0 -pipe -fopenmp-simd -xc++ \
    "-xc++ -O2 -flto -std=c++20" "--param ggc-min-expand=0 --param ggc-min-heapsize=0" \
    "-xc++ --param ggc-min-expand=0 --param ggc-min-heapsize=0"; do
    # shellcheck disable=SC2086 # several flags
    holds "$flags" plugin_cc -include abi.h $flags checks.c main.c -o program
    check "$flags runs" ./program
    rm -f program
done
holds -fsyntax-only plugin_cc -include abi.h -fsyntax-only checks.c main.c
holds "a header alone" plugin_cc -include abi.h -xc-header checks.c -o header.gch

preprocess_then_compile() { plugin_cc -include abi.h -E checks.c -o checks.i "$@" && plugin_cc -c checks.i; }
holds "-E, then the rest" preprocess_then_compile
expect "-MM lists the lock" 0 "abi.h" plugin_cc -include abi.h -MM checks.c

for flags in -O0 -O2 "-O2 -xc++"; do
    # shellcheck disable=SC2086
    plugin_cc -include abi.h $flags -c checks.c -o with.o && plain_cc $flags -c checks.c -o without.o
    check "the object file is the same without the plugin, at $flags" cmp with.o without.o
done

printf '#define VALUE 1\n.byte VALUE\n' >data.S
expect "assembler shares the flags" 0 "" plugin_cc -include abi.h -c data.S
holds "assembler beside C" plugin_cc -include abi.h -c data.S checks.c

tags_in() { python3 -c 'import json, sys; print(json.load(sys.stdin))'; }
structured() { plugin_cc -include abi.h -fsyntax-only checks.c "$@" 2>&1 | tags_in; }
formats=()
[ "$GCC_MAJOR" -ge 16 ] || formats+=(json)
[ "$GCC_MAJOR" -lt 13 ] || formats+=(sarif-stderr)
for format in "${formats[@]}"; do
    expect "$format holds a finding" 0 "${drift_messages[2]}
ctdc-size" structured -fdiagnostics-format="$format" -DDRIFT=2
    expect "$format is well formed without one" 0 "[" structured -fdiagnostics-format="$format"
    check "$format then holds none" lacks "ctdc-size"
done
