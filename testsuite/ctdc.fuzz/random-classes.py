"""Random class hierarchies, against two oracles that know nothing of ctdc.

The sizes and slots in a lock must be those of g++ -fdump-lang-class, whether the lock is made from the
header or from debug information. And if an old caller misbehaves on a changed hierarchy, the gate must
not have said safe. SEEDS and COUNT give a longer run.
"""
import copy
import os
import random
import re
import shlex
import shutil
import sys

import oracle
from checks import check, run, write

CXX = shlex.split(os.environ["TARGET_CXX"])
SCALARS = ["char", "short", "int", "long", "double"]


class Case:
    """A class has bases, each with whether it is virtual; fields; and the virtual functions it declares."""

    def __init__(self, number):
        self.prefix = f"c{number}_"
        self.names = 0
        self.classes = {}
        for _ in range(random.randint(1, 5)):
            earlier, name = list(self.classes), self.name()
            own = self.classes[name] = {"bases": [], "plain": [], "methods": [],
                                        "fields": [self.field() for _ in range(random.randrange(3))]}
            for base in random.sample(earlier, min(len(earlier), random.choice([0, 1, 1, 2, 3]))):
                own["bases"].append([base, random.random() < 0.35])
                if not self.is_unambiguous():
                    own["bases"].pop()
            inherited = self.methods_of(name)
            own["methods"] = (random.sample(inherited, random.randint(0, len(inherited))) +
                              ["~"] * (random.random() < 0.3) +
                              [self.name() for _ in range(random.choice([0, 0, 1, 2, 3]))])
            random.shuffle(own["methods"])
        self.leaf = list(self.classes)[-1]

    def name(self):
        self.names += 1
        return f"{self.prefix}{chr(ord('a') + self.names % 26)}{'xyz'[self.names // 26]}"

    def field(self):
        return [self.name(), random.choice(SCALARS)]

    def subobjects(self, name, path=()):
        """Each has its class last, and a virtual base starts a path anew."""
        return {path + (name,)}.union(*(self.subobjects(base, () if is_virtual else path + (name,))
                                        for base, is_virtual in self.classes[name]["bases"]))

    def is_unambiguous(self):
        return all(len({path[-1] for path in self.subobjects(name)}) == len(self.subobjects(name))
                   for name in self.classes)

    def family(self, name):
        return [other for other in self.classes if other in {path[-1] for path in self.subobjects(name)}]

    def methods_of(self, name):
        return sorted({method for other in self.family(name)
                       for method in self.classes[other]["methods"]} - {"~"})

    def declared(self, name):
        """A function that two bases bring needs a final overrider."""
        own = self.classes[name]
        brought = [method for base, _ in own["bases"] for method in self.methods_of(base)]
        twice = {method for method in brought if brought.count(method) > 1}
        return own["methods"] + sorted(twice - set(own["methods"]))

    def change(self):
        before = copy.deepcopy(self.classes)
        name = random.choice(self.family(self.leaf))
        own = self.classes[name]
        self.how = how = random.choice(["field", "method", "override", "destructor", "swap", "swap", "drop",
                                        "virtual", "plain", "none"])
        items = own[random.choice(["fields", "methods", "methods", "bases", "bases"])]
        if how == "field":
            own["fields"].insert(random.randint(0, len(own["fields"])), self.field())
        elif how in ("method", "override", "destructor"):
            method = ({"method": self.name(), "destructor": "~"}.get(how) or
                      random.choice(self.methods_of(name) + ["~"]))
            if method not in own["methods"]:
                own["methods"].insert(random.randint(0, len(own["methods"])), method)
        elif how == "swap":
            items.reverse()
        elif how == "drop" and items:
            items.pop(random.randrange(len(items)))
        elif how == "virtual" and own["bases"]:
            random.choice(own["bases"])[1] ^= True
        elif how == "plain":
            own["plain"].append(self.name())
        if not self.is_unambiguous():
            self.classes = before

    def header(self):
        text = ""
        for name, own in self.classes.items():
            bases = ", ".join("virtual " * is_virtual + base for base, is_virtual in own["bases"])
            members = ([f"{name}();"] + [f"{kind} {field};" for field, kind in own["fields"]] +
                       [f"virtual ~{name}();" if method == "~" else f"virtual void {method}();"
                        for method in self.declared(name)] + [f"void {method}();" for method in own["plain"]])
            text += f"struct {name} {': ' * bool(bases)}{bases} {{ {' '.join(members)} }};\n"
        return f"{text}{self.leaf} *{self.prefix}make(); void {self.prefix}use({self.leaf} *it);\n"

    @staticmethod
    def number_of(name):
        return sum(name.encode()[-2:]) % 100

    def running(self, method):
        return f'sent("ran", {self.number_of(method)});'

    def fields_of(self, name):
        return [field for other in self.family(name) for field, _ in self.classes[other]["fields"]]

    def using(self):
        """Each function says that it ran, and the fields hold what their constructors gave them."""
        fields = "".join(f'got("{field}", it->{field});' for field in self.fields_of(self.leaf))
        return fields + "".join(f'sent("ran", -1); it->{method}(); got("ran", {self.number_of(method)});'
                                for method in self.methods_of(self.leaf))

    def library(self):
        text = ""
        for name, own in self.classes.items():
            text += f"{name}::{name}() {{" + "".join(f'sent("{field}", {field} = {self.number_of(field)});'
                                                     for field, _ in own["fields"]) + "}\n"
            reading = "".join(f'got("{field}", {field});' for field in self.fields_of(name))
            text += "".join(f"{name}::~{name}() {{}}\n" if method == "~" else
                            f"void {name}::{method}() {{ {reading} {self.running(method)} }}\n"
                            for method in self.declared(name) + own["plain"])
        return (f"{text}{self.leaf} *{self.prefix}make() {{ return new {self.leaf}; }}\n"
                f"void {self.prefix}use({self.leaf} *it) {{ {self.using()} }}\n")

    def caller(self):
        overriders = "".join(f"void {method}() {{ {self.running(method)} }}"
                             for method in self.methods_of(self.leaf)[::2])
        return (f"struct {self.prefix}mine : {self.leaf} {{ char mark = 77; {overriders} }};\n"
                f"static void {self.prefix}run() {{ {self.leaf} *it = {self.prefix}make(); {self.using()}\n"
                f"  struct box {{ char before = 77; {self.leaf} it; char after[64]; }};\n"
                f"  static char room[2][1024]; memset(room, 77, sizeof room);\n"
                f"  box *held = new (room[0]) box; it = &held->it; {self.using()} {self.prefix}use(it);\n"
                f"  {self.prefix}mine *mine = new (room[1]) {self.prefix}mine; it = mine;\n"
                f"  {self.using()} {self.prefix}use(it);\n"
                f"  for (char mark : held->after) if (mark != 77 || mine->mark != 77) _exit(1); }}\n")


def dumped_classes(text):
    """By class: its size, and the tables of its group, each as {number: function}. An unused slot is 0."""
    classes = {name: (int(size), [])
               for name, size in re.findall(r"^Class (c\d+_\w+)\n +size=(\d+)", text, re.M)}
    for name, entries in re.findall(r"^Vtable for (c\d+_\w+)\n.*\n((?:.+\n)+)", text, re.M):
        for table in re.split(r".*\(& _ZTI.*\n", entries)[1:]:
            functions = [re.search(r"~|D[01]Ev|c\d+_\w\w(?=Ev$|$)", line) for line in table.splitlines()]
            classes[name][1].append({number: found[0] if found[0][0] == "c" else "~"
                                     for number, found in enumerate(functions) if found})
    return classes


def locked_classes(text):
    """The same, with the class's own table first."""
    classes = {}
    for name, size, body in re.findall(r'^"struct (c\d+_\w+) \(size (\d+).*\n((?: .*\n)*)', text, re.M):
        tables = {"": {}}
        for number, function, base in re.findall(r"slot (\d+) '([^'(]*)[^']*'(?: for '(.*)')?;", body):
            tables.setdefault(base, {})[int(number)] = "~" if function.endswith("destructor") else function
        classes[name] = (int(size), list(tables.values()))
    return classes


def agrees(dumped, locked, has_secondaries):
    """The dump has no function where a table's slot is never used, which needs a virtual base."""
    own, others = (dumped[1] or [{}])[0], dumped[1][1:]
    return (dumped[0] == locked[0] and own.items() <= locked[1][0].items() and
            (bool(others) or own == locked[1][0]) and
            all(any(table.items() <= other.items() for other in locked[1])
                for table in others if has_secondaries))


def check_layouts(title, cases):
    run(CXX + ["-w", "-fsyntax-only", "-fdump-lang-class=dump.txt", "-xc++", "old/acme.h"])
    with open("dump.txt", encoding="utf-8") as file:
        dumped = dumped_classes(file.read())
    check(f"{title}: the dump has every class", len(dumped) == sum(len(case.classes) for case in cases))
    sources = {"the header": ["old/acme.h", "--", "-xc++"], "GCC's DWARF": ["old/libacme.so"]}
    if not shutil.which("clang++"):
        print("MISSING: clang++")
    elif oracle.builds(title, ["clang++", "-w", "-gdwarf-4", "-shared", "-fPIC", "-Iold", "old/acme.cc",
                               "-o", "clang.so"]):
        sources["Clang's DWARF"] = ["clang.so"]
    for source, arguments in sources.items():
        locked = locked_classes(run([os.environ["CTDC"], "lock", "--interface", *arguments])[1])
        wrong = [name for name in dumped
                 if name not in locked or not agrees(dumped[name], locked[name], source == "the header")]
        check(f"{title}: {source} gives the sizes and slots of the dump", not wrong, "\n".join(
            f"{cases[int(name[1:name.index('_')])].header()}{name}: {dumped[name]} but {locked.get(name)}"
            for name in wrong[:3]))


def try_seed(seed):
    random.seed(seed)
    old = [Case(number) for number in range(int(os.environ.get("COUNT", 40)))]
    new = copy.deepcopy(old)
    for case in new:
        case.change()
    for side, cases in [("old", old), ("new", new)]:
        os.makedirs(side, exist_ok=True)
        write(f"{side}/acme.h", "".join(case.header() for case in cases))
        write(f"{side}/acme.cc", oracle.PRELUDE + "".join(case.library() for case in cases))
    write("caller.cc", "#include <new>\n" + oracle.PRELUDE +
          "".join(case.caller() for case in old) + oracle.main(len(old)))
    title = f"seed {seed}"
    misbehaving = oracle.misbehaving(title, CXX, [], "cc")
    if misbehaving is not None:
        check_layouts(title, old)
        oracle.judge(title, oracle.verdicts(title, CXX, "acme.h", ["-xc++"]), old, new, misbehaving,
                     safe={n for n, case in enumerate(new) if case.how == "plain"})


if not shutil.which(CXX[-1]):
    print("MISSING: g++")
    sys.exit()
for chosen_seed in oracle.seeds():
    try_seed(chosen_seed)
