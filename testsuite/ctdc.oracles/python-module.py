"""The module ctdc, on the tables of four libraries, against the command."""
import datetime
import os
import subprocess
import sys

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from checks import check, write
from installed import failure_of, install, validate
from native import SOURCE

install()
import ctdc  # noqa: E402

write("order.h", """#include <ctdc.h>
enum status { STATUS_NEW, STATUS_PAID };
struct order {
    long id CTDC_UNIQUE;
    const char *email CTDC_PATTERN("[^@ ]+@[^@ ]+");
    enum status status;
    CTDC_LIST(long) counts CTDC_RANGE(1, 9);
    ctdc_timestamp_millis at;
    const char *note CTDC_OPTIONAL;
};
struct plain { long id CTDC_RANGE(0, 1000000000); };
struct partial { long id CTDC_UNCHECKED("a prime"); };
""")
COUNT = 12000
NOON = datetime.datetime(2024, 3, 1, 12, tzinfo=datetime.timezone.utc)
rows = [{"id": i, "email": "a@b", "status": "NEW", "counts": [1], "at": NOON, "note": None}
        for i in range(COUNT)]
PLANTED = {0: {"email": "none", "status": "LOST"}, 999: {"counts": [1, 0]}, 2000: {"email": None},
           3000: {"at": NOON.replace(microsecond=1)}, COUNT - 1: {"id": 7}}
for index, changes in PLANTED.items():
    rows[index].update(changes)
table = pa.Table.from_pylist(rows)
contract = ctdc.Contract("order.h", "order")


def by_command(data):
    pq.write_table(data, "orders.parquet")
    return sorted((found["row"] or 0, found["path"], found["kind"])
                  for found in validate("order.h", "order", "orders.parquet")[1]["findings"])


def brief(result):
    return sorted((found.row, found.path, found.kind) for found in result.findings)


expected = by_command(table)
check("the command finds each planted fault", len(expected) == 6, expected)
frame = table.to_pandas().astype({"status": "category"}).set_axis([f"r{i}" for i in range(COUNT)])
relation = duckdb.sql("SELECT * REPLACE (note::VARCHAR AS note) FROM 'orders.parquet'")
for name, data in {"pyarrow": table, "a reader": table.to_reader(999), "pandas": frame,
                   "Polars": pl.from_arrow(table),
                   "DuckDB": relation}.items():
    result = contract.validate(data)
    check(f"{name}: the findings are the command's", brief(result) == expected and not result.conforms,
          brief(result))
    check(f"{name}: each row is good or bad",
          result.good["id"].to_pylist() == [i for i in range(COUNT) if i not in PLANTED]
          and result.bad["id"].to_pylist() == [rows[i]["id"] for i in PLANTED]
          and [len(faults) for faults in result.bad[ctdc.FAULTS]] == [2, 1, 1, 1, 1], result)
check("good rows conform", contract.validate(result.good).conforms)
result = contract.validate(table, max_findings=2)
check("findings past the limit are counted", (len(result.findings), result.unlisted) == (2, 4), result)

drifted = table.slice(0, 3).rename_columns({"status": "state"})
result = contract.validate(drifted)
check("after drift every row is bad, and the other columns are checked",
      brief(result) == by_command(drifted) == [(0, "state", "extra"), (0, "status", "missing"),
                                               (1, "email", "pattern")]
      and (result.good.num_rows, result.bad.num_rows) == (0, 3)
      and result.findings[0].message.startswith("missing field 'status'"), result)
check("drift in no rows does not conform", not contract.validate(drifted.slice(0, 0)).conforms)

check("what a header cannot state is listed",
      ctdc.Contract("order.h", "partial").unchecked == ["a prime, in field 'id'"])

plain = ctdc.Contract("order.h", "struct plain")
peak = 0


def batches(count, fails=False):
    global peak
    for _ in range(count):
        peak = max(peak, pa.total_allocated_bytes())
        yield pa.record_batch({"id": pa.repeat(1, 100000)})
    if fails:
        raise OSError("the disk is gone")


def stream(*arguments):
    return pa.RecordBatchReader.from_batches(pa.schema([("id", pa.int64())]), batches(*arguments))


big = pa.table({"id": pa.concat_arrays([pa.repeat(1, 200000), pa.array([-1])])})
check("rows count on across the slices of a batch", brief(plain.validate(big)) == [(200001, "id", "range")])
before = pa.total_allocated_bytes()
check("a reader of 32 MB is checked in a few", plain.validate(stream(40)).good.num_rows == 4000000
      and peak - before < 4000000, peak - before)
for name, action, message in (
    ("a stream that fails half-way", lambda: plain.validate(stream(2, True)),
     "Error: the data failed after 200000 rows: the disk is gone"),
    ("what is no table", lambda: plain.validate([1]), "Error: a list offers no Arrow stream"),
    ("one column", lambda: plain.validate(pa.chunked_array([[1]])),
     "Error: the data cannot be read as a table"),
    ("a column of mixed types", lambda: plain.validate(pd.DataFrame({"id": [1, "x"]})), "column id"),
    ("a type that the header lacks", lambda: ctdc.Contract("order.h", "odrer"), "struct odrer"),
    ("a rule that does not parse", lambda: ctdc.Contract("order.h", "order", "backwards"), "backwards"),
):
    text = failure_of(action)
    check(name, message in text, text)

subprocess.run(f"cp -R '{SOURCE}/python' package && chmod -R u+w package", shell=True, check=True)
done = subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-build-isolation",
                       "--no-deps",
                       "--target=site", "./package"], capture_output=True, text=True)
done = done if done.returncode else subprocess.run(
    [sys.executable, "-c", "import ctdc, importlib.metadata as m; ctdc.Contract('../order.h', 'order'); "
     "print('ctdc', m.version('ctdc'))"], cwd="site", capture_output=True, text=True)
version = subprocess.run([os.environ["CTDC"], "--version"], capture_output=True, text=True).stdout
check("pip installs it, under the version of ctdc", done.stdout == version, done)
