"""Spark reads every export, ctdc reads what Spark writes, and the example job runs.

Spark also brings Avro's Java parser, which unlike Python's checks names and defaults."""
import json
import runpy
import shutil
from decimal import Decimal
from pathlib import Path

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql.types import StructType

from exports import exports
from spark import start_spark
from tools import SOURCE, export_header, import_schema, report, run

spark = start_spark()
java = spark.sparkContext._jvm


def refused_by(parse, schemas):
    problems = []
    for schema in schemas:
        try:
            parse(schema)
        except (Py4JError, PySparkException, AssertionError) as error:
            problems.append((str(error)[:300], schema))
    return problems


def parse_in_spark(schema):
    assert StructType.fromJson(schema).jsonValue() == schema
    parsed = java.org.apache.spark.sql.types.DataType.fromJson(json.dumps(schema))
    assert json.loads(parsed.json()) == schema


def parse_in_avro(schema):
    parser = getattr(java.org.apache.avro, "Schema$Parser")()
    parser.setValidateDefaults(True).parse(json.dumps(schema))


report("Spark accepts every export, in Python and in Scala",
       refused_by(parse_in_spark, exports("spark", 30)))
report("Avro's Java parser accepts every export", refused_by(parse_in_avro, exports("avro", 30)))
invalid = {"type": "record", "name": "r", "fields": [{"name": "a", "type": "int", "default": ""}]}
report("and refuses a wrong default", [] if refused_by(parse_in_avro, [invalid]) else [invalid])

written = spark.sql("""
    select 1Y as a, 1S, 1.50 as `unit price`, X'00' as b, current_date(), current_timestamp() as t,
        localtimestamp() as l, array(1, null) as c, map(1L, named_struct('größe', 1F)) as m
    """).schema.jsonValue()
again = export_header(import_schema(written, "--name", "row"), "row", "spark")
for field in written["fields"]:
    field["metadata"] = {}
report("a query's schema comes back the same", [] if again == written else [(written, again)])

for path in (SOURCE / "examples/spark-export").iterdir():
    shutil.copyfile(path, path.name)
built = run(["env", "MAKEFLAGS=", "make"])
assert built.returncode == 0, built.stderr
trades = runpy.run_path("job.py")["read_trades"](spark, str(Path("trades.jsonl").resolve()))
rows = [tuple(row) for row in trades.collect()]
expected = [(1, "ACME", Decimal("12.50"), 4000000000, "XNYS"),
            (2, "INIT", Decimal("0.07"), 10, None)]
report("the example job reads its rows", [] if rows == expected else [rows])
spark.stop()
