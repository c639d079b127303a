# Each is exit 2 with the cause and the cure, and leaves no lock.
# shellcheck source=testsuite/ctdc.binaries/acme.bash
. "${top_srcdir:?}/testsuite/ctdc.binaries/acme.bash"

library good.so
refused() {
    expect "$1" 2 "$2" ctdc lock -o refused.h "$3"
    check "$1: no lock" test ! -e refused.h
    expect "$1: agree" 2 "$2" ctdc agree good.so "$3"
}
object() { plain_cc -c vendor/acme.c -o "$@"; }

strip good.so -o stripped.so
refused "a stripped library" "it has no debug information
do not strip it" stripped.so
object plain.o
refused "an object without -g" "'plain.o': it has no debug information; compile it with -g" plain.o
ar rc plain.a plain.o
refused "an archive without -g" "'plain.a(plain.o)': it has no debug information" plain.a
object lto.o -flto
refused "an LTO object without -g" "it is an LTO object with no debug information; compile it with -g" lto.o
object g1.o -g1
refused "-g1" "compile it with -g, not -g1" g1.o
object split.o -g -gsplit-dwarf
rm split.dwo
refused "a lost .dwo" "split.dwo' is missing" split.o
object types.o -g -fdebug-types-section
refused "types that only the linker joins" "name the linked file" types.o

object good.o -g
ar rc good.a good.o
for file in good.so good.o good.a; do
    size=$(stat -c %s $file)
    for length in 20 $((size / 2)) $((size - 9)); do
        head -c $length $file >"cut-$file"
        expect "$file cut at $length" 2 "is cut short or damaged; build or copy it again" ctdc lock "cut-$file"
    done
done

# damage SECTION OFFSET BYTES
damage() {
    objcopy --dump-section "$1=section" good.so scratch.so
    printf '%b' "$3" | dd of=section bs=1 seek="$2" conv=notrunc status=none
    objcopy --update-section "$1=section" good.so damaged.so
}
damage .debug_info 4 '\x63'
refused "an unknown version of DWARF" "the debug information of 'damaged.so' is damaged" damaged.so
damage .debug_info 0 '\x80\x00'
refused "a unit that ends early" "the debug information of 'damaged.so' is damaged" damaged.so
damage .debug_abbrev 20 '\x00\x00\x00\x00\x00\x00'
refused "lost abbreviations" "the debug information of 'damaged.so' is damaged" damaged.so

objcopy --dump-section .debug_str=strings good.so scratch.so
sed -i 's/version/a"));\/\//' strings
objcopy --update-section .debug_str=strings good.so odd.so
expect "a name cannot break out of a lock" 0 '"a______: char at 0;"' ctdc lock odd.so

echo 'int twice(int x) { return 2 * x; }' | plain_cc -g -c -xc - -o untyped.o
expect "no types make no lock" 2 "would hold no types" ctdc lock untyped.o
expect "a binary beside a header" 2 "'good.so' is compiled and 'vendor/acme.h' is not" ctdc lock good.so vendor/acme.h
expect "flags for a binary" 2 "'good.so' is already compiled" ctdc lock good.so -- -m32
expect "a type that was not used" 2 "only the types that the code uses" ctdc show good.so acme_unused
expect "agree on a header" 2 "it is not an ELF object" ctdc agree good.so vendor/acme.h
expect "agree on a missing file" 2 "cannot read 'absent.o'" ctdc agree good.so absent.o
expect "agree on one unit" 2 "nothing to compare it with" ctdc agree good.o
needs "-m32" object 32.o -g -m32
expect "two targets" 2 "'32.o' is for the target x86-linux-32-little" ctdc agree good.o 32.o
