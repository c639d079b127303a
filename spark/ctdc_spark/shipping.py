"""Finds ctdc on Spark's driver, and sends what a task needs to the executors."""
import functools
import hashlib
import os
import shlex
import subprocess
import tempfile
import weakref
import zipfile
from pathlib import Path
from typing import List, Set

from pyspark import SparkContext, SparkFiles

from .library import Error

LIBCTDC, PARSER = "libctdc.so.0", "ctdc/spark-cells.so"

_shipped: "weakref.WeakKeyDictionary[SparkContext, Set[str]]" = weakref.WeakKeyDictionary()


def run(command: List[str], source: str = "") -> str:
    try:
        done = subprocess.run(command, input=source, capture_output=True, text=True,
                              errors="replace")
    except OSError as error:
        raise Error(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise Error(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done.stdout


def pkg_config(*arguments: str) -> str:
    return run([os.environ.get("PKG_CONFIG", "pkg-config"), *arguments]).strip()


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
            for path in Path(__file__).parent.glob("*.py"):
                files.writestr(f"ctdc_spark/{path.name}", path.read_bytes())
    if _is_new(context, archive.name):
        context.addPyFile(str(archive))


def ship(context: SparkContext, library: bytes) -> str:
    """Sends a shared library, and this module. Gives the name that `shipped` takes.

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


def installed(name: str) -> bytes:
    """LIBCTDC or PARSER, from the driver's installation of ctdc."""
    return Path(pkg_config("--variable=libdir", "libctdc"), name).read_bytes()
