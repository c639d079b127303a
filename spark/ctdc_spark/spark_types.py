"""Stands in for the types of a struct that Spark lacks."""
import pyarrow as pa

_WIDER = {pa.uint8(): pa.int16(), pa.uint16(): pa.int32(), pa.uint32(): pa.int64(),
          pa.uint64(): pa.decimal128(20, 0)}


def for_spark(type_: pa.DataType) -> pa.DataType:
    """A type that Spark has, and that holds the same values. A time of day and a timestamp in
    nanoseconds become their count."""
    if pa.types.is_struct(type_):
        return pa.struct([child.with_type(for_spark(child.type)) for child in type_])
    if pa.types.is_map(type_):
        return pa.map_(for_spark(type_.key_type), for_spark(type_.item_type))
    if pa.types.is_list(type_) or pa.types.is_fixed_size_list(type_):
        return pa.list_(for_spark(type_.value_type))
    if pa.types.is_fixed_size_binary(type_):
        return pa.binary()
    if pa.types.is_timestamp(type_):
        return pa.int64() if type_.unit == "ns" else pa.timestamp("us", type_.tz)
    if pa.types.is_time(type_):
        return pa.int32() if type_.bit_width == 32 else pa.int64()
    return _WIDER.get(type_, type_)
