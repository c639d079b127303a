"""Random pairs of Spark schemas that nearly agree, and the C struct that each stands for."""
from pyspark.sql import types as T

LEAVES = {
    T.BooleanType(): "_Bool", T.ByteType(): "int8_t", T.ShortType(): "int16_t",
    T.IntegerType(): "int32_t", T.LongType(): "int64_t", T.FloatType(): "float",
    T.DoubleType(): "double", T.StringType(): "const char *", T.BinaryType(): "CTDC_LIST(uint8_t)",
    T.DateType(): "ctdc_date", T.TimestampType(): "ctdc_timestamp",
    T.TimestampNTZType(): "ctdc_local_timestamp", T.DecimalType(9, 2): "CTDC_DECIMAL(9, 2)",
    T.DecimalType(9, 3): "CTDC_DECIMAL(9, 3)",
}
KEYS = [T.StringType(), T.IntegerType(), T.LongType()]
NAMES = ["id", "name", "amount", "zip", "tags", "at", "geo", "kind"]


def coin(random):
    return random.random() < 0.5


def random_type(random, depth):
    kind = random.randrange(6) if depth else None
    if kind == 0:
        return random_struct(random, depth - 1)
    if kind == 1:
        return T.ArrayType(random_type(random, depth - 1), coin(random))
    if kind == 2:
        return T.MapType(random.choice(KEYS), random_type(random, depth - 1), coin(random))
    return random.choice(list(LEAVES))


def random_struct(random, depth):
    return T.StructType([T.StructField(name, random_type(random, depth), coin(random))
                         for name in random.sample(NAMES, random.randint(1, 4))])


def changed_struct(random, struct, change):
    fields = [T.StructField(random.choice([f.name.upper(), f.name.title(), f.name, f.name])
                            + ("2" if change() else ""),
                            changed(random, f.dataType, change), coin(random)) for f in struct]
    if change():
        random.shuffle(fields)
    if change():
        fields.insert(random.randint(0, len(fields)), T.StructField("more", T.LongType()))
    if change() and len(fields) > 1:
        del fields[random.randrange(len(fields))]
    return T.StructType(fields)


def changed(random, original, change):
    """Case and the nullability of fields always vary; anything else does when `change` says."""
    if change():
        return random_type(random, 1)
    if isinstance(original, T.StructType):
        return changed_struct(random, original, change)
    if isinstance(original, T.ArrayType):
        return T.ArrayType(changed(random, original.elementType, change),
                           original.containsNull != change())
    if isinstance(original, T.MapType):
        return T.MapType(random.choice(KEYS) if change() else original.keyType,
                         changed(random, original.valueType, change),
                         original.valueContainsNull != change())
    return original


def random_pair(random):
    contract = random_struct(random, 3)
    return changed_struct(random, contract, lambda: random.random() < 0.06), contract


def element_flags(spark_type):
    """Whether each element and map value is nullable, in order."""
    if isinstance(spark_type, T.StructType):
        return [flag for field in spark_type for flag in element_flags(field.dataType)]
    if isinstance(spark_type, T.ArrayType):
        return [spark_type.containsNull, *element_flags(spark_type.elementType)]
    if isinstance(spark_type, T.MapType):
        return [spark_type.valueContainsNull, *element_flags(spark_type.valueType)]
    return []


def c_type(spark_type, nullable=False):
    if nullable:
        return f"CTDC_MAYBE({c_type(spark_type)})"
    if isinstance(spark_type, T.StructType):
        return "struct { %s }" % " ".join(f"{c_type(f.dataType, f.nullable)} {f.name};"
                                          for f in spark_type)
    if isinstance(spark_type, T.ArrayType):
        return f"CTDC_LIST({c_type(spark_type.elementType, spark_type.containsNull)})"
    if isinstance(spark_type, T.MapType):
        return (f"CTDC_MAP({c_type(spark_type.keyType)}, "
                f"{c_type(spark_type.valueType, spark_type.valueContainsNull)})")
    return LEAVES[spark_type]
