"""Checks the batches of one stream, as the command does those of one file."""
import re
import tempfile
from concurrent.futures import Executor
from ctypes import c_void_p
from typing import List, Optional

import pyarrow as pa

from .errors import DRIFT, Error, Finding
from .fitting import fit, fitted_type
from .library import ArrowStruct, Handle, Library, Report
from .reader import Faults, Pin, Reader, refusal

PARTS = 8  # of the fields; more than there may be threads, as they take unequal times
_WORTH_THREADS = 10000  # rows


class Rule:
    """A struct and a policy. None is the policy that the command would choose."""

    def __init__(self, library: Library, shape: c_void_p, policy: Optional[str]) -> None:
        self.library, self._shape, self._policy = library, shape, policy.encode() if policy else None
        self.pin = self.pin_after(None)

    def pin_after(self, drift: Optional[Report]) -> Pin:
        pin = Pin(self.library)
        self.library.require("ctdc_pin_for_data_", self._shape, self._policy, drift, pin.place)
        return pin


def _bare(finding: Finding) -> Finding:
    return finding._replace(message=re.sub(r"^'data' breaks contract '.*?\): ", "", finding.message))


class Check:
    """`about_columns` has the findings about the schema. If some columns have drifted, the others are
    still checked where that can be done."""

    def __init__(self, rule: Rule, given: pa.Schema) -> None:
        fields = rule.pin.pair(given)
        # pandas makes up such a name for an index that has none.
        self._columns = [index for index, field in enumerate(fields)
                         if field is not None or not given[index].name.startswith("__index_level_")]
        self._fields = [fields[index] for index in self._columns]
        self._schema = pa.schema([
            column if field is None else column.with_type(fitted_type(column.type, field.type))
            for column, field in zip((given[index] for index in self._columns), self._fields)])
        self.about_columns: List[Finding] = []
        self._reader = self._new_reader(rule)

    def _new_reader(self, rule: Rule) -> Optional[Reader]:
        library = rule.library
        report = Report(library)
        trial = Handle(library, "ctdc_reader_free", needs=(rule.pin,))
        with ArrowStruct.of(self._schema) as columns:
            status = library.c.ctdc_reader_new(rule.pin, columns, trial.place, report.place)
        self.about_columns = [_bare(finding) for finding in report.findings()]
        if status != DRIFT:
            return Reader(rule.pin, self._schema, tempfile.gettempdir(), PARTS)
        try:
            return Reader(rule.pin_after(report), self._schema, tempfile.gettempdir(), PARTS)
        except Error:
            return None

    def faults(self, batch: pa.RecordBatch, threads: Executor) -> Faults:
        if not self._reader:
            return {}
        batch = batch.select(self._columns)
        refused: Faults = {}
        for index, (field, column, given) in enumerate(zip(self._fields, self._schema, batch.schema)):
            if field is not None and column.type != given.type:
                values, reasons = fit(batch.column(index), column.type)
                batch = batch.set_column(index, column, values)
                for row, why in reasons.items():
                    number = self._reader.rows_read + row + 1
                    refused.setdefault(row, []).append(refusal(number, field.name, why))
        return self._reader.sift(batch, refused, threads if batch.num_rows >= _WORTH_THREADS else None)
