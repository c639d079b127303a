# A program that links libctdc, through libctdc.pc and through CMake.
# shellcheck shell=bash source=testsuite/installcheck/project.bash
. "${top_srcdir:?}/testsuite/installcheck/project.bash"
needs "a plugin for this machine's own GCC" test "$(machine_of "$TARGET_CC")" = "$(machine_of "$HOST_CC")"

cat >peer.c <<'EOF'
#include <ctdc/runtime.h>
#include <stdio.h>

struct ours { int32_t id; };
struct theirs { int64_t id; };
CTDC_DESCRIBE(ours, struct ours);
CTDC_DESCRIBE(theirs, struct theirs);

int main(void)
{
    ctdc_report *report = NULL;
    const ctdc_status status = ctdc_check(&theirs, &ours, "exact", &report);
    fputs(ctdc_report_text(report), stdout);
    ctdc_report_free(report);
    return status;
}
EOF
finding="field 'id' is int64, expected int32 [ctdc-type]"

# build PROGRAM MODULE. HOST_CC links, since it built the library, with any sanitizers.
# shellcheck disable=SC2046,SC2086 # compilers and flags are lists of words
build() {
    $TARGET_CC $(pkg-config --cflags ctdc "$2") -c "$1.c" &&
        $HOST_CC "$1.o" $(pkg-config --libs "$2") -o "$1"
}
libraries=$(pkg-config --variable=libdir libctdc)
run() { LD_LIBRARY_PATH=$libraries "$@"; }

succeeds "it builds with pkg-config" build peer libctdc
expect "it finds drift at run time" 1 "$finding" run ./peer

# The packages, and a build with no driver manager, do not have it.
if pkg-config --exists libctdc-adbc; then
    copy_example csv-to-parquet
    # ASan calls dlopen in the library's stead, and so without the library's run path.
    [[ $HOST_CC != *-fsanitize* ]] ||
        libraries=$(pkg-config --static --libs-only-L libctdc-adbc | sed 's/ *-L/:/g; s/^://; s/ *$//')
    succeeds "a pipeline builds with libctdc-adbc" build drop-email libctdc-adbc
    expect "it finds its engine" 0 "rows to out.parquet" run ./drop-email customers.csv out.parquet
fi

needs cmake cmake --version
cat >CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.15)
project(peer C)
find_package(ctdc REQUIRED COMPONENTS plugin libctdc)
add_executable(peer peer.c)
target_link_libraries(peer PRIVATE ctdc::plugin ctdc::libctdc)
EOF
succeeds "CMake finds the library" cmake -S . -B build \
    -DCMAKE_C_LINK_EXECUTABLE="$HOST_CC <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>"
succeeds "it builds with CMake" cmake --build build
expect "that program finds drift too" 1 "$finding" build/peer
