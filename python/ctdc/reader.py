"""Finds the faults of Arrow batches, with libctdc's pins and readers."""
import ctypes
import itertools
import os
from concurrent.futures import Executor
from ctypes import byref, c_bool, c_char_p, c_int64, c_size_t, c_void_p
from typing import Dict, List, Optional, Sequence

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

    def row_size(self) -> int:
        self.library.c.ctdc_pin_row_size_.restype = c_size_t
        return int(self.library.c.ctdc_pin_row_size_(self, byref(c_size_t())))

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
    """Reads batches of one schema, or raises Drift. With no `folder` for the values of unique fields,
    it leaves uniqueness unchecked. Each of its `parts` reads some of the fields, and may have a thread."""

    def __init__(self, pin: Pin, schema: pa.Schema, folder: Optional[str] = None, parts: int = 1) -> None:
        self._library = library = pin.library
        self._readers: List[Handle] = []
        library.c.ctdc_reader_narrow_.restype = c_bool
        for part in range(parts):
            keys = Handle(library, "ctdc_keys_free")
            if folder:
                library.require("ctdc_keys_new", os.fsencode(folder), keys.place)
            reader = Handle(library, "ctdc_reader_free", needs=(pin, keys))
            with ArrowStruct.of(schema) as columns:
                self.warnings = library.require("ctdc_reader_new", pin, columns, reader.place)
            library.c.ctdc_reader_use_keys(reader, keys)
            if library.c.ctdc_reader_narrow_(reader, part, parts):
                self._readers.append(reader)
        self._row_size = pin.row_size()
        self.rows_read = 0

    def sift(self, batch: pa.RecordBatch, refused: Faults, threads: Optional[Executor] = None) -> Faults:
        """`refused` has the values that could not be given their fields' types. Each has become a
        null, which is no second fault."""
        faults = {row: list(found) for row, found in refused.items()}
        count = batch.num_rows

        def read(reader: Handle) -> List[Finding]:
            with ArrowStruct.of(batch) as array:
                return self._library.require(
                    "ctdc_reader_sift", reader, array, None, c_size_t(self._row_size), (c_bool * count)(),
                    allowing=BAD_VALUE)

        parts = threads.map(read, self._readers) if threads else map(read, self._readers)
        for finding in itertools.chain(*parts):
            row = finding.row - 1 - self.rows_read
            if finding.status == BAD_VALUE and all(finding.path != earlier.path
                                                   for earlier in refused.get(row, ())):
                faults.setdefault(row, []).append(finding)
        self.rows_read += count
        return faults


def refusal(row: int, path: str, why: str) -> Finding:
    """`why` follows the name of the field."""
    return Finding(BAD_VALUE, "value", path, row, f"row {row}: field '{path}' {why} [ctdc-value]")
