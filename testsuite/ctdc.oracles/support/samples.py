"""struct row of row.h in pyarrow's terms: its schema, the samples of rows.c, and random rows."""
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal

import pyarrow as pa

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


def required(name, arrow_type):
    return pa.field(name, arrow_type, nullable=False)


def row_schema(string=pa.string(), binary=pa.binary(), list_of=pa.list_):
    point = pa.struct([required("x", pa.float64()), ("label", string)])
    return pa.schema([
        required("id", pa.int64()),
        required("flag", pa.bool_()),
        required("tiny", pa.uint8()),
        required("name", string),
        required("code", string),
        ("age", pa.int32()),
        required("colour", string),
        required("day", pa.date32()),
        required("at", pa.timestamp("us", "UTC")),
        required("price", pa.decimal128(20, 2)),
        required("data", binary),
        required("tags", list_of(string)),
        ("origin", point),
        required("paths", list_of(required("item", list_of(required("item", point))))),
        required("metrics", pa.map_(string, pa.int32())),
    ])


SAMPLES = [
    dict(id=-2**63, flag=True, tiny=255, name="Köln", code="007", age=36, colour="GREEN",
         day=date(1969, 12, 31), at=EPOCH + timedelta(microseconds=1000001), price=Decimal("-1.50"),
         data=b"\0\xff", tags=["x", None], origin=dict(x=0.25, label="o"),
         paths=[[dict(x=1.5, label="a"), dict(x=-2, label=None)], []],
         metrics=[("k", 7), ("", None)]),
    dict(id=0, flag=False, tiny=0, name="", code="", age=None, colour="RED", day=date(1970, 1, 1),
         at=EPOCH, price=Decimal(2**64) / 100, data=b"", tags=[], origin=None, paths=[],
         metrics=[]),
]


def random_rows(random, count):
    def some(make):
        return [make() for _ in range(random.randrange(4))]

    def maybe(value):
        return value if random.random() < 0.7 else None

    def text():
        return "".join(random.choices("ab é\"'\n€", k=random.choice([0, 1, 5, 12, 13, 40])))

    def point():
        return dict(x=random.uniform(-1e9, 1e9), label=maybe(text()))

    def int32():
        return random.randrange(-2**31, 2**31)

    return [dict(id=index, flag=random.random() < 0.5, tiny=random.randrange(256), name=text(),
                 code="0" * random.randrange(8), age=maybe(int32()),
                 colour=random.choice(["RED", "GREEN"]),
                 day=date(1970, 1, 1) + timedelta(random.randrange(-20000, 90000)),
                 at=EPOCH + timedelta(microseconds=random.randrange(-10**15, 10**15)),
                 price=Decimal(random.randrange(1 - 10**20, 10**20)) / 100,
                 data=random.randbytes(random.randrange(20)), tags=some(lambda: maybe(text())),
                 origin=maybe(point()), paths=some(lambda: some(point)),
                 metrics=list(dict(some(lambda: (text(), maybe(int32())))).items()))
            for index in range(count)]
