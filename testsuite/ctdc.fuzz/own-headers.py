"""An installed header has no finding against itself, in the command or in a compile.

By default it tries six headers of C. HEADERS is another number, or "all", and takes C++ too.
SEEDS chooses them. The arguments may name other folders than /usr/include.
"""
import json
import os
import pathlib
import random
import sys

import oracle
from checks import PLAIN_CC, PLUGIN_CC, check, run

CTDC = os.environ["CTDC"]


def alone(header):
    return ["-fsyntax-only", "-include", str(header), "/dev/null"]


def language_of(header):
    """The flags with which it compiles alone, or None."""
    for language in ["c"] * (header.suffix == ".h") + ["c++"] * ("HEADERS" in os.environ):
        if run(PLAIN_CC + ["-w", "-x", language] + alone(header))[0] == 0:
            return ["-x", language]
    return None


def fault_of(header, flags):
    """What went wrong, or None."""
    pathlib.Path("abi.h").unlink(missing_ok=True)
    lock = [CTDC, "lock", "-o", "abi.h", str(header)]
    status, output = run(lock + ["--interface", "--"] + flags)
    if status:
        return output
    status, output = run(lock + ["--verify", "--current", "--format=json", "--"] + flags)
    if status or json.loads(output)["findings"] or json.loads(output).get("assumed"):
        return output
    status, output = run(PLUGIN_CC + flags + ["-include", "abi.h"] + alone(header))
    return output if status or "[ctdc-" in output else None


headers = sorted(path for folder in sys.argv[1:] or ["/usr/include"]
                 for path in pathlib.Path(folder).rglob("*")
                 if path.suffix in (".h", ".hh", ".hpp", ".hxx") and path.is_file())
random.Random(oracle.seeds()[0]).shuffle(headers)
wanted = os.environ.get("HEADERS", "6")
tried = 0
for path in headers:
    if str(tried) == wanted:
        break
    if language := language_of(path):
        fault = fault_of(path, language)
        if "the lock would hold nothing" in (fault or ""):
            continue
        tried += 1
        check(f"{path} against itself", not fault, (fault or "")[:1500])
check("some headers compile", tried > 0)
