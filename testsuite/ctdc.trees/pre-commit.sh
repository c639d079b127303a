# The hook that .pre-commit-hooks.yaml offers, run by the pre-commit framework.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
needs pre-commit command -v pre-commit
mkdir bin && ln -s "$CTDC" bin/ctdc
export PATH=$home/bin:$PATH CC=$TARGET_CC

project hooks
cp "$top_srcdir/.pre-commit-hooks.yaml" . && commit v1
project library
put include/acme.h '#if __has_include("more.h")' '#include "more.h"' '#endif' 'int acme_top(void);' && put include/more.h 'int acme_f(int);'
put .pre-commit-config.yaml "repos: [{repo: '$home/hooks', rev: v1, hooks: [" \
    '  {id: ctdc-lock, args: [-o, abi.lock.h, include/acme.h, --, -Iinclude]}]}]'
ctdc lock --interface -o abi.lock.h include/acme.h >/dev/null && git add -A && pre-commit install >/dev/null
expect "a commit that keeps to the lock" 0 "Passed" git commit -m first
git rm -q include/more.h
expect "one that only deletes a header is checked too" 1 "binary break in 'acme_f'" git commit -m second
