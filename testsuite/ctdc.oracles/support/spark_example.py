"""examples/spark, built by its Makefile and run in Spark."""
import importlib
import os
import shutil
import subprocess
import sys

from pyspark.sql.types import StructType

from native import LIBDIR, SOURCE, check

ORDER = "id long, note string, customer string, lines array<struct<quantity: int, cents: long>>"


def failure_of(action):
    try:
        action()
    except Exception as error:
        return str(error)
    return "no error"


def build():
    for name in ("Makefile", "billing.c", "billing.py", "job.py"):
        shutil.copy(f"{SOURCE}/examples/spark/{name}", ".")
    with open("libctdc.pc", "w") as description:
        description.write(f"Name: libctdc\nDescription: not installed\nVersion: 0\n"
                          f"Cflags: -I{SOURCE}/include\nLibs: -L{LIBDIR} -lctdc\n")
    subprocess.run(["make", "-s", "CC=" + os.environ["TARGET_CC"]], check=True,
                   env=dict(os.environ, MAKEFLAGS="", PKG_CONFIG_PATH=os.getcwd(),
                            CFLAGS=os.environ["TEST_CFLAGS"]))
    sys.path.insert(0, os.getcwd())
    return importlib.import_module("job")


def check_example(spark):
    job = build()
    orders = [(i, "unread", f"c{i}", [(2, i), (1, 5)][:i % 3]) for i in range(2500)]
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "1000")
    spark.createDataFrame(orders, ORDER).repartition(2).write.parquet("orders")
    job.main("orders", "invoices")
    invoices = sorted(map(tuple, spark.read.parquet("invoices").collect()))
    check("a C transform runs in mapInArrow",
          invoices == [(i, f"c{i}", [0, 2 * i, 2 * i + 5][i % 3]) for i in range(2500)],
          invoices[:5])

    frame = spark.read.parquet("orders")
    reordered = StructType(job.INVOICE.fields[::-1])
    cases = {
        "a renamed input column stops it on the driver":
            (lambda: job.bill(frame.withColumnRenamed("customer", "client")),
             "missing field 'customer'"),
        "so does an output in another order": (lambda: job.bill(frame, reordered), "[ctdc-order]"),
        "a null stops the task":
            (lambda: job.bill(spark.createDataFrame([(1, "", "a", [(None, 1)])], ORDER)).collect(),
             "row 1: field 'lines[].quantity'"),
    }
    for name, (action, message) in cases.items():
        text = failure_of(action)
        check(name, message in text, text)
