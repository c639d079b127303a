# The Debian and RPM recipes are for this release.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

version=$(ctdc --version | cut -d' ' -f2)
expect "debian/changelog" 0 "ctdc ($version)" head -n1 "$top_srcdir/debian/changelog"
check "ctdc.spec" grep -qx "Version: *$version" "$top_srcdir/packaging/ctdc.spec"
