"""What a lock adds to the compiles of a real project.

CTDC_PROJECT names a C project's compile_commands.json, and CTDC_HEADERS its public headers. Without
them the project is libctdc itself. CTDC_CXX_PROJECT and CTDC_CXX_HEADERS name a C++ project. Each
compile takes a minute under valgrind, so CTDC_FILES of them are taken, evenly spaced; 0 means all.
"""
import concurrent.futures
import json
import os
import pathlib
import re
import shlex
import sys

from checks import run
from measure import figure, instructions

TOP = pathlib.Path(os.environ["top_srcdir"])
HERE = pathlib.Path.cwd()
PLUGIN = "-fplugin=" + os.environ["CTDC_PLUGIN"]
LOCKS = {"type": ([], 1.005), "interface": (["--interface"], 1.01)}


def flags_of(entry, suffixes):
    """Without the compiler, the source and whatever names an output."""
    words = iter((entry.get("arguments") or shlex.split(entry["command"]))[1:])
    for word in words:
        if word in ("-o", "-MF", "-MT", "-MQ"):
            next(words)
        elif word not in ("-c", "-MD", "-MMD", "-MP") and not word.endswith(suffixes):
            yield word


def named_project(prefix, suffixes):
    """Its name, its headers, and the folder, flags and source of each file."""
    entries = json.loads(pathlib.Path(os.environ[f"{prefix}_PROJECT"]).read_text(encoding="utf-8"))
    headers = [os.path.abspath(header) for header in shlex.split(os.environ[f"{prefix}_HEADERS"])]
    files = {entry["file"]: (entry["directory"], list(flags_of(entry, suffixes)), entry["file"])
             for entry in entries if entry["file"].endswith(suffixes)}
    return os.path.basename(headers[0]), headers, list(files.values())


def own_project():
    flags = ["-O2", "-D_GNU_SOURCE", f"-I{TOP}/include", f"-I{TOP}/lib"]
    sources = sorted([*TOP.glob("lib/runtime/*.c"), *TOP.glob("lib/arrow/**/*.c")])
    return "libctdc", [f"{TOP}/include/ctdc/pipeline.h"], [(HERE, flags, str(s)) for s in sources]


def cost(command, files):
    def of_file(file):
        folder, flags, source = file
        counts = instructions(command + flags + ["-w", "-S", "-o", os.devnull, source], folder)
        return counts.get("cc1") or counts["cc1plus"]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        return sum(pool.map(of_file, files))


def measure(project, compiler, language, kinds):
    name, headers, files = project
    count = min(int(os.environ.get("CTDC_FILES", 4)) or len(files), len(files))
    sample = [files[(2 * i + 1) * len(files) // (2 * count)] for i in range(count)]
    plain = cost(compiler, sample)
    for kind in kinds:
        options, limit = LOCKS[kind]
        lock = HERE / f"{language}-{kind}.lock.h"
        status, output = run(["env", "-C", files[0][0], os.environ["CTDC"], "lock", *options, "-o", lock,
                              *headers, "--", "-x", language, *files[0][1], PLUGIN])
        assert status == 0, output
        locked = cost(compiler + [PLUGIN, "-include", str(lock)], sample)
        # These macros have GCC read the lock's section with no plugin there to look at it.
        section = re.search(r"__CTDC_TARGET_\w+", lock.read_text(encoding="utf-8"))[0]
        floor = "" if locked <= limit * plain else "; GCC's reading alone is {:.4f}x".format(
            cost(compiler + ["-D__CTDC__", f"-D{section}", "-include", str(lock)], sample) / plain)
        figure(f"{count} of {len(files)} {language.upper()} files under the {kind} lock of {name}, with "
               + re.search(r"\d+ \w+(?= locked)", output)[0],
               f"{locked / plain:.4f}x ({locked / 1e6:.1f}M against {plain / 1e6:.1f}M){floor}",
               f"at most {limit}x", locked <= limit * plain)


measure(named_project("CTDC", (".c",)) if "CTDC_PROJECT" in os.environ else own_project(),
        shlex.split(os.environ["TARGET_CC"]), "c", LOCKS)
if "CTDC_CXX_PROJECT" in os.environ:
    measure(named_project("CTDC_CXX", (".cc", ".cpp", ".cxx")), shlex.split(os.environ["TARGET_CXX"]),
            "c++", ["interface"])
else:
    print("No C++ project was measured: set CTDC_CXX_PROJECT and CTDC_CXX_HEADERS.", file=sys.stderr)
