"""Calls libbilling.so on pyarrow's batches, through the Arrow C Data Interface."""
import ctypes
from typing import Any

import pyarrow as pa

ARROW_ARRAY_WORDS = 10

_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def address(capsule: Any, name: bytes) -> ctypes.c_void_p:
    """Valid while the capsule lives, which releases the struct afterwards."""
    return ctypes.c_void_p(_capsule_pointer(capsule, name))


class Billing:
    """Pins both schemas, or raises ValueError with ctdc's findings."""

    def __init__(self, library: str, orders: pa.Schema, invoices: pa.Schema) -> None:
        self.c = ctypes.CDLL(library)
        self.c.billing_new.restype = ctypes.c_void_p
        self.c.billing_messages.restype = ctypes.c_char_p
        self.job = ctypes.c_void_p(self.c.billing_new())
        if not self.job:
            raise MemoryError
        self.invoices = invoices
        capsules = [schema.__arrow_c_schema__() for schema in (orders, invoices)]
        self.require(self.c.billing_pin(self.job, *(address(c, b"arrow_schema") for c in capsules)))

    def __del__(self) -> None:
        if getattr(self, "job", None):
            self.c.billing_free(self.job)

    def require(self, status: int) -> None:
        if status:
            raise ValueError(self.c.billing_messages(self.job).decode())

    def map(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        _, capsule = batch.__arrow_c_array__()
        out = (ctypes.c_int64 * ARROW_ARRAY_WORDS)()
        self.require(self.c.billing_map(self.job, address(capsule, b"arrow_array"), out))
        return pa.RecordBatch._import_from_c(ctypes.addressof(out), self.invoices)
