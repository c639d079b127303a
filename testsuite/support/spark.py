"""Starts Spark for a test: on this machine only, with no UI, and quietly."""
import os
import sys

import pyspark
from pyspark.sql import SparkSession


def private_home() -> str:
    """A cluster's workers write under Spark's home, so they get one in the current directory."""
    home = os.path.abspath("spark-home")
    os.mkdir(home)
    for name in ("bin", "jars", "python"):
        os.symlink(os.path.join(os.path.dirname(pyspark.__file__), name), os.path.join(home, name))
    return home


def start_spark(executors: int = 0) -> SparkSession:
    """With executors, it is a cluster, and each of them is a process with one core."""
    if executors:
        os.environ.update(SPARK_HOME=private_home(), SPARK_SCALA_VERSION="2.12")
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    os.environ["SPARK_LOCAL_HOSTNAME"] = "127.0.0.1"
    os.environ["PYSPARK_PYTHON"] = sys.executable
    session = (
        SparkSession.builder.master(f"local-cluster[{executors},1,1024]" if executors else "local[1]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.shuffle.partitions", str(executors or 1))
        .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
        .getOrCreate()
    )
    session.sparkContext.setLogLevel("OFF")
    return session
