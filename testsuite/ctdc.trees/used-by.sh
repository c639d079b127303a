# --used-by fails only on what may hurt the programs that it names.
# shellcheck shell=bash source=testsuite/ctdc.trees/installed.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/installed.bash"
mkdir bin
program() { plain_cc -w -s -xc - -o "bin/$1" -Lold/usr/lib "${@:3}" <<<"$2"; }
program opens 'int acme_open(); int main(void) { return acme_open(); }' -lacme
program stats 'int acme_stat(), acme_close(); int main(void) { return acme_stat() + acme_close(); }' -lacme
program loads 'void *dlsym(); int main(void) { return !dlsym(0, "acme_close"); }' -ldl
program other 'int main(void) { return 0; }'
put bin/script '#!/bin/sh'
compare() { ctdc diff old new --used-by "$@"; }

anew acme.h 's/int file/long long file/'
expect "a function that it does not call" 0 "warning: binary break in 'acme_close'
it hurts none of the programs" compare bin/opens
expect "one that it calls" 1 "it hurts 'bin/stats'" compare bin/opens --used-by bin/stats
expect "or looks up, in a folder" 1 "it hurts 'bin/loads' and 'bin/stats'" compare bin
anew stat.h 's/size_t size;/& int more;/'
expect "a struct that none of its calls takes" 0 "it hurts none" compare bin/opens
expect "one that some call does" 1 "hurts 'bin/stats'" compare bin/stats
anew acme.h 's/MODE 1/MODE 2/'
expect "a constant still counts" 1 "symbols cannot rule out that it hurts 'bin/opens'" compare bin/opens
anew && rm new/usr/lib/libacme.so*
expect "so does a library that is gone" 1 "it hurts 'bin/opens'" compare bin/opens
expect "a program that does not use it" 2 "no program of --used-by is linked to this library" compare bin/other
expect "a script" 2 "'bin/script' is no ELF program" compare bin/script
