"""Runs a transform of <ctdc/spark.h> in mapInArrow. Each batch goes through a small pipeline,
whose source and sink are callbacks in Python."""
import ctypes
import os
import warnings
from ctypes import CFUNCTYPE, byref, c_int, c_size_t, c_uint, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Iterator, List, Tuple, Union

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from ctdc.errors import FAILED, OK, Error, Finding
from ctdc.installation import LIBCTDC, installed
from ctdc.library import PIN_LOOSE_NULLS, Library

from .shipping import ship, shipped
from .spark_types import for_spark

_OPEN = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_void_p)
_WRITE = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_void_p, c_void_p)
_PUBLISH = CFUNCTYPE(c_int, c_void_p, c_void_p, c_uint64, c_void_p)
_DISCARD = CFUNCTYPE(None, c_void_p, c_void_p)


class _Source(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("context", c_void_p), ("open", _OPEN), ("pin_flags", c_uint)]


class _Sink(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("context", c_void_p), ("write", _WRITE),
                ("publish", _PUBLISH), ("discard", _DISCARD)]


def _run(library: Library, symbol: str, rows: pa.Table) -> Tuple[pa.Table, List[Finding]]:
    """Gives the new rows, and any warnings."""
    written: List[pa.Table] = []

    def open_rows(_context: Any, _request: Any, stream: int, _report: Any) -> int:
        rows.to_reader()._export_to_c(stream)
        return OK

    def take_rows(_context: Any, _request: Any, stream: int, _pending: Any, _report: Any) -> int:
        try:
            written.append(pa.RecordBatchReader._import_from_c(stream).read_all())
        except (pa.ArrowException, OSError):
            return FAILED  # the pipeline has the cause
        return OK

    source = _Source(ctypes.sizeof(_Source), None, _OPEN(open_rows), PIN_LOOSE_NULLS)
    sink = _Sink(ctypes.sizeof(_Sink), None, _WRITE(take_rows), _PUBLISH(lambda *_: OK),
                 _DISCARD(lambda *_: None))
    findings = library.require(symbol, byref(source), byref(sink))
    return written[0], findings


def _load(libctdc: str, name: str) -> Library:
    """Once libctdc is loaded, the loader does not look for it on the executor's disk."""
    ctypes.CDLL(shipped(libctdc))
    return Library(shipped(name))


class Transform:
    """The function that CTDC_SPARK_TRANSFORM names in the shared library at `library`."""

    def __init__(self, library: Union[str, "os.PathLike[str]"], function: str) -> None:
        self._path, self._function = library, function
        self._library = Path(library).read_bytes()
        self._libctdc = installed(LIBCTDC).read_bytes()

    def apply(self, frame: DataFrame) -> DataFrame:
        """Gives the transform's rows. Raises Drift at once if the columns are not its input's."""
        context = frame.sparkSession.sparkContext
        libraries = ship(context, self._libctdc), ship(context, self._library)
        symbol = f"ctdc_spark_{self._function}_"
        library = _load(*libraries)
        if not hasattr(library.c, symbol):
            raise Error(f"{self._path} has no CTDC_SPARK_TRANSFORM({self._function}, ...)")
        empty, findings = _run(library, symbol, pa.Table.from_batches(
            [], to_arrow_schema(frame.schema)))
        for finding in findings:
            warnings.warn(finding.message, stacklevel=2)
        output = pa.schema(list(for_spark(pa.struct(list(empty.schema)))))
        names = frame.columns

        def transform(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            loaded = _load(*libraries)
            for batch in batches:
                rows, _ = _run(loaded, symbol, pa.Table.from_arrays(batch.columns, names))
                yield from rows.cast(output).to_batches()

        plain = frame.toDF(*(f"c{index}" for index in range(len(names))))
        return plain.mapInArrow(transform, from_arrow_schema(output, prefer_timestamp_ntz=True))
