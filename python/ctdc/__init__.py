"""Checks a table of pyarrow, pandas, Polars or DuckDB against a struct of a C header.

    result = ctdc.Contract("order.h", "struct order").validate(frame)
    for finding in result.findings:
        print(finding.message)
"""
from .contract import Contract, Validation
from .errors import Drift, Error, Finding
from .lakes import read_table
from .reader import FAULTS

__all__ = ["FAULTS", "Contract", "Drift", "Error", "Finding", "Validation", "read_table"]
