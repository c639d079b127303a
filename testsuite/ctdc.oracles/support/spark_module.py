"""The module ctdc_spark and examples/spark."""
import glob
import importlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from installed import failure_of, install
from native import SOURCE, check

ORDER = "id long, note string, customer string, lines array<struct<quantity: int, cents: long>>"

HEADER = """
#include <ctdc.h>
#include <stdint.h>

enum status { STATUS_NEW, STATUS_PAID };
struct card { const char *number CTDC_UNIQUE; };

struct sale {
    int64_t id CTDC_UNIQUE CTDC_RANGE(0, 1000000);
    const char *email CTDC_NAME("e.mail") CTDC_PATTERN("[^@ ]+@[^@ ]+");
    char country[3];
    enum status status;
    CTDC_MAYBE(struct card) card;
    CTDC_LIST(int32_t) counts CTDC_RANGE(1, 9);
    ctdc_date day;
};

struct reading {
    uint32_t id CTDC_UNIQUE;
    CTDC_MAYBE(double) level CTDC_RANGE(0, 10);
    _Bool is_ok;
    ctdc_timestamp at;
    ctdc_date day; /* a partition */
};
"""

READINGS = {"day=2024-03-01/0.csv": """id,level,is_ok,at
1, 1.5 ,yes,2024-03-01 12:00:00+01
2,heavy,no,2024-02-30 00:00:00Z
1.7,11,,2024-03-01 00:00:00Z
""", "day=2024-03-02/1.csv": """id,level,is_ok,at
01,,true,2024-03-02 00:00:00Z
4294967295,,f,2024-03-02 00:00:00Z
-1,,maybe,2024-03-02 00:00:00Z
"""}

SAMPLER = """
#include <ctdc/spark.h>

struct in { int64_t id; };
struct out { uint64_t big; uint8_t pair[2]; int16_t trio[3]; ctdc_timestamp_millis at; };

static ctdc_action sample(const struct in *in, struct out *out, ctdc_call *call)
{
    (void)call;
    *out = (struct out){UINT64_MAX - (uint64_t)in->id, {1, 255}, {1, 2, 3}, 1};
    return CTDC_KEEP;
}

CTDC_SPARK_TRANSFORM(sample, struct in, struct out);
"""


def build_examples(prefix):
    os.environ.update(MAKEFLAGS="", CFLAGS=os.environ["TEST_CFLAGS"])
    sys.path.insert(0, os.getcwd())
    for name in "Makefile", "billing.c", "billing.h", "job.py":
        shutil.copy(f"{SOURCE}/examples/spark/{name}", ".")
    subprocess.run(["make", "-s"], check=True)
    subprocess.run([*shlex.split(os.environ["CC"]), "-fplugin=" + os.environ["CTDC_PLUGIN"],
                    f"-I{SOURCE}/include", "-shared", "-fPIC", "-o", "sampler.so", "-xc", "-",
                    f"-L{prefix}", "-lctdc"], input=SAMPLER, text=True, check=True)


def write_sales():
    """Two files of one size, so that Spark reads them in order. `row` is no field of a sale."""
    rows = [{"row": i, "id": i, "e.mail": "a@b", "country": "NO", "status": "NEW", "counts": [1],
             "card": {"number": str(i)} if i % 2 else None, "day": date(2024, 3, 1)}
            for i in range(3000)]
    faults = {2: {"e.mail": "none"}, 3: {"country": "NOR", "status": "LOST"}, 4: {"id": -1},
              1100: {"counts": [1, 0]}, 1499: {"day": None}, 1500: {"id": 7}, 1501: {"id": -1},
              1502: {"id": 2, "e.mail": None}, 2900: {"card": {"number": "9"}}, 2999: {"id": 2998}}
    for index, changes in faults.items():
        rows[index].update(changes)
    table = pa.Table.from_pylist(rows)
    table = table.set_column(5, "counts", table["counts"].cast(pa.list_(pa.int32())))
    os.mkdir("sales")
    for part in 0, 1:
        pq.write_table(table.slice(part * 1500, 1500), f"sales/{part}.parquet")
    with open("sale.h", "w") as header:
        header.write(HEADER)
    return set(faults)


def check_against_command(name, found, type_name, folder, rows_in_a_file):
    if not os.environ["ADBC_LIBDIR"]:
        print("MISSING: the ADBC driver manager")
        return
    done = subprocess.run(
        [os.environ["CTDC"], "validate", "--format=json", "--policy=backward", "sale.h", type_name,
         folder], stdout=subprocess.PIPE,
        env=dict(os.environ, LD_LIBRARY_PATH=os.environ["ADBC_LIBDIR"]))
    expected = sorted((rows_in_a_file * int(os.path.basename(fault["file"])[0]) + fault["row"] - 1,
                       fault["path"], fault["kind"]) for fault in json.loads(done.stdout)["findings"])
    check(name, found == expected, (found, expected))


def check_text(spark, ctdc_spark):
    parts = []
    for name, text in READINGS.items():
        os.makedirs(os.path.dirname(f"readings/{name}"))
        with open(f"readings/{name}", "w") as file:
            file.write(text)
        parts.append(spark.read.options(header=True, basePath="readings").csv(f"readings/{name}"))
    frame = parts[0].union(parts[1])
    contract = ctdc_spark.Contract("sale.h", "struct reading")
    text = failure_of(lambda: contract.validate(frame))
    check("text is not a number unless it is to be parsed", "field 'id' is string" in text, text)
    result = contract.validate(frame, parse_text=True)
    good = sorted((*row[:3], row.at.astimezone(timezone.utc), row.day) for row in result.good.collect())
    check("good rows have their parsed values", good == [
        (1, 1.5, True, datetime(2024, 3, 1, 11, tzinfo=timezone.utc), date(2024, 3, 1)),
        (2**32 - 1, None, False, datetime(2024, 3, 2, tzinfo=timezone.utc), date(2024, 3, 2))], good)
    faults = {row.id: row.ctdc_faults for row in result.bad.collect()}
    check("bad rows keep their text, and say why", set(faults) == {"2", "1.7", "01", "-1"} and
          "field 'id' is '1.7', which is not a whole number" in faults["1.7"][0].message, faults)
    found = sorted((index, fault.path, fault.kind)
                   for index, text in enumerate(["1", "2", "1.7", "01", "4294967295", "-1"])
                   for fault in faults.get(text, []))
    check_against_command("the faults of CSV are those that ctdc validate finds", found,
                          "struct reading", "readings", 3)
    result.unpersist()

    os.makedirs("torn/day=2024-03-01")
    with open("torn/day=2024-03-01/0.csv", "w") as file:
        file.write('id,note,amount\n1,"a ""b"",\nC:\\",2.50\n2,c,1,234.50\n3,d\n')
    with open("torn.h", "w") as header:
        header.write("#include <ctdc.h>\n"
                     "struct row { long id; const char *note; CTDC_MAYBE(double) amount; ctdc_date day; };")
    result = ctdc_spark.Contract("torn.h", "row").validate(ctdc_spark.read_csv(spark, "torn"),
                                                           parse_text=True)
    good = [tuple(row) for row in result.good.collect()]
    check("read_csv changes no value", good == [(1, 'a "b",\nC:\\', 2.5, date(2024, 3, 1))], good)
    lines = [row.ctdc_faults[0].message.rpartition(": ")[2].strip() for row in result.bad.collect()]
    check("and a row with too many or too few cells is bad", lines == ["2,c,1,234.50", "3,d"], lines)
    result.unpersist()


def check_validation(spark, ctdc_spark):
    planted = write_sales()
    parts = [spark.read.parquet(path) for path in sorted(glob.glob("sales/*"))]
    frame = parts[0].union(parts[1])
    contract = ctdc_spark.Contract("sale.h", "struct sale", policy="backward")
    result = contract.validate(frame)
    bad = result.bad.collect()
    check("the bad rows are those with a planted fault", {row.row for row in bad} == planted, bad)
    good = result.good.collect()
    check("and every other row is good, with its own columns",
          sorted(row.row for row in good) == sorted(set(range(3000)) - planted)
          and result.good.schema.simpleString() == frame.schema.simpleString())
    found = sorted((row.row, fault.path, fault.kind) for row in bad for fault in row.ctdc_faults)
    check("a value is unique across partitions", frame.rdd.getNumPartitions() == 2 and
          [fault[:2] for fault in found if fault[2] == "unique"]
          == [(1500, "id"), (1502, "id"), (2900, "card.number"), (2999, "id")], found)
    check_against_command("the faults of Parquet are those that ctdc validate finds", found,
                          "struct sale", "sales", 1500)
    result.unpersist()

    for name, action, message in (
        ("a renamed column is drift, on the driver",
         lambda: contract.validate(frame.withColumnRenamed("country", "county")),
         "Drift: 'Arrow schema' breaks contract 'struct sale' (backward): missing field 'country'"),
        ("a type that the header lacks", lambda: ctdc_spark.Contract("sale.h", "struct sail"),
         "struct sail"),
        ("a type's name is not code", lambda: ctdc_spark.Contract("sale.h", "int); int x = (1"),
         "is not the name of a type"),
        ("a rule that does not parse",
         lambda: ctdc_spark.Contract("sale.h", "struct sale", "backwards").validate(frame),
         "backwards"),
    ):
        text = failure_of(action)
        check(name, message in text, text)


def check_transforms(spark, ctdc_spark):
    orders = [(i, "unread", f"c{i}", [(2, i), (1, 5)][:i % 3]) for i in range(2500)]
    orders += [(7, "", "again", []), (2500, "", "", [(0, 1)])]
    spark.createDataFrame(orders, ORDER).coalesce(1).write.parquet("orders")
    importlib.import_module("job").main("orders", "invoices", "rejected")
    invoices = sorted(tuple(row.values()) for row in pq.read_table("invoices").to_pylist())
    check("the example bills the sound orders", invoices
          == [(i, f"c{i}", [0, 2 * i, 2 * i + 5][i % 3]) for i in range(2500) if i % 3], invoices[:5])
    check("and sets the others aside",
          sorted(pq.read_table("rejected")["customer"].to_pylist()) == ["", "again"])

    bill = ctdc_spark.Transform("libbilling.so", "bill")
    sample = ctdc_spark.Transform("sampler.so", "sample")
    misnamed = ctdc_spark.Transform("sampler.so", "simple")
    shutil.rmtree("prefix")
    os.remove("sampler.so")
    rows = sample.apply(spark.range(2, numPartitions=2)).collect()
    check("executors need only what is shipped, and types that Spark lacks are widened",
          [(*row[:3], row.at.astimezone(timezone.utc)) for row in rows]
          == [(Decimal(2**64 - 1 - i), b"\x01\xff", [1, 2, 3],
               datetime(1970, 1, 1, 0, 0, 0, 1000, timezone.utc)) for i in (0, 1)], rows)
    for name, action, message in (
        ("a transform's input is pinned on the driver", lambda: bill.apply(spark.range(1)),
         "Drift: 'source' breaks contract 'struct order' (backward): missing field 'customer'"),
        ("a function that the library lacks", lambda: misnamed.apply(spark.range(1)),
         "sampler.so has no CTDC_SPARK_TRANSFORM(simple"),
        ("a transform that fails stops the job", lambda: bill.apply(spark.createDataFrame(
            [(1, "", "a", [(2, 2**62)])], ORDER).coalesce(1)).collect(), "order 1 overflows"),
    ):
        text = failure_of(action)
        check(name, message in text, text)


def check_module(spark):
    build_examples(install())
    ctdc_spark = importlib.import_module("ctdc_spark")
    spark.conf.set("spark.sql.execution.arrow.maxRecordsPerBatch", "1000")
    for checks in check_validation, check_text, check_transforms:
        checks(spark, ctdc_spark)
