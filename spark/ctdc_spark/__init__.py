"""Holds Spark's DataFrames to the contracts of ctdc, and runs C transforms on them.

    result = Contract("order.h", "struct order").validate(frame)
    invoices = Transform("libbilling.so", "bill").apply(result.good)
"""
from .contract import FAULTS, Contract, Validation
from .library import Drift, Error, Finding
from .transform import Transform

__all__ = ["FAULTS", "Contract", "Drift", "Error", "Finding", "Transform", "Validation"]
