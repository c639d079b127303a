# The old side is exactly what the revision holds.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
breaking() { ctdc breaking --against v1 "$@"; }
broken="binary break in 'acme_f'"

project links
put one/a.h 'int acme_f(int);' && put two/a.h 'int acme_f(int, int);' && put src/b.h 'int acme_g(int);'
put include/top.h '#include "b.h"' 'int acme_top(void);'
ln -s ../one/a.h ../src/b.h include && ln -s ../one include/acme && commit v1
expect "links that stay are no change" 0 "0 binary breaks" breaking include/{a,top}.h
ln -sfn ../two/a.h include/a.h && ln -sfn ../two include/acme && put src/b.h 'int acme_g(long);'
expect "a link to a file that was retargeted" 1 "$broken" breaking include/a.h
expect "and one to a folder" 1 "$broken" breaking include/acme/a.h -- -Iinclude
expect "a linked header belongs to the folder of its link" 1 "binary break in 'acme_g'" breaking include/top.h

project dep
put b.h 'int acme_f(int);' && commit v1
project top
git -c protocol.file.allow=always submodule add -q ../dep include/dep
put include/a.h '#include "dep/b.h"' && commit v1
git -C include/dep tag -d v1 >/dev/null
(cd include/dep && put b.h 'int acme_f(long);' && commit v1) && commit
expect "a header in a submodule has a history" 1 "$broken" breaking include/a.h
expect "which is the project's, when it is named" 1 "$broken" breaking include/dep/b.h
git rm -qf include/dep && put include/dep/b.h 'int acme_f(long);'
expect "a submodule that was removed is still read" 1 "$broken" breaking include/a.h
rm -rf .git/modules
expect "one that the clone lacks is named" 2 "lacks what 'v1' has in the submodule 'include/dep'" breaking include/a.h

project flags
put inc/acme/b.h 'int acme_f(int);' && put inc/acme/a.h '#include <acme/b.h>' && put flags '@more' && put more '-I "inc"'
# shellcheck disable=SC2016 # git expands it
put id.h '#define ACME_ID "$Id$"' && put .gitattributes 'id.h ident' 'inc export-ignore'
put made.h '#define NAME(x) #x' '#include NAME(inc/acme/b.h)' && commit v1 && rm id.h && git checkout -q id.h
expect "the attribute ident" 0 "0 binary breaks" breaking id.h
printf '#!/bin/sh\nCC="%s" exec "%s" breaking --against v1 inc/acme/a.h -- -Iinc\n' "$TARGET_CC" "$CTDC" >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit && git worktree add -q ../side
expect "a hook in a linked worktree" 0 "0 binary breaks" git -C ../side commit --allow-empty -m same
put ../side/inc/acme/b.h 'int acme_f(long);'
expect "sees a break there" 1 "$broken" git -C ../side commit -am broken
put inc/acme/b.h 'int acme_f(long);'
expect "-I in a response file" 1 "$broken" breaking inc/acme/a.h -- @flags
expect "after -Wp" 1 "$broken" breaking inc/acme/a.h -- -Wp,-Iinc
TARGET_CC="$TARGET_CC -Iinc" expect "and in CC" 1 "$broken" breaking inc/acme/a.h
expect "a name that a macro makes" 1 "$broken" breaking made.h

project shared
put include/acme/a.h '#include <acme/b.h>' '#include <time.h>' 'int acme_top(void);' && put include/acme/b.h 'int acme_f(int);'
put include/acme/c.h '#include "config.h"' 'int acme_c(acme_size);' && put src/config.h.in 'typedef int acme_size;'
put src/time.h 'int now(void);' && put .gitignore build && commit v1
mkdir build build/linked ../installed && cp src/config.h.in build/config.h && cp -r include/acme build && cp -r include/acme ../installed
ln -s ../../include/acme build/linked && put src/time.h 'long now(void);'
expect "copies of what has not changed, and a namesake of the system's" 0 "0 binary breaks" \
    breaking include/acme/{a,c}.h -- -isystem ../installed -Ibuild
put include/acme/b.h 'int acme_f(long);' && put src/config.h.in 'typedef long acme_size;'
expect "an installed copy" 2 "installed/acme/b.h', a copy of 'include/acme/b.h', which has changed since 'v1'; lead the compiler to the tracked file with -I" \
    breaking include/acme/a.h -- -isystem ../installed
expect "the build's copy" 2 "both sides would read 'build/acme/b.h', a copy of" breaking include/acme/a.h -- -Ibuild
expect "the build's link leads to the revision" 1 "$broken" breaking include/acme/a.h -- -Ibuild/linked
expect "a template" 2 "'build/config.h', which is generated from 'src/config.h.in', and that has changed" \
    breaking include/acme/c.h -- -Ibuild

project deleted
put include/a.h 'int acme_top(void);' && put include/b.h 'int acme_f(int);' && put include/c.h 'int acme_c(int);'
put src/a.h 'int acme_top(void);' && put src/own.h 'int own(void);' && put src/own.c '' && commit v1
put include/c.h 'int acme_c(long);'
expect "a changed header that nothing reaches" 0 "Not checked: 'include/c.h', changed but included by none" breaking include/a.h
git checkout -q . && rm include/b.h src/own.h
expect "a deleted public header" 1 "$broken: the function is gone" breaking include/*.h
expect "unless it is left out" 0 "0 binary breaks" breaking include/*.h --except-headers b.h
expect "a deleted header among the sources is only listed" 0 "Not checked: 'src/own.h', which only 'v1' has" breaking src/a.h
echo 'int acme_f(int);' >>include/c.h
expect "what moved to another header is not gone" 0 "0 binary breaks" breaking include/a.h
check "no copy is left" test -z "$(ls -A "$TMPDIR")"
