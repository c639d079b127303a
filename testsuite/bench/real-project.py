"""What a lock adds to the compiles of a real project.

CTDC_PROJECT names its compile_commands.json, and CTDC_HEADERS its public headers. Without them the
project is libctdc itself. Each compile takes a minute under valgrind, so CTDC_FILES of them are
taken, evenly spaced; 0 means all.
"""
import concurrent.futures
import json
import os
import pathlib
import re
import shlex

from checks import run
from measure import figure, instructions

TOP = pathlib.Path(os.environ["top_srcdir"])
HERE = pathlib.Path.cwd()
COMPILER = shlex.split(os.environ["TARGET_CC"])
PLUGIN = "-fplugin=" + os.environ["CTDC_PLUGIN"]


def flags_of(entry):
    """Without the compiler, the source and whatever names an output."""
    words = iter((entry.get("arguments") or shlex.split(entry["command"]))[1:])
    for word in words:
        if word in ("-o", "-MF", "-MT", "-MQ"):
            next(words)
        elif word not in ("-c", "-MD", "-MMD", "-MP") and not word.endswith(".c"):
            yield word


def project():
    """Its name, its headers, and the folder, flags and source of each C file."""
    if "CTDC_PROJECT" not in os.environ:
        flags = ["-O2", "-D_GNU_SOURCE", f"-I{TOP}/include", f"-I{TOP}/lib"]
        sources = sorted([*TOP.glob("lib/runtime/*.c"), *TOP.glob("lib/arrow/**/*.c")])
        return "libctdc", [f"{TOP}/include/ctdc/pipeline.h"], [(HERE, flags, str(s)) for s in sources]
    entries = json.loads(pathlib.Path(os.environ["CTDC_PROJECT"]).read_text(encoding="utf-8"))
    headers = [os.path.abspath(header) for header in shlex.split(os.environ["CTDC_HEADERS"])]
    return os.path.basename(headers[0]), headers, [
        (entry["directory"], list(flags_of(entry)), entry["file"])
        for entry in entries if entry["file"].endswith(".c")]


def cost(files, extra):
    def of_file(file):
        folder, flags, source = file
        return instructions(COMPILER + flags + extra + ["-w", "-S", "-o", os.devnull, source],
                            folder)["cc1"]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(pool.map(of_file, files))


name, headers, files = project()
count = min(int(os.environ.get("CTDC_FILES", 4)) or len(files), len(files))
sample = [files[(2 * i + 1) * len(files) // (2 * count)] for i in range(count)]
plain = cost(sample, [])
for kind, options, limit in ("type", [], 1.005), ("interface", ["--interface"], 1.01):
    lock = HERE / f"{kind}.lock.h"
    status, output = run(["env", "-C", files[0][0], os.environ["CTDC"], "lock", *options, "-o", lock,
                          *headers, "--", *files[0][1], PLUGIN])
    assert status == 0, output
    locked = cost(sample, [PLUGIN, "-include", str(lock)])
    figure(f"{count} of {len(files)} files under the {kind} lock of {name}, with "
           + re.search(r"\d+ \w+(?= locked)", output)[0],
           f"{locked / plain:.4f}x ({locked / 1e6:.1f}M against {plain / 1e6:.1f}M)",
           f"at most {limit}x", locked <= limit * plain)
