"""Finds the installed ctdc, and has its plugin describe a struct."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Dict, List, Optional, Sequence, Union

from .errors import Error

LIBCTDC = "libctdc.so.0"

_SHAPE_SOURCE = """
#include <ctdc.h>
CTDC_DESCRIBE(ctdc_described, {0});
const ctdc_shape *const ctdc_python_shape = &ctdc_described;
"""


def _run(command: List[str], source: str = "", environment: Optional[Dict[str, str]] = None) -> str:
    try:
        done = subprocess.run(command, input=source, capture_output=True, text=True,
                              errors="replace", env=environment)
    except OSError as error:
        raise Error(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        raise Error(f"{shlex.join(command)} failed:\n{done.stderr}")
    return done.stdout


def _pkg_config(*arguments: str) -> str:
    """It also looks beside the command ctdc, if that is on the PATH."""
    command = shutil.which("ctdc")
    beside = Path(command).resolve().parent.parent.glob("lib*/pkgconfig") if command else ()
    folders = os.pathsep.join([os.environ.get("PKG_CONFIG_PATH", ""), *map(str, beside)])
    try:
        return _run([os.environ.get("PKG_CONFIG", "pkg-config"), *arguments],
                    environment={**os.environ, "PKG_CONFIG_PATH": folders}).strip()
    except Error as error:
        raise Error(f"cannot find ctdc. Install it, or set PKG_CONFIG_PATH: {error}") from None


def installed(library: str) -> Path:
    return Path(_pkg_config("--variable=libdir", "libctdc"), library)


def compile_shape(header: Union[str, "os.PathLike[str]"], type_name: str,
                  flags: Sequence[str]) -> bytes:
    """A shared library that holds the shape of a struct. As for the command, a tag needs no keyword."""
    if not re.fullmatch(r"(struct\s+)?\w+", type_name):
        raise Error(f"{type_name!r} is not the name of a type, such as 'struct order'")
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "shape.so")
        command = [*shlex.split(os.environ.get("CC", "gcc")),
                   *shlex.split(_pkg_config("--cflags", "ctdc")), *flags, "-shared", "-fPIC", "-o",
                   str(library), "-include", os.path.abspath(header), "-xc", "-"]
        try:
            _run(command, _SHAPE_SOURCE.format(type_name))
        except Error:
            if not type_name.isidentifier():
                raise
            _run(command, _SHAPE_SOURCE.format(f"struct {type_name}"))
        return library.read_bytes()
