"""The checks that need Spark, on one cluster of two executors, as it is slow to start."""
import time

from comparators import check_comparators
from native import check
from parquet_files import check_parquet
from spark import start_spark
from spark_module import check_module

spark = start_spark(executors=2)
try:
    check_comparators(spark)
    tracker = spark.sparkContext._jsc.sc().statusTracker()
    deadline = time.monotonic() + 120
    while len(tracker.getExecutorInfos()) < 3 and time.monotonic() < deadline:
        time.sleep(0.2)
    check("two executors have joined the driver", len(tracker.getExecutorInfos()) == 3)
    check_parquet(spark)
    check_module(spark)
finally:
    spark.stop()
