"""Validates any Arrow stream, as ctdc validate does a file."""
import os
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, List, Optional, Sequence, Tuple, Union

import pyarrow as pa

from .checking import PARTS, Check, Rule
from .errors import Error, Finding
from .fitting import without_views
from .installation import LIBCTDC, compile_shape, installed
from .library import Library
from .reader import FAULT, FAULTS, fault_column, load_shape

_ROWS_AT_ONCE = 1 << 17
_DRIFT_IN_A_ROW = 20  # findings about columns, which are repeated for each bad row


@dataclass(frozen=True)
class Validation:
    """Each row is in `good` or in `bad`, which also has the column FAULTS."""

    good: pa.Table
    bad: pa.Table
    findings: List[Finding]
    unlisted: int  # findings that were only counted
    conforms: bool


class _Rows:
    """Gathers batches in memory, or in a file that is mapped once it is whole."""

    def __init__(self, schema: pa.Schema, folder: Optional[str], name: str) -> None:
        self._schema = schema
        self._batches: List[pa.RecordBatch] = []
        self._path = os.path.join(folder, name) if folder else None
        self._file = pa.ipc.new_stream(self._path, schema) if folder else None

    def add(self, table: pa.Table) -> None:
        if self._file:
            self._file.write_table(table)
        else:
            self._batches += table.to_batches()

    def table(self) -> pa.Table:
        if not self._file:
            return pa.Table.from_batches(self._batches, self._schema)
        self._file.close()
        return pa.ipc.open_stream(pa.memory_map(self._path)).read_all()


def _open(data: Any) -> pa.RecordBatchReader:
    if not hasattr(data, "__arrow_c_stream__"):
        raise Error(f"a {type(data).__name__} offers no Arrow stream; give a table of pyarrow, "
                    "pandas, Polars or DuckDB, or a reader of batches")
    try:
        stream = data if isinstance(data, pa.RecordBatchReader) else pa.RecordBatchReader.from_stream(data)
    except Exception as error:
        raise Error(f"the data cannot be read as a table of Arrow: {error}") from error
    if FAULTS in stream.schema.names:
        raise Error(f"the data already has a column {FAULTS}; drop it first")
    return stream


def _slices(stream: pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
    rows = 0
    try:
        for batch in stream:
            rows += batch.num_rows
            for start in range(0, batch.num_rows, _ROWS_AT_ONCE):
                yield batch.slice(start, _ROWS_AT_ONCE)
    except Exception as error:
        raise Error(f"the data failed after {rows} rows: {error}") from error


def _split(table: pa.Table, rows: List[int]) -> Tuple[pa.Table, pa.Table]:
    """The other rows, and those."""
    flags = bytearray(b"\1") * table.num_rows
    for row in rows:
        flags[row] = 0
    keeps = pa.Array.from_buffers(pa.uint8(), len(flags), [None, pa.py_buffer(flags)]).cast(pa.bool_())
    plain = table.cast(pa.schema(without_views(pa.struct(table.schema))))
    return plain.filter(keeps).cast(table.schema), plain.take(rows).cast(table.schema)


class Contract:
    """The struct `type_name` of the C header `header`, which is compiled with `flags`."""

    def __init__(self, header: Union[str, "os.PathLike[str]"], type_name: str,
                 policy: Optional[str] = None, flags: Sequence[str] = ()) -> None:
        library = Library(str(installed(LIBCTDC)))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "shape.so")
            path.write_bytes(compile_shape(header, type_name, flags))
            self._rule = Rule(library, load_shape(str(path)), policy)
        self.unchecked = self._rule.pin.unchecked()

    def validate(self, data: Any, max_findings: int = 1000) -> Validation:
        """`data` is anything that has `__arrow_c_stream__`. Raises Error if it cannot all be read.

        The rows of a reader wait in temporary files, so more rows need no more memory."""
        stream = _open(data)
        is_in_memory = type(data).__name__ in ("Table", "RecordBatch", "DataFrame")
        findings: List[Finding] = []
        count, conforms = 0, True
        with tempfile.TemporaryDirectory(prefix="ctdc-") as folder:
            good = _Rows(stream.schema, None if is_in_memory else folder, "good")
            bad = _Rows(stream.schema.append(pa.field(FAULTS, pa.list_(FAULT))),
                        None if is_in_memory else folder, "bad")
            for part in self.validate_batches(stream):
                good.add(part.good)
                bad.add(part.bad)
                findings += part.findings[:max_findings - len(findings)]
                count += len(part.findings)
                conforms &= part.conforms
            return Validation(good.table(), bad.table(), findings, count - len(findings), conforms)

    def validate_batches(self, data: Any) -> Iterator[Validation]:
        """The same, a part at a time, and keeping none. The first part has no rows, and has the
        findings about the columns."""
        stream = _open(data)
        for words in self.unchecked:
            warnings.warn(f"not checked: {words}", stacklevel=2)
        check = Check(self._rule, stream.schema)
        drift = [finding for finding in check.about_columns if finding.status][:_DRIFT_IN_A_ROW]
        nothing = pa.Table.from_batches([], stream.schema)
        none_bad = nothing.append_column(FAULTS, fault_column([]))
        yield Validation(nothing, none_bad, check.about_columns, 0, not drift)
        with ThreadPoolExecutor(min(PARTS, pa.cpu_count())) as threads:
            for batch in _slices(stream):
                faults = check.faults(batch, threads)
                rows = list(range(batch.num_rows)) if drift else sorted(faults)
                good, bad = pa.Table.from_batches([batch]), none_bad
                if rows:
                    good, bad = _split(good, rows)
                    reasons = [drift + faults.get(row, []) for row in rows]
                    bad = bad.append_column(FAULTS, fault_column(reasons))
                findings = [found for row in rows for found in faults.get(row, ())]
                yield Validation(good, bad, findings, 0, not rows)
