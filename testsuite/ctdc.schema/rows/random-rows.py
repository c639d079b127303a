"""On random schemas, ctdc validate and python-jsonschema refuse the same rows.

Each schema is one field, and each row fills one field, so that a run judges many. A field may pass
a bad row only if the run lists it as not checked, and refuse a good one only if its import warned.
For a longer test, give the first seed and the number of seeds.
"""
import json
import os
import re
import sys
from collections import Counter
from pathlib import Path

import jsonschema

from random_json_schemas import DRAFTS, Schemas
from tools import report, run

CTDC = os.environ["CTDC"]
FIELDS = 12  # An import prints only so many warnings.
tally = Counter()
silent_passes, false_alarms, changed = [], [], []


def has_whole_real(value):
    """Draft 4 alone takes 1.0 for no integer."""
    return bool(re.search(r"\d\.0\b", json.dumps(value)))


def judge(seed):
    draft = [2020, 7, 2020, 4][seed % 4]
    schemas = Schemas(seed, draft)
    fields = {f"f{n}": schemas.schema(2) for n in range(FIELDS)}
    schema = {"$schema": DRAFTS[draft], "title": "r", "type": "object",
              "properties": {"id": {"type": "integer"}, **fields}, "definitions": schemas.definitions}
    validator = jsonschema.validators.validator_for(schema)(schema)
    rows = [{name: schemas.value(field)} for name, field in fields.items() for _ in range(40)]
    rows = [row for row in rows if draft > 4 or not has_whole_real(row)]
    Path("rows.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    imported = run([CTDC, "import", "-o", "r.h", "-"], json.dumps(schema))
    assert imported.returncode == 0, imported.stderr
    checked = run([CTDC, "validate", "r.h", "r", "rows.jsonl", "--format=json", "--good=good.jsonl",
                   "--max-findings=100000"])
    assert checked.returncode < 2, (seed, checked.stdout, checked.stderr)
    result = json.loads(checked.stdout)
    refused = {finding["row"] for finding in result["findings"] if finding["severity"] == "error"}
    assert None not in refused, (seed, result["findings"][:3])
    unchecked = set(re.findall(r"'(f\d+)", " ".join(result["unchecked"])))
    guessed = set(re.findall(r"field '(f\d+).*held to", imported.stderr))
    if "more warning" in imported.stderr:
        guessed |= unchecked
    for number, row in enumerate(rows, 1):
        [name] = row
        is_valid = validator.is_valid(row)
        if is_valid != (number in refused):
            tally["both accept" if is_valid else "both refuse"] += 1
        elif name in (guessed if is_valid else unchecked):
            tally["warned of" if is_valid else "listed as not checked"] += 1
        else:
            (false_alarms if is_valid else silent_passes).append(
                (seed, fields[name], row, schemas.definitions))
    good = [row for number, row in enumerate(rows, 1) if number not in refused]
    written = map(json.loads, Path("good.jsonl").read_text(encoding="utf-8").splitlines())
    changed.extend((seed, row, again) for row, again in zip(good, written, strict=True)
                   if not unchecked & set(row) and not validator.is_valid({
                       name: again.get(name) for name in row}))


first, count = map(int, sys.argv[1:] or (0, 12))
for seed in range(first, first + count):
    judge(seed)
print(dict(tally))
report("no bad row passes in silence", silent_passes)
report("no good row fails without a warning", false_alarms)
report("--good writes valid rows as valid rows", changed)
report("most rows get a verdict, and both verdicts are common",
       [] if min(tally["both accept"], tally["both refuse"]) > tally.total() / 4 else [tally])
