# Only the files that headers tend to include are copied at first. That changes no result.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
breaking() { ctdc breaking --against v1 "$@"; }
broken="binary break in 'acme_f': "

project odd
put api/plain.h 'int acme_f(int);' && put docs/manual.txt 'long' && put .gitattributes '*.txt filter=noted'
put api/far.h '#include "../src/deep/calls"' && put src/deep/calls 'int acme_f(int);'
put api/searches.h '#include <calls>' && put ../installed/calls 'int acme_f(long);'
put api/asks.h '#if __has_include("../src/narrow")' 'int acme_f(int);' '#else' 'int acme_f(long);' '#endif' && put src/narrow ''
put api/made.h '#include "size.h"' 'int acme_f(acme_size);' && put src/size 'typedef int acme_size;' && put .gitignore build
ln -s ../src/deep/calls api/linked.h && commit v1
git config filter.noted.smudge "touch '$home/copied'; cat"
sed -i 's/(int/(long/' api/plain.h src/deep/calls && rm src/narrow

expect "a header that needs no other file" 1 "$broken" breaking api/plain.h --except-headers linked.h
check "does without the rest" test ! -e "$home/copied"
expect "a file of any name is read from the revision" 1 "$broken" breaking api/far.h --headers '*'
check "which is then copied whole" test -e "$home/copied"
check "in silence" lacks "No such device"
expect "the search for it does not go on to another" 1 "$broken" breaking api/searches.h --headers '*' -- -Isrc/deep -I../installed
expect "a header can ask whether it is there" 1 "$broken" breaking api/asks.h --except-headers linked.h
expect "a link can lead to it" 1 "$broken" breaking api/linked.h
expect "it can be named" 1 "$broken" breaking src/deep/calls
expect "it is seen to have changed, behind a link that nothing includes" 1 "'api/linked.h', changed but included by none" breaking api/plain.h
put src/size 'typedef long acme_size;' && mkdir build && cp src/size build/size.h
expect "and so is the source of a generated header" 2 "'build/size.h', which is generated from 'src/size'" \
    breaking api/made.h --except-headers linked.h -- -Ibuild
git rm -q --cached src/deep/calls
expect "the working tree does not lend a file that the revision has" 1 "$broken" breaking api/far.h --headers '*'
check "no copy is left" test -z "$(ls -A "$TMPDIR")"
