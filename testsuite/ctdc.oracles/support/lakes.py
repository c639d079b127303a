"""What the checks of Delta and Iceberg tables share."""
from pathlib import Path

import pyarrow.parquet as pq

from checks import check, write
from installed import validate

write("sale.h", """#include <ctdc.h>
struct sale { long id CTDC_UNIQUE; long amount CTDC_RANGE(1, 99); const char *day; };
struct renamed { long id CTDC_FIELD_ID(1); long cents CTDC_FIELD_ID(2); const char *day CTDC_FIELD_ID(3); };
""")


def has_rows(name, type_name, table, expected, status=0):
    result = validate("sale.h", type_name, table)
    check(name, result[0] == status and sorted(tuple(row.values()) for row in result[2]) == expected, result)


def refused(name, table, words, **options):
    status, report, good = validate("sale.h", "sale", table, **options)
    check(name, status == 2 and words in str(report) and not good, (status, report))


def with_checksums(path):
    """The same rows, in pages that have checksums and whose values can be found."""
    pq.write_table(pq.ParquetFile(path).read(), path, compression="none", use_dictionary=False,
                   write_statistics=False, write_page_checksum=True)


def damage(path, old, new):
    whole = Path(path).read_bytes()
    assert whole.count(old) == 1
    Path(path).write_bytes(whole.replace(old, new))
