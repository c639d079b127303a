# 32-bit ARM and big-endian s390x, with their programs run under qemu-user.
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

# A copy, because a source tree that is configured in place cannot be configured again.
make -s -C "$top_builddir" distdir distdir="$PWD/source" >/dev/null

build() (
    cd "$1" && ../source/configure -q --disable-dependency-tracking TARGET_CC="$TARGET_CC" \
        CFLAGS=-O0 CXXFLAGS=-O0 >/dev/null && make -s -j2 plugin/ctdc.so >/dev/null
)

# try TRIPLE EMULATOR TARGET
try() (
    TARGET_CC=$1-gcc-12
    CTDC_PLUGIN=$PWD/$1/plugin/ctdc.so
    needs "$TARGET_CC and its plugin headers" test -f "$($TARGET_CC -print-file-name=plugin 2>&1)/include/gcc-plugin.h"
    needs "$2" command -v "$2"
    mkdir "$1"
    expect "$1: the plugin builds" 0 "" build "$1"
    expect "$1: a portable lock from here holds" 0 "" plugin_cc -fsyntax-only -include abi.h -xc wire.h
    expect "$1: and catches a difference in padding" 1 "'struct padded' breaks its lock (layout): field 'level' is at offset 8, expected 16" \
        plugin_cc -DALL -fsyntax-only -include abi.h -xc wire.h
    if [[ $3 == *-big ]]; then
        expect "$1: and in the order of bits" 1 "field 'lo' is big-endian, expected little-endian; this target fills a byte from its other end" \
            plugin_cc -DNAIVE -fsyntax-only -include abi.h -xc wire.h
    fi
    expect "$1: the command uses it" 0 "target $3;" ctdc lock wire.h -- -fplugin="$CTDC_PLUGIN"
    expect "$1: the native plugin is refused" 1 "rebuild ctdc" \
        plain_cc -fplugin="$top_builddir/plugin/ctdc.so" -fsyntax-only -xc wire.h

    plugin_cc -static -Isource/lib described.c source/lib/core/*/*.c source/lib/core/compare/*/*.c source/lib/runtime/*.c -o described
    facts=$("$2" ./described 2>&1 >text)
    expect "$1: a described shape has the target's own offsets" 0 "${facts:-no facts}
target ${3#*-linux-};
low: uint32:3 at bit 128;
converted -5 6 text" cat text
)

try arm-linux-gnueabihf qemu-arm arm-linux-32-little
try s390x-linux-gnu qemu-s390x s390x-linux-64-big
