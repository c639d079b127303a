# A lock is an input to show, check and export; and what the exports of a layout catch.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cp "$top_srcdir"/testsuite/ctdc.history/version-3/* "$top_srcdir"/testsuite/ctdc.locks/version-1/{portable.lock,types.h} \
    "$top_srcdir"/testsuite/ctdc.locks/version-2/ruled.lock .
expect "show takes the newest version" 0 "struct settings, version 3:
timeout_ms: uint32" ctdc show settings.lock settings
expect "or the one that is named" 0 "struct settings, version 1: 3 bytes
timeout: uint8" ctdc show --at 1 settings.lock settings
expect "JSON has the version and each byte order" 0 '"version": 2
"byte_order": "big"
"byte_order": "little"' ctdc show --format=json --at 2 settings.lock settings
expect "as the tree has a foreign one" 0 "timeout: uint32, big-endian" ctdc show --at 2 settings.lock settings
expect "a number that is not there is an error" 2 "has no version 9 of 'struct settings'; it has 1, 2 and 3" ctdc show --at 9 settings.lock settings
expect "a header has no versions to pick from" 2 "is not a lock" ctdc show --at 1 settings.h settings
expect "a lock of version 1 is an input" 0 "length: uint32" ctdc show portable.lock wire
expect "so is one of version 2" 0 '"maximum"' ctdc export --to json-schema ruled.lock "$(sed -n 's/^"struct \([a-z_]*\).*/\1/p' ruled.lock | head -n 1)"
expect "check takes a version as the producer" 1 "field 'timeout_ms' is uint8, expected uint32" \
    ctdc check --at 1 settings.lock settings settings --policy 'backward, keep'
expect "which conforms under a wider rule" 0 "conforms" ctdc check --at 1 settings.lock settings settings --policy 'backward, keep, widen'
expect "or as the contract" 1 "[ctdc-" ctdc check settings.h settings settings --contract-file settings.lock --at 2 --policy layout
expect "where today's has the header's layout" 0 "conforms" ctdc check settings.h settings settings --contract-file settings.lock --policy layout

cat >image.h <<'EOF'
#include <stdint.h>
enum kind { KIND_APP = FIRST, KIND_BOOT };
typedef struct {
    MAGIC magic;
    struct { uint8_t major, minor; } versions[COUNT];
    union { uint32_t word; float ratio; };
    enum kind kind;
    unsigned signed_off : 1;
    const char *note;
    int (*check)(void);
} image_t;
EOF
same=(-DMAGIC=uint32_t -DCOUNT=2 -DFIRST=1)
expect "assertions say what they cannot hold" 0 "not asserted
'signed_off'" ctdc export --to asserts -o asserts.h image.h image_t -- "${same[@]}"
holds() { "${compiler[@]}" -w -fsyntax-only -include image.h asserts.h "${same[@]}" "$@"; }
for language in "-xc -std=c89" "-xc++ -std=c++11" "-xc -std=c11"; do
    read -ra compiler <<<"plain_cc $language"
    expect "$language: the assertions hold" 0 "" holds -pedantic-errors
    expect "$language: and catch a longer array" 1 "versions must be 4 bytes" holds -DCOUNT=3 -fdiagnostics-show-caret
    expect "$language: and an enumerator" 1 "KIND_BOOT must be 2" holds -DFIRST=0 -fdiagnostics-show-caret
done
expect "C11 also tells a sign" 1 "image_t: magic must be uint32" holds -DMAGIC=int32_t

ctdc export --to c -o layout.h image.h image_t -- "${same[@]}"
expect "as C it is plain where it can be" 0 "" bash -c '! grep packed layout.h'
expect "and has the same layout" 0 "conforms" ctdc check layout.h image image_t --contract-file image.h --policy 'layout, any_types(check)' -- "${same[@]}"
ctdc export --to ctypes -o image.py image.h image_t -- "${same[@]}"
expect "Python reaches an anonymous union, and guards a bit-field" 1 "0x3f800000 2
2 does not fit in 1 bits" python3 -c 'import image; i = image.image(ratio=1.0); print(hex(i.word), image.KIND_BOOT); i.signed_off = 2'

needs clang clang --version
compiler=(clang -xc -Wall -Wextra)
expect "Clang takes the assertions" 0 "" holds
expect "and is held by them" 1 "image_t: magic must be uint32" holds -DMAGIC=float
