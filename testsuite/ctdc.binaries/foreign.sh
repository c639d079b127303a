# Objects of other formats are refused by name, and those of small machines are read.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

printf 'any\0bytes' >blob.o
expect "no text is given to the compiler" 2 "'blob.o': it is not an ELF object" ctdc show blob.o cfg

echo 'struct note { int pid; long long ns; };' >note.h
echo 'int handle(void *context) { struct note *n = context; return n->pid; }' >probe.c
plain_cc -g -c -include note.h probe.c && ctdc lock --only note -o note.lock.h probe.o >/dev/null
echo 'struct note { long more[4]; int pid; long long ns; };' >user.c
expect "a type that --only took from an object is held everywhere" 1 "'struct note' breaks its lock" plugin_cc -fsyntax-only -include note.lock.h user.c
ctdc lock -o note.lock.h probe.o >/dev/null
expect "also after an update" 1 "'struct note' breaks its lock" plugin_cc -fsyntax-only -include note.lock.h user.c

needs clang command -v clang
echo 'struct cfg { int a, b; }; struct cfg own; int f(struct cfg *); int h(void) { return f(&own); }' >user.c
echo 'struct cfg { int a; long z; int b; }; struct cfg g; int f(struct cfg *p) { return p->b; }' >definer.c
while read -r target format; do
    clang -g --target="$target" -c definer.c -o foreign.o
    expect "$format" 2 "'foreign.o': it is a $format file, and ctdc reads only ELF" ctdc show foreign.o cfg
done <<'END'
arm64-apple-macos Mach-O
x86_64-windows-gnu COFF
wasm32 WebAssembly
END
for target in avr msp430 hexagon mips64-linux-gnu mips64el-linux-gnuabi64; do
    clang -w --target=$target -O1 -g -c user.c definer.c
    expect "$target" 1 "'struct cfg' differs from 'user.o' to 'definer.o': field 'z' is new" ctdc agree user.o definer.o
done
clang -g -O2 -target bpf -include note.h -c probe.c && ctdc lock --portable -o bpf.lock.h probe.o >/dev/null
sed -i 's/int pid/long more[4]; &/' note.h
expect "no program links to eBPF, so its types go by their headers" 1 "'struct note' breaks its lock" plugin_cc -fsyntax-only -include bpf.lock.h -xc note.h
