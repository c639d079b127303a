"""Which tools notice each kind of change to one struct between two releases.

- asserts: the old size of the struct, and the old offset and size of each field that C can ask for.
- abidiff: two -g libraries that export a function which takes the struct; any exit status but 0.
- LTO: -Wlto-type-mismatch, with a global of the struct shared by a file from each release.
"""
import os
import re

from checks import PLAIN_CC, PLUGIN_CC, run, write
from measure import figure

PACK = "#pragma pack(4)\n"
ORDER = '__attribute__((scalar_storage_order("big-endian")))'
CHANGES = [
    ("Field inserted", True, "struct s { long a; int b; };", "struct s { long a; long x; int b; };"),
    ("Fields swapped", True, "struct s { int a; int b; };", "struct s { int b; int a; };"),
    ("Leaked `#pragma pack`", True, "struct s { int a; long b; };",
     PACK + "struct s { int a; long b; };"),
    ("Sign changed", True, "struct s { int a; };", "struct s { unsigned a; };"),
    ("`int` to `float`", True, "struct s { int a; };", "struct s { float a; };"),
    ("Bit-field inserted", True, "struct s { unsigned p:1, q:1; };",
     "struct s { unsigned p:1, x:1, q:1; };"),
    ("Last bit-field widened", True, "struct s { unsigned p:1, q:2; };",
     "struct s { unsigned p:1, q:3; };"),
    ("Enum renumbered", True, "enum e { A, B }; struct s { enum e a; };",
     "enum e { A, X, B }; struct s { enum e a; };"),
    ("Tail padding reused", True, "struct s { long a; int b; };",
     "struct s { long a; int b; int x; };"),
    ("Alignment raised", True, "struct s { char a[8]; };",
     "struct __attribute__((aligned(8))) s { char a[8]; };"),
    ("Byte order changed", True, "struct s { int a; };", f"struct {ORDER} s {{ int a; }};"),
    ("Callback's parameter changed", True, "struct s { void (*a)(int); };",
     "struct s { void (*a)(long); };"),
    ("Harmless: typedef renamed", False, "typedef int t; struct s { t a; };",
     "typedef int u; struct s { u a; };"),
    ("Harmless: alias in a union", False, "struct s { int a; };",
     "struct s { union { int a; int x; }; };"),
    ("Harmless: enumerator appended", False, "enum e { A }; struct s { enum e a; };",
     "enum e { A, X }; struct s { enum e a; };"),
]


def succeeds(command):
    status, output = run(command)
    assert status == 0, output
    return output


def by_ctdc():
    write("abi.h", succeeds([os.environ["CTDC"], "lock", "old.h"]))
    return run(PLUGIN_CC + ["-fsyntax-only", "-include", "abi.h", "new.h"])[0] != 0


def by_asserts():
    with open("old.h", encoding="utf-8") as header:
        old = header.read()
    facts = ["sizeof(struct s)"] + [
        fact for field in re.findall(r"\b[ab]\b", old)
        for fact in (f"__builtin_offsetof(struct s, {field})", f"sizeof ((struct s *)0)->{field}")]
    write("facts.c", '#include "old.h"\n#include <stdio.h>\nint main(void) {' + "".join(
        f'printf("_Static_assert(%s == %zu, \\"\\");", "{fact}", {fact});' for fact in facts) + "}")
    succeeds(PLAIN_CC + ["facts.c", "-o", "facts"])
    write("asserts.c", '#include "new.h"\n' + succeeds(["./facts"]))
    return run(PLAIN_CC + ["-fsyntax-only", "asserts.c"])[0] != 0


def by_abidiff():
    write("library.c", "void use(struct s *s) { (void)s; }")
    for release in ("old", "new"):
        succeeds(PLAIN_CC + ["-g", "-shared", "-include", f"{release}.h", "library.c", "-o",
                             f"{release}.so"])
    return run(["abidiff", "old.so", "new.so"])[0] != 0


def by_lto():
    write("old.c", '#include "old.h"\nstruct s shared;')
    write("new.c", '#include "new.h"\nextern struct s shared;\nvoid *volatile kept;\n'
          "int main(void) { kept = &shared; }")
    return "-Wlto-type-mismatch" in succeeds(PLAIN_CC + ["-O2", "-flto", "old.c", "new.c"])


TOOLS = {"ctdc": by_ctdc, "asserts": by_asserts, "abidiff": by_abidiff, "LTO": by_lto}
for what, is_break, old_text, new_text in CHANGES:
    write("old.h", old_text + "\n")
    write("new.h", new_text + "\n")
    noticing = [name for name, notices in TOOLS.items() if notices()]
    figure(what, "reported by " + (", ".join(noticing) or "none"),
           "ctdc reports it" if is_break else "ctdc is silent", ("ctdc" in noticing) == is_break)
