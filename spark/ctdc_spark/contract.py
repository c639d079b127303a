"""Validates a DataFrame against a struct of a C header."""
import os
import re
import shlex
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, List, Optional, Sequence, Tuple, Union

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from .library import Error
from .reader import FAULT, Reader, ShippedContract
from .shipping import LIBCTDC, PARSER, installed, pkg_config, run, ship
from .spark_types import for_spark

FAULTS = "ctdc_faults"

_SHAPE_SOURCE = """
#include <ctdc.h>
CTDC_DESCRIBE(ctdc_spark_described, {0});
const ctdc_shape *const ctdc_spark_shape = &ctdc_spark_described;
const __SIZE_TYPE__ ctdc_spark_row_size = sizeof({0});
"""


@dataclass(frozen=True)
class Validation:
    """Each row is in one of the two. `bad` also has the column FAULTS."""

    good: DataFrame
    bad: DataFrame
    _checked: DataFrame

    def unpersist(self) -> None:
        """Frees the checked rows, which Spark keeps so that both halves come from one pass."""
        self._checked.unpersist()


class Contract:
    """The struct `type_name` of the C header `header`, which is compiled with `flags`."""

    def __init__(self, header: Union[str, "os.PathLike[str]"], type_name: str,
                 policy: str = "exact", flags: Sequence[str] = ()) -> None:
        if not re.fullmatch(r"(struct\s+)?\w+", type_name):
            raise Error(f"{type_name!r} is not the name of a type, such as 'struct order'")
        self._rule = policy
        self._libctdc = installed(LIBCTDC)
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, "shape.so")
            run([*shlex.split(os.environ.get("CC", "gcc")),
                 *shlex.split(pkg_config("--cflags", "ctdc")), *flags, "-shared", "-fPIC", "-o",
                 str(library), "-include", os.path.abspath(header), "-xc", "-"],
                _SHAPE_SOURCE.format(type_name))
            self._shape = library.read_bytes()

    def validate(self, frame: DataFrame, parse_text: bool = False) -> Validation:
        """Splits the rows. Raises Drift at once if the columns break the contract.

        With `parse_text`, a column of strings may feed a number, a bool, a date or a time."""
        if FAULTS in (name.lower() for name in frame.columns):
            raise Error(f"the DataFrame already has a column {FAULTS}; drop it first")
        context = frame.sparkSession.sparkContext
        contract = ShippedContract(ship(context, self._libctdc), ship(context, self._shape),
                                   ship(context, installed(PARSER)) if parse_text else None,
                                   self._rule)
        schema = to_arrow_schema(frame.schema)
        reader = Reader(contract, schema)
        for finding in reader.warnings:
            warnings.warn(finding.message, stacklevel=2)
        checked = _with_faults(frame, contract, reader)
        checked = _with_repeats(checked, self._keys(reader, schema)).persist()
        indices = range(len(schema))
        is_good = F.size(FAULTS) == 0
        good = checked.where(is_good).select([_value(reader, index) for index in indices])
        bad = checked.where(~is_good).select(*(f"given{index}" for index in indices), FAULTS)
        return Validation(good.toDF(*frame.columns), bad.toDF(*frame.columns, FAULTS), checked)

    def _keys(self, reader: Reader, schema: pa.Schema) -> List[Tuple[str, Column]]:
        """The path of each unique field, and the column that feeds it."""
        unique = reader.unique_paths()
        keys = []
        for index, field in enumerate(reader.fields):
            for names in _leaves(field) if field is not None else ():
                path = ".".join(names)
                if path not in unique:
                    continue
                if len(names) > 1 and re.search("rename|position", self._rule):
                    raise Error(f"cannot tell which column feeds the unique field '{path}' under "
                                f"'{self._rule}'. Inside a struct, such a field must pair by name")
                column = _member(_value(reader, index), schema[index].type, names[1:])
                if column is not None:
                    keys.append((path, column))
        return keys


def _value(reader: Reader, index: int) -> Column:
    return F.col(f"parsed{index}" if index in reader.parsed else f"given{index}")


def _leaves(field: pa.Field) -> List[List[str]]:
    if not pa.types.is_struct(field.type):
        return [[field.name]]
    return [[field.name, *names] for child in field.type for names in _leaves(child)]


def _member(column: Column, type_: pa.DataType, names: List[str]) -> Optional[Column]:
    """None if the struct lacks it."""
    if not names:
        return column
    for child in sorted(type_, key=lambda child: bool(child.name != names[0])):
        if child.name.lower() == names[0].lower():
            return _member(column.getField(child.name), child.type, names[1:])
    return None


def _with_faults(frame: DataFrame, contract: ShippedContract, pinned: Reader) -> DataFrame:
    """Its columns are named by their index, since Spark takes a dot in a name for a path."""
    names = frame.columns
    given = frame.toDF(*(f"given{index}" for index in range(len(names))))
    added = pa.schema([*((f"parsed{index}", for_spark(field.type))
                         for index, field in pinned.parsed.items()), (FAULTS, pa.list_(FAULT))])

    def check(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        reader = None
        for batch in batches:
            named = pa.RecordBatch.from_arrays(batch.columns, names)
            reader = reader or Reader(contract, named.schema)
            parsed, faults = reader.check(named)
            values = [column.cast(for_spark(column.type)) for column in parsed]
            yield pa.RecordBatch.from_arrays([*batch.columns, *values, faults],
                                             [*batch.schema.names, *added.names])

    return given.mapInArrow(check, StructType(
        [*given.schema.fields, *from_arrow_schema(added, prefer_timestamp_ntz=True).fields]))


def _with_repeats(frame: DataFrame, keys: List[Tuple[str, Column]]) -> DataFrame:
    """Adds a fault to every row but the first of those that share a key, in any partition."""
    place = F.col("place")
    frame = frame.withColumn("place", F.monotonically_increasing_id())
    for path, key in keys:
        is_unsound = F.array_contains(F.col(FAULTS).getField("path"), path)
        # Each null is a group of its own, or all of them would go to one task.
        group = Window.partitionBy(key, F.when(key.isNull(), place)).orderBy(place)
        repeat = F.struct(F.lit("unique").alias("kind"), F.lit(path).alias("path"),
                          F.lit(f"field '{path}' repeats an earlier value [ctdc-unique]")
                          .alias("message"))
        frame = frame.withColumn(
            FAULTS, F.when((F.row_number().over(group) > 1) & ~is_unsound,
                           F.concat(FAULTS, F.array(repeat))).otherwise(F.col(FAULTS)))
    return frame.drop("place")
