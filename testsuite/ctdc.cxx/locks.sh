# A lock that C made holds under C++, and C++'s own names can be locked.
# shellcheck source=testsuite/support/check.sh
. "${top_srcdir:?}/testsuite/support/check.sh"

cxx() { TARGET_CC=$TARGET_CXX "$@"; }
cat >acme.h <<'EOF'
#include <stdarg.h>
#include <stddef.h>
#include <stdbool.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef struct { INNER x; } point_t;
typedef enum { MODE_ON } mode_e;
struct outer {
    struct nested { INNER y; } nested;
    enum kind { KIND_ONE } kind;
    point_t at; mode_e mode; bool on; wchar_t wide; unsigned bits : 3;
    void (*log)(const char *, va_list); int (*old)();
    union { int a; char b[4]; };
    char rest[];
};
#ifdef __cplusplus
}
#endif
EOF
ctdc lock -o abi.h acme.h -- -DINNER=int >/dev/null
expect "C's lock holds under C++" 0 "" cxx plugin_cc -DINNER=int -fsyntax-only -include abi.h -xc++ acme.h
expect "and finds the same drift" 1 "'struct nested' breaks its lock (layout): field 'y' is float
'point_t' breaks its lock (layout): field 'x' is float" cxx plugin_cc -DINNER=float -fsyntax-only -include abi.h -xc++ acme.h
check "C++ writes the same lock" cmp abi.h <(cxx ctdc lock acme.h -- -DINNER=int)

echo 'namespace one { struct row { ID id; }; } namespace two { struct row { one::row first; }; }' >spaces.h
expect "namespaces are locked" 0 "2 types" cxx ctdc lock -o spaces-abi.h spaces.h -- -DID=int
expect "and conform" 0 "" cxx plugin_cc -DID=int -fsyntax-only -include spaces-abi.h -xc++ spaces.h
expect "or drift" 1 "'struct one::row' breaks its lock" cxx plugin_cc -DID=float -fsyntax-only -include spaces-abi.h -xc++ spaces.h
echo 'struct shape { virtual ~shape(); }; struct plain { int id; };' >virtual.h
expect "a class that is no C struct is locked too" 0 "slot 0 'destructor';" cxx ctdc lock virtual.h

echo 'struct part { long id; }; struct pipe { virtual void fill(); int bore; }; struct tank : virtual part, pipe { int level; };' >tank.hpp
expect "show puts each base where it lies" 0 "       0      12  pipe: struct pipe
       0       8    _vptr: void *
       8       4    bore: int32
      12       4  level: int32
      16       8  part: struct part" ctdc show tank.hpp tank -- -m64
