"""Each file, folder and ctd_ name that doc/architecture.md mentions is in the source."""
import os
import pathlib
import re

from checks import check

TOP = pathlib.Path(os.environ["top_srcdir"])
page = (TOP / "doc/architecture.md").read_text(encoding="utf-8")
words = " ".join(re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", page, flags=re.S))).split()

# A tarball has no .ci, and a build folder may be anywhere.
elsewhere = ("build/",) if (TOP / ".ci").exists() else ("build/", ".ci/")
paths = {word for word in words
         if re.search(r"/|\.(c|cc|h|am|md|sh|py|exp|txt)$", word) and not word.startswith(elsewhere)}
missing = sorted(path for path in paths if not any(TOP.glob(path)))
check("each file and folder exists, by its whole path", paths and not missing, missing)

runs = re.findall(r"RUNTESTFLAGS=(\w+\.exp)(?:=(\S+))?", page)
missing = [(suite, test) for suite, test in runs
           if not any((found.parent / test).exists() for found in TOP.glob(f"testsuite/*/{suite}"))]
check("each test that it runs exists", runs and not missing, missing)

declared = {name for folder in ("include", "lib", "plugin", "cli")
            for header in (TOP / folder).rglob("*.h")
            for name in re.findall(r"\w+", header.read_text(encoding="utf-8"))}
names = {word for word in words if re.fullmatch(r"ctd_\w+", word, re.I)}
check("each internal name is in a header", names and names <= declared, names - declared)
