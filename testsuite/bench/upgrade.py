"""The instructions and the code of CTDC_UPGRADE, beside the same upgrade written by hand."""
import glob
import os
import re
import shutil
import sys

from checks import INCLUDE, PLAIN_CC, run, write
from measure import figure

SOURCE = os.path.join(os.path.dirname(__file__), "upgrade.c")
BUILD = os.environ["top_builddir"]

# What a program for a Cortex-M needs to run under qemu-arm. The loops are those of a small libc.
BARE = """
void *memcpy(void *to, const void *from, unsigned size)
{ for (unsigned i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i]; return to; }
void *memset(void *to, int byte, unsigned size)
{ for (unsigned i = 0; i < size; i++) ((char *)to)[i] = byte; return to; }
int main(void);
void _start(void) { register int status __asm__("r0") = main();
__asm__("movs r7, #1; svc 0" :: "r"(status)); }
"""


def must(command):
    status, output = run(command)
    assert status == 0, output
    return output


def host_instructions():
    output = must(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null", "--toggle-collect=load",
                   "./upgrade"])
    return int(re.findall(r"Collected : (\d+)", output)[0])


def emulated_instructions():
    trace = must(["qemu-arm", "-singlestep", "-d", "exec,nochain", "./upgrade"])
    return len(re.findall(r"\] (?:load|memcpy|memset)$", trace, re.M))


def measure(title, compiler, plugin, flags, linking, instructions):
    os.environ["TARGET_CC"] = compiler[0] if linking else os.environ["TARGET_CC"]
    for layout in ["-DLAYOUT=1"], ["-DLAYOUT=2"], []:
        must([os.environ["CTDC"], "lock", "--versioned", "-o", f"{title}.h", SOURCE, "--", *flags, *layout,
              f"-fplugin={plugin}"])
    counts = []
    for way in [], ["-DBY_HAND"]:
        must([*compiler, f"-fplugin={plugin}", "-include", f"{title}.h", *flags, *way, SOURCE, *linking,
              "-o", "upgrade"])
        size = re.findall(r"^\w+ (\w+) T load$", must(["nm", "-S", "upgrade"]), re.M)[0]
        counts.append({"instructions": instructions(), "bytes of code": int(size, 16)})
    for unit, generated in counts[0].items():
        figure(f"Upgrade of three versions on {title} at {flags[0]}, against one by hand",
               f"{generated / counts[1][unit]:.3f}x ({generated} against {counts[1][unit]} {unit})",
               "at most 1.05x", generated <= 1.05 * counts[1][unit])


measure("the host", PLAIN_CC, os.environ["CTDC_PLUGIN"], ["-O2"], [], host_instructions)
if not (shutil.which("arm-none-eabi-gcc") and shutil.which("qemu-arm")):
    sys.exit("the figures for a Cortex-M need arm-none-eabi-gcc and qemu-arm")
must(["make", "-s", "-C", BUILD, "build-plugin", "TARGET_CC=arm-none-eabi-gcc"])
write("bare.c", BARE)
for core in "m4", "m0":
    measure(f"a Cortex-{core.upper()}", ["arm-none-eabi-gcc", INCLUDE],
            glob.glob(f"{BUILD}/plugin/for/arm-none-eabi-*/ctdc.so")[0],
            ["-Os", f"-mcpu=cortex-{core}", "-mthumb", "-ffreestanding"], ["-nostdlib", "bare.c", "-lgcc"],
            emulated_instructions)
