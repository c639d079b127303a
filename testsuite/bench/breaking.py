"""The headers are the system's, in a new repository. CTDC_CURL may name a clone of curl instead."""
import glob
import os
import shlex
import shutil
import subprocess
import sys

from measure import best_seconds, figure

if "CTDC_CURL" in os.environ:
    os.chdir(os.environ["CTDC_CURL"])
else:
    folders = glob.glob("/usr/include/**/curl/", recursive=True)
    if not folders:
        sys.exit("curl's headers are not installed, and CTDC_CURL is not set")
    shutil.copytree(folders[0], "include/curl")
    subprocess.run("git init -q && git add . && git -c user.name=bench -c user.email=bench@example.invalid "
                   "commit -qm headers", shell=True, check=True)

os.environ["CC"] = os.environ["TARGET_CC"]
HEADER = "include/curl/curl.h"
commands = [[os.environ["CTDC"], "breaking", "--against", "HEAD", HEADER, "--", "-Iinclude"],
            shlex.split(os.environ["CC"]) + ["-c", "-xc", "-Iinclude", HEADER, "-o", os.devnull]]
# They take turns, so that other work on the machine slows both.
gate, plain = map(min, zip(*([best_seconds(command, 1) for command in commands] for _ in range(30))))
figure("ctdc breaking on curl's headers, against a plain compile",
       f"{gate * 1000:.0f} ms, {plain * 1000:.0f} ms: {gate / plain:.1f}x", "8x", gate <= 8 * plain)
