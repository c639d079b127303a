"""What libctdc finds, and the exceptions that carry it."""
from typing import NamedTuple, Sequence

OK, DRIFT, BAD_VALUE, FAILED = 0, 1, 2, 4


class Finding(NamedTuple):
    """A ctdc_finding. A warning has the status 0. Rows count from 1, and 0 is no one row."""

    status: int
    kind: str
    path: str
    row: int
    message: str


class Error(Exception):
    """Something could not be done. `findings` is what libctdc said, if it was asked."""

    def __init__(self, message: str, findings: Sequence[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = list(findings)


class Drift(Error):
    """The columns of some data break a contract."""
