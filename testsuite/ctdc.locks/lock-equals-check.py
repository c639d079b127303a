"""A lock's verdict is that of checking each type directly against its old self.

A seed makes a family of types that hold and point to each other, and changes one of them. A lock
knows the others only by name, so this finds what it forgets to record. CTDC_SEEDS sets how many.
"""
import copy
import os
import random
import re

from checks import PLUGIN_CC, check, run, write

RULES = ["layout", "layout_prefix", "layout, any_types", "layout_prefix, any_types",
         "layout_prefix, counted_by(*loose=count)", "overlay", "fits", "exact", "exact_ordered",
         "backward", "forward"]
SCALARS = ["char {}", "short {}", "int {}", "long {}", "double {}", "int {}[2]", "unsigned {} : 3",
           "enum @kind {}"]
USES = ["T {}", "T {}[2]", "T *{}", "T **{}", "T *{}[2]", "T (*{})[4]", "T (*{})[2][3]", "T *{}loose",
        "T *{} CTDC_COUNTED_BY(count)", "T **{} CTDC_COUNTED_BY(count)", "CTDC_LIST(T) {}",
        "CTDC_MAYBE(T) {}", "void (*{})(T)", "void (*{})(T *)", "T (*{})(void)",
        "void (*{})(T (*)[4])", "struct {{ T *inner; }} {}", "union {{ T {0}; long {0}_room[8]; }}",
        "union {{ T {0}; char {0}_byte; }}"]


def random_family(chance):
    family = {"enumerators": ["A", "B"], "records": []}
    for level in range(3):
        fields = [chance.choice(SCALARS).format(f"f{i}") for i in range(chance.randint(1, 3))]
        keyword = "union" if not level and chance.random() < 0.2 else "struct"
        if level:
            held = f"{family['records'][-1]['keyword']} @r{level - 1}"
            use = re.sub(r"\bT\b", held, chance.choice(USES).format("use"))
            fields.insert(chance.randint(0, len(fields)), use)
            fields.insert(0, "int count")
        family["records"].append({"keyword": keyword, "fields": fields, "attribute": ""})
    return family


def mutate(chance, family):
    record = chance.choice(family["records"] + family["records"][:1] * 2)
    fields = record["fields"]
    plain = [i for i, field in enumerate(fields) if re.search(r" f\d", field)]
    kind = chance.randrange(9)
    if kind < 3:
        fields.append(chance.choice(SCALARS).format("added"))
    elif kind == 3:
        fields.insert(chance.choice(plain), chance.choice(SCALARS).format("added"))
    elif kind == 4 and len(fields) > 1:
        del fields[chance.choice(plain)]
    elif kind == 5:
        at = chance.choice(plain)
        fields[at] = chance.choice(SCALARS).format(re.search(r" (f\d)", fields[at])[1])
    elif kind == 6:
        record["attribute"] = f"__attribute__(({chance.choice(['packed', 'aligned(8)'])}))"
    elif kind == 7:
        family["enumerators"].insert(chance.randint(0, 2), "C")


def declare(families, age):
    text = "#include <ctdc.h>\n"
    for seed, family in enumerate(families):
        lines = [f"enum @kind {{ {', '.join('@' + name for name in family['enumerators'])} }};"]
        lines += [f"{record['keyword']} {record['attribute']} @r{level} "
                  f"{{ {'; '.join(record['fields'])}; }};"
                  for level, record in enumerate(family["records"])]
        text += "\n".join(lines).replace("@", f"{age}{seed}_") + "\n"
    return text


def direct_checks(families, rule):
    for seed, family in enumerate(families):
        names = [f"{record['keyword']} @r{level}" for level, record in enumerate(family["records"])]
        for name in names + ["enum @kind"] * (rule != "overlay"):
            yield (f"CTDC_CONFORMS({name.replace('@', f's{seed}_')}, "
                   f"{name.replace('@', f'old{seed}_')}, {rule});\n")


def broken(command):
    output = run(command)[1]
    errors = re.findall(r"error: (?:'\w+ s(\d+)_\w+' breaks)?", output)
    assert all(errors), output
    return set(map(int, errors))


def main():
    count = int(os.environ.get("CTDC_SEEDS", "400"))
    before = [random_family(random.Random(seed)) for seed in range(count)]
    after = copy.deepcopy(before)
    for seed, family in enumerate(after):
        mutate(random.Random(-1 - seed), family)
    write("before.h", declare(before, "s"))
    write("after.h", declare(after, "s"))
    for index, rule in enumerate(RULES):
        lock = [os.environ["CTDC"], "lock", "-o", f"{index}.lock.h"]
        status, output = run(lock + ["--policy", rule, "before.h"]
                             + ["--except", "*_kind"] * (rule == "overlay"))
        assert status == 0, output
        write("pairs.c", declare(before, "old") + '#include "after.h"\n'
              + "".join(direct_checks(after, rule)))
        expected = broken(PLUGIN_CC + ["-w", "-fsyntax-only", "pairs.c"])
        check(f"{rule}: some changes break it and some do not", 0 < len(expected) < count)
        found = broken(PLUGIN_CC + ["-w", "-fsyntax-only", "-include", lock[-1], "after.h"])
        check(f"{rule}: the lock agrees on {count} changes", found == expected,
              f"missed {expected - found}, false {found - expected}")


main()
