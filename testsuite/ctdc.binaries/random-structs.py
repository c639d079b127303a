"""For seeded random types, the lock that is made from DWARF says what the plugin's says.

The two are compared as text, less what DWARF does not record. CTDC_SEEDS sets the number of structs.
ctdc.cross runs this for its compilers, with the name of each as the argument.
"""
import os
import random
import re
import shutil
import sys

from checks import INCLUDE, PLAIN_CC, check, run, write

CTDC = os.environ["CTDC"]
INTEGERS = {"char": 8, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16,
            "int": 32, "unsigned": 32, "long": 32, "unsigned long long": 64, "long long": 64,
            "_Bool": 1, "enum e0": 8}
OTHERS = ["float", "double", "long double", "_Complex float", "_Complex long double", "void *",
          "const char *", "volatile int", "callback", "lanes", "row", "enum e1", "e2", "enum e3",
          "struct incomplete *", "ctdc_date", "ctdc_byte", "__be16", "CTDC_MAYBE(int)",
          "CTDC_LIST(short)"]
HEAD = """#include <ctdc.h>
enum e0 { A0, B0 = 200 };
enum e1 { A1 = -1, B1 = -2147483647 - 1, C1 = 255 };
typedef enum { A2 = 0xffffffffu } e2;
enum e3 { A3 = -5000000000LL, B3 = 5000000000LL };
typedef long (*callback)(enum e0, struct s0 *, const char *, ...);
typedef float lanes __attribute__((vector_size(16)));
typedef short row[3];
typedef unsigned short __be16;
typedef struct { int inner; } *handle, *other_handle;
"""


def field(chance, index, names, depth):
    kind = chance.random()
    name = f"f{next(names)}"
    if kind < 0.2:
        base = chance.choice(list(INTEGERS))
        return f"{base} {name} : {chance.randint(8 if 'enum' in base else 1, INTEGERS[base])};"
    if kind < 0.23:
        return f"char {name}; int : {chance.randint(0, 9)};"
    if kind < 0.33 and depth < 2:
        inner = " ".join(field(chance, index, names, depth + 1) for _ in range(chance.randint(1, 3)))
        return f"{chance.choice(['struct', 'union'])} {{ {inner} }} {chance.choice(['', name])};"
    base = chance.choice(list(INTEGERS) + OTHERS)
    if kind < 0.45:
        base = f"t{chance.randrange(min(index, 8))}" if index else base
    elif kind < 0.5:
        base = f"struct s{chance.randrange(0, 40, 4)} *"
    suffix = chance.choice(["", "", "", "", "[1]", "[3]", "[2][5]"])
    aligned = f" __attribute__((aligned({1 << chance.randrange(6)})))" * (chance.random() < 0.05)
    return f"{base} {name}{suffix}{aligned};"


def declare(index):
    chance = random.Random(index)
    names = iter(range(1000))
    keyword = "union" if index % 4 == 3 else "struct"
    body = " ".join(field(chance, index, names, 0) for _ in range(chance.randint(1, 7)))
    if index >= 8 and keyword == "struct" and chance.random() < 0.15:
        body += chance.choice([" int tail[];", " char tail[0];"])
    attribute = chance.choice([""] * 6 + ["__attribute__((packed))", "__attribute__((aligned(16)))"])
    tag = "" if index % 4 == 1 else f"s{index}"
    return (f"#pragma pack({chance.choice([''] * 6 + ['1', '2', '4'])})\n"
            f"typedef {keyword} {attribute} {tag} {{ {body} }} t{index};\n#pragma pack()\n")


def entries(path):
    """The lines of a lock's types, without alignment, packing and unnamed bit-fields."""
    with open(path, encoding="utf-8") as file:
        text = file.read()
    text = re.sub(r'"origins \{".*?\n"\}"\n', "", text, flags=re.DOTALL)
    text = re.sub(r", align \d+|, packed|version \d", "", text)
    return [line for line in text.splitlines() if line.strip().startswith('"') and '"unnamed ' not in line]


def alignments(path):
    with open(path, encoding="utf-8") as file:
        return set(re.findall(r'^"(.*? \(size \d+, align \d+)', file.read(), re.MULTILINE))


def against_plugin(name, compiler):
    ctdc = ["env", "CC=" + " ".join(compiler), CTDC]
    status, output = run(ctdc + ["lock", "-o", f"{name}.h", "types.h", "--", "-w"])
    if not check(f"{name}: the plugin locks the types", status == 0, output):
        return
    for version in 4, 5:
        lock = f"{name}-{version}.h"
        compiled = run(compiler + ["-w", f"-gdwarf-{version}", "-c", "types.c"])
        locked = run([CTDC, "lock", "-o", lock, "types.o"])
        if not check(f"{name}: DWARF {version} is read", compiled[0] == locked[0] == 0, (compiled, locked)):
            continue
        ours, theirs = entries(lock), entries(f"{name}.h")
        check(f"{name}: DWARF {version} gives the plugin's shapes", ours == theirs and len(ours) > 500,
              [pair for pair in zip(ours, theirs) if pair[0] != pair[1]][:5])
        check(f"{name}: each alignment from DWARF {version} is the plugin's",
              alignments(lock) and alignments(lock) < alignments(f"{name}.h"),
              alignments(lock) - alignments(f"{name}.h"))
    status, output = run(ctdc + ["lock", "--verify", "-o", f"{name}-5.h", "types.h", "--", "-w"])
    check(f"{name}: the header keeps the lock from DWARF", status == 0, output)
    status, output = run([CTDC, "lock", "--verify", "-o", f"{name}.h", "types.o"])
    check(f"{name}: the object keeps the lock from the header", status == 0, output)


def against_clang(name, flags):
    """Clang records a bit-field that is as wide as its type as a plain field."""
    theirs = entries(f"{name}.h")
    for version in 4, 5:
        lock = f"{name}-clang-{version}.h"
        results = [run(["clang", *flags, INCLUDE, "-w", f"-gdwarf-{version}", "-c", "types.c"]),
                   run([CTDC, "lock", "-o", lock, "types.o"])]
        ours = entries(lock)
        others = [pair for pair in zip(ours, theirs)
                  if pair[0] != pair[1] and not re.search(r"int(\d+):\1 ", pair[1])]
        check(f"{name}: Clang's DWARF {version} gives the plugin's shapes",
              len(ours) == len(theirs) and not others, (results, others[:5]))


def main():
    count = int(os.environ.get("CTDC_SEEDS", "200"))
    write("types.h", "struct s0;\n" + HEAD + "".join(declare(index) for index in range(count)))
    write("types.c", '#include "types.h"\nenum e1 a; e2 b; enum e3 c; enum e0 d; handle e; other_handle f;\n'
          + "".join(f"t{index} v{index};\n" for index in range(count)))
    compiler = PLAIN_CC[:-1]
    targets = [("native", [], [])]
    if sys.argv[1:]:
        targets = [(sys.argv[1], [], [f"--target={sys.argv[1]}"])]
    elif run(compiler + ["-m32", "-fsyntax-only", "-w", "types.c"])[0] == 0:
        targets.append(("i386", ["-m32"], ["-m32"]))
    else:
        print("MISSING: -m32")
    for name, flags, clang_flags in targets:
        against_plugin(name, compiler + flags)
        if shutil.which("clang"):
            against_clang(name, clang_flags)
        else:
            print("MISSING: clang")


main()
