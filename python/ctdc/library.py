"""Calls libctdc through ctypes, and turns its reports into findings and exceptions."""
import ctypes
from ctypes import POINTER, byref, c_char_p, c_int, c_uint64, c_void_p
from typing import Any, List, Sequence

import pyarrow as pa

from .errors import DRIFT, OK, Drift, Error, Finding

# Engines mark nearly everything nullable, so nulls are refused as they are met.
PIN_LOOSE_NULLS = 1

# Both structs end with `release` and `private_data`.
SCHEMA_WORDS, ARRAY_WORDS = 9, 10


class _Finding(ctypes.Structure):
    _fields_ = [("status", c_int), ("kind", c_char_p), ("path", c_char_p), ("row", c_uint64),
                ("message", c_char_p)]


class ArrowStruct:
    """Room for an ArrowSchema or an ArrowArray, which is released on leaving a `with`."""

    _RELEASE = ctypes.CFUNCTYPE(None, c_void_p)

    def __init__(self, words: int) -> None:
        self._words = (c_uint64 * words)()
        self.address = ctypes.addressof(self._words)
        self._as_parameter_ = c_void_p(self.address)

    @classmethod
    def of(cls, value: Any) -> "ArrowStruct":
        """Of a type, a schema, an array or a batch of pyarrow."""
        struct = cls(ARRAY_WORDS if isinstance(value, (pa.Array, pa.RecordBatch)) else SCHEMA_WORDS)
        value._export_to_c(struct.address)
        return struct

    def __enter__(self) -> "ArrowStruct":
        return self

    def __exit__(self, *_: object) -> None:
        if self._words[-2]:
            self._RELEASE(self._words[-2])(self.address)


class Library:
    """A shared library that has libctdc's functions, or is linked to them."""

    def __init__(self, path: str) -> None:
        self.c = ctypes.CDLL(path)
        self.c.ctdc_report_finding.restype = POINTER(_Finding)

    def require(self, function: str, *arguments: Any, allowing: int = OK) -> List[Finding]:
        """Calls a function that takes a report last, and gives its findings. Raises for any other
        status than OK and `allowing`."""
        report = Report(self)
        status = getattr(self.c, function)(*arguments, report.place)
        findings = report.findings()
        if status not in (OK, allowing):
            raise (Drift if status == DRIFT else Error)(
                "\n".join(finding.message for finding in findings), findings)
        return findings


class Handle:
    """A pointer that libctdc puts at `place`. It is given to `free` before what it `needs` is."""

    def __init__(self, library: Library, free: str, needs: Sequence[object] = ()) -> None:
        self.library, self._free, self._needs = library, getattr(library.c, free), needs
        self._as_parameter_ = c_void_p()
        self.place = byref(self._as_parameter_)

    def __del__(self) -> None:
        self._free(self._as_parameter_)


class Report(Handle):
    def __init__(self, library: Library) -> None:
        super().__init__(library, "ctdc_report_free")

    def findings(self) -> List[Finding]:
        findings: List[Finding] = []
        while found := self.library.c.ctdc_report_finding(self, ctypes.c_size_t(len(findings))):
            about = found.contents
            findings.append(Finding(about.status, about.kind.decode(),
                                    about.path.decode(errors="replace"), about.row,
                                    about.message.decode()))
        return findings
