"""Import, export and import again gives the same shape, and export gives the schema back."""
import json

from random_schemas import Schemas
from tools import FIXTURES, compile_text, export_header, import_schema, report

COUNT = 60


def without_fixed_names(value):
    """A C array has no name to give back."""
    if isinstance(value, list):
        return [without_fixed_names(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {key: without_fixed_names(item) for key, item in value.items()
            if (key, value.get("type")) != ("name", "fixed")}


def round_trip(to, schemas, is_canonical):
    changed = []
    source = ""
    for number, schema in enumerate(schemas):
        name = schema.get("name", "root")
        exported = export_header(import_schema(schema, "--name", name), name, to)
        if without_fixed_names(exported) != without_fixed_names(schema):
            changed.append((schema, exported))
        first, second = f"a{number}_", f"b{number}_"
        source += import_schema(schema, "--name", name, "--prefix", first)
        source += import_schema(exported, "--name", name, "--prefix", second)
        for rule in "exact_ordered, strict_optional", "layout":
            source += f"CTDC_CONFORMS(struct {first}{name}, struct {second}{name}, {rule});\n"
            source += f"CTDC_CONFORMS(struct {second}{name}, struct {first}{name}, {rule});\n"
    what = f"{len(schemas)} random {to} schemas" if is_canonical else f"the {to} fixture"
    report(f"the same shape again, for {what}", compile_text(source, "-Wall").splitlines())
    if is_canonical:
        report(f"the same schema again, for {what}", changed)


round_trip("avro", [Schemas(seed).avro_record(3) for seed in range(COUNT)], True)
round_trip("spark", [Schemas(seed).spark_struct(3) for seed in range(COUNT)], True)
round_trip("avro", [json.loads((FIXTURES / "everything.avsc").read_bytes())], False)
round_trip("spark", [json.loads((FIXTURES / "everything.json").read_bytes())], False)
