# The targets abi-check and abi-update of each build system, and the hook.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
for tool in automake libtoolize cmake meson ninja git; do
    needs $tool $tool --version
done
copy_example release-gate
cp acme.c acme.c.first

# gates NAME BUILD...: the command builds the target that follows it.
gates() {
    local name=$1
    shift
    rm -f abi.lock.h && cp acme.c.first acme.c
    succeeds "$name: abi-update makes the lock" "$@" abi-update
    check "$name: which has the symbols, and no path of this machine" \
        test "$(grep -c "symbol 'acme_" abi.lock.h) $(grep -c "$PWD" abi.lock.h)" = "2 0"
    succeeds "$name: abi-check passes" "$@" abi-check
    sed -i 's/int acme_close/int acme_shut/' acme.c
    expect "$name: abi-check fails on a break" 0 "binary break in 'acme_close'" fails "$@" abi-check
}

succeeds "Automake configures" sh -c "autoreconf -i && mkdir automake && cd automake &&
    ../configure --host=$(machine_of "$TARGET_CC")-linux --disable-static"
gates Automake make -C automake
succeeds "CMake configures" cmake -S . -B cmake
gates CMake cmake --build cmake --target
succeeds "Meson configures" meson setup meson
gates Meson ninja -C meson

export GIT_CONFIG_GLOBAL=/dev/null
commit() { git -c user.name=test -c user.email=test@example.invalid commit -qm change; }
git init -q . && cp pre-commit .git/hooks/ && git add include abi.lock.h
succeeds "the hook lets a commit that keeps to the lock through" commit
git tag v1 && sed -i '/acme_close/d' include/acme.h && git add include
git show v1:include/acme.h >include/acme.h
expect "the hook stops a break that is only staged" 1 "binary break in 'acme_close'" commit
