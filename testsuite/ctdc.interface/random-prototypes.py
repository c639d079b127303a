"""Random changes to prototypes, against an oracle that knows nothing of ctdc's rules.

A caller that was compiled for the old prototype is linked to a function that has the new one. The
change is safe if the function sees the values that the caller sent, and the caller those it returned.
Each must be as wide too, since the ABI leaves the rest of a register undefined.
SEED and COUNT in the environment give a longer run.
"""
import json
import os
import platform
import random
import sys

from checks import PLAIN_CC, check, run, write

if platform.machine() != "x86_64":
    print("MISSING: an x86-64 machine")
    sys.exit()

TYPES = """struct pair { int a, b; }; struct reals { float a, b; }; struct wide { long a, b, c; };
enum side { LEFT = -0x7fffffff, RIGHT = 0x7fffffff }; typedef int count; typedef long offset;
"""
SCALARS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
           "unsigned long", "long long", "float", "double", "count", "offset", "enum side"]
FIELDS = {"struct pair": "ab", "struct reals": "ab", "struct wide": "abc"}
ALIKE = [["int", "count", "enum side", "const int"], ["long", "offset", "long long"],
         ["int *", "count *", "const int *"], ["long *", "long long *", "const offset *"]]
POOL = SCALARS + list(FIELDS) + ["int *", "long *", "short *", "unsigned *", "double *"]
random.seed(int(os.environ.get("SEED", 1)))


def changed(result, parameters):
    types = [result] + parameters
    at = random.randrange(len(types))
    how = random.choice(["retype", "retype", "alike", "alike", "add", "drop", "swap"])
    if how == "alike":
        group = random.choice(ALIKE)
        types[at] = random.choice([kind for kind in group if "const" not in kind])
        return types, types[:at] + [random.choice(group)] + types[at + 1:]
    new = list(types)
    if how == "add":
        new.insert(at + 1, random.choice(POOL))
    elif how == "drop" and at:
        del new[at]
    elif how == "swap" and at > 1:
        new[at - 1], new[at] = new[at], new[at - 1]
    else:
        new[at] = random.choice(POOL)
    return types, new


def parts(kind, name):
    """The numbers that a value holds or leads to."""
    if kind in FIELDS:
        return [f"{name}.{field}" for field in FIELDS[kind]]
    return [f"{name}[0]", f"{name}[1]"] if kind.endswith("*") else [name]


def filled(kind, name, salt):
    """Each number uses its top bit and has bytes of its own, so that any misreading shows."""
    kind = kind.replace("const ", "")
    start = f"static {kind[:-1]} {name}[4];" if kind.endswith("*") else f"{kind} {name};"
    return start + "".join(f"FILL({part}, {salt * 3 + i});" for i, part in enumerate(parts(kind, name)))


def noted(log, kind, name):
    return "".join(f"note({log}, {part}); note({log}, sizeof {part});" for part in parts(kind, name))


COMMON = TYPES + """extern long double logs[2][80]; extern int counts[2];
static void note(int log, long double value) { logs[log][counts[log]++] = value; }
#define FILL(x, n) ((x) = _Generic((x), float: -1.5f - n, double: -1e300 - n * 1e290, \\
    default: (long)(0x8182838485868788 + n * 0x0101010101010101ul)))
"""


def prototype(number, types):
    return f"{types[0]} f{number}({', '.join(f'{kind} p{i}' for i, kind in enumerate(types[1:])) or 'void'})"


def callee(number, types):
    seen = "".join(noted(1, kind, f"p{i}") for i, kind in enumerate(types[1:]))
    result = f"{filled(types[0], 'r', 9)} {noted(1, types[0], 'r')}"
    return f"{prototype(number, types)} {{ {seen} {result} return r; }}\n"


def caller(number, types):
    sent = "".join(filled(kind, f"p{i}", i) + noted(0, kind, f"p{i}") for i, kind in enumerate(types[1:]))
    arguments = ", ".join(f"p{i}" for i in range(len(types) - 1))
    return (f"{prototype(number, types)};\nstatic void call{number}(void) {{ {sent} "
            f"{types[0]} r = f{number}({arguments}); {noted(0, types[0], 'r')} }}\n")


MAIN = """#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
long double logs[2][80]; int counts[2];
int main(void) {
    for (unsigned i = 0; i < sizeof calls / sizeof *calls; i++) {
        int status;
        if (!fork()) {
            calls[i]();
            status = counts[0] != counts[1];
            for (int n = 0; n < counts[0]; n++)
                status |= logs[0][n] != logs[1][n];
            _exit(status);
        }
        wait(&status);
        putchar(status ? 'x' : '.');
    }
}
"""

pairs = [changed(random.choice(POOL), random.choices(POOL, k=random.randrange(8)))
         for _ in range(int(os.environ.get("COUNT", 300)))]
write("callee.c", COMMON + "".join(callee(n, new) for n, (_, new) in enumerate(pairs)))
write("caller.c", COMMON + "".join(caller(n, old) for n, (old, _) in enumerate(pairs)) +
      f"static void (*calls[])(void) = {{{', '.join(f'call{n}' for n in range(len(pairs)))}}};\n" + MAIN)
status, output = run(PLAIN_CC + ["-w", "caller.c", "callee.c", "-o", "oracle"])
check("the oracle builds", status == 0, output)
misbehaves = [mark == "x" for mark in run(["sh", "-c", "ulimit -c 0; ./oracle"])[1]]

lock = [os.environ["CTDC"], "lock", "--format=json", "-o", "abi.h", "acme.h"]
for side, option in enumerate(["--interface", "--verify"]):
    write("acme.h", TYPES + "".join(prototype(n, pair[side]) + ";\n" for n, pair in enumerate(pairs)))
    status, output = run(lock + [option])
broken = {name for finding in json.loads(output)["findings"] if finding["impact"] == "binary"
          for name in [finding["name"], *finding["reaches"]]}


def listed(misbehaving, is_broken):
    return [f"{prototype(n, old)} to {prototype(n, new)}" for n, (old, new) in enumerate(pairs)
            if misbehaves[n] == misbehaving and (f"f{n}" in broken) == is_broken]


print(f"{len(listed(True, True))} breaks and {len(listed(False, False))} safe changes agree")
check("the changes are of both kinds",
      min(len(listed(True, True)), len(listed(False, False))) > len(pairs) / 5)
check("each change that misbehaves is a binary break", not listed(True, False),
      "\n".join(listed(True, False)))
check("no other is", not listed(False, True), "\n".join(listed(False, True)))
