"""Seeded mutations of random structs, against an oracle made of GCC's offsetof, sizeof and _Alignof.

Each struct is locked, then changed in one way. It breaks its lock exactly when a program that prints
its facts prints something else. CTDC_SEEDS sets the number of structs.
"""
import copy
import os
import random
import re

from checks import PLAIN_CC, PLUGIN_CC, check, run, write

TYPES = ["signed char", "unsigned char", "short", "int", "unsigned", "long", "long long",
         "unsigned long", "float", "double", "void *"]
HEAD = """
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#define KIND(x) _Generic((x), float: 'f', double: 'f', void *: 'p', unsigned char: 'u', \\
                         unsigned: 'u', unsigned long: 'u', default: 's')
#define FIELD(T, f, first) printf(" %s:%zu:%zu:%zu:%c", #f, offsetof(T, f), \\
    sizeof ((T *)0)->f, sizeof ((T *)0)->first, KIND(((T *)0)->first));
#define BITS(T, f) { T v; memset(&v, 0, sizeof v); v.f = -1; printf(" %s:%d", #f, v.f < 0); \\
    for (size_t i = 0; i < sizeof v; i++) if (((unsigned char *)&v)[i]) \\
        printf(":%zu=%d", i, ((unsigned char *)&v)[i]); }
"""


def random_field(chance, name):
    if chance.random() < 0.25:
        return {"name": name, "type": chance.choice(["int", "unsigned"]),
                "bits": chance.randint(2, 7)}
    return {"name": name, "type": chance.choice(TYPES), "length": chance.choice([0, 0, 0, 1, 3])}


def mutate(chance, struct):
    fields = struct["fields"]
    field = chance.choice(fields)
    kind = chance.randrange(9)
    if kind == 0:
        fields.insert(chance.randint(0, len(fields)), random_field(chance, "added"))
    elif kind == 1:
        fields.remove(field)
    elif kind == 2:
        fields.remove(field)
        fields.insert(chance.randint(0, len(fields)), field)
    elif kind == 3 and "bits" in field:
        field["bits"] += 1
    elif kind <= 4:
        field["type"] = chance.choice(["int", "unsigned", "long"] if "bits" in field else TYPES)
    elif kind == 5:
        field["attribute"] = f"__attribute__((aligned({chance.choice([1, 2, 4, 8, 16])})))"
    elif kind == 6:
        struct["pack"] = chance.choice([1, 2, 4, 8])
    elif kind == 7:
        field["is_wrapped"] = True
    elif field.get("length"):
        field["length"] += 1


def declare(index, struct):
    lines = []
    for field in struct["fields"]:
        suffix = f" : {field['bits']}" if "bits" in field else \
            f"[{field['length']}]" if field["length"] else ""
        line = f"{field['type']} {field['name']}{suffix} {field.get('attribute', '')};"
        lines.append(f"union {{ {line} }};" if field.get("is_wrapped") else line)
    return (f"#pragma pack({struct.get('pack', '')})\n"
            f"struct s{index} {{ {' '.join(lines)} }};\n#pragma pack()\n")


def facts(structs):
    """Writes the header, and returns what GCC says of each struct."""
    write("types.h", "".join(declare(i, struct) for i, struct in enumerate(structs)))
    body = []
    for index, struct in enumerate(structs):
        name = f"struct s{index}"
        body.append(f'printf("%zu:%zu", sizeof({name}), _Alignof({name}));')
        for field in sorted(struct["fields"], key=lambda field: field["name"]):
            first = field["name"] + ("[0]" if field.get("length") else "")
            body.append(f"BITS({name}, {field['name']})" if "bits" in field
                        else f"FIELD({name}, {field['name']}, {first})")
        body.append('puts("");')
    write("oracle.c", HEAD + '#include "types.h"\nint main(void) {' + "\n".join(body) + "}")
    assert run(PLAIN_CC + ["-w", "oracle.c", "-o", "oracle"]) == (0, "")
    return run(["./oracle"])[1].splitlines()


def main():
    count = int(os.environ.get("CTDC_SEEDS", "400"))
    before, after = [], []
    for seed in range(count):
        chance = random.Random(seed)
        before.append({"fields": [random_field(chance, f"f{i}") for i in range(chance.randint(2, 7))]})
        after.append(copy.deepcopy(before[-1]))
        mutate(chance, after[-1])
    old_facts = facts(before)
    check("the structs are locked", run([os.environ["CTDC"], "lock", "-o", "abi.h", "types.h"])[0] == 0)
    os.rename("types.h", "old.h")
    expected = {i for i, (old, new) in enumerate(zip(old_facts, facts(after))) if old != new}
    check("some mutations matter and some do not", count // 3 < len(expected) < count * 9 // 10)

    with open("old.h", encoding="utf-8") as old:
        write("pairs.c", '#include <ctdc.h>\n#include "types.h"\n'
              + old.read().replace("struct s", "struct old") + "".join(
                  f"CTDC_CONFORMS(struct s{i}, struct old{i}, layout);\n" for i in range(count)))
    for name, command in [
        ("a compile under the lock", PLUGIN_CC + ["-fsyntax-only", "-include", "abi.h", "types.h"]),
        ("--verify", [os.environ["CTDC"], "lock", "--verify", "-o", "abi.h", "types.h"]),
        ("a check of the two structs", PLUGIN_CC + ["-fsyntax-only", "pairs.c"]),
    ]:
        found = {int(index) for index in re.findall(r"'struct s(\d+)' breaks", run(command)[1])}
        check(f"{name} agrees with the oracle on {count} mutations", found == expected,
              f"missed {expected - found}, false {found - expected}")


main()
