"""Seeded random Avro and Spark schemas, written the way that ctdc export writes them."""
import itertools
import random

FIELD_NAMES = ["id", "name", "int", "class", "unix", "_Bool", "count", "items", "value", "__op"]
SPARK_NAMES = FIELD_NAMES + ["unit price", "größe", "名前", "2nd", "a.b", "int_"]
SPARK_ATOMS = ["boolean", "byte", "short", "integer", "long", "float", "double", "string", "binary",
               "date", "timestamp", "timestamp_ntz", "decimal(38,18)", "decimal(1,0)"]


def logical(base, name):
    return {"type": base, "logicalType": name}


def decimal(precision, scale):
    return {**logical("bytes", "decimal"), "precision": precision, "scale": scale}


# Each type, with some defaults for it.
AVRO_LEAVES = [
    ("boolean", [True, False]),
    ("int", [0, -2**31, 2**31 - 1]),
    ("long", [7, -2**63, 2**63 - 1]),
    ("float", [0.1, -1e30, 0.0]),
    ("double", [1 / 3, 5e-324, 1.7976931348623157e308, 100.0]),
    ("string", ["", "größe", 'a"\\\n']),
    ("bytes", [""]),
    (logical("int", "date"), [19000]),
    (logical("int", "time-millis"), [0]),
    (logical("long", "time-micros"), [1]),
    (logical("long", "timestamp-millis"), [-1]),
    (logical("long", "timestamp-micros"), [2**53 + 1]),
    (logical("long", "timestamp-nanos"), [0]),
    (logical("long", "local-timestamp-micros"), [0]),
    (decimal(9, 2), ["\x00", "\x00\x80", "\x80", "\xff\x7f"]),
    (decimal(38, 0), ["\x80" + "\x00" * 7]),
]


class Schemas:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()
        self.defined = []

    def name(self):
        return f"t{next(self.numbers)}"

    def avro_type(self, depth):
        """A type that is no union, and its possible defaults."""
        kind = self.random.choice(["leaf"] * 4 + ["enum", "fixed", "known"]
                                  + ["record", "record", "array", "map"] * (depth > 0))
        if kind == "leaf":
            return self.random.choice(AVRO_LEAVES)
        if kind == "known":
            return self.random.choice(self.defined), []
        if kind == "record":
            return self.avro_record(depth - 1), []
        if kind == "fixed":
            return {"type": kind, "name": self.name(), "size": self.random.randint(1, 32)}, []
        if kind == "enum":
            symbols = self.random.sample(["A", "B", "X_A", "X_B", "low", "MAX"],
                                         self.random.randint(1, 4))
            self.defined.append(self.name())
            return {"type": kind, "name": self.defined[-1], "symbols": symbols}, symbols
        element = self.avro_type(depth - 1)[0]
        if self.random.random() < 0.3:
            element = ["null", element]
        if kind == "array":
            return {"type": kind, "items": element}, [[]]
        return {"type": kind, "values": element}, [{}]

    def avro_field(self, name, depth):
        if self.random.random() < 0.05:
            branches = self.random.sample(["long", "string", "bytes", "double", "boolean"], 2)
            return {"name": name, "type": branches + [{"type": "array", "items": "int"}],
                    "aliases": [self.name()]}
        type_, defaults = self.avro_type(depth)
        is_optional = self.random.random() < 0.3
        if defaults and self.random.random() < 0.4:
            return {"name": name, "type": [type_, "null"] if is_optional else type_,
                    "default": self.random.choice(defaults)}
        if is_optional:
            return {"name": name, "type": ["null", type_], "default": None}
        return {"name": name, "type": type_}

    def avro_record(self, depth):
        name = self.name()
        self.defined.append(name)
        names = self.random.sample(FIELD_NAMES, self.random.randint(1, 6))
        return {"type": "record", "name": name,
                "fields": [self.avro_field(field, depth) for field in names]}

    def flag(self):
        return self.random.random() < 0.5

    def spark_type(self, depth):
        kind = self.random.choice(["atom"] * 3 + ["struct", "array", "map"] * (depth > 0))
        if kind == "atom":
            return self.random.choice(SPARK_ATOMS)
        if kind == "struct":
            return self.spark_struct(depth - 1)
        inner = self.spark_type(depth - 1)
        if kind == "array":
            return {"type": kind, "elementType": inner, "containsNull": self.flag()}
        return {"type": kind, "keyType": self.random.choice(["string", "long", "byte", "boolean"]),
                "valueType": inner, "valueContainsNull": self.flag()}

    def spark_struct(self, depth):
        names = self.random.sample(SPARK_NAMES, self.random.randint(1, 6))
        return {"type": "struct", "fields": [
            {"name": name, "type": self.spark_type(depth), "nullable": self.flag(), "metadata": {}}
            for name in names]}
