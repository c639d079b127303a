"""What the plugin adds to a compile, beside the same compile without it and beside its peers."""
import glob
import os
import re

from checks import PLAIN_CC, PLUGIN_CC, run, write
from measure import best_seconds, figure, instructions, peak_kilobytes

COMPILE = ["-w", "-c", "unit.c"]
HEAD = "#include <ctdc.h>\n#include <stdint.h>\n"


def beside_plain(what, limit, source, flags=(), whole=False):
    """Returns the seconds with the plugin."""
    write("unit.c", source)
    commands = [PLAIN_CC + COMPILE, PLUGIN_CC + list(flags) + COMPILE]
    plain, checked = (sum(counts.values()) if whole else counts["cc1"]
                      for counts in map(instructions, commands))
    times = [best_seconds(command) * 1000 for command in commands]
    figure(what, f"{checked / plain:.3f}x ({checked / 1e6:.1f}M against {plain / 1e6:.1f}M; "
           f"{times[1]:.1f} against {times[0]:.1f} ms)", f"at most {limit}x", checked <= limit * plain)
    return times[1] / 1000


def schema_pairs(count):
    root = """{{ int64_t id; const char *email; CTDC_MAYBE(int32_t) age; struct address{0} address;
    CTDC_LIST(struct event{0}) events; CTDC_MAP(const char *, CTDC_MAYBE(int32_t)) metrics; }};"""
    pair = """
struct geo{0} {{ double lat, lon; }};
struct address{0} {{ const char *street, *city; CTDC_MAYBE(int32_t) zip; struct geo{0} geo; }};
struct event{0} {{ const char *kind; int64_t at; CTDC_LIST(maybe_text) tags;
    CTDC_MAP(const char *, const char *) attrs; }};
struct contract{0} """ + root + """
struct CTDC_CONTRACT(struct contract{0}, exact) producer{0} """ + root
    return (HEAD + "typedef const char *maybe_text CTDC_OPTIONAL;"
            + "".join(pair.format(i) for i in range(count)))


def added_by(command, source, baseline):
    """Instructions in cc1 beyond those of the plain compile of `baseline`."""
    write("unit.c", baseline)
    plain = instructions(PLAIN_CC + COMPILE)["cc1"]
    write("unit.c", source)
    return instructions(command + COMPILE)["cc1"] - plain


def flat_structs(names, count):
    fields = "".join(f"{('int', 'long', 'short')[i % 3]} f{i};" for i in range(12))
    return "".join(f"struct {name}{i} {{ {fields} }};\n" for i in range(count) for name in names)


def layout_checks(count):
    return "".join(f"CTDC_CONFORMS(struct p{i}, struct c{i}, layout);\n" for i in range(count))


def against_asserts():
    types = HEAD + "#include <stddef.h>\n" + flat_structs("pc", 300)
    asserts = "".join(
        f'_Static_assert(sizeof(struct p{i}) == sizeof(struct c{i}), "");' + "".join(
            f'_Static_assert(offsetof(struct p{i}, f{j}) == offsetof(struct c{i}, f{j}), "");'
            f'_Static_assert(sizeof ((struct p{i} *)0)->f{j} == sizeof ((struct c{i} *)0)->f{j}, "");\n'
            for j in range(12)) for i in range(300))
    ladder = added_by(PLAIN_CC, types + asserts, types)
    ladder_ms = best_seconds(PLAIN_CC + COMPILE) * 1000
    checks = added_by(PLUGIN_CC, types + layout_checks(300), types)
    checks_ms = best_seconds(PLUGIN_CC + COMPILE) * 1000
    figure("300 pairs of 12 fields under layout, against asserts",
           f"{ladder / checks:.1f}x cheaper ({checks / 1e6:.1f}M added against {ladder / 1e6:.1f}M; "
           f"whole compiles {checks_ms:.0f} against {ladder_ms:.0f} ms)", "at least 10x",
           ladder >= 10 * checks)


def linux_headers():
    """Each of linux/*.h that compiles after those before it. CTDC_UAPI names a ready-made list."""
    if "CTDC_UAPI" in os.environ:
        return f'#include "{os.environ["CTDC_UAPI"]}"\n'
    source = ""
    for header in sorted(glob.glob("/usr/include/linux/*.h")):
        write("trial.c", source + f"#include <{header[len('/usr/include/'):]}>\n")
        if run(PLAIN_CC + ["-w", "-fsyntax-only", "trial.c"])[0] == 0:
            source += f"#include <{header[len('/usr/include/'):]}>\n"
    return source


def lock(source, *options):
    write("unit.c", source)
    status, output = run([os.environ["CTDC"], "lock", *options, "-o", "abi.h", "unit.c", "--", "-w"])
    assert status == 0, output
    return re.search(r"(\d+) types? locked", output)[1]


def against_abidiff():
    source = linux_headers() + "int symbol;\n"
    types = lock(source, "--system")
    locked = beside_plain(f"The Linux headers under a lock of all {types} types", 1.18, source,
                          ["-include", "abi.h"])
    debug = PLAIN_CC + ["-g", "-fno-eliminate-unused-debug-types"] + COMPILE
    peer = best_seconds(debug, 3)
    run(debug + ["-o", "old.o"])
    peer += best_seconds(["abidiff", "--non-reachable-types", "old.o", "unit.o"], 2)
    figure("The same, against gcc -g and then abidiff",
           f"{peer / locked:.0f}x faster ({locked:.2f} against {peer:.2f} s)", "at least 15x",
           peer >= 15 * locked)
    os.remove("abi.h")


def two_sides(make):
    return lambda n: (HEAD + make("p", n) + make("c", n)
                      + "CTDC_CONFORMS(struct p0, struct c0, exact);", [])


def wide(side, count):
    return f"struct {side}0 {{ {''.join(f'int f{i};' for i in range(count))} }};\n"


def deep(side, levels, members="next"):
    return f"struct {side}{levels} {{ int x; }};\n" + "".join(
        f"struct {side}{i} {{ struct {side}{i + 1} {members}; }};\n" for i in reversed(range(levels)))


def locked_entries(count):
    if os.path.exists("abi.h"):
        os.remove("abi.h")
    lock(flat_structs("s", count))
    return flat_structs("s", count), ["-include", "abi.h"]


def scaling(what, make, small):
    costs, memory = [], []
    for size in (small, 10 * small):
        source, flags = make(size)
        costs.append(added_by(PLUGIN_CC + flags, source, source))
        memory.append(least_peak(PLUGIN_CC + flags + COMPILE) - least_peak(PLAIN_CC + COMPILE))
    ratios = costs[1] / costs[0], memory[1] / memory[0]
    figure(f"Ten times the {what}, from {small}",
           f"{ratios[0]:.1f}x the instructions ({costs[1] / 1e6:.1f}M), {ratios[1]:.1f}x the memory "
           f"({memory[1] / 1024:.1f} MB)", "at most 12x each", max(ratios) <= 12)


def least_peak(command):
    return min(peak_kilobytes(command) for _ in range(5))


def own_time(what, source):
    write("unit.c", source)
    seconds = max(0, best_seconds(PLUGIN_CC + COMPILE, 3) - best_seconds(PLAIN_CC + COMPILE, 3))
    figure(what, f"{seconds * 1000:.0f} ms added", "under 1 s", seconds < 1)


beside_plain("Plugin loaded, no contracts, three libc headers", 1.01,
             "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n")
beside_plain("50 pairs of the benchmark schema, whole gcc -c", 1.07, schema_pairs(50), whole=True)
if "CTDC_QUICK" not in os.environ:
    against_asserts()
    against_abidiff()
    scaling("pairs", lambda n: (HEAD + flat_structs("pc", n) + layout_checks(n), []), 500)
    scaling("fields", two_sides(wide), 5000)
    scaling("depth", two_sides(deep), 400)
    scaling("lock entries", locked_entries, 1000)
    own_time("60 levels that each refer twice to the next",
             two_sides(lambda side, n: deep(side, n, "*a, *b"))(60)[0])
