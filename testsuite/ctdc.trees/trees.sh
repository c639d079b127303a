# ctdc diff on two install trees.
# shellcheck shell=bash source=testsuite/ctdc.trees/installed.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/installed.bash"
compare() { ctdc diff old new "$@"; }

anew
expect "a tree and its copy" 0 "0 binary breaks, 0 source breaks, 0 added
Next release: patch" compare
check "leave nothing unchecked" lacks "Not checked"
expect "a tree may start at its prefix" 0 "0 binary breaks, 0 source breaks, 0 added" ctdc diff old new/usr
anew acme.h 's/int file/long long file/'
expect "a break is placed in both" 1 "new/$headers/acme.h:7:5: error: binary break in 'acme_close'
old:$headers/acme.h:7:5: note
The version is still 1.2.0, but the changes need a major release." compare
expect "--except-headers" 0 "0 binary breaks" compare --except-headers acme/acme.h
expect "--headers that matches nothing" 2 "--headers matches no header" compare --headers nope.h
rm new/usr/lib/libacme.so.1 && library new/usr/lib/libacme.so.2 "$code" && sed -i 's/1.2.0/1.3.0/' new/usr/lib/pkgconfig/acme.pc
expect "under a new SONAME it is a report" 0 "warning: binary break in 'acme_close'
The version went from 1.2.0 to 1.3.0, but the changes need a major release." compare
sed -i 's/1.3.0/2.0/' new/usr/lib/pkgconfig/acme.pc
expect "and a version that rose enough" 0 "Next release: major" compare
check "is not remarked on" lacks "The version"
anew && sed -i 's/=int/=char/' new/usr/lib/pkgconfig/acme.pc
expect "each side has the flags of its own .pc file" 1 "binary break in 'acme_size'" compare
put old/$headers/about.h '#define ACME_BANNER "acme 1.2.0"' && anew about.h 's/1.2.0/1.2.1/'
expect "a string that changes" 1 "binary break in 'ACME_BANNER'" compare
sed -i 's/1.2.0/1.2.1/' new/usr/lib/pkgconfig/acme.pc
expect "unless it holds the project's version" 0 "0 binary breaks" compare
put old/$headers/about.h '#define ACME_VER_MINOR 2' && anew about.h 's/2/0/'
expect "a part of a version that falls" 1 "binary break in 'ACME_VER_MINOR'" compare
sed -i 's/1.2.0/0.0.0/' new/usr/lib/pkgconfig/acme.pc
expect "unless the project's own fell too" 0 "0 binary breaks" compare
anew acme.h 's/^int acme_close/__attribute__((deprecated)) &/'
expect "what is newly deprecated is listed" 0 "Newly deprecated: 'acme_close'." compare

anew && rm new/$headers/stat.h
expect "a header that is gone" 1 "source break in 'acme/stat.h': the header is gone" compare --level=source
anew stat.h '1i #include <no-such.h>'
expect "one that no longer compiles" 1 "'acme/stat.h': the header no longer compiles
no-such.h" compare
expect "and one that never did is listed" 0 "Not checked: 'acme/stat.h', which does not compile" ctdc diff new new
cp -a new newer && echo '/* a comment */' >>newer/$headers/stat.h
expect "though its comments change" 0 "0 binary breaks" ctdc diff new newer
sed -i 's/size_t size/char size/' newer/$headers/stat.h
expect "but not if its code does" 2 "'acme/stat.h' has changed, and cannot be compiled" ctdc diff new newer
expect "unless it is left out" 0 "0 binary breaks" ctdc diff new newer --except-headers acme/stat.h
anew stat.h '/stddef/d'
expect "one that now compiles only after another" 0 "source break in 'acme/stat.h': the header no longer compiles by itself" compare
anew part.h 's/ACME_SIZE/char/' && cp -r old/usr/include/acme-1 system
expect "each side's own headers come before the system's" 1 "binary break in 'acme_size'" compare -- -isystem system
anew && rm new/$headers/part.h
expect "an installed copy does not stand in for a header" 1 "it includes a header that this release lacks" \
    compare -- -isystem system

put old/$headers/v1.h 'struct acme_both { int a; };' '#define ACME_WIDTH 1' && put old/$headers/v2.h 'struct acme_both { char b; };'
put old/$headers/wide.h '#define ACME_WIDTH 2' && put old/$headers/file.h 'int acme_print(FILE *, acme_size);'
put old/$headers/cxx.hpp 'namespace acme { struct point { int x; }; }'
anew v2.h 's/char b/short b/' && sed -i 's/WIDTH 1/WIDTH 3/' new/$headers/v1.h
sed -i 's/FILE \*/FILE *, int/' new/$headers/file.h && sed -i 's/int x/char x/' new/$headers/cxx.hpp
expect "headers that conflict, need others or are C++ are all compared" 1 "binary break in 'struct acme_both'
binary break in 'ACME_WIDTH'
break in 'acme_print': it takes 3 parameters
acme::point'
3 binary breaks, 1 source break" compare
rm old/$headers/{v1.h,v2.h,wide.h,file.h,cxx.hpp}

anew acme.h "\$a #ifdef ACME_BIG\n#undef ACME_MODE\n#define ACME_MODE 2\n#endif"
expect "--also checks more flags" 1 "binary break in 'ACME_MODE'
only with -DACME_BIG" compare --also -DACME_BIG
expect "which must compile" 2 "cannot be compiled with -mnonsense" compare --also -mnonsense

library old/usr/lib/libacme-extra.so.1 'void acme_extra(void) {}' && anew && rm new/usr/lib/libacme-extra.so.1
expect "a library that is gone" 1 "binary break in 'libacme-extra.so.1'" compare
mkdir -p old/usr/lib/python3/site-packages && mv old/usr/lib/libacme-extra.so.1 "$_/acme.so"
expect "a module of Python's is no library" 0 "0 binary breaks" compare
rm -r old/usr/lib/python3 new/usr/lib/libacme.so*
expect "and the last one" 1 "binary break in 'libacme.so.1': the library is gone" compare
anew acme.h '/acme_close/d' && library new/usr/lib/libacme.so.1 "${code/acme_close/acme_shut}"
expect "a function that is gone is one break" 1 "1 binary break," compare

put one.map 'ACME_1 { *; };' && put two.map 'ACME_1 { acme_open; acme_close; acme_stat; }; ACME_2 { acme_new; } ACME_1;'
library old/usr/lib/libacme.so.1 "$code" -Wl,--version-script=one.map && anew
library new/usr/lib/libacme.so.1 "$code void acme_new(void) {}" -Wl,--version-script=one.map
expect "a new symbol in a released node" 0 "warning: 'acme_new': it is new in the version node 'ACME_1'" compare
expect "one that is left out" 0 "0 binary breaks" compare --except acme_new --except acme_open
check "is not taken for new" lacks warning
library new/usr/lib/libacme.so.1 "$code void acme_new(void) {}" -Wl,--version-script=two.map
expect "and one in a new node" 0 "1 added" compare
check "is no warning" lacks warning

built() {
    put stat.h "struct acme_stat { $2 size; };" && put own.h "struct own { $2 a; };"
    library "$1/usr/lib/libacme.so.1" 'struct own *own; int acme_stat(struct acme_stat *s) { return 0; }
        int acme_open(int a) { return 0; } int acme_close(int a) { return 0; }' -g -include stat.h -include own.h
}
built old 'unsigned long' && built new char
expect "debug information shows a library that disagrees with its header" 1 "binary break in 'struct acme_stat'
although its header says otherwise" compare
check "and nothing private" lacks "break in 'struct own'"
mv "old/$headers/stat.h" foreign.h && rm "new/$headers/stat.h"
expect "nor a struct of the system's" 0 "0 binary breaks" compare -- -include foreign.h
rm -r {old,new}/usr/include
for side in old new; do
    mkdir -p $side-debug/usr/lib/debug/.build-id
    id=$(readelf -n $side/usr/lib/libacme.so.1 | sed -n 's/.*Build ID: //p')
    needs "a linker that writes build ids" test -n "$id"
    mkdir "$side-debug/usr/lib/debug/.build-id/${id:0:2}"
    objcopy --only-keep-debug $side/usr/lib/libacme.so.1 "$side-debug/usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug"
    strip $side/usr/lib/libacme.so.1
done
expect "with no headers, a debug package gives the types" 1 "binary break in 'struct acme_stat'" ctdc diff old,old-debug new,new-debug
expect "and without one, the summary says what is missing" 0 "Not checked: types and prototypes" compare
expect "a tree with nothing" 2 "'old-debug' has no header and no shared library" ctdc diff old-debug new
expect "a tree and a library" 2 "is no package and no folder" ctdc diff old new/usr/lib/libacme.so.1
