"""Gives a column the type of its field where the command would, as it reads Parquet: a time gets the
field's unit, and a column of nothing but nulls gets its whole type."""
from typing import Dict, Tuple

import pyarrow as pa


def fitted_type(given: pa.DataType, wanted: pa.DataType) -> pa.DataType:
    if pa.types.is_null(given):
        return wanted
    if pa.types.is_timestamp(given) and pa.types.is_timestamp(wanted):
        return pa.timestamp(wanted.unit, given.tz)
    if any(is_kind(given) and is_kind(wanted) for is_kind in (pa.types.is_time, pa.types.is_date)):
        return wanted
    if pa.types.is_struct(given) and pa.types.is_struct(wanted):
        fields = {field.name.lower(): field.type for field in wanted}
        return pa.struct([child.with_type(fitted_type(child.type, fields.get(child.name.lower(), child.type)))
                          for child in given])
    if pa.types.is_map(given) and pa.types.is_map(wanted):
        items = given.item_field.with_type(fitted_type(given.item_type, wanted.item_type))
        return pa.map_(given.key_field, items, given.keys_sorted)
    if (pa.types.is_list(given) or pa.types.is_large_list(given)) and pa.types.is_list(wanted):
        element = given.value_field.with_type(fitted_type(given.value_type, wanted.value_type))
        return pa.list_(element) if pa.types.is_list(given) else pa.large_list(element)
    return given


def fit(column: pa.Array, type_: pa.DataType) -> Tuple[pa.Array, Dict[int, str]]:
    """The values, with a null for each that would change; and why, by index."""
    try:
        return (column if column.type == type_ else column.cast(type_)), {}
    except pa.ArrowInvalid as error:
        if len(column) == 1:
            why = "is out of range" if "bounds" in str(error) else "has too many digits after the point"
            return pa.nulls(1, type_), {0: why}
    half = len(column) // 2
    # A copy, since the cast of a slice of lists looks at the elements outside it too.
    (left, early), (right, late) = (fit(pa.concat_arrays([part]), type_)
                                    for part in (column[:half], column[half:]))
    return pa.concat_arrays([left, right]), {**early, **{half + i: why for i, why in late.items()}}


def without_views(type_: pa.DataType) -> pa.DataType:
    """pyarrow cannot filter the views in which Polars keeps its strings."""
    if pa.types.is_struct(type_):
        return pa.struct([child.with_type(without_views(child.type)) for child in type_])
    if pa.types.is_map(type_):
        return pa.map_(without_views(type_.key_type), without_views(type_.item_type))
    if pa.types.is_list(type_) or pa.types.is_large_list(type_) or pa.types.is_fixed_size_list(type_):
        element = without_views(type_.value_type)
        return type_ if element == type_.value_type else pa.large_list(element)
    return {"string_view": pa.large_string(), "binary_view": pa.large_binary()}.get(str(type_), type_)
