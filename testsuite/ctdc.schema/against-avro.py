"""Apache Avro parses every export, and agrees with ctdc on random changes to a schema."""
import collections
import json
import os
import re
import warnings

import avro.errors
import avro.schema
from avro.compatibility import ReaderWriterCompatibilityChecker, SchemaCompatibilityType

from changes import DIFFERENCES, changed_schemas
from exports import exports
from random_schemas import Schemas
from tools import SOURCE, compile_text, import_schema, report

COUNT = int(os.environ.get("CTDC_SCHEMA_CHANGES", 500))
BATCH = 100

# This release of Avro predates some logical types, which it reads as their underlying ones.
warnings.simplefilter("ignore", avro.errors.IgnoredLogicalType)


def parse(schema):
    return avro.schema.parse(json.dumps(schema))


def avro_accepts(writer, reader):
    result = ReaderWriterCompatibilityChecker().get_compatibility(parse(reader), parse(writer))
    return result.compatibility is SchemaCompatibilityType.compatible


def ctdc_accepts(cases):
    source = ""
    for number, (writer, reader, _) in enumerate(cases):
        source += import_schema(writer, "--prefix", f"w{number}_", "--name", "root")
        source += import_schema(reader, "--prefix", f"r{number}_", "--name", "root")
        source += (f"CTDC_CONFORMS(struct w{number}_root, struct r{number}_root,"
                   " backward, strict_optional, widen);\n")
    errors = [line for line in compile_text(source).splitlines() if "error: " in line]
    matches = [re.search(r"'struct w(\d+)_root' breaks contract", line) for line in errors]
    assert all(matches), errors
    assert not any(re.search("ctdc-(usage|unsupported)", line) for line in errors), errors
    refused = {int(match[1]) for match in matches}
    return [number not in refused for number in range(len(cases))]


def check_exports():
    problems = []
    for schema in exports("avro", 30):
        try:
            parse(schema)
        except avro.errors.AvroException as error:
            problems.append((error, schema))
    report("Avro's parser accepts every export", problems)


def check_changes():
    cases = [changed_schemas(Schemas(seed)) for seed in range(COUNT)]
    verdicts = [verdict for start in range(0, COUNT, BATCH)
                for verdict in ctdc_accepts(cases[start:start + BATCH])]
    seen = collections.Counter()
    problems = []
    for seed, ((writer, reader, difference), ours) in enumerate(zip(cases, verdicts)):
        theirs = avro_accepts(writer, reader)
        seen[difference or ("both accept" if theirs else "both refuse")] += 1
        expected = (DIFFERENCES[difference], not DIFFERENCES[difference]) if difference else None
        if (theirs, ours) != (expected or (theirs, theirs)):
            problems.append((f"seed {seed}: Avro {theirs}, we {ours}", difference, writer, reader))
    print(dict(seen))
    report(f"{COUNT} changes: ctdc and Avro agree, but for the listed differences", problems)
    report("both verdicts are common",
           [kind for kind in ("both accept", "both refuse") if seen[kind] < COUNT / 5])
    report("each listed difference occurs", [name for name in DIFFERENCES if not seen[name]])


def check_manual():
    manual = (SOURCE / "doc/schemas.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| (accepts|refuses) \| (?:accepts|refuses) \|", manual, re.M)
    listed = {(name, verdict == "accepts") for name, verdict in rows}
    report("the manual lists exactly those differences", sorted(listed ^ set(DIFFERENCES.items())))


check_exports()
check_changes()
check_manual()
