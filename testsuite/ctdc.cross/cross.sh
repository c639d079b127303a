# 32-bit ARM and big-endian s390x, with their programs run under qemu-user, and a Cortex-M.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >wire.h <<'EOF'
#include <stdint.h>
struct portable { uint8_t kind; uint8_t pad[3]; uint32_t length; uint64_t id; char text[8]; };
struct __attribute__((scalar_storage_order("little-endian"))) ordered { uint32_t length; };
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ || defined NAIVE
struct nibbles { unsigned char lo:4, hi:4; unsigned whole:16; };
#else
struct nibbles { unsigned char hi:4, lo:4; unsigned whole:16; };
#endif
#ifdef ALL
struct padded { uint32_t kind; long double level; };
struct sized { uint32_t kind; long id; };
#endif
EOF
ctdc lock --portable -o abi.h wire.h -- -DALL >/dev/null

cat >described.c <<'EOF'
#include <ctdc/runtime.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
struct row { char kind; int64_t id CTDC_DEFAULT(-2); unsigned low : 3; const char *name; };
struct wider { int64_t id; const char *name; int low; };
CTDC_DESCRIBE(row_shape, struct row);
int main(void)
{
    const struct row row = {'k', -5, 6, "text"};
    struct wider wider;
    char *text;
    CTDC_CONVERT(&wider, &row, backward, widen);
    if (ctdc_shape_to_text(&row_shape, &text, NULL))
        return 1;
    printf("%sconverted %d %d %s\n", text, (int)wider.id, wider.low, wider.name);
    fprintf(stderr, "struct row (size %zu, align %zu)\nid: int64 at %zu, default -2;\n"
            "name: char * at %zu;\n", sizeof row, _Alignof(struct row), offsetof(struct row, id),
            offsetof(struct row, name));
    return 0;
}
EOF

# Everything is installed under root/, and built under objects/.
staged() { make -s -j2 -C "$top_builddir" DESTDIR="$PWD/root" "$@" >/dev/null; }
staged install-binPROGRAMS install-gccpluginPROGRAMS
CTDC=$(find "$PWD/root" -type f -name ctdc)

has_plugin_headers() { test -f "$($1 -print-file-name=plugin)/include/gcc-plugin.h"; }

# install_for COMPILER: makes it the compiler under test.
install_for() {
    TARGET_CC=$1
    needs "$1 and its plugin headers" has_plugin_headers "$1"
    expect "$1: the first plugin is refused" 2 "make install-plugin TARGET_CC=" ctdc lock wire.h -- -ffreestanding
    expect "$1: one command installs its own" 0 "" \
        staged install-plugin TARGET_CC="$1" CXXFLAGS=-O0 other_build_dir="$PWD/objects/$1"
    CTDC_PLUGIN=$(find "$PWD/root" -path "*/for/$($1 -dumpmachine)-*/ctdc.so")
}

# try TRIPLE EMULATOR TARGET
try() (
    needs "$2" command -v "$2"
    install_for "$1-gcc-12"
    expect "$1: a portable lock from here holds" 0 "" plugin_cc -fsyntax-only -include abi.h -xc wire.h
    expect "$1: and catches a difference in padding" 1 "'struct padded' breaks its lock (layout): field 'level' is at offset 8, expected 16" \
        plugin_cc -DALL -fsyntax-only -include abi.h -xc wire.h
    if [[ $3 == *-big ]]; then
        expect "$1: and in the order of bits" 1 "field 'lo' is big-endian, expected little-endian; this target fills a byte from its other end" \
            plugin_cc -DNAIVE -fsyntax-only -include abi.h -xc wire.h
    fi
    for keyword in struct union; do
        echo "$keyword level { float value; }; void set($keyword level level) {}" >level.c
        plain_cc -g -shared -fPIC level.c -o $keyword.so
    done
    if [[ $3 == s390x-* ]]; then
        expect "$1: a union passes its float elsewhere" 1 "may be passed in another place" ctdc diff struct.so union.so
    else
        expect "$1: a union passes its float as a struct does" 0 "0 binary breaks" ctdc diff struct.so union.so
    fi
    expect "$1: the command picks it" 0 "target $3;" ctdc lock wire.h

    [[ $3 == *-little ]] || TARGET_CC=$TARGET_CC CTDC=$CTDC python3 "$top_srcdir/testsuite/ctdc.binaries/random-structs.py" "$1"
    mkdir "$2" && CTDC=$CTDC env -C "$2" python3 "$top_srcdir/testsuite/ctdc.fuzz/random-library.py" "$TARGET_CC" "$2" -L "/usr/$1"
    TARGET_CC=$TARGET_CC CTDC=$CTDC CTDC_PLUGIN=$CTDC_PLUGIN python3 "$top_srcdir/testsuite/ctdc.history/random-histories.py" "$2"

    lib=$top_srcdir/lib
    plugin_cc -static -I"$lib" described.c "$lib"/core/{base,shape,rule,finding,lock,lock/parser,compare,compare/*}/*.c \
        "$lib"/runtime/*.c -o described
    facts=$("$2" ./described 2>&1 >text)
    expect "$1: a described shape has the target's own offsets" 0 "${facts:-no facts}
target ${3#*-linux-};
low: uint32:3 at bit 128;
converted -5 6 text" cat text
)

try arm-linux-gnueabihf qemu-arm arm-linux-32-little
try s390x-linux-gnu qemu-s390x s390x-linux-64-big

cortex_m() (
    install_for arm-none-eabi-gcc
    local flags=(-mcpu=cortex-m4 -mthumb -ffreestanding) installed=${CTDC_PLUGIN%/*}
    echo 'enum mode { OFF }; struct config { enum mode mode; long rate; };' >firmware.h
    expect "Cortex-M: a lock" 0 "locked for arm-none-32-little" ctdc lock -o firmware.lock.h firmware.h -- "${flags[@]}"
    "$TARGET_CC" "${flags[@]}" -g -fno-eliminate-unused-debug-types -c -xc firmware.h -o firmware.o
    expect "Cortex-M: its object keeps that lock" 0 "2 types verified for arm-none-32-little, 0 broken" ctdc lock --verify -o firmware.lock.h firmware.o
    flags+=(-fplugin="$CTDC_PLUGIN" -I"$installed/include" -include ctdc.h -include firmware.lock.h)
    expect "Cortex-M: it holds" 0 "" "$TARGET_CC" "${flags[@]}" -c -xc firmware.h
    expect "Cortex-M: and notices wider enums" 1 "[ctdc-type]" "$TARGET_CC" "${flags[@]}" -fno-short-enums -c -xc firmware.h
    expect "Cortex-M: pkg-config gives that plugin" 0 "-fplugin=${CTDC_PLUGIN#"$PWD/root"} -I${installed#"$PWD/root"}/include" \
        pkg-config --cflags "$installed/ctdc.pc"
)
cortex_m

expect "the first compiler keeps its plugin" 0 "target x86_64-" ctdc lock wire.h
expect "a compiler that is no GCC" 2 "which 'false' is not" staged install-plugin TARGET_CC=false
staged uninstall-other-plugins
expect "uninstalling leaves none of them" 0 "" find root -path '*arm*' ! -type d
