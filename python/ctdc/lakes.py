"""The live rows of a Delta or Iceberg table, from the makers' own readers."""
import contextlib
import os
import re
import sys
from pathlib import Path
from typing import Any, Callable, Iterator, List, Union
from urllib.parse import unquote, urlparse

import pyarrow as pa
import pyarrow.parquet as pq

from .errors import Error


@contextlib.contextmanager
def _read_by(package: str) -> Iterator[None]:
    """A reader in Rust raises what is no Exception when it panics."""
    try:
        yield
    except ImportError as error:
        raise Error(f"reading it needs the Python package {package}. Run: {sys.executable} -m pip "
                    f"install {package} ({error})") from error
    except (Error, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise Error(f"{package} cannot read it: {cause}") from error


def _verify_pages(name: str, open_file: Callable[[str], Any]) -> None:
    """Neither maker's reader looks at checksums, and pyarrow does so only as it decodes."""
    try:
        with open_file(name) as file:
            pages = pq.ParquetFile(file, buffer_size=1 << 20, page_checksum_verification=True)
            for _ in pages.iter_batches():
                pass
    except (OSError, pa.ArrowException) as error:
        raise Error(f"its file '{name}' is damaged or cannot be read: {error}") from error


def _last_checkpoint(log: Path) -> List[Path]:
    """The part of Delta's log that is in Parquet."""
    parts = sorted(log.glob("*.checkpoint*.parquet"))
    return [*(part for part in parts if part.stem.split(".")[0] == parts[-1].stem.split(".")[0]),
            *log.glob("_sidecars/*.parquet")]


def _with_ids(field: pa.Field) -> pa.Field:
    """Delta's id of a column goes where Parquet and ctdc look for one."""
    type_ = field.type
    if pa.types.is_struct(type_):
        type_ = pa.struct([_with_ids(child) for child in type_])
    elif pa.types.is_map(type_):
        type_ = pa.map_(type_.key_field, _with_ids(type_.item_field))
    elif pa.types.is_list(type_):
        type_ = pa.list_(_with_ids(type_.value_field))
    number = (field.metadata or {}).get(b"delta.columnMapping.id")
    return pa.field(field.name, type_, field.nullable, number and {"PARQUET:field_id": number})


def _delta(folder: Path) -> Iterator[Any]:
    """Gives the schema, and then the batches."""
    with _read_by("deltalake"):
        from deltalake import DeltaTable, QueryBuilder
        # Its datasets for pyarrow lack column mapping and deletion vectors, and its SQL has both.
        table = DeltaTable(folder)
        query = QueryBuilder().register("delta", table)
        query.execute("SET datafusion.execution.target_partitions = 1")  # keeps the rows in order
        rows = pa.RecordBatchReader.from_stream(query.execute("SELECT * FROM delta"))
        schema = pa.schema([_with_ids(field) for field in pa.schema(table.schema().to_arrow())])
        yield schema
        # Its file_uris are wrong for a folder that has a space in its name.
        uris = pa.table(table.get_add_actions())["path"].to_pylist()
        live = [folder / unquote(urlparse(uri).path) for uri in uris]
        for path in _last_checkpoint(folder / "_delta_log") + live:
            _verify_pages(str(path), pa.OSFile)
        for batch in rows:
            yield batch.select(schema.names).cast(schema)


def _current_metadata(folder: Path) -> Path:
    """Only a catalog knows it for sure. Without one it is the last, if no other could be."""
    from pyiceberg.io.pyarrow import PyArrowFileIO
    from pyiceberg.serializers import FromInputFile
    paths = sorted((int(found[1]), path) for path in (folder / "metadata").glob("*.metadata.json")
                   if (found := re.match(r"v?(\d+)[-.]", path.name)))
    tables = [FromInputFile.table_metadata(PyArrowFileIO().new_input(str(path))) for _, path in paths]
    if (not paths or len({table.table_uuid for table in tables}) > 1
            or [version for version, _ in paths].count(paths[-1][0]) > 1):
        raise Error("its folder does not tell which metadata is current; name that metadata.json")
    place = urlparse(tables[-1].location)
    if place.scheme not in ("", "file") or Path(place.path).resolve() != folder:
        raise Error("its metadata names the files of another place, as that of a copy does; name "
                    "the table there")
    return paths[-1][1]


def _iceberg(path: Path) -> Iterator[Any]:
    """Gives the schema, and then the batches."""
    with _read_by("pyiceberg"):
        from pyiceberg.io.pyarrow import ArrowScan, schema_to_pyarrow
        from pyiceberg.manifest import FileFormat
        from pyiceberg.table import StaticTable
        table = StaticTable.from_metadata(str(_current_metadata(path) if path.is_dir() else path))
        if table.current_snapshot() is None:
            raise Error("it has no snapshot: nothing was ever written to it")
        scan = table.scan()
        schema = schema_to_pyarrow(scan.projection())
        tasks = list(scan.plan_files())
        yield schema
        for name in sorted({file.file_path for task in tasks for file in (task.file, *task.delete_files)
                            if file.file_format == FileFormat.PARQUET}):
            _verify_pages(name, lambda place: table.io.new_input(place).open())
        # Given all the files at once, it would read them all into memory.
        files = ArrowScan(table.metadata, table.io, scan.projection(), scan.row_filter)
        for task in tasks:
            for batch in files.to_record_batches([task]):
                yield batch.cast(schema)


def read_table(path: Union[str, "os.PathLike[str]"]) -> pa.RecordBatchReader:
    """The rows of the current snapshot. `path` is a table's folder, or Iceberg's metadata.json."""
    place = Path(path).resolve()
    if (place / "_delta_log").is_dir():
        parts = _delta(place)
    elif (place / "metadata").is_dir() or place.name.endswith(".metadata.json"):
        parts = _iceberg(place)
    else:
        raise Error("it is no Delta or Iceberg table, nor a metadata.json")
    return pa.RecordBatchReader.from_batches(next(parts), parts)


def save_for_command(path: str) -> None:
    """For ctdc validate: writes the rows to the standard output, as Parquet."""
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a reader prints is no row
    try:
        rows = read_table(path)
        with output, pq.ParquetWriter(output, rows.schema, store_schema=False) as writer:
            for batch in rows:
                writer.write_batch(batch)
    except (Error, OSError, pa.ArrowException) as error:
        sys.exit(str(error).partition("\n")[0])
