"""Runs a caller that was built for old/ on the library of new/, and asks ctdc about the two.

Every name of case 7 starts with c7_, and the caller has a function c7_run.
"""
import json
import os
import re
import shutil
import subprocess

from checks import check, run, write

# Each number uses its top bit and has bytes of its own, so that any misreading shows.
PRELUDE = """#include <string.h>
#include <unistd.h>
#include <acme.h>
void sent(const char *key, long double value);
void got(const char *key, long double value);
#define SEND(key, x, n) ((x) = (__typeof__(x + 0))0.5 ? -1.5 - n : 0, \\
    (x) = (x) ? (x) : (__typeof__(x + 0))(0x8182838485868788 + n % 50 * 0x0101010101010101ull), sent(key, x))
"""


def main(count):
    """Runs each case in a process of its own. A value that nobody sent is not compared."""
    return """#include <stdio.h>
#include <sys/wait.h>
static struct { const char *key; long double value; } notes[4096];
static int note_count;
void sent(const char *key, long double value) {
    notes[note_count].key = key;
    notes[note_count++].value = value;
}
void got(const char *key, long double value) {
    for (int i = note_count; i--;)
        if (!strcmp(notes[i].key, key)) {
            if (notes[i].value != value) _exit(1);
            return;
        }
}
int main(void) {
    static void (*runs[])(void) = {%s};
    for (unsigned i = 0; i < sizeof runs / sizeof *runs; i++) {
        int status;
        if (!fork()) { alarm(20); runs[i](); _exit(0); }
        wait(&status);
        putchar(status ? 'x' : '.');
    }
}
""" % ", ".join(f"c{number}_run" for number in range(count))


def seeds():
    """SEEDS is a count, or FIRST-LAST."""
    first, _, last = os.environ.get("SEEDS", "1").rpartition("-")
    return range(int(first or 1), int(last) + 1)


def builds(title, command):
    status, output = run(command)
    return status == 0 or check(f"{title}: the oracle builds", False, output[:3000])


def misbehaving(title, compiler, emulator, suffix):
    """The numbers of those cases, or None if the oracle itself fails."""
    flags = compiler + ["-w", "-Wno-psabi", "-fdiagnostics-plain-output"]
    library = flags + ["-g", "-shared", "-fPIC", "-Wl,-soname,libacme.so"]
    for side in ("old", "new"):
        if not builds(title, library + [f"-I{side}", f"{side}/acme.{suffix}", "-o", f"{side}/libacme.so"]):
            return None
    # A symbol that is gone must stop only the case that uses it, so a last library has a dud of each.
    symbols = re.findall(r"^\w*c\d+_\w*", run(["nm", "-DP", "--defined-only", "old/libacme.so"])[1], re.M)
    write("duds.s", ".data\n" + "".join(f".globl {name}\n{name}:\n" for name in symbols) + ".zero 4096\n")
    if not (builds(title, flags + ["-shared", "-Wl,-z,noexecstack", "duds.s", "-o", "duds.so"]) and
            builds(title, flags + ["-Iold", f"caller.{suffix}", "-Wl,--no-as-needed", "old/libacme.so",
                                   "./duds.so", "-o", "caller"])):
        return None
    marks = [subprocess.run(["sh", "-c", 'ulimit -c 0; exec "$@"', "sh", *emulator, "./caller"], text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                            env={**os.environ, "LD_LIBRARY_PATH": side}).stdout for side in ("old", "new")]
    if not check(f"{title}: each case runs on the old library", set(marks[0]) == {"."} and
                 len(marks[0]) == len(marks[1]), "\n".join(marks)):
        return None
    return {number for number, mark in enumerate(marks[1]) if mark == "x"}


def verdicts(title, compiler, header, flags=()):
    """For the headers and for the libraries, the cases that have a binary break or an open finding."""
    def ctdc(command, *arguments):
        done = subprocess.run([os.environ["CTDC"], command, "--format=json", *arguments], text=True,
                              capture_output=True, env={**os.environ, "CC": " ".join(compiler)})
        check(f"{title}: ctdc {command} compares", done.returncode < 2, done.stderr + done.stdout[-2000:])
        return json.loads(done.stdout or "{}").get("findings", [])

    if os.path.exists("abi.h"):
        os.remove("abi.h")
    shutil.copy(f"old/{header}", header)
    ctdc("lock", "--interface", "-o", "abi.h", header, "--", *flags)
    shutil.copy(f"new/{header}", header)
    for source, findings in [("headers", ctdc("breaking", "--against", "abi.h", header, "--", *flags)),
                             ("libraries", ctdc("diff", "old/libacme.so", "new/libacme.so"))]:
        yield source, {int(number) for finding in findings
                       if finding["impact"] == "binary" or finding.get("open")
                       for name in [finding["name"], *finding["reaches"]]
                       for number in re.findall(r"[cC](\d+)_", name)}


def judge(title, flagged_by_source, old, new, misbehaving, safe, unrecorded=frozenset()):
    """`safe` has changes that can hurt nobody, and `unrecorded` those that debug information lacks."""
    def shown(numbers):
        return "\n".join(f"{old[n].header()}becomes\n{new[n].header()}" for n in sorted(numbers)[:4])

    check(f"{title}: the changes are of both kinds", len(old) / 10 < len(misbehaving) < len(old) * 9 / 10)
    safe = safe | {n for n, case in enumerate(new) if case.header() == old[n].header()}
    for source, flagged in flagged_by_source:
        missed = misbehaving - flagged - (unrecorded if source == "libraries" else set())
        check(f"{title}: no change that misbehaves is safe by its {source}", not missed, shown(missed))
        alarms = safe & flagged
        check(f"{title}: no harmless change is a break by its {source}", not alarms, shown(alarms))
