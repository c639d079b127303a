"""Sends what a task needs to the executors."""
import functools
import hashlib
import tempfile
import weakref
import zipfile
from pathlib import Path
from typing import Set

from pyspark import SparkContext, SparkFiles

import ctdc

_shipped: "weakref.WeakKeyDictionary[SparkContext, Set[str]]" = weakref.WeakKeyDictionary()


@functools.lru_cache(maxsize=None)
def _folder() -> "tempfile.TemporaryDirectory[str]":
    """Spark reads a file whenever an executor starts, so this lasts as long as the process."""
    return tempfile.TemporaryDirectory(prefix="ctdc-spark-")


def _is_new(context: SparkContext, name: str) -> bool:
    names = _shipped.setdefault(context, set())
    is_new = name not in names
    names.add(name)
    return is_new


def _ship_module(context: SparkContext) -> None:
    archive = Path(_folder().name, "ctdc_spark.zip")
    if not archive.exists():
        with zipfile.ZipFile(archive, "w") as files:
            for package in Path(ctdc.__file__).parent, Path(__file__).parent:
                for path in package.glob("*.py"):
                    files.writestr(f"{package.name}/{path.name}", path.read_bytes())
    if _is_new(context, archive.name):
        context.addPyFile(str(archive))


def ship(context: SparkContext, library: bytes) -> str:
    """Sends a shared library, and the modules ctdc and ctdc_spark. Gives the name that `shipped` takes.

    Spark refuses two files of one name, so a library is named after its contents."""
    _ship_module(context)
    path = Path(_folder().name, f"ctdc-{hashlib.sha256(library).hexdigest()[:32]}.so")
    if not path.exists():
        path.write_bytes(library)
    if _is_new(context, path.name):
        context.addFile(str(path))
    return path.name


def shipped(name: str) -> str:
    """The path of that library, on the driver or on an executor."""
    return str(Path(SparkFiles.get(name)).absolute())
