"""An old caller runs on a new library. If it misbehaves, the gate must not have said safe.

Each case is a few random types and one function or variable, and one random change to them. Both
sides name what they send and receive, so the oracle knows nothing of any ABI. The two headers are
judged, and so are the two libraries. SEEDS and COUNT give a longer run. The
arguments COMPILER [EMULATOR] choose one target.
"""
import copy
import os
import random
import shlex
import sys

import oracle
from checks import run, write

SCALARS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "long long",
           "unsigned long long", "float", "double", "long double", "_Bool"]
ALIKE = {"int": "signed int", "long": "long int", "unsigned": "unsigned int", "short": "short int"}
CONVENTIONS = {"__x86_64__": "ms_abi", "__i386__": "regparm(3)", "__arm__": 'pcs("aapcs")'}


class Case:
    """A slot is a field or a parameter: a name, a type, and perhaps a length or a width."""

    def __init__(self, number):
        self.prefix = f"c{number}_"
        self.names = 0
        self.enumerators = [self.name().upper() for _ in range(3)]
        self.chosen = random.choice(self.enumerators)
        self.flag = random.randrange(1, 99)
        self.alias = random.choice(SCALARS)
        self.records = {}
        for _ in range(random.randint(1, 2)):
            fields = [self.slot(is_field=True) for _ in range(random.choice([1, 1, 2, 2, 3, 4, 6]))]
            if random.random() < 0.3:
                kind = random.choice(["long long", "double"])
                fields.append({"name": "reserved", "type": kind, "length": 1})
            self.records[self.name()] = {"keyword": random.choice(["struct"] * 5 + ["union"]),
                                         "attribute": "", "fields": fields}
        self.form = random.choice(["function"] * 4 + ["callback", "callback", "variable", "pointer", "array"])
        self.parameters = [self.slot() for _ in range(random.randrange(5))]
        self.parameters.insert(random.randint(0, len(self.parameters)),
                               {"name": self.name(), "type": list(self.records)[-1]})
        self.result = self.slot()
        self.convention = ""

    def name(self):
        self.names += 1
        return f"{self.prefix}{'abcdefghijklmnopqrstuvwxyz'[self.names]}x"

    def slot(self, is_field=False):
        kind = random.choice(SCALARS + ["float", "double", "enum", "alias"] + list(self.records) * 2)
        slot = {"name": self.name(), "type": kind}
        if is_field and kind in ("int", "unsigned") and random.random() < 0.6:
            slot["width"] = random.randint(2, 20)
        elif is_field and random.random() < 0.15:
            slot["length"] = random.randint(1, 3)
        return slot

    def change(self, convention):
        record = random.choice(list(self.records.values()))
        slots = random.choice([record["fields"], record["fields"], self.parameters])
        at = random.randrange(len(slots))
        slot = slots[at]
        self.how = how = random.choice(
            ["retype"] * 4 + ["insert", "append", "drop", "swap", "resize", "reserve", "reserve", "attribute",
                              "keyword", "result", "alias", "enum", "flag", "convention", "respell", "none"])
        if how == "retype" and "width" not in slot:
            slot["type"] = random.choice(SCALARS)
        elif how in ("insert", "append"):
            slots.insert(at if how == "insert" else len(slots),
                         {"name": self.name(), "type": random.choice(SCALARS)})
        elif how == "drop" and len(slots) > 1:
            del slots[at]
        # Neither the compiler nor DWARF keeps the names of a callback's parameters.
        elif how == "swap" and not (self.form == "callback" and slots is self.parameters):
            slots[at - 1], slots[at] = slots[at], slots[at - 1]
        elif how == "resize":
            for key in {"width", "length"} & slot.keys():
                slot[key] += 1
        elif how == "reserve" and record["fields"][-1]["name"] == "reserved":
            record["fields"][-1:] = [{"name": self.name(), "type": kind} for kind in random.choice(
                [["long long"], ["double"], ["float", "float"], ["int", "float"], ["int", "int"]])]
        elif how == "attribute":
            record["attribute"] = random.choice(["packed", "aligned(16)", "aligned(32)"])
        elif how == "keyword":
            record["keyword"] = "union" if record["keyword"] == "struct" else "struct"
        elif how == "result":
            self.result["type"] = random.choice(SCALARS)
        elif how == "alias":
            self.alias = random.choice(SCALARS)
        elif how == "enum":
            self.enumerators.insert(random.randint(0, 3), self.name().upper())
        elif how == "flag":
            self.flag += 1
        elif how == "convention":
            self.convention = convention
        elif how == "respell":
            slot["type"] = ALIKE.get(slot["type"], slot["type"])

    def declare(self, slot, name=None):
        kind = slot["type"]
        kind = (f"{self.records[kind]['keyword']} {kind}" if kind in self.records else
                {"enum": f"enum {self.prefix}kind", "alias": f"{self.prefix}t"}.get(kind, kind))
        return (f"{kind} {name or slot['name']}" + (f"[{slot['length']}]" if "length" in slot else "") +
                (f" : {slot['width']}" if "width" in slot else ""))

    def prototype(self, name):
        convention = f"__attribute__(({self.convention})) " if self.convention else ""
        parameters = ", ".join(map(self.declare, self.parameters))
        return convention + self.declare(self.result, f"{name}({parameters})")

    def subject(self):
        return {"name": self.prefix + "it", "type": list(self.records)[-1]}

    def entry(self):
        name = self.prefix + "call"
        return {"function": self.prototype(name), "callback": f"void {name}({self.prefix}hook *hook)",
                "variable": f"void {name}(void)"}.get(
                    self.form, f"void {name}({self.declare(self.subject(), '*it')})")

    def header(self):
        text = (f"#define {self.prefix.upper()}FLAG {self.flag}\ntypedef {self.alias} {self.prefix}t;\n"
                f"enum {self.prefix}kind {{ {', '.join(self.enumerators)} }};\n")
        for name, record in self.records.items():
            attribute = f"__attribute__(({record['attribute']})) " if record["attribute"] else ""
            fields = " ".join(self.declare(field) + ";" for field in record["fields"])
            text += f"{record['keyword']} {attribute}{name} {{ {fields} }};\n"
        if self.form == "callback":
            text += f"typedef {self.prototype(self.prefix + 'hook')};\n"
        if self.form == "variable":
            text += f"extern {self.declare(self.subject())};\n"
        return f"{text}{self.entry()};\n"

    def leaves(self, slot, place, key):
        """Each number in a value: its expression, a name that both sides give it, and if it is an enum."""
        if "length" in slot:
            element = {"type": slot["type"]}
            return [leaf for i in range(slot["length"])
                    for leaf in self.leaves(element, f"{place}[{i}]", f"{key}{i}")]
        if slot["type"] not in self.records:
            return [(place, key + "=" * (slot["type"] == "enum"), slot["type"] == "enum")]
        record = self.records[slot["type"]]
        fields = [field for field in record["fields"] if field["name"] != "reserved"]
        if record["keyword"] == "union":
            fields = sorted(fields, key=lambda field: field["name"])[:1]
        return [leaf for field in fields
                for leaf in self.leaves(field, f"{place}.{field['name']}", f"{key}.{field['name']}")]

    def send(self, slot, place, key):
        return f"memset(&{place}, 0, sizeof {place});" + "".join(
            f'{leaf} = {self.chosen}; sent("{name}", 1);' if is_enum else f'SEND("{name}", {leaf}, {i});'
            for i, (leaf, name, is_enum) in enumerate(self.leaves(slot, place, key), sum(key.encode())))

    def receive(self, slot, place, key):
        return "".join(f'got("{name}", {leaf} == {self.chosen});' if is_enum else f'got("{name}", {leaf});'
                       for leaf, name, is_enum in self.leaves(slot, place, key))

    def calling(self, name):
        arguments = "".join(f"{self.declare(slot)}; {self.send(slot, slot['name'], slot['name'])}"
                            for slot in self.parameters)
        call = f"{name}({', '.join(slot['name'] for slot in self.parameters)})"
        return f"{arguments} {self.declare(self.result, 'r')} = {call};" + self.receive(self.result, "r", "r")

    def called(self):
        return ("".join(self.receive(slot, slot["name"], slot["name"]) for slot in self.parameters) +
                f"{self.declare(self.result, 'r')}; {self.send(self.result, 'r', 'r')} return r;")

    def places(self):
        return {"variable": [self.prefix + "it"], "pointer": ["it[0]"]}.get(self.form, ["it[0]", "it[1]"])

    def library(self):
        text, subject = "", self.subject()
        if self.form == "function":
            body = self.called()
        elif self.form == "callback":
            body = self.calling("hook")
        else:
            text = self.declare(subject) + ";" if self.form == "variable" else ""
            body = "".join(self.receive(subject, place, f"in{i}") for i, place in enumerate(self.places()))
            body += "".join(self.send(subject, place, f"out{i}") for i, place in enumerate(self.places()))
        flag = f'got("flag", {self.prefix.upper()}FLAG);'
        return f"{text} {self.entry()} {{ {flag} {body} }}\n"

    def caller(self):
        text, subject, call = "", self.subject(), self.prefix + "call"
        if self.form == "function":
            body = self.calling(call)
        elif self.form == "callback":
            text = f"static {self.prototype(self.prefix + 'mine')} {{ {self.called()} }}"
            body = f"{call}({self.prefix}mine);"
        else:
            places = self.places()
            body = (f"static struct {{ {self.declare(subject, f'it[{len(places)}]')}; char after[256]; }}"
                    f" box; {self.declare(subject, '*it')} = box.it; memset(box.after, 1, 256);" +
                    "".join(self.send(subject, place, f"in{i}") for i, place in enumerate(places)) +
                    f"{call}({'' if self.form == 'variable' else 'it'});" +
                    "".join(self.receive(subject, place, f"out{i}") for i, place in enumerate(places)) +
                    "if (memchr(box.after, 0, 256)) _exit(1);")
        flag = f'sent("flag", {self.prefix.upper()}FLAG);'
        return f"{text} static void {self.prefix}run(void) {{ {flag} {body} }}\n"


def described(compiler, case):
    """The debug information of its types. It shows `packed` only by what that moves."""
    write("alone.c", case.header())
    return run(compiler + ["-w", "-g", "-gno-column-info", "-fno-eliminate-unused-debug-types", "-S", "-o-",
                           "alone.c"])


def try_target(compiler, emulator, seed):
    macros = run(compiler + ["-dM", "-E", "-xc", "/dev/null"])[1]
    convention = next((name for macro, name in CONVENTIONS.items() if f"#define {macro} " in macros), "")
    random.seed(seed)
    old = [Case(number) for number in range(int(os.environ.get("COUNT", 60)))]
    new = copy.deepcopy(old)
    for case in new:
        case.change(convention)
    for side, cases in [("old", old), ("new", new)]:
        os.makedirs(side, exist_ok=True)
        write(f"{side}/acme.h", "".join(case.header() for case in cases))
        write(f"{side}/acme.c", oracle.PRELUDE + "".join(case.library() for case in cases))
    write("caller.c", oracle.PRELUDE + "".join(case.caller() for case in old) + oracle.main(len(old)))
    title = f"{' '.join(compiler)}, seed {seed}"
    misbehaving = oracle.misbehaving(title, compiler, emulator, "c")
    if misbehaving is not None:
        unseen = {n for n in misbehaving if new[n].how == "attribute" and
                  described(compiler, old[n]) == described(compiler, new[n])}
        oracle.judge(title, oracle.verdicts(title, compiler, "acme.h"), old, new, misbehaving,
                     safe={n for n, case in enumerate(new) if case.how == "respell"},
                     unrecorded=unseen | {n for n, case in enumerate(new)
                                          if case.how in ("flag", "convention")})


def targets():
    if len(sys.argv) > 1:
        return [(shlex.split(sys.argv[1]), shlex.split(" ".join(sys.argv[2:])))]
    own = shlex.split(os.environ["TARGET_CC"])
    write("probe.c", "#include <stdio.h>\nint main(void) { return 0; }")
    if run(own + ["-m32", "probe.c"])[0] == 0 and run(["sh", "-c", "./a.out"])[0] == 0:
        return [(own, []), (own + ["-m32"], [])]
    print("MISSING: -m32")
    return [(own, [])]


for target in targets():
    for chosen_seed in oracle.seeds():
        try_target(*target, chosen_seed)
