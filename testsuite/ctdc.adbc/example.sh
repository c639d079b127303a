# examples/csv-to-parquet, built by its Makefile against the shared libraries; and what they export.
# shellcheck shell=bash source=testsuite/ctdc.adbc/support/pipe.sh
. "${top_srcdir:?}/testsuite/ctdc.adbc/support/pipe.sh"

mkdir lib
ln -s "${top_builddir:?}"/lib/{adbc,runtime}/.libs/libctdc*.so* lib
for description in "$top_builddir"/lib/{adbc,runtime}/libctdc*.pc; do
    sed -e "s|^libdir=.*|libdir=$PWD/lib|" -e "s|^includedir=.*|includedir=$top_srcdir/include|" \
        "$description" >"lib/${description##*/}"
done
export PKG_CONFIG_PATH=$PWD/lib LD_LIBRARY_PATH=$PWD/lib${SANITIZER_FLAGS:+:$LD_LIBRARY_PATH}
cp "$top_srcdir"/examples/csv-to-parquet/* .
expect "it builds" 0 "" env MAKEFLAGS= CFLAGS="${TEST_CFLAGS:?}" make -s CC="$TARGET_CC"

expect "it runs" 0 "wrote 3 rows to out.parquet" ./drop-email customers.csv out.parquet
expect "the email is gone" 0 "{'id': 1, 'postcode': 00742, 'age': 36, 'joined': 2024-01-15}
{'id': 2, 'postcode': 10115, 'age': NULL, 'joined': 2024-02-29}" \
    adbc-sql duckdb :memory: "SELECT row::VARCHAR FROM 'out.parquet' AS row"

sed 1s/postcode/post_code/ customers.csv >renamed.csv
sed s/,36,/,1.7,/ customers.csv >fraction.csv
for input in renamed.csv fraction.csv; do
    expect "$input is refused" 1 "[ctdc-" ./drop-email $input out.parquet
    check "as the manual says" test -z "$(grep -vxFf "$top_srcdir/doc/files.md" <<<"$output")"
done

check "the library exports what its header declares" diff \
    <(nm -D --defined-only lib/libctdc-adbc.so | awk '$2 != "A" { print $3 }' | sort) \
    <(sed -n 's/^CTDC_API_ [a-z_]* \(ctdc_[a-z_]*\)(.*/\1@@CTDC_ADBC_0.1/p' \
        "$top_srcdir/include/ctdc/adbc.h" | sort)
