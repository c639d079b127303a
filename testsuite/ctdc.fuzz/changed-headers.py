"""Changes one constant or field of a real header at a time. Whatever passes is open or assumed.

CHANGES is how many to try in each header. The assumptions are printed, for a person to read.
"""
import concurrent.futures
import json
import os
import pathlib
import random
import re

from checks import PLAIN_CC, check, run, write

HEADERS = ["elf.h", "linux/perf_event.h", "linux/videodev2.h", "linux/if_link.h", "linux/fuse.h", "jansson.h"]
CONSTANT = re.compile(
    r"^(?:#\s*define\s+(\w+)\s+|\s+(\w+)\s*=\s*)(\d+|0x[0-9a-fA-F]+)\b(?=,?\s*(?:/\*|$))", re.M)
ENUMERATOR = re.compile(r"^\s+([A-Z_][A-Z0-9_]+)(),\s*(?:/\*|$)", re.M)
FIELD = re.compile(
    r"^\s+(__[us](?:8|16|32)|uint(?:16|32)_t|int|Elf\d\d_(?:Half|Word))\s+(\w+)(?:\[\w+\])?;", re.M)


def changes_to(text):
    """Each is a name, and the span of text with what takes its place."""
    for found in CONSTANT.finditer(text):
        value = int(found[3], 0 if found[3][:2] == "0x" else 10)
        yield found[1] or found[2], found.span(3), str(value + 1001)
    for found in ENUMERATOR.finditer(text):
        yield found[1], found.span(2), " = 30001"
    for found in FIELD.finditer(text):
        yield found[2], found.span(1), "double"


def code_of(path):
    """Its code, and the macros as they stand at its end."""
    if run(PLAIN_CC + ["-fsyntax-only", "-xc", path])[0]:
        return None
    code, macros = (run(PLAIN_CC + ["-w", "-E", flag, path])[1] for flag in ("-P", "-dM"))
    return code, set(macros.splitlines())


def outcome(folder, name, text, lock, old_code):
    """None if the change is in a comment, a dead branch or an overridden macro, or does not compile."""
    os.makedirs(folder)
    write(f"{folder}/{name}", text)
    status, output = run([os.environ["CTDC"], "lock", "--verify", "--format=json", "-o", lock,
                          f"{folder}/{name}", "--", "-w"])
    if status == 1:
        return "fails"
    if code_of(f"{folder}/{name}") in (None, old_code):
        return None
    result = json.loads(output)
    if any(finding["open"] or finding["impact"] == "source" for finding in result["findings"]):
        return "is shown"
    return "is assumed: " + result["assumed"][0]["idiom"] if result["assumed"] else "passes in silence"


def try_header(header):
    status, listing = run(PLAIN_CC + ["-M", "-include", header, "-xc", "/dev/null"])
    if status:
        print(f"MISSING: {header}")
        return
    text = pathlib.Path(next(path for path in listing.split() if path.endswith("/" + header))).read_text()
    name = os.path.basename(header)
    write(name, text)
    status, output = run([os.environ["CTDC"], "lock", "--interface", "-o", name + ".lock", name])
    assert status == 0, output
    changes = list(changes_to(text))
    changes = random.Random(1).sample(changes, min(len(changes), int(os.environ.get("CHANGES", 10))))
    old_code = code_of(name)

    def try_change(index):
        _, (start, end), new = changes[index]
        return outcome(f"{name}.{index}", name, text[:start] + new + text[end:], name + ".lock", old_code)

    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(try_change, range(len(changes))))
    for change, result in zip(changes, outcomes):
        if result not in (None, "fails"):
            print(f"{header}: a change to {change[0]} {result}")
    print(f"{header}: {outcomes.count('fails')} of {len(outcomes) - outcomes.count(None)} changes fail")
    check(f"no change to {header} passes in silence",
          "fails" in outcomes and "passes in silence" not in outcomes)


for header in HEADERS:
    try_header(header)
