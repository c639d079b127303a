"""The time of the release gate, by the wall clock.

curl's headers are the system's, in a new repository, unless CTDC_CURL names a clone. CTDC_LIBUV names
a clone of libuv, two releases of which are built with CMake.
"""
import glob
import os
import shlex
import shutil
import subprocess
import sys

from measure import best_seconds, figure

LIBUV_RELEASES = {"old": "v1.51.0", "new": "v1.52.1"}

# What the gate cannot do without: git gives the old headers, and GCC, with no plugin, lists the macros
# of each side and then compiles it. The two sides run at once.
FLOOR = """
read_side() { $CC -xc -I"$1" -E -dD "$1/uv.h" && $CC -xc -I"$1" -fsyntax-only "$1/uv.h"; }
read_side new/include &
git -C new archive "$1" include | tar -x
read_side include
wait $!
"""


def in_turns(commands, rounds):
    """So that other work on the machine slows them all."""
    return map(min, zip(*([best_seconds(command, 1) for command in commands] for _ in range(rounds))))


def curl_repository():
    folders = glob.glob("/usr/include/**/curl/", recursive=True)
    if not folders:
        sys.exit("curl's headers are not installed, and CTDC_CURL is not set")
    shutil.copytree(folders[0], "curl/include/curl")
    subprocess.run("git init -q && git add . && git -c user.name=bench -c user.email=bench@example.invalid "
                   "commit -qm headers", shell=True, check=True, cwd="curl")
    return "curl"


def against_compile(repository):
    there, header = ["env", "-C", repository], "include/curl/curl.h"
    gate, plain = in_turns(
        [[*there, os.environ["CTDC"], "breaking", "--against", "HEAD", header, "--", "-Iinclude"],
         [*there, *shlex.split(os.environ["CC"]), "-c", "-xc", "-Iinclude", header, "-o", os.devnull]], 30)
    figure("ctdc breaking on curl's headers, against a plain compile",
           f"{gate * 1000:.0f} ms, {plain * 1000:.0f} ms: {gate / plain:.1f}x", "8x", gate <= 8 * plain)


def against_abidiff(clone):
    for side, tag in LIBUV_RELEASES.items():
        for command in (["git", "-c", "advice.detachedHead=false", "clone", "-qb", tag, clone, side],
                        ["cmake", "-S", side, "-B", f"{side}/build", "-DCMAKE_BUILD_TYPE=RelWithDebInfo"],
                        ["cmake", "--build", f"{side}/build", "--target", "uv"]):
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    old, new = (os.path.abspath(f"{side}/build/libuv.so") for side in LIBUV_RELEASES)
    # Bit 2 of abidiff's status says only that something has changed.
    gate, peer, floor = in_turns(
        [["env", "-C", "new", os.environ["CTDC"], "breaking", "--against", LIBUV_RELEASES["old"],
          "--old-library", old, "--library", new, "include/uv.h", "--", "-Iinclude"],
         ["sh", "-c", '"$@" || [ $? = 4 ]', "sh", "abidiff", "--headers-dir1", "old/include",
          "--headers-dir2", "new/include", old, new],
         ["bash", "-ec", FLOOR, "bash", LIBUV_RELEASES["old"]]], 15)
    figure("ctdc breaking on libuv with both libraries, against abidiff",
           f"{gate * 1000:.0f} ms, {peer * 1000:.0f} ms: {gate / peer:.2f}x, of which git and GCC alone are "
           f"{floor / peer:.2f}x", "0.33x", gate <= 0.33 * peer)


os.environ["CC"] = os.environ["TARGET_CC"]
against_compile(os.environ.get("CTDC_CURL") or curl_repository())
if "CTDC_LIBUV" in os.environ:
    against_abidiff(os.environ["CTDC_LIBUV"])
else:
    print("libuv was not measured: set CTDC_LIBUV to a clone of it.", file=sys.stderr)
