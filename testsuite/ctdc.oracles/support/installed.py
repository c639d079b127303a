"""The Python modules and the command, as a user has them."""
import json
import os
import shutil
import subprocess
import sys

from native import LIBDIR, SOURCE


def install():
    """As `make install` would, in a folder that neither Python nor the loader searches."""
    shutil.copytree(f"{SOURCE}/spark", "prefix", copy_function=shutil.copyfile)
    os.chmod("prefix", 0o755)
    shutil.copytree(f"{SOURCE}/python/ctdc", "prefix/ctdc", copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", "prefix"], check=True)
    for name in "libctdc.so", "libctdc.so.0":
        shutil.copy(f"{LIBDIR}/libctdc.so.0", f"prefix/{name}")
    shutil.copy(f"{os.environ['top_builddir']}/spark/.libs/spark-cells.so", "prefix/ctdc")
    prefix = os.path.abspath("prefix")
    for name, text in (("ctdc", f"Cflags: -fplugin={os.environ['CTDC_PLUGIN']} -I{SOURCE}/include"),
                       ("libctdc", f"libdir={prefix}\nLibs: -L{prefix} -lctdc")):
        with open(f"prefix/{name}.pc", "w") as description:
            description.write(f"Name: {name}\nDescription: a test's\nVersion: 0\n{text}\n")
    os.environ.update(PKG_CONFIG_PATH=prefix, CC=os.environ["TARGET_CC"])
    sys.path.insert(0, prefix)
    return prefix


def failure_of(action):
    try:
        action()
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return "no error"


def validate(*arguments, python=sys.executable):
    """Runs ctdc validate. Gives its status, its report, and its good rows."""
    if not os.environ["ADBC_LIBDIR"]:
        print("MISSING: the ADBC driver manager")
        sys.exit()
    with open("good.jsonl", "w"):
        pass
    done = subprocess.run(
        [os.environ["CTDC"], "validate", "--format=json", "--good=good.jsonl", *arguments],
        stdout=subprocess.PIPE, env=dict(os.environ, LD_LIBRARY_PATH=os.environ["ADBC_LIBDIR"],
                                         CC=os.environ["TARGET_CC"], PYTHON=python))
    with open("good.jsonl") as good:
        return done.returncode, json.loads(done.stdout), [json.loads(line) for line in good]
