"""Imports a module, and prints as JSON the types, functions and constants that it gives to ctypes.

The ctdc command has this script compiled in, and cli/bindings/ctypes.c reads what it prints.
"""
from __future__ import annotations

import sys

if not sys.path[0]:
    del sys.path[0]  # Or a json.py in the current folder would stand in for Python's.

import ast
import ctypes
import enum
import functools
import gc
import importlib.util
import json
import os
import sysconfig
import traceback
from types import ModuleType
from typing import Any, Dict

Json = Dict[str, Any]
RECORDS = (ctypes.Structure, ctypes.Union)
FUNCTION: Any = getattr(ctypes, "_CFuncPtr")


def import_path(path: str) -> ModuleType:
    """A file inside a package is imported as a part of it, so that its relative imports work."""
    os.stat(path)
    folder, name = os.path.split(os.path.abspath(path))
    parts = [] if name == "__init__.py" else [name[:-3] if name.endswith(".py") else name]
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        parts.insert(0, package)
    sys.path.insert(0, folder)
    sys.argv = [path]
    if len(parts) > 1 or os.path.isdir(os.path.join(folder, parts[0])) and name != f"{parts[0]}.py":
        return importlib.import_module(".".join(parts))
    spec = importlib.util.spec_from_file_location(parts[0].replace(".", "_"), os.path.abspath(path))
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@functools.lru_cache(maxsize=None)
def is_pythons_file(file: str | None) -> bool:
    return not isinstance(file, str) or file.startswith("<") or (
        file.startswith(sysconfig.get_path("stdlib") + os.sep) and "-packages" not in file)


def is_pythons_own(module: object) -> bool:
    return is_pythons_file(getattr(module, "__file__", None))


@functools.lru_cache(maxsize=None)
def mentions_in(file: str) -> dict[str, tuple[int, int]]:
    """The best mention of each name: how far it is from being a definition, and its line."""
    try:
        with open(file, "rb") as source:
            nodes = ast.walk(ast.parse(source.read()))
    except (OSError, SyntaxError, ValueError):
        return {}
    keys = {ast.ClassDef: (0, "name"), ast.Attribute: (2, "attr"), ast.Constant: (3, "value"),
            ast.Name: (1, "id")}
    found = [(keys[type(node)][0], getattr(node, "lineno"), getattr(node, keys[type(node)][1]))
             for node in nodes if type(node) in keys and
             not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))]
    return {name: (rank, line) for rank, line, name in
            sorted((item for item in found if isinstance(item[2], str)), reverse=True)}


def place(name: str, modules: list[Any]) -> Json:
    found = [(mentions_in(module.__file__)[name], module.__file__) for module in modules
             if not is_pythons_own(module) and name in mentions_in(module.__file__)]
    return {"file": min(found)[1], "line": min(found)[0][1]} if found else {}


def place_field(field: Any, size: int, bits: int, is_big: bool) -> int:
    """In bits, in the order in which a C compiler fills a unit of storage."""
    if not bits:
        return int(field.offset) * 8
    low = field.bit_offset if hasattr(field, "bit_offset") else field.size & 0xffff
    return int(field.offset * 8 + (size * 8 - low - bits if is_big else low))


class Tables:
    def __init__(self) -> None:
        self.types: list[Json] = []
        self.indices: dict[type, int] = {}
        self.waiting: list[type] = []

    def add(self, **description: Any) -> int:
        self.types.append(description)
        return len(self.types) - 1

    def index(self, kind: Any) -> int:
        if not isinstance(kind, type):
            return self.add(kind="void" if kind is None else "unknown")
        if kind not in self.indices:
            self.indices[kind] = self.add(**self.describe(kind))
        return self.indices[kind]

    def pointer(self, target: int) -> Json:
        return {"kind": "pointer", "size": ctypes.sizeof(ctypes.c_void_p), "target": target}

    def parameter(self, kind: Any) -> int:
        if isinstance(kind, type) and issubclass(kind, ctypes.Array):
            return self.add(**self.pointer(self.index(kind._type_)))
        # A class with its own from_param may pass anything, unless it is a pointer already.
        is_converted = not isinstance(kind, type) or issubclass(kind, (enum.Enum, *RECORDS)) and any(
            "from_param" in vars(base) for base in kind.__mro__)
        return self.index(object if is_converted else kind)

    def function(self, result: Any, parameters: Any) -> int:
        is_plain = result is None or isinstance(result, type) and hasattr(result, "from_param") \
            and hasattr(result, "from_address")
        # Any other restype is a callable that is given a C int.
        return self.add(kind="function", target=self.index(result if is_plain else ctypes.c_int),
                        lacks_argtypes=parameters is None,
                        members=[{"type": self.parameter(kind)} for kind in parameters or ()])

    def scalar(self, kind: Any) -> Json:
        code, size = kind._type_, ctypes.sizeof(kind)
        if code in "zZPO":
            target = {"z": ctypes.c_char, "Z": ctypes.c_wchar}.get(code, object)
            # A subclass of c_void_p may stand for an opaque struct, or for a pointer to one.
            return {**self.pointer(self.index(target)), "is_handle": kind.__module__ != "ctypes"}
        if code in "FDG":
            return {"kind": "complex", "size": size, "target": self.add(kind="float", size=size // 2)}
        return {"kind": "bool" if code == "?" else "float" if code in "fdg" else "int",
                "size": size, "signed": code in "bhilq", "any_sign": code in "cu"}

    def describe(self, kind: Any) -> Json:
        name = {"name": kind.__name__, **place(kind.__name__, [sys.modules.get(kind.__module__)])}
        if issubclass(kind, RECORDS):
            self.waiting.append(kind)
            return {"kind": "union" if issubclass(kind, ctypes.Union) else "struct",
                    "size": ctypes.sizeof(kind), **name}
        if issubclass(kind, enum.Enum):
            return {"kind": "enum", **name,
                    "members": [{"name": key, "value": str(int(item.value))}
                                for key, item in kind.__members__.items()]}
        if issubclass(kind, ctypes.Array):
            return {"kind": "array", "size": ctypes.sizeof(kind), "length": kind._length_,
                    "target": self.index(kind._type_)}
        if issubclass(kind, FUNCTION):
            return self.pointer(self.function(kind._restype_, kind._argtypes_)
                                if hasattr(kind, "_argtypes_") else self.index(object))
        if issubclass(kind, ctypes._Pointer):
            return self.pointer(self.index(getattr(kind, "_type_", object)))
        return self.scalar(kind) if issubclass(kind, ctypes._SimpleCData) else {"kind": "unknown"}

    def fields(self, record: Any) -> list[Json]:
        members = []
        for owner in reversed(record.__mro__):
            fields = vars(owner).get("_fields_", ())
            for name, kind, *width in fields:
                if [field[0] for field in fields].count(name) > 1 or \
                        not hasattr(vars(owner).get(name), "offset"):
                    continue  # ctypes has lost its place, so it shows only in the others' offsets.
                element = kind
                while issubclass(element, ctypes.Array):
                    element = element._type_
                native = getattr(element, f"__ctype_{sys.byteorder[0]}e__", element)
                swapped = hasattr(owner, "_swappedbytes_") or \
                    getattr(native, "__name__", "") != element.__name__ and \
                    element.__name__.endswith(("_be", "_le"))
                bits = width[0] if width else 0
                members.append({
                    "name": name, "type": self.index(kind), "bits": bits,
                    "swapped": swapped and not issubclass(element, RECORDS),
                    "in_union": issubclass(record, ctypes.Union),
                    "offset": place_field(vars(owner)[name], ctypes.sizeof(kind), bits,
                                          swapped != (sys.byteorder == "big"))})
        return members

    def finish(self) -> list[Json]:
        while self.waiting:
            record = self.waiting.pop()
            self.types[self.indices[record]]["members"] = self.fields(record)
        return self.types


def is_bound_type(kind: object) -> bool:
    if not isinstance(kind, type) or is_pythons_own(sys.modules.get(kind.__module__)):
        return False
    if issubclass(kind, enum.Enum):
        return len(kind) > 0 and all(isinstance(item.value, int) for item in kind)
    return issubclass(kind, RECORDS)


def describe_module(root: ModuleType) -> Json:
    package = root.__name__.split(".")[0]
    modules = [root] + [module for name, module in sorted(sys.modules.items())
                        if name.split(".")[0] == package and module is not root]
    named = [(name, value) for module in modules for name, value in vars(module).items()]
    # A function lives in its library, and a class may be local, so the names are not enough.
    objects = gc.get_objects()
    types = [(name, value) for name, value in named if is_bound_type(value)]
    types += [(kind.__name__, kind) for kind in objects if issubclass(type(kind), type) and
              kind.__module__.split(".")[0] == package and is_bound_type(kind)]
    functions = [(value.__name__, value) for value in objects
                 if issubclass(type(value), FUNCTION) and hasattr(value, "__name__")]
    functions += [(name, value) for name, value in named
                  if issubclass(type(value), FUNCTION) and not hasattr(value, "__name__")]
    tables = Tables()
    declarations: list[Json] = [{"name": name, "type": tables.index(kind)}
                                for name, kind in dict.fromkeys(types)]
    declarations += [{"name": name, "type": tables.function(value.restype, value.argtypes),
                      **place(name, modules)}
                     for name, value in functions if id(value) not in OWN_FUNCTIONS]
    declarations += [{"name": name, "value": str(value), **place(name, modules)}
                     for name, value in dict.fromkeys((name, value) for name, value in named
                                                      if type(value) is int)
                     if -2**63 <= value < 2**64]
    return {"big_endian": sys.byteorder == "big", "types": tables.finish(),
            "declarations": declarations}


OWN_FUNCTIONS = {id(value) for value in vars(ctypes).values()}


def main() -> None:
    # What the module prints must not mix with the answer.
    with os.fdopen(os.dup(1), "w") as output:
        os.dup2(2, 1)
        try:
            module = import_path(sys.argv[1])
        except BaseException as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__)
                      if not is_pythons_file(frame.filename)]
            where = f" (at {frames[-1].filename}:{frames[-1].lineno})" if frames else ""
            json.dump({"error": f"{type(error).__name__}: {error}{where}"}, output)
        else:
            json.dump(describe_module(module), output)
    sys.stdout.flush()
    os._exit(0)  # The module may have started threads.


main()
