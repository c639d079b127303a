# eBPF programs and raw BTF. Nothing here is loaded into a kernel.
# shellcheck shell=bash source=testsuite/ctdc.bindings/fixtures/support.sh
. "${top_srcdir:?}/testsuite/ctdc.bindings/fixtures/support.sh"
needs "clang for eBPF" clang -target bpf -c -xc /dev/null -o empty.o
needs llvm-objcopy command -v llvm-objcopy

cat >probe.h <<'END'
enum cause { EXITED = -1, KILLED };
typedef struct { unsigned pid; } key_id;
struct event {
    int pid;
    unsigned long long ns;
    char comm[16];
    unsigned kind : 3, is_new : 1;
    union { int code; enum cause cause; };
    _Bool is_last;
};
END
cat >probe.c <<'END'
#include "probe.h"
struct list_head { struct list_head *next, *prev; };
struct { key_id *key; struct event *value; } events __attribute__((section(".maps")));
int handle(struct list_head *context) { return !context->next; }
END
cat >user.c <<'END'
#include "probe.h"
struct list_head { int own; } list;
int on_event(void *data, void *key) { return ((struct event *)data)->pid + ((key_id *)key)->pid; }
END
clang -g -O2 -target bpf -c probe.c -o dwarf.o
llvm-objcopy --strip-debug dwarf.o probe.o
llvm-objcopy --dump-section .BTF=raw.btf probe.o copy.o
mkdir new
sed 's/int pid;$/& int uid, gid;/' probe.h >new/probe.h
cp user.c new
plain_cc -g -c user.c
plain_cc -g -c new/user.c -o new.o

for file in probe.o raw.btf dwarf.o; do
    expect "$file conforms" 0 "Compared 2 structs, 1 enum: all conform" ctdc check $file --contract-file probe.h
    expect "$file is stale" 1 "missing field 'uid'" ctdc check $file --contract-file new/probe.h
done
expect "one type" 0 "conforms" ctdc check raw.btf event event --contract-file probe.h --policy layout
expect "as the contract" 1 "field 'ns' is at offset 16, expected 8" ctdc check new/probe.h --contract-file raw.btf

expect "agree, where the kernel's types are not user space's" 0 "share 3 types: all agree" ctdc agree probe.o user.o
expect "and disagree" 1 "missing field 'uid'" ctdc agree new.o probe.o
expect "unless that is excepted" 0 "all agree" ctdc agree new.o probe.o --except event
echo 'struct other { int n; } other;' | plain_cc -g -c -xc - -o other.o
expect "no type in common" 2 "'const struct event *unused;'" ctdc agree other.o probe.o
expect "no user space" 2 "name its user-space program" ctdc agree probe.o

expect "a lock" 0 "3 types locked" ctdc lock -o probe.lock.h probe.o
check "user space keeps it" plugin_cc -include probe.lock.h -fsyntax-only user.c
expect "or breaks it" 1 "'struct event' breaks its lock" plugin_cc -include probe.lock.h -fsyntax-only new/user.c
expect "it is verified" 0 "probe.lock.h" ctdc lock --verify -o probe.lock.h probe.o
expect "two builds" 0 "0 binary breaks" ctdc diff probe.o probe.o
check "with nothing left out" lacks "only the older side"

head -c 60 raw.btf >cut.btf
expect "a file that is cut short" 2 "the BTF of 'cut.btf' is damaged: it is cut short" ctdc check cut.btf --contract-file probe.h
# forge WORD...: raw BTF with these 32-bit words for its types.
forge() {
    python3 -c 'import struct, sys
words = [int(word, 0) for word in sys.argv[1:]]
sys.stdout.buffer.write(struct.pack(f"<HBB5I{len(words)}I", 0xeb9f, 1, 0, 24, 0, 4 * len(words), 4 * len(words), 7, *words) + b"\0event\0")' "$@" >forged.btf
    ctdc check forged.btf --contract-file probe.h
}
expect "a type that is not there" 2 "refers to one that the file lacks" forge 0 0x02000000 9
expect "a name that is not there" 2 "a name lies outside" forge 99 0x04000000 0
expect "a typedef of itself" 2 "a type holds itself" forge 1 0x08000000 1
expect "a struct that holds itself" 2 "a type holds itself" forge 1 0x04000001 4 1 1 0
expect "a field outside its struct" 2 "does not lie within it" forge 1 0x04000001 4 1 2 32 1 0x01000000 4 32

needs "-m32" plain_cc -m32 -g -c user.c -o 32.o
expect "another target's layout" 1 "field 'ns' is at offset 8, expected 4" ctdc agree probe.o 32.o
expect "and its lock" 1 "field 'ns' is at offset 4, expected 8" plugin_cc -m32 -include probe.lock.h -fsyntax-only user.c
