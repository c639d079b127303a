# The command line: check, show, JSON, colour, the compiler and exit codes.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cat >'it is.h' <<'EOF'
#include <ctdc.h>
struct geo { float lat; };
struct customer { char kind; long amount; struct geo geo; unsigned vip : 1; };
typedef struct { char kind; long amt; } row;
EOF
header='it is.h'
json() { python3 -c "import json, sys; d = json.load(sys.stdin); print($1)" <<<"$output"; }
quietly() { "$@" 2>/dev/null; }

expect "--version" 0 "ctdc 0." ctdc --version
expect "--help" 0 "lock
diff" ctdc --help
expect "no command" 2 "Usage:" ctdc
expect "an unknown command" 2 "unknown command 'lok'" ctdc lok
for command in lock diff check show; do
    expect "$command --help" 0 "Usage: ctdc $command" ctdc $command --help
    expect "$command with nothing" 2 "too few arguments" ctdc $command
    expect "$command --bogus" 2 "unknown option '--bogus'" ctdc $command --bogus
done

expect "check passes" 0 "'row' conforms to 'struct customer' (forward)" \
    ctdc check "$header" row customer --policy 'forward, rename(amt=amount)'
expect "check finds drift" 1 "it is.h:4:9: error: 'row' breaks contract 'struct customer' (backward): missing field 'amount' (int64) [ctdc-missing]
it is.h:4:34: note: 'amt' looks like a new name for 'amount'" ctdc check "$header" row 'struct customer' --policy backward
check "with no colour in a pipe" lacks $'\e'
expect "warn" 0 "warning: 'row' breaks" ctdc check "$header" row customer --policy 'exact, warn'
expect "misuse" 2 "'z' names no field" ctdc check "$header" row customer --policy 'exact, ignore(z)'
expect "no policy" 2 "name a policy" ctdc check "$header" row customer
expect "an unknown type" 2 "did you mean 'struct customer'?" ctdc check "$header" row custmer --policy exact
expect "a missing file" 2 "cannot read 'none.h': No such file" ctdc show none.h row

expect "JSON" 1 "{" ctdc check "$header" row customer --policy backward --format=json
check "has the finding" [ "$(json 'd["status"], d["findings"][0]["kind"], d["findings"][0]["path"], d["findings"][0]["contract_location"]["line"]')" = "drift missing amount 3" ]
expect "JSON for a failure" 2 "{" quietly ctdc show none.h row --format=json
check "says what" [ "$(json 'd["status"], d["error"][:11]')" = "error cannot read" ]
expect "JSON for a lock" 0 "{" ctdc lock -o abi.h "$header" --format=json
check "lists the changes" [ "$(json '[c["type"] for c in d["changes"]]')" = "['struct customer', 'struct geo', 'row']" ]

expect "show" 0 "struct customer: 24 bytes, aligned to 8
       0       1  kind: char
       1       7  (hole)
      16       4    lat: float
    20:0     0:1  vip: uint1
    20:1     3:7  (padding)" ctdc show "$header" customer
expect "show as JSON" 0 "{" ctdc show "$header" customer --format=json
check "is a tree" [ "$(json 'd["members"][3]["members"][0]["bit_offset"]')" = 128 ]

on_a_terminal() { env -u NO_COLOR TERM=xterm CC="$TARGET_CC" python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$CTDC" "$@"; }
expect "colour on a terminal" 0 $'\e[1;31merror' on_a_terminal check "$header" row customer --policy exact

expect "CC may be several words" 0 "16 bytes" env CC="env $TARGET_CC -Wall" "$CTDC" show "$header" row
expect "but no shell sees it" 2 "no shell syntax" env CC="$TARGET_CC; touch ran" "$CTDC" show "$header" row
check "so nothing else ran" [ ! -e ran ]
expect "a compiler that is not there" 2 "cannot run the compiler 'no-such-gcc'" env CC=no-such-gcc "$CTDC" show "$header" row
expect "a compiler that ignores the plugin" 2 "did not run the ctdc plugin" env CC=true "$CTDC" show "$header" row
expect "a build's own flags" 0 "16 bytes" ctdc show "$header" row -- -fplugin="$CTDC_PLUGIN" -include abi.h
