"""Each example of `ctdc explain` gives its kind of finding, and the manual has the same list."""
import json
import os
import pathlib
import re

from checks import PLAIN_CC, check, run, write

CTDC = os.environ["CTDC"]
TOP = pathlib.Path(os.environ["top_srcdir"])


def findings_of(guide):
    options, _, flags = guide["options"].partition(" -- ")
    if options == "--library":
        for side in "before", "after":
            write(f"{side}.c", guide[side] + "\n")
            run(PLAIN_CC + ["-g", "-shared", "-fPIC", "-o", f"{side}.so", f"{side}.c"])
        return run([CTDC, "diff", "--symbols-only", "before.so", "after.so"])[1]
    command = [CTDC, "lock", "-o", guide["kind"] + ".lock.h", "example.h"]
    write("example.h", guide["before"] + "\n")
    status, output = run(command + [options, "--", *flags.split()])
    if status:
        return "The first header was refused: " + output.replace("[ctdc-", "[")
    write("example.h", guide["after"] + "\n")
    return run(command + ["--verify", "--current", "--", *flags.split()])[1]


guides = json.loads(run([CTDC, "explain", "--format=json"])[1])
for guide in guides:
    output = findings_of(guide)
    check(f"the example of '{guide['kind']}' gives it", f"[ctdc-{guide['kind']}]" in output, output)

tags = re.findall(r'\[CTD_FINDING_\w+\] = "(\w+)"', (TOP / "lib/core/finding/finding.c").read_text())
check("each kind is explained",
      sorted(tags + ["outdated"]) == sorted(guide["kind"] for guide in guides), tags)
table = "".join(f"| `{guide['kind']}` | {guide['meaning']} |\n" for guide in guides)
check("the manual has the same list",
      f"|---|---|\n{table}\n" in (TOP / "doc/diagnostics.md").read_text(), table)

status, output = run([CTDC, "explain", "[ctdc-offset]"])
check("a tag may be pasted from a message", status == 0 and "Before:\n    struct job" in output, output)
status, output = run([CTDC, "explain", "ofset"])
check("an unknown kind is refused", status == 2 and "no kind of finding 'ofset'" in output, output)
