"""A validator of JSON Schema accepts every export, and agrees with the rules that ctdc imports."""
import itertools
import json
import random
import re

import jsonschema

from random_schemas import Schemas
from tools import FIXTURES, compile_text, export_header, import_schema, report

Validator = jsonschema.Draft202012Validator
chooser = random.Random(1)

ATOMS = ["a", "b", "-", ".", "\\.", "\\d", "\\D", "\\w", "\\s", "\\S", "[ab]", "[^a]", "[a-c1]",
         "[\\d.]", "[a\\-]", "[\\]^]", "[\\w-]", "[+-/]", "\\u0061", "\\x31", "\\/", "\\[", "]",
         "}", "[\\s\\S]", "(a|1)", "(?:ab)", "(^a|b$)"]
REPEATS = ["", "", "", "*", "+", "?", "{2}", "{1,2}", "*?"]
TEXTS = ["", "ab", "aab", "a1", "1.1", "a b", "]^", "b-a", "abab", *"ab1-. ][}/,^_"]
NUMBERS = [-3, -2, -1, 0, 1, 2, 3]


def regex():
    def branch():
        pieces = (chooser.choice(ATOMS) + chooser.choice(REPEATS)
                  for _ in range(chooser.randint(1, 2)))
        return chooser.choice(["^", "^", ""]) + "".join(pieces) + chooser.choice(["$", "$", ""])
    return "|".join(branch() for _ in range(chooser.choice([1, 1, 2])))


def bounds(keywords, values):
    return {keyword: chooser.choice(values) for keyword in chooser.sample(keywords, 1)}


def ruled_types():
    """Each is a schema, and values to try on it."""
    for _ in range(120):
        yield {"type": "string", "pattern": regex()}, TEXTS
    for _ in range(10):
        yield {"type": "string", **bounds(["minLength", "maxLength"], [0, 1, 2, 3])}, TEXTS
        yield {"enum": chooser.sample(TEXTS[3:], 3) + ["-"]}, TEXTS
    for type_, values in [("integer", NUMBERS), ("number", [n / 2 for n in NUMBERS])] * 20:
        low = bounds(["minimum", "exclusiveMinimum"], [-2, -1.5, -1, -0.5])
        high = bounds(["maximum", "exclusiveMaximum"], [0.5, 1, 1.5, 2])
        yield chooser.choice([
            {"type": type_, **low, **high},
            {"type": type_, "allOf": [low, {"minimum": -1}, high]},
            {"anyOf": [{"type": "null"}, {"type": type_, **low}]},
        ]), values


def check_rules():
    """The compiler refuses a default that breaks a rule, so a default stands for a value."""
    types = list(ruled_types())
    header = import_schema({"title": "t", "required": [f"f{n}" for n in range(len(types))],
                            "properties": {f"f{n}": pair[0] for n, pair in enumerate(types)}})
    fields = re.findall(r"^    (.* \*?f\d+.*);$", header, re.M)
    report("every rule is imported", re.findall(r"CTDC_UNCHECKED.*", header))
    cases = [(schema, field, value) for (schema, values), field in zip(types, fields, strict=True)
             for value in values]
    source = "".join(f"struct s{n} {{ {field} CTDC_DEFAULT({json.dumps(value)}); }};\n"
                     for n, (_, field, value) in enumerate(cases))
    errors = compile_text(f"#include <ctdc.h>\n#include <stdint.h>\n#line 1\n{source}")
    refused = {int(line) - 1 for line in re.findall(r"^<stdin>:(\d+):.*error.*default", errors, re.M)}
    report(f"{len(cases)} values: the rules and the validator agree",
           [case for n, case in enumerate(cases)
            if Validator(case[0]).is_valid(case[2]) == (n in refused)])
    report("both verdicts are common", [] if 0.2 < len(refused) / len(cases) < 0.8 else [errors])
    exported = export_header(header, "t", "json-schema")["properties"]
    report("and the export of each rule agrees too",
           [(schema, again, value) for (schema, values), again in zip(types, exported.values())
            for value in values
            if Validator(schema).is_valid(value) != Validator(again).is_valid(value)])


def check_exports():
    problems = []
    source = ""
    for seed in range(15):
        header = import_schema(Schemas(seed).avro_record(3), "--name", "r", "--prefix", f"a{seed}_")
        schema = export_header(header, f"a{seed}_r", "json-schema")
        problems += Validator(Validator.META_SCHEMA).iter_errors(schema)
        source += header + import_schema(schema, "--name", "r", "--prefix", f"b{seed}_")
        source += f"CTDC_CONFORMS(struct a{seed}_r, struct b{seed}_r, exact_ordered);\n"
    report("every export is a valid schema", problems)
    report("and imports as a struct that the original conforms to",
           compile_text(source).splitlines())


def check_rows():
    header = (FIXTURES / "order.h.txt").read_text(encoding="utf-8")
    validator = Validator(export_header(header, "order", "json-schema"))
    good = {"id": 1, "state": "sent", "lines": [{"price": 0.01}], "coupon": None}
    changes = [{"id": 0}, {"id": None}, {"state": "SENT"}, {"lines": []}, {"lines": [{}]},
               {"coupon": "12345-A"}, {"tags": ["123456789"]}, {"counts": {"a": 2**31}},
               {"previous": {**good, "id": 0}}]
    report("an export accepts a good row", list(itertools.chain(
        validator.iter_errors(good), validator.iter_errors({**good, "previous": good}))))
    report("and refuses each bad one",
           [change for change in changes if validator.is_valid({**good, **change})])


check_rules()
check_exports()
check_rows()
