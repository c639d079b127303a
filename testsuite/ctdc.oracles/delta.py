"""ctdc validate on Delta tables that deltalake writes."""
import json
import os
import struct
import sys
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake

from checks import check, write
from installed import install
from lakes import damage, has_rows, refused, with_checksums

write_deltalake("sales", pa.table({"id": [1], "amount": [0], "day": ["a"]}), partition_by=["day"])
write_deltalake("sales", pa.table({"id": [1, 2, 3], "amount": [10, 20, 0], "day": ["a", "a", "b"]}),
                mode="overwrite")
DeltaTable("sales").delete("id = 2")
has_rows("only the live rows, after an overwrite and a delete", "sale", "sales", [(1, 10, "a")], 1)
install()
import ctdc  # noqa: E402
result = ctdc.Contract("sale.h", "sale").validate(ctdc.read_table("sales"))
check("the module reads the same", (result.good["id"].to_pylist(), result.bad["id"].to_pylist()) == ([1],
                                                                                                     [3]),
      result)


def commit(version, *actions):
    write(f"mapped/_delta_log/{version:020}.json", "\n".join(map(json.dumps, actions)))


def metadata(*names):
    fields = [{"name": name, "type": "string" if name == "day" else "long", "nullable": True,
               "metadata": {"delta.columnMapping.id": number,
                            "delta.columnMapping.physicalName": f"c{number}"}}
              for number, name in enumerate(names, 1)]
    return {"metaData": {"id": "x", "format": {"provider": "parquet", "options": {}},
                         "partitionColumns": ["day"],
                         "schemaString": json.dumps({"type": "struct", "fields": fields}),
                         "configuration": {"delta.columnMapping.mode": "name",
                                           "delta.columnMapping.maxColumnId": "3"}}}


def protocol(*features):
    return {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, "readerFeatures": features,
                         "writerFeatures": features}}


def deletion_vector(row):
    """A roaring bitmap of one row, in Z85."""
    digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
    bitmap = struct.pack("<IQIIIHHIH", 1681511377, 1, 0, 12346, 1, 0, 0, 16, row)
    text = "".join(digits[word // 85**place % 85] for word, in struct.iter_unpack(">I", bitmap + b"\0\0")
                   for place in range(4, -1, -1))
    return {"storageType": "i", "pathOrInlineDv": text, "sizeInBytes": len(bitmap), "cardinality": 1}


# deltalake writes neither a column mapping nor a deletion vector, so this log follows the protocol.
os.makedirs("mapped/_delta_log")
pq.write_table(pa.table({"c1": [1, 2, 3], "c2": [10, 20, 30]}), "mapped/0.parquet")
added = {"path": "0.parquet", "partitionValues": {"c3": "a"}, "size": os.path.getsize("mapped/0.parquet"),
         "modificationTime": 1, "dataChange": True, "stats": '{"numRecords": 3}'}
commit(0, {"protocol": {"minReaderVersion": 2, "minWriterVersion": 5}}, metadata("id", "cents", "day"),
       {"add": added})
commit(1, metadata("id", "amount", "day"))
has_rows("a renamed column", "sale", "mapped", [(1, 10, "a"), (2, 20, "a"), (3, 30, "a")])
commit(2, protocol("columnMapping", "deletionVectors"), {"remove": {"path": "0.parquet", "dataChange": True}},
       {"add": {**added, "deletionVector": deletion_vector(1)}})
has_rows("a deletion vector, and a struct that has the column's id", "renamed", "mapped",
         [(1, 10, "a"), (3, 30, "a")])
commit(3, protocol("columnMapping", "deletionVectors", "timeTravelToTheFuture"))
refused("a feature that the reader lacks", "mapped", "timeTravelToTheFuture")

# Such names are escaped in the log.
write_deltalake("a bé", pa.table({"id": [0], "amount": [0], "day": ["1 %20:"]}), partition_by=["day"])
DeltaTable("a bé").delete()
has_rows("a table whose rows are all deleted", "sale", "a bé", [])
paged = Path("a bé/day=1%20%2520%3A/paged.parquet")
pq.write_table(pa.table({"id": [1], "amount": [77]}), paged)
with_checksums(paged)
write("a bé/_delta_log/00000000000000000002.json", json.dumps({"add": {
    "path": quote(str(paged.relative_to("a bé"))), "partitionValues": {"day": "1 %20:"},
    "size": paged.stat().st_size, "modificationTime": 1, "dataChange": True}}))
DeltaTable("a bé").create_checkpoint()
checkpoint, = Path("a bé/_delta_log").glob("*.checkpoint.parquet")
with_checksums(checkpoint)
os.remove("a bé/_delta_log/_last_checkpoint")  # which has the file's former size
has_rows("pages that keep their checksums", "sale", "a bé", [(1, 77, "1 %20:")])
damage(checkpoint, b"paged.parquet", b"other.parquet")
refused("a checkpoint that fails its checksum", "a bé", "checksum verification failed")
damage(checkpoint, b"other.parquet", b"paged.parquet")
damage(paged, struct.pack("<q", 77), struct.pack("<q", 78))
refused("a page that fails its checksum", "a bé", "paged.parquet' is damaged")

for path in Path("sales").glob("day=b/*"):
    path.unlink()
refused("a file that is gone", "sales", "cannot be read: [Errno 2]")
os.makedirs("new/_delta_log")
refused("a table with no snapshot", "new", "No files in log segment")
write("bare", f'#!/bin/sh\nexec {sys.executable} -S "$@"\n')
os.chmod("bare", 0o755)
refused("a Python that lacks the readers", "sales", "pip install pyarrow deltalake", python="./bare")
refused("no Python", "sales", "cannot run $PYTHON, which must have pyarrow and deltalake", python="./absent")
