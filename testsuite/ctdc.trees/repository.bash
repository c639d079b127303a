# Small repositories, for the scripts beside this one.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
needs git git --version
home=$PWD
export GIT_CEILING_DIRECTORIES=$home GIT_CONFIG_GLOBAL=/dev/null TMPDIR=$home/tmp XDG_CACHE_HOME=$home/cache
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
mkdir tmp

# project NAME: makes an empty repository, and enters it.
project() { git init -q -b main "$home/$1" && cd "$home/$1" || exit; }

# put FILE LINE...
put() { mkdir -p "$(dirname "$1")" && printf '%s\n' "${@:2}" >"$1"; }

# commit [TAG]
commit() { git add -A && git commit -q --allow-empty -m "change $((++commits))" && { [ $# -eq 0 ] || git tag "$1"; }; }
