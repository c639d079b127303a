# Each example works, and fails in the way that it says.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cp -R "$top_srcdir"/examples/* .
chmod -R u+w .
build() { plugin_cc -std=c11 -pedantic -Wall -Wextra "$@"; }

expect "customer" 0 "" build -c customer/customer.c
expect "customer, with a straggler" 0 "'old_customer' is deprecated" build -c -DSTRAGGLER customer/customer.c
expect "order" 0 "" build -c order/order.c
expect "order, drifted" 1 "field 'items[].attributes<value>' is required, expected optional" build -c -DDRIFT order/order.c

expect "one line for a ladder" 0 "" build -c offsetof-ladder/buffer.c
expect "the ladder passes a signed length" 0 "" build -c -DLADDER -DLENGTH_TYPE=long offsetof-ladder/buffer.c
expect "the line does not" 1 "field 'iov_len' is int64, expected uint64" build -c -DLENGTH_TYPE=long offsetof-ladder/buffer.c

library() { MAKEFLAGS='' make -sB --no-print-directory -C locked-library CC="$TARGET_CC" CTDC="$CTDC" PLUGIN="$CTDC_PLUGIN" "$@"; }
expect "a library is locked" 0 "2 types locked" library lock
expect "release 1 builds" 0 "" library
expect "release 2 builds under its lock" 0 "" library RELEASE=2
expect "and is recorded" 0 "changed: struct acme_options" library lock RELEASE=2
expect "after which release 1 is a break" 2 "missing field 'window'
missing enumerator 'ACME_ZSTD'" library

ctdc lock --portable --policy 'layout, no_padding' -o packet.lock.h wire-format/packet.h >/dev/null
packet() { build -ffreestanding -include packet.lock.h -fsyntax-only wire-format/packet.h "$@"; }
expect "a wire format under -m64" 0 "" packet -m64
expect "and under -m32" 0 "" packet -m32
expect "a long hides under -m64" 0 "" packet -m64 -DNATIVE_SEQUENCE
expect "and not under -m32" 1 "field 'sequence' is uint32, expected uint64" packet -m32 -DNATIVE_SEQUENCE

build migration/migrate.c -o migrate
expect "migration" 0 "1 a@example.org paid 10
2 b@example.org free 3
3 c@example.org trial 0" ./migrate
build message-bus/bus.c -o bus
expect "message bus" 0 "topic 7, 8 bytes" ./bus
expect "message bus, drifted" 1 "field 'topic' is at offset 2, expected 0" build -c -DDRIFT message-bus/bus.c

expect "the demo shows an error and its fix" 0 "missing field 'amount'
It compiles" "$top_srcdir/build-aux/demo" "$top_builddir"
