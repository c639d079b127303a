"""Converts random pairs, and compares each field with the generator's own copy."""
from checks import PLUGIN_CC, check, run, write
from pairs import program

TRIAL = """
#define TRY(tag) static int try_##tag(void) { \\
    struct s##tag *s = calloc(1, sizeof *s); \\
    struct d##tag *d = calloc(1, sizeof *d), *e = calloc(1, sizeof *e); \\
    int same = 1; \\
    for (int round = 0; round < 50; round++) { \\
        fill_##tag(s); copy_##tag(e, s); CTDC_CONVERT(d, s, backward, widen); \\
        same &= same_##tag(d, e); \\
    } \\
    free(s); free(d); free(e); \\
    if (!same) puts(#tag); \\
    return same; }
"""


def main():
    code, expected = program(TRIAL)
    write("pairs.c", code)
    sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    builds = [["-O0"], ["-O2"], ["-O2", "-flto"]]
    write("empty.c", "int main(void) { return 0; }")
    if run(PLUGIN_CC + sanitizers + ["empty.c", "-o", "empty"])[0] == 0:
        builds.append(["-O0"] + sanitizers)
    else:
        print("MISSING: the sanitizers' libraries")
    for flags in builds:
        status, output = run(PLUGIN_CC + flags + ["pairs.c", "-o", "pairs"])
        if status == 0 and not output:
            status, output = run(["./pairs"])
        check(f"{expected} with {' '.join(flags)}", (status, output) == (0, expected), output)


main()
