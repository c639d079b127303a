"""Very large types get the right verdict, and broken code never crashes the plugin."""
import random
import re

from checks import PLUGIN_CC, check, run, write


def compile_source(source):
    write("big.c", "#include <ctdc.h>\n" + source)
    return run(PLUGIN_CC + ["-fsyntax-only", "big.c"])


def both_sides(make, rule, leaf="int"):
    return (make("p", leaf) + make("c", "int")
            + f"CTDC_CONFORMS(struct p0, struct c0, {rule});\n")


def wide(side, leaf):
    order = range(49999) if side == "c" else reversed(range(49999))
    return f"struct {side}0 {{ {''.join(f'int f{i};' for i in order)} {leaf} x; }};\n"


def chain(levels, members):
    def make(side, leaf):
        return f"struct {side}{levels} {{ {leaf} x; }};\n" + "".join(
            f"struct {side}{i} {{ struct {side}{i + 1} {members}; }};\n"
            for i in reversed(range(levels)))
    return make


for name, make, rules, path in [
    ("50,000 fields", wide, ["exact", "backward, ignore(*y)"], "x"),
    ("1,000 levels", chain(1000, "n"), ["exact", "layout", "layout, any_names"], "n." * 1000 + "x"),
    ("60 levels, twice each", chain(60, "*a, *b"), ["exact, ignore(*.y)", "layout"], "a." * 60 + "x"),
]:
    for rule in rules:
        check(f"{name} conform to {rule}", compile_source(both_sides(make, rule)) == (0, ""))
        status, output = compile_source(both_sides(make, rule, "float"))
        check(f"{name} drift under {rule}", status == 1 and f"field '{path}' is float" in output,
              output[:2000])

status, output = compile_source(both_sides(chain(60, "*a, *b"), "exact", "float"))
check("the findings of every path are counted", f"{2 ** 60 - 20} more findings" in output, output)

status, output = compile_source(both_sides(chain(5000, "*n"), "exact"))
check("past the limit on depth there is one clear error",
      status == 1 and output.count("error:") == 1 and "types nest more than 4096 deep" in output
      and "[ctdc-unsupported]" in output, output[:2000])

SOURCE = """
typedef const char * text CTDC_OPTIONAL ; enum e { A , B } ;
struct c { int n ; int * v CTDC_COUNTED_BY ( n ) ; enum e k CTDC_DEFAULT ( A ) ;
  CTDC_MAP ( int , text ) m ; union { int u ; char w [ 4 ] ; } ; unsigned b : 3 ; } ;
struct CTDC_CONTRACT ( struct c , forward ) p { enum e k ; } ;
CTDC_CONFORMS ( struct c , struct c , layout ) ; CTDC_DESCRIBE ( shape , struct c ) ;
void post ( void * ) CTDC_ACCEPTS ( 1 , struct c , layout ) ;
void f ( struct c * c , struct p * p ) { CTDC_CONVERT ( p , c , backward ) ;
  post ( c ) ; post ( CTDC_TRUST ( p ) ) ; }
"""
check("the source to be broken compiles", compile_source(SOURCE) == (0, ""))
crashes = []
for seed in range(150):
    chance = random.Random(seed)
    tokens = SOURCE.split()
    tokens[chance.randrange(len(tokens))] = chance.choice(["", "", "nonsense", *tokens])
    status, output = compile_source(" ".join(tokens))
    if status > 1 or re.search("internal compiler|confused by earlier|Segmentation", output):
        crashes.append(f"seed {seed}: {output[-600:]}")
check("150 broken sources crash nothing", not crashes, "\n".join(crashes))
