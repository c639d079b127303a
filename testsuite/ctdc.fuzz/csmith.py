"""csmith.py [COUNT]: locks the structs and unions of seeded csmith programs, and changes one field.

The oracle is a program, built without ctdc, that prints each type's size and alignment and each
field's place and kind. A type must break its lock exactly when its line of that output changes.
But a struct that grows inside a union that does not breaks only its own.
"""
import os
import random
import re
import shutil
import sys
from collections import Counter
from itertools import count, islice
from pathlib import Path

from checks import PLAIN_CC, PLUGIN_CC, check, run, write

HEADERS = "/usr/include/csmith"
FLAGS = ["-w", "-Wno-incompatible-pointer-types", "-isystem", HEADERS]
SMALL = ("--max-funcs 2 --max-block-depth 2 --max-block-size 3 --max-expr-complexity 4 "
         "--max-array-dim 1 --max-array-len-per-dim 3 --no-safe-math --concise "
         "--probability-configuration odds").split()
ODDS = "more_struct_union_type_prob=70\nstruct_as_ltype_prob=70\nunion_as_ltype_prob=50\n"
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
DECLARATIONS = re.compile(
    r"^(#pragma pack\(push\)|struct S\d+ {|union U\d+ {).*^(};|#pragma pack\(pop\))$", re.M | re.S)
TYPE = re.compile(r"^(\w+ \w+) {\n(.*?)^};", re.M | re.S)
SCALAR = re.compile(
    r"^ +[\w ]*?(?P<type>u?int\d+_t|(un)?signed) +(?P<name>f\d+)( : (?P<bits>\d+))?;$", re.M)
ORACLE = r"""
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define KIND(x) _Generic((x), int8_t: 's', int16_t: 's', int32_t: 's', int64_t: 's', default: 'o')
#define TYPE(T) printf("\n%zu:%zu", sizeof(T), _Alignof(T));
#define INNER(T) printf(" %zu", _Alignof(T));
#define FIELD(T, f) printf(" %zu:%zu:%c", offsetof(T, f), sizeof ((T *)0)->f, KIND(((T *)0)->f));
#define ARM(T, f) printf(" arm%zu", sizeof ((T *)0)->f);
#define BITS(T, f) { static T v = {.f = -1}; bits(&v, sizeof v, v.f < 0); }
static void bits(const void *value, size_t size, int is_signed)
{
    printf(" %d", is_signed);
    for (size_t i = 0; i < size; i++)
        printf(":%x", ((const unsigned char *)value)[i]);
}
"""


def programs():
    write("odds", ODDS)
    for seed in count():
        status, text = run(["csmith", "--seed", str(seed)] + SMALL)
        assert status == 0, text
        if re.search(r"^struct S\d+ {", text, re.M) and SCALAR.search(declarations(text)):
            yield seed, text


def declarations(text):
    return DECLARATIONS.search(text)[0]


def any_change(chance, field):
    """Some of these leave the layout as it was. Each leaves a program that compiles."""
    line = field[0]
    changes = [line.replace(";", f" __attribute__((aligned({2 ** chance.randrange(5)})));"),
               line.replace(";", " __attribute__((packed));"),
               f"   unsigned : {chance.randrange(9)};\n{line}",
               line.replace("volatile ", "").replace("const ", "")]
    if field["bits"]:
        changes += [line.replace(f": {field['bits']}", f": {chance.randint(1, 32)}")] * 2
    else:
        changes += [line.replace(field["type"], chance.choice(INTEGERS))] * 2
    return chance.choice(changes)


def other_sign(chance, field):
    old = field["type"]
    return field[0].replace(old, re.sub("^un?", "", old) if old[0] == "u"
                            else ("un" if field["bits"] else "u") + old)


def mutate(seed, text, change):
    chance = random.Random(seed)
    field = chance.choice(list(SCALAR.finditer(text, *DECLARATIONS.search(text).span())))
    return text[:field.start()] + change(chance, field) + text[field.end():]


def facts(texts):
    """For each program, a map from the tag of each type to what the compiler makes of it."""
    source, names = [ORACLE], []
    for index, text in enumerate(texts):
        own = re.sub(r"\b[SU]\d+\b", rf"\g<0>_{index}", declarations(text))
        source.append(f"{own}\nstatic void print{index}(void) {{")
        for name, body in TYPE.findall(own):
            names.append((index, name.split("_")[0]))
            source.append(f"TYPE({name})")
            source += [f"INNER({inner})" for inner in re.findall(r"(?:struct|union) \w+", body)]
            arms = re.findall(r"(?:struct|union) \w+ +(f\d+)", body) if name[0] == "u" else []
            source += [f"{'BITS' if bits else 'ARM' if field in arms else 'FIELD'}({name}, {field})"
                       for field, bits in re.findall(r"\b(f\d+)( :)?", body)]
        source.append("}")
    calls = "".join(f"print{index}();" for index in range(len(texts)))
    write("oracle.c", "\n".join(source) + f"\nint main(void) {{ {calls} }}\n")
    assert run(PLAIN_CC + ["-w", "oracle.c", "-o", "oracle"]) == (0, "")
    lines = run(["./oracle"])[1].splitlines()[1:]
    assert len(lines) == len(names)
    found = [{} for _ in texts]
    for (index, name), line in zip(names, lines):
        found[index][name] = line
    return found


def differs(old_line, new_line):
    return any(int(new[3:]) < int(old[3:]) if old.startswith("arm") else new != old
               for old, new in zip(old_line.split(), new_line.split(), strict=True))


def agrees(seed, text, broken, mode):
    """Whether a compile under the lock reports just the `broken` types, and nothing else."""
    write("program.c", text)
    status, output = run(PLUGIN_CC + FLAGS + [mode, "-include", f"{seed}.lock", "program.c"])
    errors = re.findall(r"error: (.*)", output)
    found = {re.sub(r"^'(.*?)' breaks its lock.*", r"\1", error) for error in errors}
    holds = found == broken and status == bool(broken)
    if not holds:
        write(f"failed-{seed}.c", text)
        print(f"seed {seed}: expected {sorted(broken)}, got status {status} and:\n{output}")
    return holds


def is_locked(seed, text, types):
    write("program.c", text)
    Path(f"{seed}.lock").unlink(missing_ok=True)
    status, output = run([os.environ["CTDC"], "lock", "-o", f"{seed}.lock", "program.c", "--"]
                         + FLAGS)
    print(output if status else "", end="")
    return status == 0 and set(types) == set(
        re.findall(r'^"(\w+ \w+) \(size', Path(f"{seed}.lock").read_text(encoding="utf-8"), re.M))


def try_batch(batch, tally):
    texts = dict(batch)
    before = dict(zip(texts, facts(texts.values())))
    for seed, text in batch:
        tally["types"] += len(before[seed])
        tally["clean"] += is_locked(seed, text, before[seed]) and agrees(seed, text, set(), "-S")
    # A program whose change is harmless gets a second one, which never is.
    waiting = list(texts)
    for change in any_change, other_sign:
        mutants = [mutate(seed, texts[seed], change) for seed in waiting]
        for seed, mutant, after in zip(list(waiting), mutants, facts(mutants)):
            broken = {name for name in after if differs(before[seed][name], after[name])}
            holds = agrees(seed, mutant, broken, "-fsyntax-only")
            if broken:
                waiting.remove(seed)
                tally["caught"] += holds
            else:
                tally["harmless"] += 1
                tally["passed"] += holds


def main():
    if not shutil.which("csmith") or not os.path.isdir(HEADERS):
        print("MISSING: csmith and libcsmith-dev")
        return len(sys.argv) > 1
    total = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    tally = Counter()
    wanted = islice(programs(), total)
    while batch := list(islice(wanted, 100)):
        try_batch(batch, tally)
    print(dict(tally))
    return not all([
        check(f"{total} programs compile under their locks", tally["clean"] == total),
        check(f"{total} changes of layout or type are found", tally["caught"] == total),
        check("harmless changes pass", 0 < tally["harmless"] == tally["passed"]),
    ])


sys.exit(main())
