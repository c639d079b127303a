"""Finds the faults of Arrow batches, on the driver or in a task."""
from typing import Dict, List, NamedTuple, Optional, Tuple

import pyarrow as pa

from ctdc.library import PIN_LOOSE_NULLS, Library
from ctdc.reader import Faults, Pin, Reader, fault_column, load_shape, refusal

from .cells import Parser
from .shipping import shipped


class ShippedContract(NamedTuple):
    """All that a task needs to know. All but the rule are the names of shipped libraries."""

    libctdc: str
    shape: str
    parser: Optional[str]  # None if text stays text
    rule: str


class FrameReader:
    """Pins a schema, or raises Drift. It leaves uniqueness to its caller.

    `fields` has the field that each column feeds, or None. `parsed` has those whose column is text
    to be parsed, by the column's index."""

    def __init__(self, contract: ShippedContract, schema: pa.Schema) -> None:
        self.pin = Pin(Library(shipped(contract.libctdc)))
        self.pin.library.require("ctdc_pin_new", load_shape(shipped(contract.shape)),
                                 contract.rule.encode(), PIN_LOOSE_NULLS, self.pin.place)
        self.fields = self.pin.pair(schema)
        self.parsed: Dict[int, pa.Field] = {}
        if contract.parser:
            self._parser = Parser(shipped(contract.parser))
            self.parsed = {index: field for index, field in enumerate(self.fields)
                           if field is not None and self._parser.width(field.type)
                           and schema[index].type in (pa.string(), pa.large_string())}
        for index, field in self.parsed.items():
            schema = schema.set(index, pa.field(schema[index].name, field.type))
        self._reader = Reader(self.pin, schema)
        self.warnings = self._reader.warnings

    def check(self, batch: pa.RecordBatch) -> Tuple[List[pa.Array], pa.Array]:
        """Gives the values of each column in `parsed`, and a list of faults for each row."""
        refused: Faults = {}
        columns = list(batch.columns)
        for index, field in self.parsed.items():
            columns[index], reasons = self._parser.parse(columns[index], field.type)
            for row, why in reasons.items():
                refused.setdefault(row, []).append(refusal(row + 1, field.name, why))
        faults = self._reader.sift(pa.RecordBatch.from_arrays(columns, batch.schema.names), refused)
        return ([columns[index] for index in self.parsed],
                fault_column([faults.get(row, ()) for row in range(batch.num_rows)]))
