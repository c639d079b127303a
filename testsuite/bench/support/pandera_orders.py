"""The rules of order.h, for pandera. As a program, it prints how many faults a CSV file has."""
import sys

import pandas as pd
import pandera.pandas as pa

SCHEMA = pa.DataFrameSchema({
    "id": pa.Column("int64", unique=True, report_duplicates="exclude_first"),
    "email": pa.Column(str, pa.Check.str_matches("^[^@ ]+@[^@ ]+$")),
    "country": pa.Column(str, pa.Check.str_length(2, 2)),
    "quantity": pa.Column("int64", pa.Check.in_range(1, 999)),
    "status": pa.Column(str, pa.Check.isin(["NEW", "PAID", "SENT"])),
    "weight": pa.Column("float64", nullable=True),
    "placed": pa.Column("datetime64[ns]", coerce=True),
}, strict=True)

if __name__ == "__main__":
    try:
        SCHEMA.validate(pd.read_csv(sys.argv[1]), lazy=True)
        print(0)
    except pa.errors.SchemaErrors as errors:
        print(len(errors.failure_cases))
