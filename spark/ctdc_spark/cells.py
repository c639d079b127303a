"""Parses columns of text, as ctdc parses the cells of CSV."""
import ctypes
from ctypes import CFUNCTYPE, c_char_p, c_int64, c_void_p
from typing import Dict, Tuple

import pyarrow as pa

from ctdc.library import ArrowStruct

_REFUSE = CFUNCTYPE(None, c_int64, c_char_p, c_char_p)
_MOST_QUOTED = 60


def _zeros(size: int) -> pa.Buffer:
    """Unlike a bytearray, it is aligned for any value."""
    buffer = pa.allocate_buffer(max(size, 1))
    ctypes.memset(buffer.address, 0, size)
    return buffer


def _bitmap(bools: pa.Buffer, count: int) -> pa.Buffer:
    return pa.Array.from_buffers(pa.uint8(), count, [None, bools]).cast(pa.bool_()).buffers()[1]


class Parser:
    """`path` is that of the library made from cells.c."""

    def __init__(self, path: str) -> None:
        self._c = ctypes.CDLL(path)

    def width(self, type_: pa.DataType) -> int:
        """0 if text is not parsed to this type."""
        with ArrowStruct.of(type_) as schema:
            return int(self._c.ctdc_spark_width(schema))

    def parse(self, texts: pa.Array, type_: pa.DataType) -> Tuple[pa.Array, Dict[int, str]]:
        """The values, with a null for each text that is refused; and why, by index."""
        count = len(texts)
        values, is_present = _zeros(count * self.width(type_)), _zeros(count)
        refused: Dict[int, str] = {}

        def refuse(index: int, problem: bytes, expected: bytes) -> None:
            text = texts[index].as_buffer().to_pybytes().decode(errors="backslashreplace")
            shown = text[:_MOST_QUOTED] + "..." * (len(text) > _MOST_QUOTED)
            refused[index] = f"is {shown!r}, which {problem.decode()} (expected {expected.decode()})"

        with ArrowStruct.of(type_) as schema, ArrowStruct.of(texts.cast(pa.string())) as array:
            self._c.ctdc_spark_parse(schema, array, c_void_p(values.address),
                                     c_void_p(is_present.address), _REFUSE(refuse))
        if type_ == pa.bool_():
            values = _bitmap(values, count)
        return pa.Array.from_buffers(type_, count, [_bitmap(is_present, count), values]), refused
