# --library: exported symbols, their versions and the SONAME.
# shellcheck shell=bash source=testsuite/ctdc.interface/project.bash
. "${top_srcdir:?}/testsuite/ctdc.interface/project.bash"

# build SONAME SOURCE [FLAG...]
build() { echo "$2" | plain_cc -shared -fPIC -nostdlib -xc - -o libacme.so -Wl,-soname,"$1" "${@:3}"; }
most='int acme_errno; int acme_open(const char *p) { return !p; } void *acme_info(void) { return 0; }'
all="$most int acme_close(int f) { return f; }"

release_one && build libacme.so.1 "$all"
expect "the library is locked" 0 "17 declarations locked" lock --interface --library libacme.so
check "with its SONAME" grep -q "soname 'libacme.so.1';" abi.h
build libacme.so.1 "$most"
expect "a function that is declared but not exported is a break" 1 \
    "binary break in 'acme_close': the library no longer exports it, though the headers still declare it [ctdc-symbol]" lock --verify
build libacme.so.2 "$most"
expect "a new SONAME turns it into a report" 0 "warning: binary break in 'acme_close'
Next release: major. The SONAME has changed from libacme.so.1 to libacme.so.2." lock --verify

edit 's/^int acme_close.*/#define acme_close(file) (file)/'
build libacme.so.1 "$all"
expect "a function that is now a macro is cleared while its symbol stays" 0 "0 binary breaks" lock --verify
strip libacme.so
expect "a stripped library still has its symbols" 0 "0 binary breaks" lock --verify
build libacme.so.1 "$most"
expect "and is one break when the symbol goes" 1 "the function is now a macro, and the library does not export it
1 binary break," lock --verify
touch -d yesterday libacme.so
expect "a library that is older than the headers vouches for nothing" 1 "it may be harmless, if the library still exports the symbol
Not checked: exported symbols, since 'libacme.so' is older than the headers" lock --verify
release_one && rm libacme.so
expect "an update does not lose the symbols" 2 "'libacme.so' is not there. Build it, or pass --library FILE or --no-library" lock
expect "unless it is told to" 0 "13 declarations locked" lock --no-library

rm abi.h
echo 'ACME_1 { global: acme_*; };' >one.map
echo 'ACME_2 { global: acme_*; };' >two.map
build libacme.so.1 "$all" -Wl,--version-script=one.map && lock --interface --library libacme.so >/dev/null
check "a symbol has its version" grep -q "symbol 'acme_open@@ACME_1' function;" abi.h
build libacme.so.1 "$all" -Wl,--version-script=two.map
expect "a renamed version is one break" 1 "no longer exports it in this version; it has 'acme_close@@ACME_2'
1 binary break," lock --verify
edit 's/int file/int file, int how/'
cat one.map - >both.map <<<'ACME_2 { global: acme_close; } ACME_1;'
build libacme.so.1 "$most int old(int f) { return f; } int new(int f, int h) { return f + h; }
    __asm__(\".symver old,acme_close@ACME_1\\n.symver new,acme_close@@ACME_2\");" -Wl,--version-script=both.map
expect "a new prototype is a source break while the old version of the symbol stays" 0 \
    "source break in 'acme_close': it takes 2 parameters" lock --verify

rm abi.h && release_one && build libacme.so.3 "$all" && mv libacme.so libacme.so.3.2.1
lock --interface --library libacme.so.3.2.1 >/dev/null
expect "libtool's numbers come from the name of the file" 0 "-version-info 5:2:2" lock --verify

echo "$all" | plain_cc -c -xc - -o acme.o && ar rc libacme.a acme.o
head -c 200 libacme.so.3.2.1 >cut.so
cp libacme.so.3.2.1 foreign.so && printf '\x16\x00' | dd of=foreign.so bs=1 seek=18 conv=notrunc status=none
build libacme.so.3 'static int nothing;'
expect "one that exports nothing has lost it all" 1 "binary break in 'acme_open'" lock --verify --library libacme.so
while IFS='|' read -r file message; do
    expect "refused as a library: $file" 2 "$message" lock --verify --library "$file"
done <<'END'
nope.so|cannot read the library 'nope.so': No such file
acme.o|is not an ELF shared library
libacme.a|an archive has neither exports nor a SONAME
include/acme.h|is not an ELF shared library
cut.so|cut short
foreign.so|is built for another target than the headers
END
