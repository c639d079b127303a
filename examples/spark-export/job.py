"""A Spark job that takes its schema from struct trade."""
import json
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StructType


def read_trades(spark: SparkSession, path: str) -> DataFrame:
    schema = StructType.fromJson(json.loads(Path("trade.json").read_text(encoding="utf-8")))
    return spark.read.json(path, schema=schema, mode="FAILFAST")


if __name__ == "__main__":
    read_trades(SparkSession.builder.getOrCreate(), "trades.jsonl").show()
