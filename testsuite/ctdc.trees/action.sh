# The steps of action.yml, in a shallow clone as a runner has it, with ctdc in the cache.
# shellcheck shell=bash source=testsuite/ctdc.trees/repository.bash
. "${top_srcdir:?}/testsuite/ctdc.trees/repository.bash"
export RUNNER_TEMP=$home/runner GITHUB_ACTION_PATH=$top_srcdir CC=$TARGET_CC
export GITHUB_OUTPUT=$home/output GITHUB_PATH=$home/path GITHUB_STEP_SUMMARY=$home/summary
mkdir -p runner/ctdc/bin && ln -s "$CTDC" runner/ctdc/bin && touch path

steps() {
    local step
    rm -f "$GITHUB_STEP_SUMMARY"
    while read -r step; do
        PATH=$(tr '\n' : <"$GITHUB_PATH")$PATH bash -c "$step" </dev/null || return
    done < <(sed -n "s/^ *run: '\(.*\)'$/\1/p" "$top_srcdir/action.yml")
}

project origin
# shellcheck disable=SC2016 # make's own variables
put Makefile 'all:' 'install: ; install -D a.h $(DESTDIR)$(PREFIX)/include/a.h'
put a.h 'struct acme { int a; };' && commit v1 && put a.h 'struct acme { char a; };' && commit v2
git clone -q --depth 1 "file://$PWD" ../clone && cd ../clone || exit
expect "a tag's own run compares it with the one before" 1 "::error file=a.h,line=1," steps
expect "as GitLab's recipe does" 1 "compared with v1" \
    env PATH="$RUNNER_TEMP/ctdc/bin:$PATH" sh -c "$(sed -n 's/^ *- //p' "$top_srcdir/examples/release-gate/gitlab-ci.yml")"
expect "the summary" 0 "### ctdc: The interface is broken
    a.h:1: error: binary break in 'struct acme'
Next release: major" cat "$GITHUB_STEP_SUMMARY"
check "the caches have keys" test "$(grep -cE '^(program|builds)=[0-9a-f]{32}$' "$GITHUB_OUTPUT")" = 2
CTDC_ARGUMENTS="--accept 'struct acme' a.h" expect "arguments may have quotes" 0 "accepted: struct acme" steps
CTDC_ARGUMENTS=--against=v9 expect "a check that cannot be made fails" 2 "unknown revision" steps
expect "and the summary says why" 0 "### ctdc: Not checked
unknown revision 'v9'" cat "$GITHUB_STEP_SUMMARY"
