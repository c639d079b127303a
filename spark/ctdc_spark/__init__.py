"""Holds Spark's DataFrames to the contracts of ctdc, and runs C transforms on them.

    result = Contract("order.h", "struct order").validate(frame)
    invoices = Transform("libbilling.so", "bill").apply(result.good)
"""
from ctdc import FAULTS, Drift, Error, Finding

from .contract import Contract, Validation
from .csv_files import read_csv
from .transform import Transform

__all__ = ["FAULTS", "Contract", "Drift", "Error", "Finding", "Transform", "Validation", "read_csv"]
