"""ctdc import on what needs the engines: Parquet, Delta checkpoints and samples of data."""
import gzip
import json
import os
import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from checks import PLUGIN_CC, check, run, write

CTDC = ["env", "LD_LIBRARY_PATH=" + os.environ["ADBC_LIBDIR"], os.environ["CTDC"]]


def imports(name, arguments, *lines):
    """The header compiles, and has just these members, in any of its structs."""
    status, text = run([*CTDC, "import", "-o", "out.h", *arguments])
    header = Path("out.h").read_text(encoding="utf-8") if status == 0 else ""
    check(name, re.findall(r"^    (\w.*);$", header, re.M) == list(lines)
          and run([*PLUGIN_CC, "-Wall", "-fsyntax-only", "-xc", "out.h"]) == (0, ""), text + header)
    return text + header


def validates(name, *arguments):
    status, text = run([*CTDC, "validate", "out.h", *arguments])
    check(name, status == 0, text)


def refused(name, words, *arguments):
    status, text = run([*CTDC, "import", *arguments])
    check(name, status == 2 and words in text, text)


def required(name, type_, **more):
    return pa.field(name, type_, nullable=False, **more)


table = pa.schema([
    required("id", pa.uint64(), metadata={"PARQUET:field_id": "7"}),
    pa.field("unit price", pa.decimal128(9, 2)),
    required("at", pa.timestamp("ns", "UTC")),
    required("wall", pa.timestamp("ms")),
    required("stops", pa.list_(required("element", pa.struct(
        [required("day", pa.date32()), pa.field("note", pa.string())])))),
    pa.field("gaps", pa.list_(pa.int16())),
    required("tolls", pa.map_(pa.string(), required("value", pa.float32()))),
    required("blob", pa.binary()),
    pa.field("wide", pa.decimal256(40, 2)),
    pa.field("nothing", pa.null()),
]).empty_table()
pq.write_table(table, "trips.parquet")
text = imports("a Parquet file's own schema", ["trips.parquet"],
               "ctdc_date day",
               "const char *note CTDC_OPTIONAL",
               "uint64_t id CTDC_FIELD_ID(7)",
               'CTDC_MAYBE(CTDC_DECIMAL(9, 2)) unit_price CTDC_NAME("unit price")',
               "ctdc_timestamp_nanos at",
               "ctdc_local_timestamp_millis wall",
               "CTDC_LIST(struct trips_stops) stops",
               "CTDC_MAYBE(CTDC_LIST(CTDC_MAYBE(int16_t))) gaps",
               "CTDC_MAP(const char *, float) tolls",
               "CTDC_LIST(ctdc_byte) blob",
               "char wide CTDC_IGNORE CTDC_UNCHECKED(\"a decimal of 40 digits\")",
               "char nothing CTDC_IGNORE CTDC_UNCHECKED(\"a column with no type\")")
check("with a warning for what it leaves out", "'wide' is a decimal of 40 digits" in text, text)
validates("and the file conforms to it", "trips", "trips.parquet")
pd.DataFrame({"n": [1, 2, 3]}, index=[5, 3, 9]).to_parquet("frame.parquet")
imports("without pandas' index", ["frame.parquet"], "CTDC_MAYBE(int64_t) n")
Path("cut.parquet").write_bytes(Path("trips.parquet").read_bytes()[:-9])
refused("a file that is cut short", "cut.parquet: ", "cut.parquet")


def schema_string(column):
    return json.dumps({"type": "struct",
                       "fields": [{"name": column, "type": "long", "nullable": False}]})


def checkpoint(name, metadata):
    pq.write_table(pa.table({
        "protocol": [{"minReaderVersion": 1}, None],
        "metaData": pa.array([None, metadata], pa.struct([("schemaString", pa.string())])),
    }), log / name)


log = Path("events/_delta_log")
log.mkdir(parents=True)
write(log / f"{3:020}.json", json.dumps({"metaData": {"schemaString": schema_string("stale")}}))
checkpoint(f"{10:020}.checkpoint.{1:010}.{2:010}.parquet", {"schemaString": schema_string("kept")})
checkpoint(f"{10:020}.checkpoint.{2:010}.{2:010}.parquet", None)
write(log / f"{11:020}.json", '{"add": {}}\n')
parts = sorted(map(str, log.glob("*.parquet")))
imports("a Delta table whose schema is in a checkpoint", ["events"], "int64_t kept")
imports("that part of the checkpoint", ["--name", "events", parts[0]], "int64_t kept")
refused("another part", "has no metaData; give the table's folder", parts[1])

write("people.csv", """People of 2024
id;zip;big;huge;score;paid;flag;born;seen;wall;clock;mixed;empty;Full name
1;007;1;1;1;true;1;2024-02-29;2024-01-02T03:04:05Z;2024-01-02;09:30;1;;"A; B"
;;;;;;;;;;;;;
-2;12;18446744073709551615;-99999999999999999999;2.5;FALSE;0;;2024-01-02 03:04;2024-01-02 03:04;\
09:30:01;n/a;;C
""")
text = imports("a sample in CSV", ["--infer", "people.csv"],
               "int64_t id", "const char *zip", "uint64_t big", "CTDC_DECIMAL(38, 0) huge",
               "double score", "bool paid", "int64_t flag", "CTDC_MAYBE(ctdc_date) born",
               "ctdc_timestamp seen", "ctdc_local_timestamp wall", "ctdc_time_micros clock",
               "const char *mixed", "const char *empty CTDC_OPTIONAL",
               'const char *Full_name CTDC_NAME("Full name")')
check("is named after the file, and is for editing",
      "struct people {" in text and "Do not edit" not in text, text)
validates("and accepts its sample", "people", "people.csv")
write("indexed.csv", pd.DataFrame({"amount": ["12345678901234567.89", "1.5"]}).to_csv())
imports("pandas' index, and an amount too long for a double", ["--infer", "indexed.csv"],
        "int64_t column1", "const char *amount")
validates("are accepted too", "indexed", "indexed.csv")
write("bare.csv", "1,5;31.01.2024;NA\n2;1.2.2024;7\n")
settings = ["--header", "no", "--decimal-comma", "--date-format", "%d.%m.%Y", "--null", "NA",
            "--delimiter", ";"]
imports("the options of CSV", ["--infer", *settings, "bare.csv"],
        "double column1", "ctdc_date column2", "CTDC_MAYBE(int64_t) column3")
text = imports("without them", ["--infer", *settings[:2], *settings[-2:], "bare.csv"],
               "const char *column1", "const char *column2", "const char *column3")
check("the header points to them", text.count("see --decimal-comma") == 2, text)
refused("which need --infer", "--null says how to read a sample", "--null", "NA", "bare.csv")

rows = [{"id": 1, "code": "12", "day": "2024-01-31", "tags": [], "any": 1, "home": {"x": 1}},
        {"id": 2, "code": "3", "day": None, "tags": ["a", None], "any": "a",
         "home": {"x": 0.5, "z": True}, "late": [[1]]}]
Path("rows.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
imports("a sample in JSON", ["--infer", "rows.jsonl.gz"],
        "double x", "CTDC_MAYBE(bool) z", "int64_t id", "const char *code",
        "CTDC_MAYBE(ctdc_date) day", "CTDC_LIST(CTDC_MAYBE(const char *)) tags",
        "char any CTDC_IGNORE CTDC_UNCHECKED(\"a choice between types\")", "struct rows_home home",
        "CTDC_MAYBE(CTDC_LIST(CTDC_LIST(int64_t))) late")
validates("accepts its sample too", "rows", "rows.jsonl.gz")

for day, content in ("2024-01-01", "n\n1\n"), ("2024-01-02", "n,more\n1.5,a\n"):
    Path(f"landed/day={day}").mkdir(parents=True)
    write(f"landed/day={day}/part.csv", content)
imports("a folder, with its partitions", ["--infer", "landed/"],
        "double n", "const char *more CTDC_OPTIONAL", "ctdc_date day")
validates("and all of its files", "--policy", "backward", "landed", "landed")
imports("a sample in Parquet", ["--infer", "frame.parquet"], "CTDC_MAYBE(int64_t) n")
Path("parts").mkdir()
for part, value in enumerate([None, "a", None]):
    pd.DataFrame({"note": [value]}).to_parquet(f"parts/{part}.parquet")
imports("a column that is all null in some files", ["--infer", "parts"], "const char *note CTDC_OPTIONAL")
validates("is accepted in each", "parts", "parts")
refused("two that differ", "another schema than", "--infer", "frame.parquet", "trips.parquet")

for name, content, words in [("header.csv", "a,b\n", "has no rows with values"),
                             ("twice.csv", "a,a\n1,2\n", "has two columns called 'a'"),
                             ("ragged.csv", "a,b\n1,2\n3,4,5\n", "ragged.csv: "),
                             ("numbers.json", "[1]", "its row 1 is not an object"),
                             ("cut.json", '[{"a": 1},', "is cut short")]:
    write(name, content)
    refused(name, words, "--infer", name)
refused("a pattern that matches nothing", "none*.csv", "--infer", "none*.csv")
