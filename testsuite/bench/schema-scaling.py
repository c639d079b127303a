"""Times import and export on schemas of two sizes, by the least CPU time of several runs."""
import json
import os
import resource
import subprocess
from pathlib import Path

CTDC = os.environ["top_builddir"] + "/cli/ctdc"
SMALL = 10_000
RUNS = 5
MOST_GROWTH = 15  # ten, with room for the larger schema to fall out of the caches
MOST_REFUSAL_SECONDS = 0.1


def record(name, fields):
    return {"type": "record", "name": name, "fields": fields}


def wide(count):
    return record("root", [{"name": f"f{i}", "type": ["null", "long"], "default": None,
                            "doc": f"Field number {i}."} for i in range(count)])


def namesakes(count):
    return record("root", [{"name": f"f{i}", "type": record(f"n{i}.item", [
        {"name": "next", "type": ["null", f"n{max(i - 1, 0)}.item"]}])} for i in range(count)])


def symbols(count):
    names = [f"S{i}" for i in range(count)]
    first = {"name": "first", "type": {"type": "enum", "name": "e", "symbols": names}}
    rest = [{"name": name, "type": "e", "default": name} for name in names]
    return record("root", [first, *rest])


def clashing_columns(count):
    """Every one of these names comes to the same C identifier."""
    return {"type": "struct", "fields": [
        {"name": "a" + chr(0x20000 + i), "type": "long", "nullable": True} for i in range(count)]}


def seconds(*arguments, status=0):
    times = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        result = subprocess.run([CTDC, *arguments], capture_output=True, check=False,
                                env={**os.environ, "CC": os.environ["TARGET_CC"]})
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert result.returncode == status, result.stderr
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def import_seconds(schema):
    Path("root.json").write_text(json.dumps(schema))
    return seconds("import", "root.json")


def export_seconds(to, schema):
    subprocess.run([CTDC, "import", "-o", "root.h", "-"], input=json.dumps(schema).encode(),
                   check=True)
    return seconds("export", "--to", to, "root.h", "root")


def report(what, measured, target, is_met):
    print(what, measured, target, "met" if is_met else "MISSED", sep="\t", flush=True)


def report_growth(what, small_count, measure):
    small, large = measure(small_count), measure(10 * small_count)
    report(f"{what}, {small_count} to {10 * small_count}",
           f"{large / small:.1f}x ({small * 1000:.0f} to {large * 1000:.0f} ms)",
           f"at most {MOST_GROWTH}x", large / small <= MOST_GROWTH)


report_growth("import: Avro fields", SMALL, lambda count: import_seconds(wide(count)))
report_growth("import: Avro records", SMALL, lambda count: import_seconds(namesakes(count)))
report_growth("import: Avro symbols", SMALL, lambda count: import_seconds(symbols(count)))
report_growth("import: Spark columns", SMALL, lambda count: import_seconds(clashing_columns(count)))
report_growth("export with its compile: Avro fields", SMALL // 10,
              lambda count: export_seconds("avro", wide(count)))
report_growth("export with its compile: Spark columns", SMALL // 10,
              lambda count: export_seconds("spark", wide(count)))

Path("deep.json").write_text('{"type": "array", "items": ' * 200_000 + '"long"' + "}" * 200_000)
refusal = seconds("import", "deep.json", status=2)
report("import: refuse 200000 levels", f"{refusal * 1000:.0f} ms",
       f"at most {MOST_REFUSAL_SECONDS * 1000:.0f} ms", refusal <= MOST_REFUSAL_SECONDS)
