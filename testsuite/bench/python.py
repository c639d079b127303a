"""Each side gets the orders of validate.sh in its own form, and only the check is timed."""
import importlib
import os
import time

import numpy as np
import pandera.pandas as pandera
import pyarrow as pa
import pyarrow.compute as pc

from installed import install
from measure import figure
from support.pandera_orders import SCHEMA

COUNT = 10_000_000


def orders():
    """The last row breaks each rule, so that each side shows that it has read to the end."""
    row = np.arange(COUNT)
    chance = np.random.default_rng(1)
    table = pa.table({
        "id": row * 7919 % COUNT,
        "email": pc.binary_join_element_wise("user", pa.array(row).cast(pa.string()), "@example.com", ""),
        "country": pa.array(["NO", "SE", "DK"]).take(row % 3),
        "quantity": chance.integers(1, 1000, COUNT, np.int32),
        "status": pa.array(["NEW", "PAID", "SENT"]).take(row // 7 % 3),
        "weight": pa.array(chance.random(COUNT), mask=row % 10 == 0),
        "placed": pa.array(chance.integers(16000, 20000, COUNT, np.int32)).cast(pa.date32())})
    broken = {**table.slice(0, 1).to_pylist()[0], "email": "nobody", "country": "NOR", "quantity": 0,
              "status": "LOST"}
    return pa.concat_tables([table, pa.Table.from_pylist([broken], table.schema)])


def with_ctdc():
    result = contract.validate(table)
    assert (result.good.num_rows, result.bad.num_rows) == (COUNT, 1)
    return len(result.findings)


def with_pandera():
    try:
        SCHEMA.validate(frame, lazy=True, inplace=True)
    except pandera.errors.SchemaErrors as errors:
        return len(errors.failure_cases)


def seconds(check):
    """By the wall clock, and of CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    assert check() == 5
    return time.perf_counter() - wall, time.process_time() - cpu


install()
header = os.path.join(os.path.dirname(__file__), "support", "order.h")
contract = importlib.import_module("ctdc").Contract(header, "struct order")
table = orders()
frame = table.to_pandas(date_as_object=False).astype({"quantity": "int64", "placed": "datetime64[ns]"})
runs = np.array([(seconds(with_ctdc), seconds(with_pandera)) for _ in range(3)])
(ours, our_cpu), (theirs, their_cpu) = runs.min(axis=0)
figure("the Python module, 10 million rows in memory, against pandera",
       f"{ours / theirs:.2f}x ({ours:.2f} s, {theirs:.2f} s; CPU {our_cpu:.2f} s, {their_cpu:.2f} s)",
       "at most 0.2x", ours <= 0.2 * theirs)
