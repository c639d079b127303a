# Locks of every format version still open, whole.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cp "$top_srcdir"/testsuite/ctdc.locks/version-1/* .
chmod u+w ./*
for lock in targets.lock portable.lock; do
    cp $lock original
    expect "$lock is enforced" 0 "" plugin_cc -fsyntax-only -include $lock types.h
    expect "$lock verifies" 0 ", 0 broken" ctdc lock --verify -o $lock types.h
    expect "$lock is still current" 0 ", 0 broken" ctdc lock --verify --current -o $lock types.h --only wire
    sed 's/uint32_t length/int32_t length/' types.h >drifted.h
    expect "$lock catches drift" 1 "field 'length' is int32, expected uint32" \
        plugin_cc -fsyntax-only -include $lock drifted.h
    ctdc lock -o $lock types.h --only wire >/dev/null
    check "an update of $lock changes only its version" cmp <(sed 's/version 3/version 1/' $lock) original
done
sed 's/rule layout/rule exact_ordered/' targets.lock >structural.lock
expect "its marks serve a structural rule" 0 "" plugin_cc -fsyntax-only -include structural.lock types.h
expect "unnamed.lock verifies" 0 ", 0 broken" ctdc lock --verify -o unnamed.lock unnamed.h
sed 's/uint\([0-9]*_t\) /int\1 /' unnamed.h >drifted.h
expect "unnamed.lock catches drift behind an array and a pointer" 1 "'length' is int32, expected uint32
'slot' is int16, expected uint16" plugin_cc -fsyntax-only -include unnamed.lock drifted.h

cp "$top_srcdir"/testsuite/ctdc.locks/version-2/ruled.* .
expect "ruled.lock verifies" 0 ", 0 broken" ctdc lock --verify -o ruled.lock ruled.h
sed 's/CTDC_UNIQUE//; s/0\.5/0.6/; s/CTDC_LENGTH(2, 3)//; s/A-Z/a-z/' ruled.h >drifted.h
expect "ruled.lock catches looser value rules" 1 "'id' is no longer unique
'weight' has the range -inf to 0.6, which is not within -inf to 0.5
'code' has no length, expected 2 to 3
'code' has the pattern" plugin_cc -fsyntax-only -include ruled.lock drifted.h
