"""Validates a DataFrame against a struct of a C header."""
import os
import re
import warnings
from dataclasses import dataclass
from typing import Iterator, List, Optional, Sequence, Tuple, Union

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from ctdc import Error
from ctdc.installation import LIBCTDC, compile_shape, installed
from ctdc.reader import FAULT, FAULTS

from .csv_files import MALFORMED
from .reader import FrameReader, ShippedContract
from .shipping import ship
from .spark_types import for_spark

_PARSER = "ctdc/spark-cells.so"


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
        self._rule = policy
        self._libctdc = installed(LIBCTDC).read_bytes()
        self._shape = compile_shape(header, type_name, flags)

    def validate(self, frame: DataFrame, parse_text: bool = False) -> Validation:
        """Splits the rows. Raises Drift at once if the columns break the contract.

        With `parse_text`, a column of strings may feed a number, a bool, a date or a time."""
        if FAULTS in (name.lower() for name in frame.columns):
            raise Error(f"the DataFrame already has a column {FAULTS}; drop it first")
        context = frame.sparkSession.sparkContext
        contract = ShippedContract(ship(context, self._libctdc), ship(context, self._shape),
                                   ship(context, installed(_PARSER).read_bytes()) if parse_text else None,
                                   self._rule)
        has_lines = MALFORMED in frame.columns
        names = [name for name in frame.columns if name != MALFORMED]
        schema = to_arrow_schema(frame.drop(MALFORMED).schema)
        reader = FrameReader(contract, schema)
        for finding in reader.warnings:
            warnings.warn(finding.message, stacklevel=2)
        checked = _with_faults(frame, contract, reader)
        if has_lines:
            line = F.col(MALFORMED)
            words = F.concat(F.lit("is malformed, as its cells are not those of the header: "), line)
            checked = checked.withColumn(FAULTS, F.when(line.isNull(), F.col(FAULTS))
                                         .otherwise(F.array(_fault("value", "", words))))
        checked = _with_repeats(checked, self._keys(reader, schema)).persist()
        indices = range(len(schema))
        is_good = F.size(FAULTS) == 0
        good = checked.where(is_good).select([_value(reader, index) for index in indices])
        bad = checked.where(~is_good).select(*(f"given{index}" for index in indices), FAULTS)
        return Validation(good.toDF(*names), bad.toDF(*names, FAULTS), checked)

    def _keys(self, reader: FrameReader, schema: pa.Schema) -> List[Tuple[str, Column]]:
        """The path of each unique field, and the column that feeds it."""
        unique = reader.pin.unique_paths()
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


def _value(reader: FrameReader, index: int) -> Column:
    return F.col(f"parsed{index}" if index in reader.parsed else f"given{index}")


def _fault(kind: str, path: str, message: Column) -> Column:
    return F.struct(F.lit(kind).alias("kind"), F.lit(path).alias("path"), message.alias("message"))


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


def _with_faults(frame: DataFrame, contract: ShippedContract, pinned: FrameReader) -> DataFrame:
    """Its columns are named by their index, since Spark takes a dot in a name for a path."""
    places = [place for place, name in enumerate(frame.columns) if name != MALFORMED]
    names = [frame.columns[place] for place in places]
    labels = {place: f"given{index}" for index, place in enumerate(places)}
    given = frame.toDF(*(labels.get(place, MALFORMED) for place in range(len(frame.columns))))
    added = pa.schema([*((f"parsed{index}", for_spark(field.type))
                         for index, field in pinned.parsed.items()), (FAULTS, pa.list_(FAULT))])

    def check(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        reader = None
        for batch in batches:
            named = pa.RecordBatch.from_arrays(batch.select(places).columns, names)
            reader = reader or FrameReader(contract, named.schema)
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
        repeat = _fault("unique", path, F.lit(f"field '{path}' repeats an earlier value [ctdc-unique]"))
        frame = frame.withColumn(
            FAULTS, F.when((F.row_number().over(group) > 1) & ~is_unsound,
                           F.concat(FAULTS, F.array(repeat))).otherwise(F.col(FAULTS)))
    return frame.drop("place")
