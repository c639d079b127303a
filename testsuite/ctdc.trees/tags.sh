# Which tag is the last release.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
baseline() { expect "$1" 0 "compared with $2 for" ctdc breaking a.h; }

project tags
put a.h 'int acme_f(int);' && commit
expect "no tag" 2 "there is no release tag, such as v1.0, before HEAD" ctdc breaking
git tag v1.0
expect "only HEAD's own" 2 "no release tag before 'v1.0', which is HEAD's own" ctdc breaking
commit v1.1
baseline "never HEAD's own" v1.0
commit v1.2-rc1 && commit nightly && commit deploy-20240101 && commit
baseline "only a release" v1.1
git checkout -q -b stable && commit v1.2 && commit v1.2.1 && git checkout -q main && commit
baseline "one on a branch that is never merged" v1.2.1
git branch topic && commit v2.0 && git checkout -q topic && commit
baseline "but not one that a stale branch is behind" v1.2.1
git checkout -q v1.2
baseline "nor a later one" v1.1
git clone -q --depth 1 -b topic "file://$PWD" ../shallow && cd ../shallow || exit
expect "a shallow clone" 2 "git fetch --unshallow --tags" ctdc breaking
