# What every build system must do with a copy of examples/build-systems.
# shellcheck shell=bash source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"
export CC=$TARGET_CC

# copy_example NAME. `make distcheck` makes the sources read-only.
copy_example() { cp -R "$top_srcdir/examples/$1/." . && chmod -R u+w .; }

# succeeds NAME COMMAND...: like `check`, but shows the output only on failure.
succeeds() {
    local name=$1
    shift
    if output=$("$@" 2>&1); then echo "PASS: $name"; else printf '%s\nFAIL: %s\n' "$output" "$name"; fi
}

# Build tools differ in their exit status.
fails() { ! "$@"; }

# stops NAME FILE EDIT TEXT BUILD...: after the edit, a build that was up to date fails with TEXT.
stops() {
    local name=$1 file=$2 edit=$3 text=$4
    shift 4
    cp "$file" original
    sed -i "$edit" "$file"
    expect "$name" 0 "$text" fails "$@"
    cat original >"$file"
    succeeds "$name, until that is undone" "$@"
}

# check_builds PROGRAM BUILD...
check_builds() {
    local program=$1
    shift
    succeeds "a project that conforms builds" "$@"
    if [ "$(machine_of "$TARGET_CC")" = "$(machine_of "$HOST_CC")" ]; then
        expect "its program runs" 0 hello "$program"
    fi
    stops "drift from a contract stops the build" app.c 's/uint32_t length;/uint64_t length;/' \
        "app.c:11:14: error: 'struct request' breaks contract 'struct header' (backward): field 'length' is uint64, expected uint32 [ctdc-type]" \
        "$@"
    stops "drift from a lock stops the build" wire.h 's/kind;/swap;/; s/flags;/kind;/; s/swap;/flags;/' \
        "wire.h:9:14: error: 'struct header' breaks its lock (layout): field 'kind'" "$@"
    stops "a changed lock stops the build" wire.lock.h 's/length: uint32/length: int32/' \
        "wire.h:10:14: error: 'struct header' breaks its lock (layout): field 'length' is uint32, expected int32 [ctdc-type]" \
        "$@"
}

machine_of() { $1 -dumpmachine | cut -d- -f1; }

# Writes ./deaf-cc, which accepts -fplugin and checks nothing, as Clang does.
make_deaf_compiler() {
    cat >deaf-cc <<EOF
#!/bin/bash
for flag; do [[ \$flag == -fplugin=* ]] || flags+=("\$flag"); done
exec $TARGET_CC "\${flags[@]}"
EOF
    chmod +x deaf-cc
}
