"""Spark's own comparators and ctdc must give one verdict on each of many random pairs."""
import ctypes
from collections import Counter
from random import Random

from pyspark.sql.pandas.types import to_arrow_schema

from native import DRIFT, LOOSE_NULLS, OK, call, check, exported, load_c, new_pin
from random_schemas import c_type, element_flags, random_pair

PAIRS = 1000


def describe(structs):
    with open("shapes.c", "w") as source:
        print("#include <ctdc.h>\n#include <stdint.h>", file=source)
        for index, struct in enumerate(structs):
            print(f"typedef {c_type(struct)} t{index}; CTDC_DESCRIBE(s{index}, t{index});\n"
                  f"const ctdc_shape *shape{index} = &s{index};", file=source)
    library = load_c("shapes.c")
    return library, [ctypes.c_void_p.in_dll(library, f"shape{i}") for i in range(len(structs))]


def pin_status(library, schema, shape, rule, flags):
    pin = new_pin(library, shape, rule, flags)
    status, _ = call(library, "ctdc_pin_check", pin, exported(to_arrow_schema(schema)))
    library.ctdc_pin_free(pin)
    return status


def check_comparators(spark):
    scala = getattr(getattr(spark._jvm.org.apache.spark.sql.types, "DataType$"), "MODULE$")
    oracles = {"exact_ordered_ci": scala.equalsIgnoreCaseAndNullability,
               "exact_by_position": lambda left, right: scala.equalsStructurally(left, right, True)}
    random = Random(2026)
    pairs = [random_pair(random) for _ in range(PAIRS)]
    in_jvm = [[scala.fromJson(struct.json()) for struct in pair] for pair in pairs]
    library, shapes = describe([struct for pair in pairs for struct in pair])

    for rule, oracle in oracles.items():
        kinds = Counter()
        wrong = []
        for index, (producer, contract) in enumerate(pairs):
            producer_shape, shape = shapes[2 * index:2 * index + 2]
            loose = oracle(*in_jvm[index])
            strict = loose and element_flags(producer) == element_flags(contract)
            kinds["equal" if strict else "elements differ" if loose else "unequal"] += 1
            statuses = [pin_status(library, producer, shape, rule, LOOSE_NULLS),
                        pin_status(library, producer, shape, rule, 0),
                        call(library, "ctdc_check", producer_shape, shape, rule.encode())[0]]
            if statuses != [OK if holds else DRIFT for holds in (loose, strict, strict)]:
                wrong.append((statuses, loose, producer.json(), contract.json()))
        print(rule, dict(kinds))
        check(f"{rule} agrees with Spark on {PAIRS} pairs", not wrong, (len(wrong), wrong[:3]))
        check(f"{rule} met each verdict often", len(kinds) == 3 and min(kinds.values()) >= 20)
