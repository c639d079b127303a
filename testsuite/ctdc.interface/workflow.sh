# The life of an interface lock: settings, idioms, updates, accepted breaks and the summary.
# shellcheck shell=bash source=testsuite/ctdc.interface/project.bash
. "${top_srcdir:?}/testsuite/ctdc.interface/project.bash"

release_one
expect "a lock of types says what it leaves out" 0 "3 types locked
Not checked: functions, variables, typedefs and macros, which --interface locks too." lock
expect "an option of interfaces is refused there" 2 "--level needs --interface" lock --level=source
expect "so is verifying what it lacks" 2 "holds only types" lock --verify --interface
sed -i 's/\(struct acme_info .*\) rule layout/\1 rule layout_prefix/' abi.h
expect "--interface upgrades it" 0 "13 declarations locked
with 3 idioms" lock --interface --version-info 3:1:2
check "an edited rule is kept" grep -q 'struct acme_info .* rule layout_prefix' abi.h
for line in 'ctdc lock version 3' 'count ACME_CODEC_COUNT;' 'version ACME_VERSION;' \
    'reserved struct acme_options.spare;' 'function acme_open: int32 (path: char const \*) via '; do
    check "the lock has: $line" grep -q "$line" abi.h
done
edit 's/int depth;/int depth; int more;/'
expect "the kept rule applies" 0 "0 binary breaks" lock --verify

rm abi.h && release_one && lock --interface --version-info 3:1:2 >/dev/null
edit 's/"1.0"/"1.1"/'
expect "a new version number is a patch, and leaves the lock current" 0 \
    "Next release: patch. The SONAME can stay. With libtool, use -version-info 3:2:2." lock --verify --current
edit 's/^extern.*/&\nint acme_flush(void);/'
expect "an addition is minor" 0 "0 binary breaks, 0 source breaks, 1 added
Next release: minor. The SONAME can stay. With libtool, use -version-info 4:0:3." lock --verify
expect "--current fails on it" 1 "the lock is out of date
[ctdc-outdated]
added: acme_flush" lock --verify --current
expect "an update needs no flags" 0 "added: acme_flush" lock
expect "and then the lock is current" 0 "0 added" lock --verify --current

edit '/ACME_TWICE/d'
expect "a source break is listed, and passes" 0 "warning: source break in 'ACME_TWICE': the macro is gone" lock --verify
expect "--level=source fails on it" 1 "error: source break in 'ACME_TWICE'
Next release: major. The SONAME can stay." lock --verify --level=source

edit 's/acme_close(int file)/acme_close(int file, int how)/'
cp abi.h before.h
expect "an update refuses a binary break" 1 "error: binary break in 'acme_close': it takes 2 parameters, expected 1 [ctdc-type]
abi.h was not changed
--accept 'acme_close' --reason TEXT
Next release: major. The SONAME must change. With libtool, use -version-info 4:0:0." lock
check "and writes nothing" cmp -s abi.h before.h

expect "JSON has the impact and the name" 1 '"drift"' lock --verify --format=json
check "of each finding" json '[(f["impact"], f["name"], f["severity"]) for f in j["findings"]]
    == [("binary", "acme_close", "error"), ("source", "ACME_TWICE", "warning")]'
check "and the advice" json 'j["release"] == {"bump": "major", "soname_must_change": True, "version_info": "4:0:0"}'
mkdir .git # paths start at the top of the nearest repository
expect "SARIF" 1 '"version": "2.1.0"' lock --verify --format=sarif
check "has the rule, level and place" json '[(r["ruleId"], r["level"], r["locations"][0]["physicalLocation"])
    for r in j["runs"][0]["results"]][0] == ("ctdc-type", "error",
    {"artifactLocation": {"uri": "include/acme.h"}, "region": {"startLine": 11, "startColumn": 5}})'
expect "GitHub's annotations" 1 "::error file=include/acme.h,line=11,col=5,title=ctdc-type::binary break in 'acme_close'
::warning file=abi.h,line=" lock --verify --format=github
# shellcheck disable=SC2016 # Markdown's own backquotes
expect "Markdown" 1 '### Binary breaks
- `acme_close`: it takes 2 parameters, expected 1
### Source breaks
Next release: major.' lock --verify --format=markdown

expect "--accept of another name does not help" 1 "was not changed" lock --accept acme_open
expect "nor does one that matches nothing" 2 "--accept 'nope' matches no declaration" lock --accept nope
expect "--accept records the break" 0 "accepted: acme_close" lock --accept acme_close --reason 'needs "how"; see {it}'
check "with its reason, as text" grep -qF "accepted 'acme_close' 'needs %22how%22%3B see %7Bit%7D';" abi.h
edit 's/^extern.*/&\nint acme_sync(void);/' && lock >/dev/null
check "the record outlives an update" grep -q "accepted 'acme_close'" abi.h
expect "diff reviews two such locks" 1 "binary break in 'acme_close'
added: acme_sync
1 binary break, 1 source break, 1 added" ctdc diff before.h abi.h
edit 's/int how/long long how/'
expect "the record excuses no later break" 1 "binary break in 'acme_close'" lock --verify

rm abi.h && release_one && lock --interface >/dev/null
edit 's/int depth;/int depth; int more;/'
expect "what cannot be inferred prints its line" 1 "give ctdc --idiom 'grows struct acme_info'" lock --verify
expect "which settles it" 0 "0 binary breaks" lock --idiom 'grows struct acme_info'
edit 's/int more;/int more, most;/'
expect "for good" 0 "0 binary breaks" lock --verify
sed -i '/"count ACME_CODEC_COUNT;"/d' abi.h && lock >/dev/null
edit 's/ACME_GZIP,/ACME_GZIP, ACME_ZSTD,/'
expect "an idiom that was deleted stays deleted" 1 "binary break in 'ACME_CODEC_COUNT'" lock --verify
sed -i 's/^"idioms {"/&\n"count ACME_CODEC_COUNT;"/' abi.h
expect "one can be added by hand" 0 "0 binary breaks" lock --verify
sed -i 's/count ACME_CODEC_COUNT/count ACME_NOPE/' abi.h
expect "a mistyped one is an error at its line" 2 "abi.h:$(grep -n ACME_NOPE abi.h | cut -d: -f1): damaged lock: the lock holds nothing that this idiom can apply to" lock --verify

rm abi.h && release_one && lock --interface --except 'acme_cl*' --except acme_info --level=source >/dev/null
edit '/acme_close/d; s/int depth;/char depth;/'
expect "--except is recorded" 0 "0 binary breaks, 0 source breaks" lock --verify
edit '/ACME_TWICE/d'
expect "--level is recorded" 1 "error: source break" lock --verify
rm abi.h && release_one && lock --interface --only 'acme_op*' >/dev/null
edit 's/^extern.*/int acme_flush(void);/'
expect "--only is recorded" 0 "2 declarations verified" lock --verify --current
rm abi.h && lock --interface --policy layout_prefix >/dev/null
edit 's/^enum.*/&\nstruct acme_new { int a; };/' && lock >/dev/null
check "--policy is recorded" grep -q 'struct acme_new .* rule layout_prefix' abi.h

rm abi.h && release_one
edit 's/^struct acme_options {/& struct acme_info info;/' && lock --interface >/dev/null
edit 's/int depth;/int depth, more;/'
expect "a type that is left out cannot hide what it displaces" 1 "binary break in 'struct acme_options'" lock --verify --except acme_info

rm abi.h && release_one && mkdir vendor include/acme
echo 'struct vendor { int a; }; int vendor_run(void);' >vendor/vendor.h
echo 'int acme_trial(void);' >include/acme/trial.h
edit 's|^#define ACME_H|&\n#include "../vendor/vendor.h"\n#include "acme/trial.h"\n#include <stdio.h>|'
expect "headers from elsewhere are counted" 0 "Not checked: 1 header from elsewhere ('vendor/vendor.h')" lock --interface
echo 'struct vendor { char a; };' >vendor/vendor.h
expect "and not checked" 0 "0 binary breaks, 0 source breaks" lock --verify
lock --headers 'vendor/*' --headers 'include/*' >/dev/null
echo 'struct vendor { long long a; };' >vendor/vendor.h
expect "unless --headers chose them" 1 "binary break in 'struct vendor'" lock --verify
echo 'struct vendor { char a; };' >vendor/vendor.h && : >include/acme/trial.h
expect "an unstable header prints its line" 1 "binary break in 'acme_trial'
--except-headers 'acme/trial.h'" lock --verify
expect "which settles it" 0 "removed: acme_trial" lock --except-headers acme/trial.h

while IFS='|' read -r options message; do
    eval "set -- $options"
    expect "refused: $options" 2 "$message" lock "$@"
done <<'END'
--level=all|--level must be 'binary', 'source', 'open' or 'source,open', not 'all'
--idiom 'shrinks struct acme_info'|unknown idiom 'shrinks'; the choices are count, version
--idiom 'grows struct nope'|names nothing that it can apply to
--headers nope.h|--headers 'nope.h' matches no header
--only nope|--only 'nope' matches no declaration
--version-info 1:0:2|with AGE at most CURRENT
--reason why|so it needs --accept NAME
--current|--current needs --verify
--format=yaml|'text', 'json', 'sarif', 'github' or 'markdown'
END
expect "an interface is not portable" 2 "cannot be portable" ctdc lock --interface --portable include/acme.h
: >empty.h
expect "an empty header gives no empty lock" 2 "the lock would hold nothing" ctdc lock --interface empty.h
echo 'int broken(' >broken.h
expect "a header's own error is shown" 2 "error: expected
the compiler failed" ctdc lock --interface broken.h
sed -i "s/^\"settings {\"/&\n\"colour 'red';\"/" abi.h
expect "an unknown setting is an error" 2 "the setting 'colour' is unknown" lock --verify

rm abi.h && release_one && lock >/dev/null
edit 's/^enum.*/&\nstruct acme_new { int a; };/'
expect "--current works on a lock of types" 1 "added: struct acme_new" lock --verify --current
edit 's/int depth;/char depth;/'
expect "as does --reason" 0 "accepted: struct acme_info" lock --accept acme_info --reason narrower
expect "--policy says when it changes nothing" 0 "To change a type's rule, edit its entry." lock --policy layout_prefix
expect "after which it is current" 0 "0 broken" lock --verify --current

mkdir generated
printf 'int keep(void);\n#line 12 "src/parse.y"\nstruct node { WIDTH a; };\n#define DEPTH sizeof(WIDTH)\n' >generated/parse.h
parser() { ctdc lock --interface -o parse.lock.h generated/parse.h "${@:2}" -- -DWIDTH="$1"; }
expect "what follows #line is the header's own" 0 "3 declarations locked" parser int
expect "and is held" 1 "binary break in 'struct node'
binary break in 'DEPTH'" parser long --verify
expect "when it is as before" 0 "0 binary breaks" parser int --verify --current

echo 'PROMISE int rate(int);' >promise.h
promise() { ctdc lock --interface -o promise.lock.h promise.h "${@:2}" -- -DPROMISE="$1"; }
promise '' >/dev/null
expect "a lock that lacks a new promise is out of date" 1 "changed: rate" promise '__attribute__((pure))' --verify --current
expect "but not for an attribute that it does not record" 0 "0 added" promise '__attribute__((cold))' --verify --current
