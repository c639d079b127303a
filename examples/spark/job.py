"""Bills the sound orders of a Parquet data set, in C, and sets the others aside."""
import sys

from ctdc_spark import Contract, Transform
from pyspark.sql import SparkSession


def main(orders: str, invoices: str, rejected: str) -> None:
    spark = SparkSession.builder.getOrCreate()
    contract = Contract("billing.h", "struct order", policy="backward")
    result = contract.validate(spark.read.parquet(orders))
    result.bad.write.parquet(rejected)
    Transform("libbilling.so", "bill").apply(result.good).write.parquet(invoices)
    result.unpersist()


if __name__ == "__main__":
    main(*sys.argv[1:])
