"""Each change in the tables beside this file gives just the findings that it lists.

A case is a title after `==`, and then a header in which `-` marks the old lines and `+` the new.
Each `! IMPACT NAME: TEXT` is a finding, where TEXT is part of its message or of what it reaches.
IMPACT may end in `?` for an open finding, or be `assumed` for a change that an idiom excused.
A compile under the lock fails if there is a binary finding, unless its line starts with `!!`.
A line that starts with `$` has flags for the compiler.
"""
import concurrent.futures
import json
import os
import pathlib
import re

from checks import PLUGIN_CC, check, run, write


def header(lines, left_out):
    return "".join(line[line[0] in "+-":] + "\n" for line in lines if line[0] not in "!$" + left_out)


def problems(folder, lines):
    os.mkdir(folder)
    file, lock = f"{folder}/acme.h", f"{folder}/abi.h"
    flags = [flag for line in lines if line[0] == "$" for flag in line[1:].split()]
    command = [os.environ["CTDC"], "lock", "--format=json", "-o", lock, file]
    write(file, header(lines, "+"))
    status, output = run(command + ["--interface", "--", *flags])
    if status:
        return output
    write(file, header(lines, "-"))
    status, output = run(command + ["--verify", "--", *flags])
    wanted = [re.fullmatch(r"(!+) (\w+\??) (.*?): (.*)", line).groups() for line in lines if line[0] == "!"]
    result = json.loads(output) if status < 2 else {"findings": [], "assumed": []}
    found = result["findings"] + [dict(item, impact="assumed", open=False, reaches=[])
                                  for item in result["assumed"]]
    if status != any(impact == "binary" for _, impact, _, _ in wanted) or len(found) != len(wanted):
        return output
    for (_, impact, name, text), finding in zip(wanted, found):
        if (finding["impact"] + "?" * finding["open"], finding["name"]) != (impact, name) or \
                text not in f"{finding['message']}; reaches {', '.join(finding['reaches'])}":
            return output
    status, output = run(PLUGIN_CC + flags + ["-w", "-fsyntax-only", "-include", lock, file])
    seen = [name for mark, impact, name, _ in wanted if (mark, impact) == ("!", "binary")]
    return None if re.findall("error: binary break in '(.*?)'", output) == seen and status == bool(seen) \
        else "in a compile: " + output


cases = [[line for line in text.splitlines() if line] + ["$ -xc++"] * (table.stem == "classes")
         for table in sorted(pathlib.Path(__file__).parent.glob("*.txt"))
         for text in table.read_text(encoding="utf-8").split("\n== ")[1:]]
with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
    results = pool.map(problems, map(str, range(len(cases))), [case[1:] for case in cases])
    for case, problem in zip(cases, results):
        check(case[0], not problem, problem)
