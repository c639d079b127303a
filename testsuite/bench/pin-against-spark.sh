#!/bin/sh
# A passing pin under `exact`, against Spark's comparator on the same schema. Both are CPU time.
set -eu
here=${top_srcdir:?}/testsuite/bench
libdir=${top_builddir:?}/lib/runtime/.libs
if ! spark=$("${ORACLE_PYTHON:?}" -c 'import pyspark; print(pyspark.__path__[0])' 2>/dev/null); then
    echo "MISSING: pyspark; see build-aux/fetch-data-tools"
    exit 0
fi

${TARGET_CC:?} -O2 -fplugin="${CTDC_PLUGIN:?}" -I"$top_srcdir/include" "$here/pin-against-spark.c" \
    -L"$libdir" -Wl,-rpath,"$libdir" -lctdc -o pin
ours=$(./pin)
theirs=$(SPARK_LOCAL_IP=127.0.0.1 java -cp "$spark/jars/*" "$here/PinAgainstSpark.java")
awk -v ours="$ours" -v theirs="$theirs" 'BEGIN {
    printf "pin under exact, against Spark\t%.1fx as fast (%d ns, %d ns)\tat least 2x\t%s\n",
        theirs / ours, ours, theirs, (theirs >= 2 * ours ? "met" : "MISSED") }'
