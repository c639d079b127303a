"""Spark and pyarrow read the Parquet that ctdc writes, and ctdc reads theirs."""
import glob
import os
import shlex
import subprocess
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql.pandas.types import from_arrow_schema

from native import DRIFT, SUPPORT, check, compile_c
from samples import SAMPLES, random_rows, row_schema


def copy_rows(source, destination):
    return subprocess.run(["./copy-rows", source, destination], stdout=subprocess.PIPE, text=True,
                          env=dict(os.environ, LD_LIBRARY_PATH=os.environ["ADBC_LIBDIR"]))


def plain(row):
    """A row of Spark as pyarrow would give it."""
    values = row.asDict(recursive=True)
    return dict(values, at=row.at.astimezone(), data=bytes(row.data),
                metrics=sorted(row.metrics.items()))


def check_parquet(spark):
    if not os.environ["ADBC_LIBDIR"]:
        print("MISSING: the ADBC driver manager")
        return
    libdir = os.environ["top_builddir"] + "/lib/adbc/.libs"
    compile_c(SUPPORT + "/copy-rows.c", "copy-rows", *shlex.split(os.environ["TEST_CFLAGS"]),
              f"-L{libdir}", f"-Wl,-rpath,{libdir}", "-lctdc-adbc")
    rows = [dict(row, metrics=sorted(row["metrics"]))
            for row in SAMPLES + random_rows(Random(7), 5000)]
    table = pa.Table.from_pylist(rows, row_schema())
    pq.write_table(table, "theirs.parquet")
    result = copy_rows("theirs.parquet", "ours.parquet")
    check("ctdc reads pyarrow's Parquet", result.returncode == 0, result.stdout)
    check("pyarrow reads ctdc's", pq.read_table("ours.parquet").to_pylist() == rows)

    frame = spark.read.parquet("ours.parquet")
    signed = row_schema().set(2, pa.field("tiny", pa.int16()))
    check("Spark sees the contract's types",
          frame.schema.simpleString() == from_arrow_schema(signed).simpleString(), frame.schema)
    check("and every value", [plain(row) for row in frame.collect()] == rows)

    frame.write.parquet("spark")
    result = copy_rows(glob.glob("spark/*.parquet")[0], "ours.parquet")
    check("in Spark's Parquet, which has INT96, only the uint8 that it widened has drifted",
          result.returncode == DRIFT and result.stdout.count("[ctdc-type]") == 1
          and "field 'tiny' is int16, expected uint8" in result.stdout, result.stdout)

    nanos = row_schema().set(8, pa.field("at", pa.timestamp("ns", "UTC")))
    pq.write_table(table.cast(nanos), "nanos.parquet")
    result = copy_rows("nanos.parquet", "ours.parquet")
    check("UTC nanoseconds give the same rows", result.returncode == 0
          and pq.read_table("ours.parquet").to_pylist() == rows, result.stdout)
