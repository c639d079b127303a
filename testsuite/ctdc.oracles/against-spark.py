"""Every check that needs Spark, in one session, as it is slow to start."""
from comparators import check_comparators
from parquet_files import check_parquet
from spark import start_spark
from spark_example import check_example

spark = start_spark()
check_comparators(spark)
check_parquet(spark)
check_example(spark)
spark.stop()
