"""--good holds each row whole, from any format to any other; and Parquet's ids and checksums count."""
import csv
import datetime
import json
import os
import sqlite3
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from checks import check, run, write

CTDC = ["env", "LD_LIBRARY_PATH=" + os.environ["ADBC_LIBDIR"], os.environ["CTDC"]]
write("rows.h", """#include <ctdc.h>
struct plain { long id CTDC_RANGE(1, 99); };
struct leg { long km; int note CTDC_IGNORE; };
struct route { long id CTDC_RANGE(1, 99); CTDC_LIST(struct leg) legs; };
struct sums { long net CTDC_FIELD_ID(2); long gross CTDC_FIELD_ID(3); };
struct sale { long number CTDC_FIELD_ID(1); CTDC_LIST(struct sums) sums CTDC_FIELD_ID(4); };
""")


def rows_of(path):
    if path.endswith("parquet"):
        return pq.read_table(path).to_pylist()
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file)) if path.endswith("csv") else file.read().splitlines()


def gives(name, arguments, good, expected, status=1):
    result = run([*CTDC, "validate", "rows.h", *arguments, "--good", good])
    check(name, result[0] == status and rows_of(good) == expected, (result, result[0] < 2 and rows_of(good)))


LOOSE = ["--policy", "backward"]
write("a.csv", "note,id\nx,0\n007,1\n,2\n")
write("b.jsonl", '{"id":3,"note":1.10000000000000000001,"more":{"a": [1,\n null]}}\n{"id":4,"note":null}\n')
gives("CSV and JSON to JSON", ["plain", "a.csv", "b.jsonl", *LOOSE], "good.jsonl",
      ['{"id":1,"note":"007"}', '{"id":2}', '{"id":3,"note":1.10000000000000000001,"more":{"a":[1,null]}}',
       '{"id":4,"note":null}'])
gives("and to CSV", ["plain", "a.csv", "b.jsonl", *LOOSE], "good.csv",
      [{"id": "1", "note": "007", "more": ""}, {"id": "2", "note": "", "more": ""},
       {"id": "3", "note": "1.10000000000000000001", "more": '{"a": [1,\n null]}'},
       {"id": "4", "note": "", "more": ""}])
gives("a name that a field has taken", ["plain", "a.csv", "--policy", "backward, rename(note=id)"],
      "good.jsonl",
      ['{"id":7,"id_":"1"}'])
write("cases.jsonl", '{"id":1,"ID":2}')
gives("keys that differ in case", ["plain", "cases.jsonl", "--policy", "backward"],
      "good.jsonl",
      ['{"id":1,"ID":2}'], 0)

routes = [{"id": 1, "legs": [{"km": 1, "note": "a"}]}, {"id": 0, "legs": [{"km": 2, "note": "b"}]},
          {"id": 3, "legs": []}, {"id": 4, "legs": [{"km": 3, "note": "c"}, {"km": 4, "note": "d"}]}] * 1500
kept = [route for route in routes if route["id"]]
write("routes.json", json.dumps(routes))
pq.write_table(pa.Table.from_pylist(routes), "routes.parquet")
gives("ignored keys in a list", ["route", "routes.json"], "good.parquet", kept)
gives("the same from Parquet", ["route", "routes.parquet"], "good.jsonl",
      [json.dumps(route, separators=(",", ":")) for route in kept])

moment = datetime.datetime(2024, 3, 1, 7, 58, 30, tzinfo=datetime.timezone.utc)
typed = pa.table({"id": [0, 1], "flag": [False, True], "price": [None, Decimal("1.50")], "at": [None, moment],
                  "raw": [b"a", b"\xff"], "tags": [["a"], ["b", None]], "none": [None, None],
                  "map": pa.array([[("a", 1)], [("b", 2)]], pa.map_(pa.string(), pa.int8()))})
pq.write_table(typed, "typed.parquet")
gives("columns of Parquet keep their types", ["plain", "typed.parquet", *LOOSE], "good.parquet",
      typed.to_pylist()[1:])
gives("or become JSON", ["plain", "typed.parquet", *LOOSE], "good.csv",
      [{"id": "1", "flag": "true", "price": "1.50", "at": "2024-03-01 07:58:30+00", "raw": "[255]",
        "tags": '["b",null]', "none": "", "map": '[{"key":"b","value":2}]'}])
with sqlite3.connect("shop.db") as database:
    database.executescript("CREATE TABLE t (id, n, x, b);"
                           "INSERT INTO t VALUES (0, 1, 2, x'00'), (1, 5, 'y', x'ff')")
gives("so do those of a table", ["plain", "sqlite:shop.db#t", *LOOSE], "good.parquet",
      [{"id": 1, "n": 5, "x": "y", "b": b"\xff"}])


def with_id(name, type_, number):
    return pa.field(name, type_, metadata={"PARQUET:field_id": str(number)})


sums = pa.struct([with_id("gross", pa.int64(), 2), with_id("net", pa.int64(), 3)])
pq.write_table(pa.table([[7], [[{"gross": 100, "net": 80}]]], schema=pa.schema(
    [with_id("id", pa.int64(), 1), with_id("sums", pa.list_(with_id("element", sums, 5)), 4)])),
               "old.parquet")
gives("columns pair by their ids, at any depth", ["sale", "old.parquet"], "good.jsonl",
      ['{"number":7,"sums":[{"net":100,"gross":80}]}'], 0)
pq.write_table(pa.table([[1], [2]], schema=pa.schema(
    [with_id("net", pa.int64(), 9), with_id("gross", pa.int64(), 3)])), "reused.parquet")
status, text = run([*CTDC, "validate", "rows.h", "sums", "reused.parquet"])
check("a name with another id is another column", status == 1 and "missing field 'net'" in text, text)

for version in ("1.0", "2.0"):
    pq.write_table(pa.table({"id": [1] * 5000 + [2], "text": ["a"] * 5000 + ["needle"]}), "sound.parquet",
                   compression="none", use_dictionary=["id"], write_statistics=False, data_page_size=1000,
                   write_page_checksum=True, data_page_version=version)
    Path("damaged.parquet").write_bytes(Path("sound.parquet").read_bytes().replace(b"needle", b"noodle"))
    status, text = run([*CTDC, "validate", "rows.h", "plain", "sound.parquet", "damaged.parquet", *LOOSE])
    check(f"a page of version {version} that fails its checksum", status == 2 and "sound" not in text
          and "a page of its column 'text', in row group 1, fails its checksum" in text, text)
