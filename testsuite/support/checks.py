"""Assertions and compiler calls for test scripts in Python, which start in an empty directory."""
import os
import shlex
import subprocess

INCLUDE = "-I" + os.path.join(os.environ["top_srcdir"], "include")
PLAIN_CC = shlex.split(os.environ["TARGET_CC"]) + [INCLUDE, "-fdiagnostics-plain-output"]
PLUGIN_CC = PLAIN_CC + ["-fplugin=" + os.environ["CTDC_PLUGIN"]]


def check(name, holds, details=""):
    if not holds:
        print(details)
    print(f"{'PASS' if holds else 'FAIL'}: {name}", flush=True)
    return holds


def run(command):
    """Returns the exit status and all that the command printed."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          env={**os.environ, "LC_ALL": "C", "CC": os.environ["TARGET_CC"]})
    return done.returncode, done.stdout


def write(path, text):
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
