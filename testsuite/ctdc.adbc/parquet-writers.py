"""Parquet as pyarrow and pandas write it, and what they make of the files that ctdc writes."""
import os
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from checks import check, run

OK, DRIFT, BAD_VALUE, FAILED = 0, 1, 2, 4
MICROS = [1704164645123456, None, -1]
NANOS = [1704164645123456789, None, -1]
PEOPLE = {"id": pa.array([1, 2]), "zip": pa.array(["007", "a"]),
          "age": pa.array([36, None], pa.int32())}


def pipe(*arguments):
    return run(["env", "LD_LIBRARY_PATH=" + os.environ["ADBC_LIBDIR"], "pipe", *arguments])


def write(columns, path="in.parquet", **options):
    pq.write_table(pa.table(columns), path, **options)


def gives(name, pipeline, expected):
    status, text = pipe(pipeline, "in.parquet", "out.parquet")
    got = status == OK and pq.read_table("out.parquet").select(list(expected))
    check(name, got and got.to_pydict() == pa.table(expected).to_pydict(), f"{text}{got}")


def refused(name, status, words, pipeline, *arguments):
    result = pipe(pipeline, *(arguments or ("in.parquet", "out.parquet")))
    check(name, result[0] == status and words in result[1], result)


def times(counts, unit, zone="UTC"):
    return pa.array(counts, pa.timestamp(unit, zone))


write({"price": pa.array([Decimal("19.99")], pa.decimal256(40, 2))})
refused("a decimal of 40 digits is not a decimal of 5", DRIFT, "'price'", "scalars")
write({"f64": pa.array([Decimal("19.99")], pa.decimal256(40, 2))})
refused("nor a double", DRIFT, "'f64' is Arrow decimal 'd:40,2", "scalars")
write({**PEOPLE, "more": pa.array([Decimal("19.99"), None], pa.decimal256(40, 2))})
gives("and it may be left unread", "backward", PEOPLE)

for name, int96 in ("nanoseconds", False), ("INT96", True):
    options = {"use_deprecated_int96_timestamps": int96, "store_schema": False}
    whole = times(MICROS, "us").cast(pa.timestamp("ns", "UTC"))
    write({"utc": whole, "wall": whole.cast(pa.timestamp("ns"))}, **options)
    gives(f"{name} that are whole microseconds", "scalars",
          {"utc": times(MICROS, "us"), "wall": times(MICROS, "us", None)})
    write({"utc": times([0] * 3000 + NANOS, "ns")}, **options)
    refused(f"{name} are not cut", BAD_VALUE,
            "row 3001: field 'utc' of in.parquet has too many digits", "scalars")
    nanos = {"utc_ns": times(NANOS, "ns"), "wall_ns": times(NANOS, "ns", None)}
    write(nanos, **options)
    gives(f"{name} reach a field in nanoseconds", "moments", nanos)

    stops = pa.list_(pa.struct([("place", pa.string()), ("at", pa.timestamp("ns", "UTC")),
                                ("delay", pa.null())]))
    rows = [[], [{"place": "a", "at": 1000}, {"place": "b", "at": 2000}], [{"place": "c", "at": 0}]]
    write({"id": [1, 2, 3], "stops": pa.array(rows, stops)}, **options)
    gives(f"{name} and nulls inside a list", "journey", {"stops": pa.array(rows, stops)})
    rows[2][0]["at"] = 1
    write({"id": [1, 2, 3], "stops": pa.array(rows, stops)}, **options)
    refused(f"{name} inside a list are not cut", BAD_VALUE, "row 3: field 'stops[].at'", "journey")

last_day = times([253402214400000000], "us")
write({"utc": last_day, "utc_ns": last_day}, use_deprecated_int96_timestamps=True)
gives("INT96 in the year 9999", "scalars", {"utc": last_day})
refused("which nanoseconds cannot hold", BAD_VALUE, "is out of range", "moments")
write({"utc": times(MICROS, "us", None)})
refused("a local timestamp is not a UTC one", DRIFT, "'utc' is local_timestamp", "scalars")

write({"clock": pa.array([1000, 86399999999000], pa.time64("ns"))})
gives("a time in nanoseconds", "scalars", {"clock": pa.array([1, 86399999999], pa.time64("us"))})
write({"clock": pa.array([1000, 1001], pa.time64("ns"))})
refused("is not cut", BAD_VALUE, "row 2: field 'clock'", "scalars")

millis = {"clock": pa.array([1, None], pa.time32("ms")), "utc_ms": times([-1, 5], "ms"),
          "wall_ms": times([None, 5], "ms", None), "utc_ns": times([7, None], "ns")}
write(millis)
gives("milliseconds", "moments", millis)
os.rename("out.parquet", "in.parquet")
gives("a struct in milliseconds reads the file that it wrote", "moments", millis)
pipe("moments", "in.parquet", "out.parquet", "append")
check("and appends to it", pq.read_table("out.parquet").select(list(millis)).to_pydict()
      == {name: column.to_pylist() * 2 for name, column in millis.items()})

frame = pd.DataFrame({"id": [5, 1, 2], "zip": ["x", "007", "a"], "age": [None] * 3})
frame.iloc[[1, 2]].to_parquet("in.parquet", index=True)
check("pandas writes an index, and a column with no type",
      pq.read_schema("in.parquet").names[3:] == ["__index_level_0__"]
      and pq.read_schema("in.parquet").field("age").type == pa.null())
gives("which give the same rows", "person", {**PEOPLE, "age": pa.nulls(2)})
write({**PEOPLE, "zip": pa.nulls(2)})
refused("unless the field is required", BAD_VALUE, "row 1: field 'zip'", "person")
write({"ints": pa.nulls(2), "words": pa.array([[], [None]]), "price": pa.nulls(2)})
gives("lists with no type", "lists", {"ints": pa.nulls(2), "words": pa.array([[], [None]])})

twice = pa.StructArray.from_arrays([pa.array(["a"]), pa.array([1], pa.int32()), pa.array([2])],
                                   ["city", "zip", "zip"])
write({"address": twice})
refused("two members of one name", DRIFT, "[ctdc-duplicate]", "nested")


def with_id(name, type_, number, **options):
    return pa.field(name, type_, metadata={"PARQUET:field_id": str(number)}, **options)


event = pa.struct([with_id("at", pa.int16(), 7),
                   with_id("tags", pa.list_(with_id("element", pa.string(), 9)), 8)])
schema = pa.schema([
    with_id("id", pa.int64(), 1),
    with_id("address", pa.struct([with_id("city", pa.string(), 3), with_id("zip", pa.int32(), 4)]), 2),
    with_id("events", pa.list_(with_id("element", event, 6)), 5),
    with_id("metrics", pa.map_(with_id("key", pa.int32(), 11, nullable=False),
                               with_id("value", pa.int32(), 12)), 10),
], metadata={"owner's": "é\\ '\x00\"", "empty": ""})
account = pa.Table.from_pylist([{"id": 1, "address": {"city": "a"}, "metrics": [(1, 2)],
                                 "events": [{"at": 1, "tags": ["x"]}]}], schema)
for path in "in.parquet", "old.parquet":
    pq.write_table(account, path, compression="zstd")
result = pipe("nested", "in.parquet", "old.parquet", "append")
new = pq.ParquetFile("old.parquet")
check("an append adds the rows", new.read().to_pylist() == account.to_pylist() * 2, result)
check("and keeps the field ids",
      all(f"field_id={number} " in str(new.schema) for number in range(1, 13)), new.schema)
check("the metadata", new.metadata.metadata == pq.read_metadata("in.parquet").metadata)
check("and the compression", new.metadata.row_group(0).column(0).compression == "ZSTD")


def cannot_append(name, words, pipeline, table, **options):
    for path in "in.parquet", "old.parquet":
        pq.write_table(table, path, **options)
    refused(name, FAILED, words, pipeline, "in.parquet", "old.parquet", "append")
    check(f"{name}: the file is as it was", run(["cmp", "in.parquet", "old.parquet"])[0] == 0)


people = pa.table(PEOPLE)
cannot_append("an append cannot keep REQUIRED", "column 'id' from REQUIRED to OPTIONAL", "person",
              people.cast(people.schema.set(0, pa.field("id", pa.int64(), nullable=False))))
cannot_append("or two kinds of compression", "compressed in different ways", "person", people,
              compression={"id": "gzip", "zip": "snappy", "age": "none"})
cannot_append("or INT96", "column 'at' from INT96", "nanos", pa.table({"at": times([1], "ns")}),
              use_deprecated_int96_timestamps=True)
cannot_append("or another unit", "in milliseconds to", "nanos", pa.table({"at": times([1], "ms")}))
