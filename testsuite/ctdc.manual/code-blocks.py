"""The C in the manual is real.

A block after `<!-- from FILE -->` is a part of that file. Any other block of C compiles, with the
plugin and without a word, unless a block after `<!-- prints -->` follows it: then the compiler must
print those lines for it, as row.c. A block after `<!-- file NAME -->` is left to tutorials.exp.
Each link must lead to a file, and to a heading of it if it names one.
"""
import os
import pathlib
import re
import textwrap

from checks import PLUGIN_CC, check, run, write

TOP = pathlib.Path(os.environ["top_srcdir"])
BLOCK = re.compile(r"(?:<!-- (from \S+|file \S+|prints) -->\n+)?```(\w*)\n(.*?)```", re.S)


def squeezed(text):
    return "\n".join(line.strip() for line in textwrap.dedent(text).splitlines())


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", target.read_text(encoding="utf-8")), re.M)
    return anchor in [re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in headings]


for page in [TOP / "README.md", *sorted(TOP.glob("doc/**/*.md"))]:
    text = page.read_text(encoding="utf-8")
    blocks = BLOCK.findall(text) + [("", "", "")]
    for index, (marker, language, code) in enumerate(blocks):
        name = f"{page.name}, block {index + 1}"
        prints = blocks[index + 1][2] if code and blocks[index + 1][0] == "prints" else ""
        if marker.startswith("from "):
            source = (TOP / marker[5:]).read_text(encoding="utf-8")
            check(f"{name} is {marker}", squeezed(code) in squeezed(source))
        if prints or (language == "c" and not marker):
            write("row.c", code)
            status, output = run(PLUGIN_CC + ["-fsyntax-only", "-Wall", "-include", "ctdc.h",
                                              "-include", "stdint.h", "row.c"])
            holds = all(line in output for line in prints.splitlines()) if prints else \
                (status, output) == (0, "")
            check(f"{name} {'prints what it says' if prints else 'compiles'}", holds, output)
    broken = [link for link in re.findall(r"\]\((?!\w+:)([^)]+)", text)
              if not leads_somewhere(page, link)]
    check(f"{page.name} has no broken link", not broken, broken)
