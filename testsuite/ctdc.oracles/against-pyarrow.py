"""pyarrow validates what ctdc exports, and feeds it batches in each of Arrow's layouts."""
import ctypes
from random import Random

import pyarrow as pa
import pyarrow.compute as pc

from native import BAD_VALUE, OK, SUPPORT, arrow_struct, call, check, exported, load_c, new_pin
from samples import SAMPLES, random_rows, row_schema

library = load_c(SUPPORT + "/rows.c")
library.shape_of_row.restype = ctypes.c_void_p
pin = new_pin(library, ctypes.c_void_p(library.shape_of_row()), "exact")


def exported_by(function, *arguments):
    """The status, and either the batch, fully validated, or the messages."""
    schema, array = arrow_struct(), arrow_struct()
    status, text = call(library, function, pin, *arguments, schema, array)
    if status != OK:
        return status, text
    batch = pa.RecordBatch._import_from_c(ctypes.addressof(array), ctypes.addressof(schema))
    batch.validate(full=True)
    return status, batch


def passed_through(batch):
    return exported_by("pass_through", exported(batch.schema), exported(batch))


def check_rows(name, result, rows):
    status, batch = result
    check(name, status == OK and batch.to_pylist() == rows, batch)


def with_column(batch, name, change):
    index = batch.schema.get_field_index(name)
    column = change(batch.column(index))
    return batch.set_column(index, batch.schema.field(index).with_type(column.type), column)


def encoded(batch, encode):
    for name in ("name", "code", "age", "colour", "day"):
        batch = with_column(batch, name, encode)
    return batch


samples = exported_by("export_samples")
check_rows("rows written in C are valid, and have the values spelled in Python", samples, SAMPLES)
check("the derived schema", samples[1].schema == row_schema(), samples[1].schema)

rows = random_rows(Random(5), 300)
plain = pa.RecordBatch.from_pylist(rows, row_schema())
layouts = {
    "plain": plain,
    "large": pa.RecordBatch.from_pylist(
        rows, row_schema(pa.large_string(), pa.large_binary(), pa.large_list)),
    "view": pa.RecordBatch.from_pylist(
        rows, row_schema(pa.string_view(), pa.binary_view(), pa.list_view)),
    "large view": pa.RecordBatch.from_pylist(rows, row_schema(list_of=pa.large_list_view)),
    "dictionary": encoded(plain, pc.dictionary_encode),
    "run-end": encoded(plain, pc.run_end_encode),
    "reversed column": plain.select(plain.schema.names[::-1]),
}
for layout, batch in layouts.items():
    for start, end in ((0, 300), (13, 271), (299, 300), (7, 7)):
        check_rows(f"{layout} arrays, rows {start} to {end}", passed_through(batch[start:end]),
                   rows[start:end])

# A slice of a struct array has its offset in the parent, where a batch has it in each child.
parent = plain[5:].to_struct_array()[6:100]
check_rows("offsets add up", exported_by("pass_through", exported(plain.schema), exported(parent)),
           rows[11:105])

for name, value in (("code", "123456789"), ("colour", "BLUE"), ("name", None), ("name", "a\0b")):
    status, text = passed_through(
        with_column(plain[:2], name, lambda column: pa.array([column[0].as_py(), value])))
    check(f"{name} refuses {value!r}", status == BAD_VALUE and f"row 2: field '{name}'" in text,
          text)
