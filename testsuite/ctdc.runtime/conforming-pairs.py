"""Of random structs that conform, one side writes rows and the other reads the same values."""
import os
import shlex

from checks import PLUGIN_CC, check, run, write
from pairs import program

TRIAL = """
#include "ctdc.runtime/support/runtime.h"
#define ROWS 50
#define TRY(tag) static int try_##tag(void) { \\
    CTDC_CONFORMS(struct s##tag, struct d##tag, backward, widen); \\
    CTDC_DESCRIBE(from, struct s##tag); \\
    CTDC_DESCRIBE(to, struct d##tag); \\
    static struct s##tag s[ROWS]; \\
    static struct d##tag d[ROWS], e[ROWS]; \\
    int same = 1; \\
    for (int row = 0; row < ROWS; row++) { fill_##tag(&s[row]); copy_##tag(&e[row], &s[row]); } \\
    require(WRITE(from, s)); \\
    require(READ(to, "backward, widen", &exported.schema, &exported.batch, d)); \\
    for (int row = 0; row < ROWS; row++) same &= same_##tag(&d[row], &e[row]); \\
    if (!same) puts(#tag); \\
    return same; }
"""

code, expected = program(TRIAL, is_sound=True)
write("pairs.c", code)
status, output = run(PLUGIN_CC + shlex.split(os.environ["SANITIZER_FLAGS"]) + [
    "-I" + os.path.join(os.environ["top_srcdir"], "testsuite"), "pairs.c", "-o", "pairs",
    os.path.join(os.environ["top_builddir"], "lib/runtime/.libs/libctdc.a")])
if status == 0:
    status, output = run(["./pairs"])
check(expected, (status, output) == (0, expected), output)
