"""However a file of text is torn, each of its rows ends up good or bad, once, under its own number."""
import csv
import os
import random
import subprocess

from checks import check, write

# The text of a line with its number, and whether that is a good row, a bad row or no row.
CSV = [("{},a", True), ('{},"a\nb"', True), ('{},"a""b"', True), ("{},", True), ("x{},a", False),
       ("{},a,b", False), ("{}", False), ('{},"a"b', False), ('{},"a', False), ("{},caf\xe9", False),
       ("", None), ("  ", None)]
JSON = [('{{"id":{}}}', True), ('{{"id":{},"text":"a\\nb"}}', True), ('{{"id":"x{}"}}', False),
        ('{{"id":{},', False), ("[{}]", False), ('{{"id":{},"text":"caf\xe9"}}', False),
        ('{{"id":{0},"k{0}":1}}', False), ('{{"id":{},"text":"a', False), ("", None), ("  ", None)]
ROUNDS = int(os.environ.get("ROUNDS", "1"))


def cells(path, name):
    with open(path, newline="") as file:
        return [int(row[name]) for row in csv.DictReader(file)]


def is_split_right(name, lines, endings, count, rarity, seed):
    chance = random.Random(seed)
    text = ["id,text\n"] if name.endswith("csv") else []
    rows = {True: [], False: [], None: []}
    for index in range(count):
        line, verdict = chance.choice(lines) if index and chance.randrange(rarity) == 0 else lines[0]
        number = len(rows[True]) + len(rows[False]) + 1
        rows[verdict].append(number)
        text.append(line.format(number) + chance.choice(endings))
    with open(name, "w", newline="", encoding="latin-1") as file:
        file.write("".join(text))
    result = subprocess.run(
        [os.environ["CTDC"], "validate", "row.h", "row", name, "--good", "good.csv", "--bad", "bad.csv"],
        env={**os.environ, "CC": os.environ["TARGET_CC"], "LD_LIBRARY_PATH": os.environ["ADBC_LIBDIR"]},
        capture_output=True, text=True, check=False)
    if result.returncode != 1:
        print(result.stdout, result.stderr)
        return False
    return cells("good.csv", "id") == rows[True] and cells("bad.csv", "row") == rows[False]


write("row.h", "#include <ctdc.h>\nstruct row { long id; const char *text CTDC_OPTIONAL; };\n")
for seed in range(ROUNDS):
    for label, arguments in {
        "CSV": ("in.csv", CSV, ["\n"], 300, 2),
        "CSV with mixed line endings": ("in.csv", CSV, ["\n", "\r\n"], 300, 2),
        "CSV of more than one buffer": ("in.csv", CSV, ["\n"], 60000, 500),
        "JSON": ("in.json", JSON, ["\n", "\r\n"], 5000, 3),
    }.items():
        check(f"{label}, seed {seed}", is_split_right(*arguments, seed))
