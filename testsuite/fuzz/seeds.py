"""Makes seeds/TARGET/ and a dictionary from the project's own fixtures."""
import os
import re
import zlib
from pathlib import Path

from checks import INCLUDE, PLAIN_CC, run, write

TOP = Path(os.environ["top_srcdir"])
ARROW_EDITS = ["", "f\2l", "n\1a\0o\1\2", "f\1i\0d\1\2", "+\1\2\0f\1+w:2", "f\1+L\0-\2",
               "f\1tsn:UTC", "f\1d:9,2,64", "f\2w:4", "f\1+m"]

# What the fixtures lack. A form feed parts two files.
RECORD = '{"type": "record", "name": "a.r", "fields": [{"name": "f", "type": %s}]}'
SCHEMAS = {
    "container": 'Obj\1\2\26avro.schema\x54{"type":"enum","name":"e","symbols":["A"]}\0',
    "two-files": "/* a */" + RECORD % '["null", "long", "e"], "aliases": ["g"]'
                 + '\f{"type": "enum", "name": "a.e", "symbols": ["A"]}',
    "replies": '{"schemaType": "JSON", "schema": "{\\"$ref\\": \\"m\\"}", "references": '
               '[{"name": "m", "subject": "s", "version": 1}]}\f{"schemaType": "JSON", '
               '"subject": "s", "version": 1, "schema": "{\\"required\\": [\\"a\\"]}"}',
    "columns": '{"ctdc-columns": "parquet", "type": "struct", "fields": '
               '[{"name": "a", "type": "decimal(9,2)", "id": 1}]}',
}


def save(target, name, text):
    Path("seeds", target).mkdir(parents=True, exist_ok=True)
    write(f"seeds/{target}/{name}", text)


def shape_text(lock, root):
    """The lock's first section as a shape, with the entry `root` first."""
    section = "".join(line + "\n" for line in re.findall(r'^ *(?:"(.*)")?$',
                                                         lock.split(")));")[0], re.M))
    entries = re.findall(r"^\w[^\n]* rule .*?}\n\n", section, re.M | re.S)
    entries.sort(key=lambda entry: not entry.startswith(root + " "))
    body = re.sub(r" rule [^{]*", " ", "".join(entries))
    return f"ctdc shape version 1, target 64-little;\n{body}end;\n"


def save_pair(name, rule, lock, roots, edit):
    pair = "\0".join([rule] + [shape_text(lock, root) for root in roots])
    save("shapes", name, pair)
    save("arrow", name, pair + "\0" + edit)


def save_verdict_case(index, case):
    rules = re.findall(r"^(.*) => ", case, re.M)
    for number, rule in enumerate(rules):
        save("rules", f"{index}-{number}", rule)
    source = "#include <ctdc.h>\n#include <stdbool.h>\n#include <stdint.h>\n"
    for part, text in re.findall(r"^([DPC]): (.*)", case, re.M):
        source += f"{text}\n" if part == "D" else f"struct {part.lower()} {{ {text} }};\n"
    # Mutants of a huge array spend the whole budget of any_names, at seconds a run.
    write("case.h", re.sub(r"\[\d{5,}]", "[3]", source))
    Path("case.lock").unlink(missing_ok=True)
    # Cases of misuse cannot be locked.
    if run([os.environ["CTDC"], "lock", "-o", "case.lock", "case.h", "--", INCLUDE])[0] == 0:
        lock = Path("case.lock").read_text(encoding="utf-8")
        save("locks", str(index), lock)
        save_pair(str(index), rules[0], lock, ["struct p", "struct c"],
                  ARROW_EDITS[index % len(ARROW_EDITS)])


CLASSES = """namespace n { struct far { virtual void f(); }; struct a { virtual ~a(); a(const a &); int x; };
template <class T> struct b : virtual a, far { T *t; int a::*m; b(); virtual int g(T &&) { return 0; } };
a::~a() {} template struct b<const long>; }"""


def save_binaries():
    """One small source, in each form that its debug information can take."""
    Path("seeds/binaries").mkdir(parents=True, exist_ok=True)
    write("seed.c", """enum e { A = -1, B };
typedef struct { unsigned bits : 3; union { float f; char c[2][3]; }; enum e kind; } inner;
struct outer { const struct outer *next; inner held; int (*call)(inner *, ...); long tail[]; };
extern struct outer *first;
struct outer last;
int use(struct outer *it) { return it == first; }
""")
    for name, flags in {"4.o": ["-c", "-gdwarf-4"], "5.o": ["-c", "-gdwarf-5"],
                        "so": ["-g", "-shared", "-fPIC", "-nostdlib",
                               "-Wl,-z,noseparate-code,--default-symver"]}.items():
        status, output = run([*PLAIN_CC, *flags, "seed.c", "-o", f"seeds/binaries/{name}"])
        assert status == 0, output
    write("seed.cc", CLASSES)
    for version in (2, 5):
        run([*PLAIN_CC, "-c", f"-gdwarf-{version}", "seed.cc", "-o", f"seeds/binaries/classes-{version}.o"])
    for target in ("bpfel", "bpfeb"):
        btf = f"seeds/binaries/{target}"
        status, output = run([os.environ.get("FUZZ_CC", "clang"), "-g", "-target", target,
                              "-c", "seed.c", "-o", btf])
        assert status == 0, output
        # The section starts with its magic, its version and the length of its header.
        magic = b"\x9f\xeb\1\0\x18\0\0\0" if target == "bpfel" else b"\xeb\x9f\1\0\0\0\0\x18"
        whole = Path(btf).read_bytes()
        Path(btf + ".btf").write_bytes(whole[whole.index(magic):][:1024])
    run(["ar", "rc", "seeds/binaries/a", "seeds/binaries/4.o", "seeds/binaries/5.o"])


TEXTS = {
    "csv": 'id,text,real,ok,day,at,price\n'
           '1,"a\n""b""",1e3,yes,2024-02-29,2024-02-29T10:00:00.5+01:00,1.50\r\n'
           '\n2,"c,1,t,,,\n3,d",inf,0,,,-7\n,,,,,,\n4,"e\n',
    "titled": '\ufeffA title\nid; text; real;\n1; "\\"é\\""; 1.250;\n',
    "lines": '{"id":1,"text":"\\u00e9\\ud83d\\ude00\\n","real":NaN,"ok":true,"tags":["a",null]}\n'
             '{"id":"2","counts":{"a":1},"in":{"id":3,"x":[]},"day":"2024-01-01"} // c\n{"id":\n[1]\n',
    "array": '[\n {\n  "id": 1,\n  "price": 0.5e1,\n },\n /* c */ {"at": "2024-01-01 00:00 UTC"}\n]',
}


def save_data():
    for name, text in TEXTS.items():
        save("text", name, text)
    # In Thrift: a page with its checksum, and a footer whose schema is a root and two leaves.
    checksum = zlib.crc32(b"data")
    zigzag = (checksum << 1 ^ -(checksum >> 31)) & 0xffffffff
    number = bytes(zigzag >> shift & 0x7f | 0x80 * (shift < 28) for shift in range(0, 35, 7))
    page = b"\x15\0\x15\x08\x15\x08\x15" + number + b"\x1c\x15\x02\0\0data"
    leaf = b"\x15\x04\x25\x02\x18\x01a\x55\x02\x1c\x8c\x11\x1c\x3c\0\0\0\0\0"
    footer = b"\x15\x02\x19\x3c\x48\x01r\x15\x04\0" + 2 * leaf + b"\x16\x02\0"
    Path("seeds/parquet").mkdir(parents=True, exist_ok=True)
    tail = len(footer).to_bytes(4, "little") + b"PAR1"
    Path("seeds/parquet/file").write_bytes(b"PAR1" + 2 * page + footer + tail)


def write_dictionary():
    """The short string literals of the parsers are the words of their languages."""
    patterns = ["lib/core/lock/*.c", "lib/core/lock/parser/*.c",
                "lib/core/rule/rule.c", "lib/core/shape/spelling.c",
                "lib/core/interface/model/i*.c", "lib/core/interface/stored/*.c",
                "lib/core/interface/symbols/exports_text.c",
                "lib/arrow/schema/formats.c", "lib/schema/*/*/*.c", "lib/schema/input/*.c"]
    words = {word for pattern in patterns for path in TOP.glob(pattern)
             for word in re.findall(r'"[\w+:.<>]{2,24}"', path.read_text(encoding="utf-8"))}
    write("dictionary", "".join(word + "\n" for word in sorted(words)))


def main():
    tables = "\n".join(path.read_text(encoding="utf-8")
                       for path in sorted(TOP.glob("testsuite/ctdc.verdicts/*.txt")))
    for index, case in enumerate(re.split(r"^@c? .*", tables, flags=re.M)[1:]):
        save_verdict_case(index, case)
    for path in TOP.glob("testsuite/ctdc.locks/version-*/*.lock"):
        name, lock = f"{path.parent.name}-{path.name}", path.read_text(encoding="utf-8")
        save("locks", name, lock)
        save_pair(name, "layout", lock, ["struct everything"] * 2, "")
    stored = (TOP / "testsuite/ctdc.interface/version-2/stored.lock").read_text(encoding="utf-8")
    # With a section for a second target, each interface is reviewed against the other.
    section = re.search(r"^#if defined __CTDC_TARGET.*?(?=^#else)", stored, re.M | re.S)[0]
    other = section.replace("#if", "#elif").replace("x86_64", "zeta").replace("int32", "int16")
    save("locks", "interfaces", stored.replace(section, section + other))
    for pattern in ["testsuite/ctdc.schema/fixtures/*.json", "testsuite/ctdc.schema/*/*.avsc",
                    "examples/*/*.avsc"]:
        for path in TOP.glob(pattern):
            save("schemas", f"{path.parent.name}-{path.name}", path.read_text(encoding="utf-8"))
    for name, text in SCHEMAS.items():
        save("schemas", name, text)
    save_binaries()
    save_data()
    write_dictionary()


main()
