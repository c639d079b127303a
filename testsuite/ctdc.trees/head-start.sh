# The working tree's headers are compiled while the old side is read.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
gate() { env CC="$home/gcc" "$CTDC" breaking --against "$@"; }
put gcc '#!/bin/sh' "echo \"\$*\" >>'$home/calls'" "exec $TARGET_CC \"\$@\"" && chmod +x gcc

project sides
put inc/a.h '#include <limit.h>' '#define ACME_MOST 1' 'int acme_f(int);' && put other/limit.h '' && commit v1
sed -i 's/(int/(long/' inc/a.h
expect "a break is found" 1 "binary break in 'acme_f'" gate v1 inc/a.h -- -Iother
check "by one compile of each side" test "$(grep -c ctdc-dump "$home/calls")" = 2
expect "the sides share no intermediate file" 1 "binary break in 'acme_f'" gate v1 inc/a.h -- -Iother -save-temps
put inc/a.h '#include <limit.h>' 'int acme_f(int);' && put other/limit.h '#define ACME_MOST 2'
expect "a macro that has left the library's headers still has a value" 1 "'ACME_MOST': its value is 2" gate v1 inc/a.h -- -Iother
git checkout -q . && echo '#warning "look here"' >>inc/a.h
check "a warning is shown once" test "$(gate v1 inc/a.h -- -Iother 2>&1 | grep -c 'warning: #warning')" = 1
echo 'int int;' >>inc/a.h
expect "an error is shown" 2 "two or more data types" gate v1 inc/a.h -- -Iother

# git fails only when the compiler has started, which holds the lock for as long as it lives.
put ../gcc '#!/bin/sh' "exec flock '$home/lock' sh -c 'touch \"$home/started\"; exec sleep 60'"
put ../bin/git '#!/bin/sh' "until [ -e '$home/started' ]; do sleep 0.05; done" 'exit 1' && chmod +x ../bin/git
PATH=$home/bin:$PATH expect "the command can fail meanwhile" 2 "git repository" gate v1 inc/a.h
check "and its compiler ends with it" flock -w 20 "$home/lock" true
