"""Includes point one way, as doc/architecture.md says.

A module is a source file and its header. No modules include each other in a circle, and no folders.
Beyond that, a new folder needs a row below only if it is a new part, or uses another part.
"""
import graphlib
import os
import pathlib
import re

from checks import check, write

# Each part may use its own folders, include/ and these. A row covers the folders below it, and the
# longest match counts.
USES = {
    "lib/core/base": [],
    "lib/core/shape": ["lib/core/base"],
    "lib/core/rule": ["lib/core/base"],
    "lib/core/finding": ["lib/core/base", "lib/core/shape"],
    "lib/core/compare": ["lib/core/base", "lib/core/shape", "lib/core/rule", "lib/core/finding"],
    "lib/core": [],
    "lib/runtime": ["lib/core"],
    "lib/arrow": ["lib/core", "lib/runtime"],
    "lib/disk": ["lib/core/base"],
    "lib/adbc": ["lib/core/base", "lib/runtime", "lib/disk"],
    "lib/schema": ["lib/core/base", "lib/core/shape"],
    "plugin": ["lib/core"],
    "cli": ["lib/core", "lib/schema", "lib/disk"],
    "cli/data": ["lib/core/base", "lib/runtime", "lib/arrow", "lib/adbc", "lib/disk", "cli/base",
                 "cli/report"],
}

# What only its owner may use.
OWNERS = {
    "lib/core/compare/layout": "lib/core/compare",
    "lib/core/compare/structural": "lib/core/compare",
    "lib/core/compare/common/comparer.h": "lib/core/compare",
}


def includes(top):
    """Each pair of a file and a file of the project that it includes."""
    files = {str(path.relative_to(top)) for part in ("lib", "plugin", "cli")
             for path in (top / part).rglob("*") if path.suffix in (".c", ".cc", ".h")}
    for file in sorted(files):
        text = (top / file).read_text(encoding="utf-8")
        for name in re.findall(r'^\s*#\s*include\s*["<](.*?)[">]', text, re.M):
            places = [os.path.normpath(f"{base}/{name}") for base in (os.path.dirname(file), ".", "lib")]
            yield from [(file, place) for place in places if place in files][:1]


def is_in(file, folder):
    return f"{file}/".startswith(f"{folder}/")


def is_allowed(user, used):
    part = max((folder for folder in USES if is_in(user, folder)), key=len, default=None)
    return (part and any(is_in(used, folder) for folder in [part, *USES[part]])
            and all(is_in(user, owner) for owned, owner in OWNERS.items() if is_in(used, owned)))


def cycle(edges, node_of):
    sorter = graphlib.TopologicalSorter()
    for user, used in edges:
        if node_of(user) != node_of(used):
            sorter.add(node_of(used), node_of(user))
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def faults(top):
    edges = list(includes(pathlib.Path(top)))
    return {"include against the table": [edge for edge in edges if not is_allowed(*edge)],
            "cycle of folders": cycle(edges, os.path.dirname),
            "cycle of modules": cycle(edges, lambda file: os.path.splitext(file)[0])}


for kind, found in faults(os.environ["top_srcdir"]).items():
    check(f"the source has no {kind}", not found, found)

SAMPLES = [
    ("include against the table", {"lib/core/base/a.c": "cli/b.h"}),
    ("include against the table", {"cli/show.c": "core/compare/layout/causes.h"}),
    ("include against the table", {"lib/unlisted/a.c": "core/base/b.h"}),
    ("cycle of folders", {"cli/x/a.c": "cli/y/b.h", "cli/y/c.c": "cli/x/d.h"}),
    ("cycle of modules", {"cli/a.c": "cli/b.h", "cli/b.c": "cli/a.h"}),
]
for number, (kind, sample) in enumerate(SAMPLES):
    for user, used in sample.items():
        for file, text in (re.sub("^core", "lib/core", used), ""), (user, f'#include "{used}"\n'):
            os.makedirs(os.path.dirname(f"{number}/{file}"), exist_ok=True)
            write(f"{number}/{file}", text)
    found = [name for name, items in faults(str(number)).items() if items]
    check(f"sample {number + 1} has its {kind}", found == [kind], found)
