"""ctdc validate on Iceberg tables that pyiceberg writes."""
import os
import shutil
import struct
from pathlib import Path

import pyarrow as pa
from pyiceberg.catalog.sql import SqlCatalog

from lakes import damage, has_rows, refused, with_checksums

catalog = SqlCatalog("shop", uri="sqlite:///catalog.db", warehouse=f"file://{os.getcwd()}")
catalog.create_namespace("shop")
rows = pa.table({"id": [1, 2, 3], "cents": [10, 20, 0], "day": ["a", "a", "b"]})
table = catalog.create_table("shop.sales", rows.schema)
refused("a table with no snapshot", "shop/sales", "it has no snapshot")

table.append(rows.slice(2))
first = table.metadata_location.removeprefix("file://")
table.overwrite(rows)
table.delete("id = 2")
with table.update_schema() as change:
    change.rename_column("cents", "amount")
has_rows("only the live rows, after an overwrite, a delete and a renamed column", "sale", "shop/sales",
         [(1, 10, "a")], 1)
has_rows("a struct that has the column's id", "renamed", "shop/sales", [(1, 10, "a"), (3, 0, "b")])
has_rows("an earlier metadata.json", "renamed", first, [(3, 0, "b")])

catalog.create_table("shop.paged", table.schema()).append(pa.table({"id": [1], "amount": [77], "day": ["a"]}))
paged, = Path("shop/paged/data").iterdir()
with_checksums(paged)
has_rows("pages that keep their checksums", "sale", "shop/paged", [(1, 77, "a")])
damage(paged, struct.pack("<q", 77), struct.pack("<q", 78))
refused("a page that fails its checksum", "shop/paged", "checksum verification failed")

shutil.copytree("shop/sales", "copy")
refused("a copy, whose metadata names the first", "copy", "names the files of another place")
catalog.drop_table("shop.sales")
catalog.create_table("shop.sales", rows.schema).append(rows)
refused("a folder that two tables have had", "shop/sales", "does not tell which metadata is current")
