"""A macro that is no constant, whatever it holds, does not cost the next one its value."""
import os
import pathlib
import random
import re

from checks import check, run, write

PRELUDE = """struct s { int x; };
typedef int number;
int call(int);
#define EMPTY
#define NOTHING(x)
#define SAME(x) x
#define OPEN(x) ((x
#define CLOSE(x) x))
#define BLOCK(x) { x;
"""
TOKENS = ("EMPTY NOTHING(1) SAME(+) SAME OPEN(1) CLOSE(1) BLOCK(1) ( ) [ ] , + * & ? : . -> = < > ... # @ 1 "
          "1.5 0x '' \"a\" x call number struct s union enum unsigned long const void sizeof __typeof__ "
          "__extension__ __builtin_offsetof _Generic _Alignas _Static_assert").split()
generator = random.Random(1)
bodies = TOKENS + [" ".join(generator.choices(TOKENS, k=generator.randint(2, 4))) for _ in range(1500)]
write("odd.h", PRELUDE + "".join(f"#define ODD_{i} {body}\n#define VALUE_{i} {i}\n"
                                 for i, body in enumerate(bodies)))

for language in "c", "c++":
    status, output = run([os.environ["CTDC"], "lock", "--interface", "-o", f"{language}.h", "odd.h",
                          "--", "-x" + language])
    lock = "" if status else pathlib.Path(f"{language}.h").read_text(encoding="utf-8")
    valued = {int(i) for i in re.findall(r"macro VALUE_(\d+) = \1;", lock)}
    check(f"in {language}, each constant after an odd macro has its value", len(valued) == len(bodies),
          output + "\n".join([body for i, body in enumerate(bodies) if i not in valued][:20]))
