"""Builds C with the plugin, and calls it and libctdc from Python."""
import ctypes
import os
import shlex
import subprocess

SOURCE = os.environ["top_srcdir"]
LIBDIR = os.environ["top_builddir"] + "/lib/runtime/.libs"
SUPPORT = os.path.dirname(os.path.abspath(__file__))
LOOSE_NULLS = 1
OK, DRIFT, BAD_VALUE = 0, 1, 2


def check(name, holds, detail=""):
    if not holds:
        print(detail)
    print("PASS:" if holds else "FAIL:", name, flush=True)


def compile_c(source, output, *flags):
    subprocess.run([*shlex.split(os.environ["TARGET_CC"]), "-fplugin=" + os.environ["CTDC_PLUGIN"],
                    f"-I{SOURCE}/include", source, "-o", output, *flags,
                    f"-L{LIBDIR}", f"-Wl,-rpath,{LIBDIR}", "-lctdc"], check=True)


def load_c(source):
    """The library also gives libctdc's functions."""
    library = os.path.abspath(os.path.basename(source) + ".so")
    compile_c(source, library, "-shared", "-fPIC", "-Wl,--no-as-needed")
    loaded = ctypes.CDLL(library)
    loaded.ctdc_report_text.restype = ctypes.c_char_p
    return loaded


def call(library, function, *arguments):
    """Calls a function that takes a report last. Returns its status and messages."""
    report = ctypes.c_void_p()
    status = getattr(library, function)(*arguments, ctypes.byref(report))
    text = library.ctdc_report_text(report).decode()
    library.ctdc_report_free(report)
    return status, text


def new_pin(library, shape, rule, flags=0):
    pin = ctypes.c_void_p()
    status, text = call(library, "ctdc_pin_new", shape, rule.encode(), flags, ctypes.byref(pin))
    assert status == OK, text
    return pin


def arrow_struct():
    """Room for an ArrowSchema or an ArrowArray."""
    return (ctypes.c_int64 * 10)()


def exported(value):
    """A schema or batch of pyarrow as a C struct. It is never released."""
    struct = arrow_struct()
    value._export_to_c(ctypes.addressof(struct))
    return struct
