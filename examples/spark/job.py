"""Bills the orders in one Parquet data set, in C, and writes the invoices to another."""
import sys
from typing import Iterator

import pyarrow as pa
from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import LongType, StringType, StructType

from billing import Billing

LIBRARY = "libbilling.so"
INVOICE = (
    StructType()
    .add("order_id", LongType())
    .add("customer", StringType())
    .add("total_cents", LongType())
)


def bill(orders: DataFrame, invoice: StructType = INVOICE) -> DataFrame:
    invoices = to_arrow_schema(invoice)
    # On the driver first, so that drift stops the job before any task starts.
    Billing(SparkFiles.get(LIBRARY), to_arrow_schema(orders.schema), invoices)

    def partition(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        billing = None
        for batch in batches:
            billing = billing or Billing(SparkFiles.get(LIBRARY), batch.schema, invoices)
            yield billing.map(batch)

    return orders.mapInArrow(partition, invoice)


def main(source: str, destination: str) -> None:
    spark = SparkSession.builder.getOrCreate()
    spark.sparkContext.addFile(LIBRARY)
    spark.sparkContext.addPyFile("billing.py")
    bill(spark.read.parquet(source)).write.parquet(destination)


if __name__ == "__main__":
    main(*sys.argv[1:])
