"""Finds the faults of Arrow batches, with libctdc's pins and readers."""
import ctypes
from collections import defaultdict
from ctypes import byref, c_bool, c_char_p, c_int64, c_size_t, c_void_p
from typing import DefaultDict, Dict, List, Optional, Sequence

import pyarrow as pa

from .errors import BAD_VALUE, Finding
from .library import SCHEMA_WORDS, ArrowStruct, Handle, Library

FAULTS = "ctdc_faults"
FAULT = pa.struct([("kind", pa.string()), ("path", pa.string()), ("message", pa.string())])

Faults = Dict[int, List[Finding]]  # by the index of the row in its batch


def load_shape(path: str) -> c_void_p:
    """From a library that compile_shape made."""
    return c_void_p.in_dll(ctypes.CDLL(path), "ctdc_python_shape")


def fault_column(rows: Sequence[Sequence[Finding]]) -> pa.Array:
    """The column FAULTS, from the findings of each row."""
    return pa.array([[(fault.kind, fault.path, fault.message.removeprefix(f"row {fault.row}: "))
                      for fault in faults] for faults in rows], pa.list_(FAULT))


class Pin(Handle):
    def __init__(self, library: Library) -> None:
        super().__init__(library, "ctdc_pin_free")

    def pair(self, schema: pa.Schema) -> List[Optional[pa.Field]]:
        """The field that each column feeds, or None."""
        with ArrowStruct(SCHEMA_WORDS) as derived:
            self.library.require("ctdc_pin_schema", self, derived)
            fields = pa.Schema._import_from_c(derived.address)
        indices = (c_int64 * len(schema))()
        with ArrowStruct.of(schema) as columns:
            self.library.require("ctdc_pin_pair", self, columns, indices)
        return [fields[index] if index >= 0 else None for index in indices]

    def unchecked(self) -> List[str]:
        """The conditions of an imported schema that its header cannot state."""
        notes: List[str] = []

        def tell(path: Optional[bytes], words: bytes) -> None:
            notes.append(words.decode() + (f", in field '{path.decode()}'" if path else ""))

        self.library.require("ctdc_pin_unchecked_", self, ctypes.CFUNCTYPE(None, c_char_p, c_char_p)(tell))
        return notes

    def unique_paths(self) -> List[str]:
        function = self.library.c.ctdc_pin_unique
        function.restype = c_char_p
        paths: List[str] = []
        while (path := function(self, c_size_t(len(paths)))) is not None:
            paths.append(path.decode())
        return paths


class Reader:
    """Reads batches of one schema, or raises Drift. Without `keys` it leaves uniqueness unchecked."""

    def __init__(self, pin: Pin, schema: pa.Schema, keys: Optional[Handle] = None) -> None:
        self._library = library = pin.library
        self._reader = Handle(library, "ctdc_reader_free", needs=(pin, keys))
        with ArrowStruct.of(schema) as columns:
            self.warnings = library.require("ctdc_reader_new", pin, columns, self._reader.place)
        library.c.ctdc_reader_use_keys(self._reader, keys)
        library.c.ctdc_pin_row_size_.restype = c_size_t
        self._row_size = library.c.ctdc_pin_row_size_(pin, byref(c_size_t()))
        self._rows = pa.allocate_buffer(1)
        self.rows_read = 0

    def sift(self, batch: pa.RecordBatch, refused: Faults) -> Faults:
        """`refused` has the values that could not be given their fields' types. Each has become a
        null, which is no second fault."""
        faults: DefaultDict[int, List[Finding]] = defaultdict(list, {
            row: list(found) for row, found in refused.items()})
        count = batch.num_rows
        if self._rows.size < count * self._row_size:
            self._rows = pa.allocate_buffer(count * self._row_size)
        with ArrowStruct.of(batch) as array:
            findings = self._library.require(
                "ctdc_reader_sift", self._reader, array, c_void_p(self._rows.address),
                c_size_t(self._row_size), (c_bool * count)(), allowing=BAD_VALUE)
        for finding in findings:
            row = finding.row - 1 - self.rows_read
            if finding.status == BAD_VALUE and all(finding.path != earlier.path
                                                   for earlier in refused.get(row, ())):
                faults[row].append(finding)
        self.rows_read += count
        return faults


def refusal(row: int, path: str, why: str) -> Finding:
    """`why` follows the name of the field."""
    return Finding(BAD_VALUE, "value", path, row, f"row {row}: field '{path}' {why} [ctdc-value]")
