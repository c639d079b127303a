# A binding in C++ that declares the interface again, and the pairing of names.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"

# pairs STATUS TEXT BINDING HEADER
pairs() {
    mkdir -p one two
    echo "$3" >one/b.h
    echo "$4" >two/h.h
    expect "$3 and $4" "$1" "$2" ctdc check one/b.h --contract-file two/h.h -- -std=gnu17
}
int='{ int n; };' long='{ long long n; };'
pairs 1 "'struct Options' breaks contract 'struct acme_options'" "struct Options $int" "struct acme_options $long"
pairs 0 "1 name of the binding: 'struct Options'" "struct Options $long struct AcmeOptions $int" "struct acme_options $int"
pairs 0 "1 struct" "struct bpfEvent $int" "struct event $int"
pairs 0 "1 struct" "struct struct_Thing $int" "typedef struct ${int%;} thing_t;"
pairs 2 "nothing in" "struct Key $int" "struct tls_key $int struct ssh_key $int"
pairs 2 "nothing in" "struct info $int" "struct a_hid_info $int struct a_hid_x $int int a_f(), a_g(), a_h();"
pairs 2 "nothing in" "int open(int);" "long acme_open(int);"
pairs 0 "Not checked: the parameters of 'f', for lack of a prototype" "int f(int);" "int f();"
pairs 1 "missing field 'tcp_port'" "struct a { int port, n; };" "struct a { int tcp_port, n; };"
pairs 0 "all conform" "struct a { int Mode, Size; };" "struct a { int st_mode, st_size; };"
pairs 1 "'struct cfg' breaks contract 'struct settings'" "struct cfg $int void f(struct cfg *);" \
    "struct settings $long void f(struct settings *);"

needs "g++" command -v "${TARGET_CXX##* }"
cat >acme.cc <<'END'
namespace acme {
struct Point { int x, y; };
struct Session;
}
extern "C" long acme_send(acme::Session &, const char *, unsigned long);
long send(acme::Session &session, acme::Point point) { return acme_send(session, "", point.x); }
END
$TARGET_CXX -g -c acme.cc
expect "an object" 0 "Compared 1 struct, 1 function: all conform" against '' acme.o
expect "a function that it calls" 1 "parameter 3 is uint64, expected int32" against 's/size_t size/int size/' acme.o
