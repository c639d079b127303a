"""Bytes that a program of each old version wrote come back with every value, through CTDC_UPGRADE
and through each export. Random bytes are refused or give valid values.

Usage: random-histories.py [EMULATOR]. $SEED and $HISTORIES choose other histories.
"""
import os
import random
import runpy
import sys

from checks import INCLUDE, PLAIN_CC, PLUGIN_CC, check, run, write

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "support"))
from histories import History, definition, leaves, literal, value_for  # noqa: E402

EMULATOR = sys.argv[1:]
TITLE = f"{os.environ['TARGET_CC'].split()[0]}: " if EMULATOR else ""
LINKING = ["-static"] if EMULATOR else []
# The sanitizers' libraries do not run under an emulator, but a trap does.
SANITIZERS = (["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"] if EMULATOR
              else ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"])
VERSIONS = 4
CTDC = os.environ["CTDC"]
RNG = random.Random(int(os.environ.get("SEED", 1)))
COUNT = int(os.environ.get("HISTORIES", 4 if EMULATOR else 8))
HISTORIES = [History(RNG, f"stored{i}", VERSIONS) for i in range(COUNT)]

READER = """
static int faults;
static volatile int truth;
#define EXPECT(holds) ((holds) ? 0 : (printf("line %d: %s\\n", __LINE__, #holds), faults++))

/* At an odd address, and with nothing after it. */
static unsigned char *misaligned(const char *bytes, size_t size)
{
    unsigned char *copy = (unsigned char *)malloc(size + 1) + 1;
    return memcpy(copy, bytes, size);
}
"""


def must(command):
    status, output = run(command)
    if status or (output and command[0] != CTDC and command[-1] != "./writer"):
        check(f"{TITLE}every step succeeds in silence", False, f"{' '.join(command)}\n{output[-6000:]}")
        sys.exit()
    return output


def cells(leaf, path, value, holder):
    """Pairs of an object and the constant that it holds. `holder` is the struct of a named order."""
    if leaf.kind == "text":
        letters = (value or "").ljust(leaf.width, "\0")
        return [(f"{path}[{i}]", ord(letter)) for i, letter in enumerate(letters)]
    if leaf.kind == "be":
        order = holder.attribute.split('"')[1] if '"' in holder.attribute else "host"
        return [(path, f"AS_{order.split('-')[0]}({leaf.width}, {value}ULL)")]
    return [(path, literal(leaf, value))]


def holder_of(root, leaf):
    return root if leaf in root.members else next(
        filter(None, (holder_of(member, leaf) for member in root.members if member.kind == "struct")), None)


def statements(root, values, form):
    return "".join(form.format(*cell) for key, leaf, path in leaves(root)
                   for cell in cells(leaf, path, values[key], holder_of(root, leaf)))


def random_values(root):
    return {key: value_for(RNG, leaf) for key, leaf, _ in leaves(root)}


def write_version(number):
    """Locks it, and returns for each history the values and the bytes that its program wrote."""
    write(f"v{number}.h", """#include <ctdc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef uint16_t be16; typedef uint32_t be32; typedef uint64_t be64;
#define AS_big(width, value) (value)
#define AS_little(width, value) __builtin_bswap##width(value)
#define AS_host(width, value) (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? (value) : AS_little(width, value))
#pragma GCC diagnostic ignored "-Wscalar-storage-order"
#pragma GCC diagnostic ignored "-Wpacked-not-aligned"
""" + "".join(f"{definition(history.versions[number], history.name)};\n"
              f"CTDC_VERSIONED(struct {history.name}, {number});\n" for history in HISTORIES))
    must([CTDC, "lock", "-o", "stored.lock.h", f"v{number}.h", "--", INCLUDE])
    values = [random_values(history.versions[number]) for history in HISTORIES]
    bodies = "".join(f"{{ struct {history.name} r; memset(&r, 0xee, sizeof r);\n"
                     + statements(history.versions[number], own, "r{} = {};\n") + "dump(&r, sizeof r); }\n"
                     for history, own in zip(HISTORIES, values))
    write("writer.c", f'#include "v{number}.h"\nstatic void dump(const void *bytes, size_t size) {{\n'
          'for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)bytes)[i]);\n'
          f'puts(""); }}\nint main(void) {{\n{bodies}}}\n')
    must(PLAIN_CC + LINKING + ["writer.c", "-o", "writer"])
    return list(zip(values, map(bytes.fromhex, must(EMULATOR + ["./writer"]).split())))


def test_of(history, stored):
    today = history.versions[-1]
    template = random_values(today)
    text = (f"static __attribute__((noipa)) _Bool load_{history.name}(struct {history.name} *r, "
            "const void *bytes, size_t size, int version)\n"
            f"{{ return CTDC_UPGRADE(r, bytes, size, version, {history.rule}); }}\n"
            f"#define LOAD(...) (memcpy(&r, &start, sizeof r), load_{history.name}(&r, __VA_ARGS__))\n"
            f"__attribute__((optimize(0), no_sanitize_address)) static void test_{history.name}(void) {{\n"
            f"static struct {history.name} r, start; unsigned char *bytes;\n"
            + statements(today, template, "start{} = {};\n"))
    bools = "".join(f"truth = r{path};\n" for _, leaf, path in leaves(today) if leaf.kind == "bool")
    for number, (values, data) in enumerate(stored):
        expected = {key: values.get(key, template[key] if history.keeps else leaf.default or 0)
                    for key, leaf, _ in leaves(today)}
        escaped = "".join(f"\\{byte:o}" for byte in data)
        text += (f'bytes = misaligned("{escaped}", {len(data)});\n'
                 f"EXPECT(!LOAD(bytes, {len(data) - 1}, {number}) && !memcmp(&r, &start, sizeof r));\n"
                 f"EXPECT(!LOAD(bytes, {len(data)}, {VERSIONS}) && !memcmp(&r, &start, sizeof r));\n"
                 f"EXPECT(LOAD(bytes, {len(data)}, {number}));\n"
                 + statements(today, expected, "EXPECT(r{} == {});\n")
                 + f"for (int i = 0; i < 300; i++) {{ bytes[rand() % {len(data)}] = i % 3 ? rand() : 0;\n"
                 f"if (LOAD(bytes, {len(data)}, {number})) {{ {bools} }}\n"
                 "else EXPECT(!memcmp(&r, &start, sizeof r)); }\nfree(bytes - 1);\n")
    return text + "}\n#undef LOAD\n"


def export(form, history, number):
    name = f"{history.name}_v{number}.{form}"
    must([CTDC, "export", "--to", form, "--at", str(number), "-o", name, "stored.lock.h", history.name])
    return name


def ctypes_faults(history, number, values, data):
    names = runpy.run_path(export("ctypes", history, number))
    record_type = names[f"{history.name}_v{number}"]
    names.update(read=record_type.from_buffer_copy(data),
                 written=record_type.from_buffer_copy(b"\xee" * len(data)))
    for key, leaf, path in leaves(history.versions[number]):
        value = {"enum": names.get, "text": str.encode}.get(leaf.kind, lambda same: same)(values[key])
        if eval(f"read{path}", names) != value:
            yield f"{history.name} {number}: {path} is not {value}"
        exec(f"written{path} = {value!r}", names)
    # ctypes stops writing a string after its first zero.
    written = bytes(names["written"])
    if len(written) != len(data) or any(ours not in (theirs, theirs or 0xee)
                                        for ours, theirs in zip(written, data)):
        yield f"{history.name} {number}: other bytes were written"


STORED = [write_version(number) for number in range(VERSIONS)]
write("reader.c", f'#include "v{VERSIONS - 1}.h"\n{READER}'
      + "".join(test_of(history, [version[i] for version in STORED]) for i, history in enumerate(HISTORIES))
      + f"int main(void) {{ {''.join(f'test_{history.name}();' for history in HISTORIES)}\n"
      "return faults != 0; }\n")
for flags in [["-O1", *SANITIZERS]] + [["-O2"], ["-Os"]] * ("SEED" in os.environ):
    must(PLUGIN_CC + LINKING + flags + ["-Wall", "-include", "stored.lock.h", "reader.c", "-o", "reader"])
    status, output = run(EMULATOR + ["./reader"])
    check(f"{TITLE}every old value comes back, and random bytes do no harm, at {flags[0]}",
          (status, output) == (0, ""), output[:4000])

faults = [fault for number, version in enumerate(STORED) for history, written in zip(HISTORIES, version)
          for fault in ctypes_faults(history, number, *written)]
check(f"{TITLE}Python reads and writes the same bytes", not faults, faults[:20])

for number in range(VERSIONS):
    write("exports.c", f'#include "v{number}.h"\n' + "".join(
        f'#include "{export("c", history, number)}"\n#include "{export("asserts", history, number)}"\n'
        f"CTDC_CONFORMS(struct {history.name}_v{number}, struct {history.name}, layout, endian_typedefs);\n"
        for history in HISTORIES))
    status, output = run(PLUGIN_CC + ["-fsyntax-only", "exports.c"])
    check(f"{TITLE}version {number} as C has its layout, and keeps its assertions",
          (status, output) == (0, ""), output[:4000])
