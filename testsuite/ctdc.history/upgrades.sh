# What CTDC_UPGRADE does with marks, bad values and the user's functions, and what it refuses.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cp "$top_srcdir"/testsuite/ctdc.history/version-3/* .
chmod u+w ./*
expect "the stored lock verifies" 0 "0 broken" ctdc lock --verify -o settings.lock settings.h
expect "and needs no update" 0 "as before" ctdc lock -o settings.lock settings.h
ctdc export --to c --at 1 -o settings_v1.h settings.lock settings

cat >main.c <<'EOF'
#include "settings.h"
#include "settings_v1.h"
#include <assert.h>
#include <string.h>

static bool from_seconds(struct settings *settings, const struct settings_v1 *old)
{
    if (old->timeout > 60)
        return false;
    settings->timeout_ms = old->timeout * 1000U;
    settings->mode = old->mode == SETTINGS_V1_MODE_ON ? MODE_ON : MODE_OFF;
    return true;
}
CTDC_UPGRADE_WITH(struct settings, 1, from_seconds);

static struct settings settings, start;

static bool load(const unsigned char *bytes, long size, long long version)
{
    memcpy(&settings, &start, sizeof settings);
    const bool is_loaded = CTDC_UPGRADE(&settings, bytes++, size++, version++, backward, widen, narrow, keep, rename(p=pid.p));
    assert(is_loaded || !memcmp(&settings, &start, sizeof settings));
    return is_loaded;
}

/* Version 2, with one byte changed. */
static bool load_with(int place, unsigned char byte)
{
    unsigned char bytes[] = {0, 0, 1, 2, 1, 1, 9, 0, 1, 7, 2, 5, 6, 0, 1, 44};
    bytes[place] = byte;
    return load(bytes, sizeof bytes, 2);
}

int main(void)
{
    const unsigned char first[] = {3, 1, 1}, long_wait[] = {61, 1, 1}, erased[] = {3, 1, 0xff};
    start.pid.d = 8;
    assert(load(first, 3, 1) && settings.timeout_ms == 3000 && settings.mode == MODE_ON);
    assert(!load(long_wait, 3, 1) && !load(erased, 3, 1));
    assert(!load(first, 2, 1) && !load(first, -1, 1) && !load(first, 3, -1) && !load(first, 3, (1LL << 32) + 1));

    assert(load_with(0, 0) && settings.timeout_ms == 258 && settings.mode == MODE_ON && settings.beeps);
    assert(settings.pid.p == 9 && settings.pid.d == 8 && settings.limit.present && settings.limit.value == 7);
    assert(settings.count == 2 && settings.channels[1] == 6 && settings.link == LINK_PIN && settings.pin == 44);
    assert(!load_with(4, 2));    /* no enumerator */
    assert(!load_with(5, 0xff)); /* no bool */
    assert(!load_with(6, 101));  /* out of range */
    assert(!load_with(7, 1));    /* too large for today's type */
    assert(!load_with(8, 2));    /* no flag */
    assert(!load_with(10, 4));   /* more than the array holds */
    assert(!load_with(14, 2));   /* no arm */

    static struct settings today;
    assert(load_with(0, 0) && memcpy(&today, &settings, sizeof today));
    assert(load((const unsigned char *)&today, sizeof today, 3) && !memcmp(&today, &settings, sizeof today));
    return 0;
}
EOF
build() { plugin_cc -Wall -Wextra -Werror -include settings.lock "$@"; }
for flags in "-O0 -fsanitize=undefined -fno-sanitize-recover=all" "-O2 -flto -g" "-O1 -xc++ --param=ggc-min-expand=0"; do
    # shellcheck disable=SC2086 # several flags
    expect "$flags: it compiles" 0 "" build $flags main.c -o main
    expect "$flags: and each stored version is read, or refused whole" 0 "" ./main
done
expect "a tool that only reads the code takes it" 0 "" plain_cc -DCTDC_SYNTAX_ONLY -fsyntax-only main.c
expect "without the plugin it does not compile" 1 "CTDC_UPGRADE_needs_gcc_with_fplugin_ctdc" plain_cc -c main.c

# edited SCRIPT [FLAG...]: compiles main.c, as sed changes it.
edited() { sed "$1" main.c >edited.c && build -c -Wno-unused edited.c "${@:2}"; }
expect "a version that cannot be converted is named, with its field" 1 "cannot convert 'struct settings, version 2' to 'struct settings' (backward): field 'pid.p' is uint16, expected uint8" \
    edited 's/narrow, //'
expect "as is a field that nothing feeds" 1 "version 2' to 'struct settings' (backward): missing field 'pid.d'" edited 's/keep, //'
expect "an option must concern some version" 1 "no version has 'q' and lacks 'pid.d'" edited 's/p=pid.p/&, q=pid.d/'
expect "a rename must not be ambiguous" 1 "version 2': it has both 'p' and 'beeps'" edited 's/p=pid.p/p=beeps/'
expect "a function's version must be on record" 1 "names version 0 of 'struct settings', which the lock does not have" edited 's/settings, 1, from/settings, 0, from/'
expect "and its struct must be that version" 1 "cannot convert 'struct settings, version 2' to 'struct settings_v1'" edited 's/settings, 1, from/settings, 2, from/'
expect "a function has the right type" 1 "needs a function like" edited 's/^static bool from_seconds/static int from_seconds/'
# shellcheck disable=SC2016 # sed's last line
expect "and comes first" 1 "comes after a CTDC_UPGRADE of its type" edited '/^CTDC_UPGRADE_WITH/{h;d};$G'
expect "the bytes are not the record" 1 "overlap" edited 's/bytes++, size++/\&settings, size++/'
expect "the lock is needed" 1 "CTDC_UPGRADE finds no versions of 'struct settings'" plugin_cc -c main.c

cat >pointer.c <<'EOF'
#include <ctdc.h>
struct named { int id; struct { const char *text MARK; } names[2]; };
VERSION;
_Bool load(struct named *named, const void *bytes, unsigned size) { return CTDC_UPGRADE(named, bytes, size, 1, exact); }
EOF
flags=('-DVERSION=CTDC_VERSIONED(struct named, 1)' -ffreestanding -Os)
ctdc lock -o pointer.lock pointer.c -- "${flags[@]}" -DMARK= >/dev/null
expect "a pointer is refused" 1 "field 'names[].text' is a pointer, so its bytes cannot be stored" \
    plugin_cc -include pointer.lock "${flags[@]}" -DMARK= -c pointer.c
expect "unless it is ignored" 0 "" plugin_cc -include pointer.lock "${flags[@]}" -DMARK=CTDC_IGNORE -c pointer.c
expect "the code needs no library" 0 "" nm -u pointer.o
expect "the mark is needed" 1 "needs a CTDC_VERSIONED for 'struct named'" plugin_cc -include pointer.lock -DVERSION= -DMARK= -c pointer.c
