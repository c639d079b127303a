"""Names, docs and defaults stay inside their comments and strings, and keep their values."""
import itertools
import random

from tools import compile_text, export_header, import_schema, report

PIECES = ["*/", "/*", "*", "/", "\\", "??/", "??)", "?", '"', "'", "\n", "\r", " ", "\x1b", "\x7f",
          "\x017", "\u202e", "\u2028", "\u0085", "é", "😀", "%s%n", "\\u0041", "#error escaped",
          "w" * 45]
chooser = random.Random(1)
TEXTS = sorted({"".join(pair) for pair in itertools.product(PIECES, repeat=2)}
               | {"".join(chooser.choices(PIECES, k=12)) for _ in range(400)})


def check_header(what, header):
    problems = []
    for dialect in "c99", "gnu17":  # with trigraphs, and without
        problems += compile_text(header, f"-std={dialect}", "-Wall", "-Wextra",
                                 "-pedantic").splitlines()
    report(f"{what} compile without a warning", problems)
    report(f"{what} leave no control character in the header",
           [c for c in header if c != "\n" and not c.isprintable()])


def avro_field(number, text):
    fixed = {"type": "fixed", "name": f"f{number}", "namespace": text, "size": 1, "doc": text,
             "logicalType": text}
    return [
        {"name": f"text{number}", "type": "string", "doc": text, "default": text},
        {"name": f"dropped{number}", "type": [fixed, "null"], "default": text},
        {"name": f"named{number}", "type": {
            "type": "enum", "name": f"n{number}.{text}", "doc": text, "symbols": ["A"]}},
    ]


fields = [field for number, text in enumerate(TEXTS) for field in avro_field(number, text)]
header = import_schema({"type": "record", "name": "*/ r\n", "doc": " ".join(TEXTS),
                        "fields": fields})
check_header("Avro's docs, defaults and type names", header)
exported = export_header(header, "r", "avro")["fields"]
report("no field is added or hidden",
       [pair for pair in itertools.zip_longest(fields, exported, fillvalue={})
        if pair[0].get("name") != pair[1].get("name")])
report("defaults keep their values",
       [pair for pair in zip(TEXTS, exported[::3]) if pair[0] != pair[1]["default"]])

inner = {"type": "struct", "fields": []}
header = import_schema({"type": "struct", "fields": [
    {"name": text, "type": inner, "metadata": {"comment": text, "CURRENT_DEFAULT": text}}
    for text in TEXTS]}, "--name", "r")
check_header("Spark's names and comments", header)
names = [field["name"] for field in export_header(header, "r", "spark")["fields"]]
report("names keep their values",
       [pair for pair in itertools.zip_longest(TEXTS, names) if pair[0] != pair[1]])
