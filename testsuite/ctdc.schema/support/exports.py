"""Exports for the oracles to read: of the fixtures, and of random schemas."""
from random_schemas import Schemas
from tools import FIXTURES, ctdc, export_header, import_schema


def exports(to, count):
    fixture = FIXTURES / ("everything.avsc" if to == "avro" else "everything.json")
    yield export_header((FIXTURES / "types.h").read_text(), "sample", to)
    yield export_header(ctdc("import", "--name", "root", fixture), "root", to)
    for seed in range(count):
        maker = Schemas(seed)
        schema = maker.avro_record(3) if to == "avro" else maker.spark_struct(3)
        yield export_header(import_schema(schema, "--name", "root"), "root", to)
