"""Finds the faults of Arrow batches, on the driver or in a task."""
import ctypes
from collections import defaultdict
from ctypes import byref, c_bool, c_char_p, c_int64, c_size_t, c_void_p
from typing import DefaultDict, Dict, List, NamedTuple, Optional, Tuple

import pyarrow as pa

from .cells import Parser
from .library import BAD_VALUE, PIN_LOOSE_NULLS, SCHEMA_WORDS, ArrowStruct, Library
from .shipping import shipped

FAULT = pa.struct([("kind", pa.string()), ("path", pa.string()), ("message", pa.string())])

_Faults = DefaultDict[int, List[Tuple[str, str, str]]]


class ShippedContract(NamedTuple):
    """All that a task needs to know. All but the rule are the names of shipped libraries."""

    libctdc: str
    shape: str
    parser: Optional[str]  # None if text stays text
    rule: str


class Reader:
    """Pins a schema, or raises Drift. It leaves uniqueness to its caller.

    `fields` has the field that each column feeds, or None. `parsed` has those whose column is text
    to be parsed, by the column's index."""

    def __init__(self, contract: ShippedContract, schema: pa.Schema) -> None:
        self._pin, self._reader = c_void_p(), c_void_p()
        self._rows_before = 0
        self._library = library = Library(shipped(contract.libctdc))
        shape = ctypes.CDLL(shipped(contract.shape))
        self._row_size = c_size_t.in_dll(shape, "ctdc_spark_row_size")
        library.require("ctdc_pin_new", c_void_p.in_dll(shape, "ctdc_spark_shape"),
                        contract.rule.encode(), PIN_LOOSE_NULLS, byref(self._pin))
        self.fields = self._pair(schema)
        self.parsed: Dict[int, pa.Field] = {}
        if contract.parser:
            self._parser = Parser(shipped(contract.parser))
            self.parsed = {index: field for index, field in enumerate(self.fields)
                           if field is not None and self._parser.width(field.type)
                           and schema[index].type in (pa.string(), pa.large_string())}
        for index, field in self.parsed.items():
            schema = schema.set(index, pa.field(schema[index].name, field.type))
        with ArrowStruct.of(schema) as columns:
            self.warnings = library.require("ctdc_reader_new", self._pin, columns,
                                            byref(self._reader))
        library.c.ctdc_reader_use_keys(self._reader, None)

    def __del__(self) -> None:
        if self._pin:
            self._library.c.ctdc_reader_free(self._reader)
            self._library.c.ctdc_pin_free(self._pin)

    def _pair(self, schema: pa.Schema) -> List[Optional[pa.Field]]:
        with ArrowStruct(SCHEMA_WORDS) as derived:
            self._library.require("ctdc_pin_schema", self._pin, derived)
            fields = pa.Schema._import_from_c(derived.address)
        indices = (c_int64 * len(schema))()
        with ArrowStruct.of(schema) as columns:
            self._library.require("ctdc_pin_pair", self._pin, columns, indices)
        return [fields[index] if index >= 0 else None for index in indices]

    def unique_paths(self) -> List[str]:
        function = self._library.c.ctdc_pin_unique
        function.restype = c_char_p
        paths: List[str] = []
        while (path := function(self._pin, c_size_t(len(paths)))) is not None:
            paths.append(path.decode())
        return paths

    def check(self, batch: pa.RecordBatch) -> Tuple[List[pa.Array], pa.Array]:
        """Gives the values of each column in `parsed`, and a list of faults for each row."""
        faults: _Faults = defaultdict(list)
        columns = list(batch.columns)
        for index, field in self.parsed.items():
            columns[index], refused = self._parser.parse(columns[index], field.type)
            for row, why in refused.items():
                faults[row].append(("value", field.name, f"field '{field.name}' {why} [ctdc-value]"))
        self._sift(pa.RecordBatch.from_arrays(columns, batch.schema.names), faults)
        lists: List[List[Tuple[str, str, str]]] = [[]] * batch.num_rows
        for row, found in faults.items():
            lists[row] = found
        return [columns[index] for index in self.parsed], pa.array(lists, pa.list_(FAULT))

    def _sift(self, batch: pa.RecordBatch, faults: _Faults) -> None:
        # A text that was refused has become a null, which is no second fault.
        refused = {(row, path) for row, found in faults.items() for _, path, _ in found}
        count = batch.num_rows
        rows = pa.allocate_buffer(max(count * self._row_size.value, 1))
        with ArrowStruct.of(batch) as array:
            findings = self._library.require(
                "ctdc_reader_sift", self._reader, array, c_void_p(rows.address), self._row_size,
                (c_bool * count)(), allowing=BAD_VALUE)
        for finding in findings:
            row = finding.row - 1 - self._rows_before
            if finding.status == BAD_VALUE and (row, finding.path) not in refused:
                message = finding.message.removeprefix(f"row {finding.row}: ")
                faults[row].append((finding.kind, finding.path, message))
        self._rows_before += count
