# ctdc breaking, on a repository that this script makes.
# shellcheck shell=bash source=testsuite/ctdc.interface/project.bash
. "${top_srcdir:?}/testsuite/ctdc.interface/project.bash"
needs git git --version
export GIT_CEILING_DIRECTORIES=$PWD GIT_CONFIG_GLOBAL=/dev/null TMPDIR=$PWD/tmp
mkdir tmp 'my project' && cd 'my project' || exit
commit() { git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm "$1" && git tag "$1"; }
breaking() { ctdc breaking --against v1 include/acme.h "$@" -- -Iinclude -I build; }

release_one
expect "no repository" 2 "'include/acme.h' is not in a git repository" breaking
mkdir include/acme build
echo 'typedef int acme_size;' >include/acme/types.h
echo 'int acme_extra(void);' >include/extra.h
echo '#define ACME_LIMIT 1' >build/config.h
echo build >.gitignore
edit 's|^#define ACME_H|&\n#include <acme/types.h>\n#include "config.h"|'
git init -q . && commit v1

expect "no change" 0 "14 declarations compared with v1
0 binary breaks, 0 source breaks, 0 added
Next release: patch
taken as generated and read from the working tree: 'build/config.h'" breaking
echo 'typedef long long acme_size;' >include/acme/types.h
edit '/acme_close/d'
git add include/acme.h && state=$(git status --short && git write-tree)
expect "a header that is reached through -I comes from the revision" 1 \
    "binary break in 'acme_size': the typedef is int64, expected int32
v1:include/acme/types.h:1:13: note: it was declared here
v1:include/acme.h:13:5: error: binary break in 'acme_close': the function is gone" breaking
expect "-isystem hides none of them" 1 "binary break in 'acme_size'" \
    ctdc breaking --against v1 include/acme.h -- -isystem include -Ibuild
check "and only the other header is offered as unstable" lacks "--except-headers 'acme.h'"
check "the tree and the index are as they were" test "$state" = "$(git status --short && git write-tree)"
check "no copy is left" test -z "$(ls "$TMPDIR")"
expect "it works from another folder, with absolute paths" 1 "2 binary breaks" \
    env -C build CC="$TARGET_CC" "$CTDC" breaking --against v1 ../include/acme.h -- -I"$PWD/include" -I.
expect "JSON" 1 '"drift"' breaking --format=json
check "is that of lock, with what was inferred" json '[f["name"] for f in j["findings"]] == ["acme_close", "acme_size"]
    and "count ACME_CODEC_COUNT" in j["idioms"] and j["generated_headers"] == ["build/config.h"]'
expect "--accept lets breaks pass" 0 "accepted: acme_close" breaking --accept acme_close --accept acme_size
expect "a path that escapes the copy is no silent pass" 2 "reach 'include/acme/types.h' in the working tree" \
    env CPATH="$PWD/include" CC="$TARGET_CC" "$CTDC" breaking --against v1 include/acme.h -- -Ibuild

git reset -q --hard
edit 's/int depth;/int depth, more;/; /acme_close/d'
ctdc lock --interface --except acme_close --idiom 'grows struct acme_info' -o abi.h include/acme.h -- -Iinclude -Ibuild >/dev/null
expect "without --lock there are two breaks" 1 "2 binary breaks" breaking
expect "--lock gives the settings and the idioms" 0 "0 binary breaks" breaking --lock abi.h

git reset -q --hard && rm include/extra.h
expect "a header that is gone loses its functions" 1 "binary break in 'acme_extra': the function is gone
Gone from the working tree: 'include/extra.h'" breaking include/extra.h
git checkout -q include/extra.h
echo 'int acme_fresh(void);' >include/fresh.h
expect "a new header is an addition" 0 "1 added
Not in 'v1', and so new: 'include/fresh.h'" breaking include/fresh.h
expect "only a new header" 2 "'include/fresh.h' is not in 'v1', so there is nothing to compare it with" ctdc breaking --against v1 include/fresh.h
rm include/extra.h
expect "only a header that is gone" 2 "is in 'v1', but not in the working tree" ctdc breaking --against v1 include/extra.h
expect "a header that neither has" 2 "'nope.h' is neither in the working tree nor in 'v1'" breaking nope.h
expect "a folder" 2 "'include' is a directory" ctdc breaking --against v1 include
expect "no revision" 2 "pass --against v1" ctdc breaking include/acme.h
expect "an unknown revision" 2 "unknown revision 'v9'" ctdc breaking --against v9 include/acme.h
expect "an option is no revision" 2 "is not the name of a revision" ctdc breaking --against=--help include/acme.h

git checkout -q include/extra.h
edit 's/^int acme_close.*/#define acme_close(file) (file)/'
library() { echo "int acme_errno; void acme_open(void) {} void acme_info(void) {} $2" | plain_cc -shared -fPIC -nostdlib -xc - -o "build/$1" -Wl,-soname,"$1"; }
library libacme.so.1 'void acme_close(void) {}' && library libacme.so.2 ''
expect "--library clears a function that became a macro" 0 "0 binary breaks" breaking --library build/libacme.so.1
expect "--old-library shows a new SONAME" 0 "warning: binary break in 'acme_close'
The SONAME has changed" breaking --library build/libacme.so.2 --old-library build/libacme.so.1

mkdir -p old/lib && echo '#include <lib/base.h>' >old/lib/moved.h && echo 'int acme_base(int);' >old/lib/base.h
git add old && git -c user.name=test -c user.email=test@example.invalid commit -qm old && git mv old new
expect "a header that moved is compared" 0 "0 binary breaks
Moved since 'HEAD', from: 'old/lib/moved.h'" ctdc breaking --against HEAD new/lib/moved.h -- -Inew
echo 'int acme_base(int, int);' >new/lib/base.h
expect "with what it includes" 1 "binary break in 'acme_base'" ctdc breaking --against HEAD new/lib/moved.h -- -Inew

echo '#error broken' >>include/acme.h && commit v2 && git checkout -q v1 include/acme.h && commit v3
expect "a revision that does not compile" 2 "the compiler failed on the files of 'v2'" ctdc breaking --against v2 include/acme.h -- -Iinclude -Ibuild
git clone -q --depth 1 "file://$PWD" ../shallow && cd ../shallow || exit
expect "a shallow clone" 2 "this shallow clone has no revision 'v1'; get it with 'git fetch --unshallow --tags'" breaking
