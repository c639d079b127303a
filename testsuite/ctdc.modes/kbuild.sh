# The manual's recipe for a kernel module, against the headers of an installed kernel.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

kernels=(/lib/modules/*/build)
needs "a kernel's headers" test -f "${kernels[0]}/Makefile"
needs "a kernel that this GCC built" grep "^CONFIG_GCC_VERSION=${GCC_MAJOR:?}" "${kernels[0]}/.config"
cp -R "$top_srcdir/examples/kernel-module/." .
chmod -R u+w .
kbuild() {
    MAKEFLAGS='' make -s -C "${kernels[0]}" M="$PWD" CC="$TARGET_CC" CTDC="$CTDC" \
        CTDC_PLUGIN="$CTDC_PLUGIN" "$@"
}

expect "Kbuild makes the lock" 0 "1 type locked" kbuild LOCK=1
check "the module builds under it" kbuild
check "and is there" test -s acme.ko
sed -i 's/__be16 port/__le16 port/' acme_uapi.h
expect "a changed byte order stops the build" 2 \
    "field 'port' has a typedef for little-endian, expected big-endian" kbuild
