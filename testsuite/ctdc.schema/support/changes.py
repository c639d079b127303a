"""Random changes to an Avro schema.

A change is a field as the writer has it, the same as the reader has it (either may be None), and
the difference from Avro that it falls under, if any."""
import copy

from random_schemas import decimal, logical

# The rows of the manual's table, and whether it is Avro that accepts the change.
DIFFERENCES = {
    "`int` or `long` to `float`, or `long` to `double`": True,
    "`string` to `bytes`, or back": True,
    "A changed logical type": True,
    "A required element or map value becomes nullable": True,
    "A type becomes one of the branches of a union": True,
    "A branch of a union is promoted, as from `int` to `long`": True,
    "A symbol that only the enum's `default` covers": True,
    "A new field whose default has no C form": True,
    "A new nullable field with no default": False,
    "A renamed record, enum or `fixed`": False,
    "`fixed` to `bytes`": False,
    "An array, map or `bytes` to a record that holds only that, or back": False,
    "Every symbol changes its common `PREFIX_`": False,
}
(LOSSY, TEXT, LOGICAL, ELEMENT, INTO_UNION, PROMOTED_ARM, ENUM_DEFAULT, DROPPED_DEFAULT,
 NO_DEFAULT, RENAMED_TYPE, FIXED_TO_BYTES, WRAPPED_LIST, PREFIX) = DIFFERENCES

PROMOTIONS = {("int", "long"), ("int", "double"), ("float", "double")}
LOSSY_PROMOTIONS = {("int", "float"), ("long", "float"), ("long", "double")}
TEXT_PROMOTIONS = {("string", "bytes"), ("bytes", "string")}
INTEGERS = {"type": "array", "items": "int"}


def field(type_, **more):
    return {"type": type_, **more}


def record(name, *fields):
    return {"type": "record", "name": name,
            "fields": [{"name": field_name, "type": type_} for field_name, type_ in fields]}


def enum(name, symbols, **more):
    return {"type": "enum", "name": name, "symbols": symbols, **more}


def fixed(name, size):
    return {"type": "fixed", "name": name, "size": size}


def base_of(type_):
    return type_ if isinstance(type_, str) else type_["type"]


def type_difference(written, read):
    bases = (base_of(written), base_of(read))
    if written == read or (written, read) == (decimal(9, 2), decimal(12, 2)):
        return None
    if any(isinstance(type_, dict) and "logicalType" in type_ for type_ in (written, read)):
        resolves = bases[0] == bases[1] or bases in PROMOTIONS | LOSSY_PROMOTIONS | TEXT_PROMOTIONS
        return LOGICAL if resolves else None
    if bases in LOSSY_PROMOTIONS:
        return LOSSY
    if bases in TEXT_PROMOTIONS:
        return TEXT
    return FIXED_TO_BYTES if bases == ("fixed", "bytes") else None


def change_type(maker):
    name = maker.name()
    types = maker.random.choice([
        ["int", "long", "float", "double"],
        ["string", "bytes", fixed(name, 4), fixed(name, 8), decimal(9, 2), decimal(12, 2)],
        ["boolean", "int", "long", "double", "string", logical("int", "date"), decimal(9, 3),
         logical("long", "timestamp-millis"), logical("long", "timestamp-micros"), INTEGERS,
         {"type": "map", "values": "int"}, enum(name, ["A"]), record(name, ("x", "int"))],
    ])
    written, read = maker.random.choices(types, k=2)
    difference = type_difference(written, read)
    for _ in range(maker.random.randint(0, 2)):
        kind, key = maker.random.choice([("array", "items"), ("map", "values")])
        if maker.flag():
            written, read = ["null", written], [read, "null"]
        written, read = {"type": kind, key: written}, {"type": kind, key: read}
    if maker.flag():
        written, read = ["null", written] if maker.flag() else written, ["null", read]
    return field(written), field(read), difference


def any_field(maker):
    maker.defined = ["long"]  # no reference, as its definition may come later
    made = maker.avro_field("", 1)
    del made["name"]
    return made


def add_field(maker):
    return None, any_field(maker), None


def remove_field(maker):
    return any_field(maker), None, None


def rename_field(maker):
    name = maker.name()
    read = field(maker.random.choice(["int", "long", "boolean"]),
                 name=maker.random.choice([name.upper(), name + "x"]))
    default = {"default": False if read["type"] == "boolean" else 1}
    aliases = {"aliases": ["unrelated", name]}
    read.update(maker.random.choice([{}, default, aliases, {**default, **aliases}]))
    return field("int", name=name), read, None


def change_union(maker):
    first = record(maker.name(), ("x", "int"))
    branches = ["null", "boolean", "string", INTEGERS, first, record(maker.name(), ("y", "int")),
                enum(maker.name(), ["A"])]
    written, read = (maker.random.sample(branches, maker.random.randint(least, len(branches)))
                     for least in (3, 5))
    return field(written), field(read), None


def change_encoding(maker):
    name = maker.name()
    decimals = [decimal(9, 2)] + [{**decimal(9, 2), **fixed(name, size)} for size in (4, 8)]
    written, read = maker.random.choices(decimals, k=2)
    if maker.flag():
        written, read = ({"type": "array", "items": type_} for type_ in (written, read))
    return field(written), field(read), None


def change_nullability(maker):
    type_ = maker.random.choice(["string", "long", INTEGERS, record(maker.name(), ("x", "int"))])
    becomes_nullable = maker.flag()
    written, read = (type_, ["null", type_]) if becomes_nullable else (["null", type_], type_)
    if maker.flag():
        return field(written), field(read), None
    kind, key = maker.random.choice([("array", "items"), ("map", "values")])
    return (field({"type": kind, key: written}), field({"type": kind, key: read}),
            ELEMENT if becomes_nullable else None)


def change_symbols(maker):
    name = maker.name()
    written, read = (maker.random.sample(["A", "B", "C", "a"], maker.random.randint(1, 4))
                     for _ in range(2))
    more = {"default": read[0]} if maker.random.random() < 0.3 else {}
    return (field(enum(name, written)), field(enum(name, read, **more)),
            ENUM_DEFAULT if more and set(written) - set(read) else None)


def change_otherwise(maker):
    name, other = maker.name(), maker.name()
    counted = maker.random.choice([INTEGERS, {"type": "map", "values": "int"}, "bytes"])
    return maker.random.choice([
        (None, field(["null", "int"]), NO_DEFAULT),
        (None, field(INTEGERS, default=[1]), DROPPED_DEFAULT),
        (None, field(record(name, ("x", "int")), default={"x": 1}), DROPPED_DEFAULT),
        (field(record(name, ("x", "int"))), field(record(other, ("x", "int"))), RENAMED_TYPE),
        (field(enum(name, ["A"])), field(enum(other, ["A"])), RENAMED_TYPE),
        (field(fixed(name, 4)), field(fixed(other, 4)), RENAMED_TYPE),
        (field(counted), field(record(name, ("x", counted))), WRAPPED_LIST),
        (field(record(name, ("x", counted))), field(counted), WRAPPED_LIST),
        (field(enum(name, ["OLD_A", "OLD_B"])), field(enum(name, ["NEW_A", "NEW_B"])), PREFIX),
        (field(record(name)), field(record(name, ("x", "int"))), None),
        (field(record(name, ("x", "int"))), field(record(name)), None),
        (field(fixed(name, 4)), field("bytes"), FIXED_TO_BYTES),
        (field("string"), field("bytes"), TEXT),
        (field("bytes"), field(INTEGERS), None),
        (field(fixed(name, 4)), field(INTEGERS), None),
        (field("int"), field(["int", "string"]), INTO_UNION),
        (field(record(name, ("x", "int"))), field(["int", record(name, ("x", "int"))]), INTO_UNION),
        (field(["int", "string"]), field(["long", "string"]), PROMOTED_ARM),
        (field(["int", record(name)]), field(record(name)), None),
        (field("null"), field("string"), None),
    ])


CHANGES = [change_type] * 3 + [add_field] * 2 + [
    remove_field, rename_field, change_nullability, change_symbols, change_union, change_encoding,
] + [change_otherwise] * 4


def records_in(value):
    children = value.values() if isinstance(value, dict) else value
    found = [value] if isinstance(value, dict) and value.get("type") == "record" else []
    return found + [inner for child in children if isinstance(child, (dict, list))
                    for inner in records_in(child)]


def changed_schemas(maker):
    """A writer's schema, a reader's, and the difference, if any, that their one change falls under.

    Changes that should bring no difference also come several at a time."""
    writer = maker.avro_record(2)
    reader = copy.deepcopy(writer)
    places = list(zip(records_in(writer), records_in(reader)))
    changes = [maker.random.choice(CHANGES)(maker) for _ in range(maker.random.choice([1, 1, 3]))]
    difference = changes[0][2]
    for *fields, _ in changes[:1] if difference else [c for c in changes if not c[2]]:
        name = maker.name()
        for holder, added in zip(maker.random.choice(places), fields):
            if added:
                position = maker.random.randint(0, len(holder["fields"]))
                holder["fields"].insert(position, {"name": name, **added})
    return writer, reader, difference
