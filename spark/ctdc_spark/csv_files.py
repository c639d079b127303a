"""Has Spark read CSV with no value changed and no line lost."""
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StringType, StructField, StructType

MALFORMED = "ctdc_malformed"


def read_csv(spark: SparkSession, path: str, **options: str) -> DataFrame:
    """Every cell is text. A row with too few or too many has its line in the column MALFORMED, which
    Contract.validate takes for a fault. `options` are Spark's."""
    options = {"header": "true", "enforceSchema": "false", "escape": '"', "multiLine": "true", **options,
               "inferSchema": "false", "mode": "PERMISSIVE", "columnNameOfCorruptRecord": MALFORMED}
    columns = spark.read.options(**options).csv(path).schema
    schema = StructType([*columns.fields, StructField(MALFORMED, StringType())])
    return spark.read.options(**options).schema(schema).csv(path)
