# Real libraries under a lock of their own public headers.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

needs "libsqlite3-dev and libuv1-dev" test -f /usr/include/sqlite3.h -a -f /usr/include/uv.h
printf '#include <sqlite3.h>\n#include <uv.h>\n' >user.c
expect "SQLite and libuv are locked" 0 "types locked" ctdc lock -o abi.h /usr/include/sqlite3.h /usr/include/uv.h
expect "their users compile" 0 "" plugin_cc -include abi.h -fsyntax-only user.c
expect "also as C++" 0 "" plugin_cc -include abi.h -fsyntax-only -xc++ user.c
expect "a leaked pragma stops them" 1 "'struct sqlite3_vfs' breaks its lock
'struct uv_loop_s' breaks its lock
packed by a '#pragma pack'" plugin_cc -include abi.h -include <(echo '#pragma pack(2)') -fsyntax-only user.c
