"""Follows a tutorial as a reader would, in one shell. Usage: tutorial.py PAGE

It acts on these blocks of the page, in order, and passes over any other:

    <!-- file NAME -->   The next block is written to that file.
    <!-- edit NAME -->   The next block is a diff, with no line numbers, of one place in that file.
    ```console           Each `$ ` line is run, and must print exactly the lines below it. A line of
                         `...` stands for any lines, and `...` within a line for any part of it.
                         Each command must exit with 0.
    <!-- exits N -->     The last command of the next block must exit with N instead.
"""
import os
import pathlib
import re
import shlex
import shutil
import subprocess
import sys

from checks import PLAIN_CC, check

BLOCK = re.compile(r"^(?:<!-- (file|edit|exits) (\S+) -->\n+)?```(\w*)\n(.*?)^```", re.S | re.M)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
BUILD = pathlib.Path(os.environ["top_builddir"])


def as_if_installed(prefix):
    """An environment in which ctdc, -fplugin=ctdc and pkg-config lead to the build tree."""
    prefix.mkdir()
    compiler = shlex.join(PLAIN_CC + [f"-iplugindir={BUILD}/plugin"])
    gcc = prefix / "gcc"
    gcc.write_text(f'#!/bin/sh\nPATH={shlex.quote(os.environ["PATH"])} exec {compiler} "$@"\n')
    gcc.chmod(0o755)
    libraries = []
    for description in BUILD.glob("lib/*/*.pc"):
        libraries.append(f"{description.parent}/.libs")
        text = re.sub(r"(?m)^libdir=.*", f"libdir={libraries[-1]}", description.read_text())
        (prefix / description.name).write_text(
            text.replace("\nLibs:", f"\nLibs: {os.environ['SANITIZER_FLAGS']}"))

    def before(variable, *folders):
        return {variable: os.pathsep.join(filter(None, [*folders, os.environ.get(variable)]))}

    return {**os.environ, "LC_ALL": "C", "CC": "gcc", "PKG_CONFIG_PATH": str(prefix),
            **before("PATH", str(prefix), os.path.dirname(os.environ["CTDC"])),
            **before("LD_LIBRARY_PATH", *libraries)}


class Shell:
    def __init__(self):
        self.output = pathlib.Path("output").absolute()
        self.folder = pathlib.Path("project").absolute()
        self.folder.mkdir()
        self.process = subprocess.Popen(
            ["bash"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=self.folder,
            env=as_if_installed(pathlib.Path("prefix").absolute()))

    def run(self, command):
        print(f"eval {shlex.quote(command)} </dev/null >{shlex.quote(str(self.output))} 2>&1;",
              'echo "$? $PWD"', file=self.process.stdin, flush=True)
        status, folder = self.process.stdout.readline().rstrip("\n").split(" ", 1)
        self.folder = pathlib.Path(folder)
        return int(status), without_repeated_includes(self.output.read_text(encoding="utf-8"))


def without_repeated_includes(output):
    """GCC 11 says again where a file was included, after each message about another file."""
    lines = output.splitlines(keepends=True)
    return "".join(line for index, line in enumerate(lines)
                   if not line.startswith("In file included from") or line not in lines[:index])


def is_shown(output, shown):
    patterns = [r"(?:.*\n)*" if line == "...\n" else ".*".join(map(re.escape, line.split("...")))
                for line in shown.splitlines(keepends=True)]
    return re.fullmatch("".join(patterns), output)


def run_commands(shell, place, block, last_status):
    commands = COMMAND.findall(block)
    if not block.startswith("$ "):
        check(f"{place} starts with a command", False)
    for number, (command, shown) in enumerate(commands, 1):
        wanted = last_status if number == len(commands) else 0
        status, output = shell.run(command)
        check(f"{place}: {command.splitlines()[0]}", status == wanted and is_shown(output, shown),
              f"wanted status {wanted} and:\n{shown}got status {status} and:\n{output}")


def edit(path, place, diff):
    old, new = ("".join(line[1:] + "\n" for line in diff.splitlines() if not line.startswith(sign))
                for sign in "+-")
    text = path.read_text(encoding="utf-8")
    if check(f"{place}: the edit fits one place of {path.name}", text.count(old) == 1, text):
        path.write_text(text.replace(old, new), encoding="utf-8")


def follow(page):
    text = page.read_text(encoding="utf-8")
    if "\n$ git " in text and not shutil.which("git"):
        print("MISSING: git")
        return
    shell = Shell()
    for block in BLOCK.finditer(text):
        marker, argument, language, body = block.groups()
        place = f"line {len(text[:block.start(4)].splitlines())}"
        if marker == "file":
            (shell.folder / argument).write_text(body, encoding="utf-8")
        elif marker == "edit":
            edit(shell.folder / argument, place, body)
        elif language == "console":
            run_commands(shell, place, body, int(argument or 0))
    shell.process.communicate()


if __name__ == "__main__":
    follow(pathlib.Path(sys.argv[1]))
