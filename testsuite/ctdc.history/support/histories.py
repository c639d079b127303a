"""Random structs, and the random edits that take one from a version to the next."""
import copy
import itertools
import string
from dataclasses import dataclass, field


@dataclass
class Field:
    key: int  # the same in every version
    names: list  # today's last
    kind: str  # int, bits, be, bool, float, enum, text or struct
    width: int = 0
    signed: bool = False
    lengths: list = field(default_factory=list)
    default: object = None
    members: list = field(default_factory=list)  # fields, or the names of enumerators
    attribute: str = ""
    is_pinned: bool = False  # the rule names it

    @property
    def name(self):
        return self.names[-1]


class History:
    ATTRIBUTES = ["", "", "", "packed", 'scalar_storage_order("big-endian")',
                  'packed, scalar_storage_order("little-endian")', "aligned(16)"]

    def __init__(self, rng, name, count):
        self.rng, self.name, self.keys, self.moves = rng, name, itertools.count(), []
        self.keeps = rng.random() < 0.3
        self.root = self.new_field(0, False, "struct")
        self.root.lengths = []
        self.versions = [copy.deepcopy(self.root)]
        while len(self.versions) < count:
            for _ in range(rng.randint(0, 8)):
                self.edit()
            self.versions.append(copy.deepcopy(self.root))

    @property
    def rule(self):
        renames = [f"rename({move})" for move in self.moves]
        return ", ".join(["backward", "widen"] + ["keep"] * self.keeps + renames)

    def word(self):
        return "".join(self.rng.choices(string.ascii_lowercase, k=9))

    def new_field(self, depth, is_late, kind=None):
        rng = self.rng
        kind = kind or rng.choice(["int"] * 4 + ["bits"] * 3 + ["be", "bool", "float", "enum", "text"]
                                  + ["struct"] * 3 * (depth < 2))
        made = Field(next(self.keys), [self.word()], kind)
        made.signed = kind in ("int", "bits") and rng.random() < 0.5
        made.width = {"int": rng.choice([8, 16, 32, 64]), "bits": rng.randint(1, 40),
                      "be": rng.choice([16, 32]), "float": rng.choice([32, 64]),
                      "text": rng.randint(3, 6)}.get(kind, 0)
        if kind not in ("bits", "text"):
            rank = rng.choice([0, 0, 0, 1, 1 + (kind != "struct")])
            made.lengths = [rng.randint(1, 2) for _ in range(rank)]
        if kind == "enum":
            made.members = [self.word().upper() for _ in range(rng.randint(1, 4))]
        if kind == "struct":
            made.members = [self.new_field(depth + 1, is_late) for _ in range(rng.randint(2, 7 - 2 * depth))]
            made.attribute = rng.choice(self.ATTRIBUTES)
            made.default = 0 if is_late and made.lengths else None
        elif (is_late and not self.keeps) or rng.random() < 0.2:
            made.default = value_for(rng, made)
        if self.keeps and kind == "struct":
            made.default = None
        return made

    def edit(self):
        rng = self.rng
        holder = rng.choice(list(structs_in(self.root)))
        chosen = rng.choice(holder.members)
        action = rng.choice("add add remove shuffle rename widen widen grow move pack".split())
        if action == "add":
            added = self.new_field(1 + (holder is not self.root), True)
            holder.members.insert(rng.randint(0, len(holder.members)), added)
        elif action == "remove" and len(holder.members) > 2 and not chosen.is_pinned:
            holder.members.remove(chosen)
        elif action == "shuffle":
            rng.shuffle(holder.members)
        elif action == "rename" and not chosen.is_pinned:
            chosen.names.append(self.word())
        elif action == "widen":
            self.widen(chosen)
        elif action == "grow" and chosen.lengths:
            chosen.lengths[rng.randrange(len(chosen.lengths))] += 1
        elif action == "pack":
            holder.attribute = rng.choice(self.ATTRIBUTES)
        elif action == "move":
            self.move()

    def widen(self, chosen):
        if chosen.kind in ("int", "be", "float") and chosen.width < 64:
            chosen.width *= 2
            chosen.signed |= chosen.kind == "int" and self.rng.random() < 0.5
        elif chosen.kind in ("bits", "text"):
            chosen.width += 2
        elif chosen.kind == "enum":
            chosen.members.insert(self.rng.randint(0, len(chosen.members)), self.word().upper())

    def move(self):
        unrenamed = [member for member in self.root.members if len(member.names) == 1]
        homes = [member for member in unrenamed if member.kind == "struct" and not member.lengths]
        movers = [member for member in unrenamed if member.kind != "struct" and not member.is_pinned]
        if not homes or not movers:
            return
        home, mover = self.rng.choice(homes), self.rng.choice(movers)
        if any(mover.key == old.key for old in self.versions[-1].members):
            self.root.members.remove(mover)
            home.members.append(mover)
            home.is_pinned = mover.is_pinned = True
            self.moves.append(f"{mover.name}={home.name}.{mover.name}")


def structs_in(holder):
    yield holder
    for member in holder.members:
        if member.kind == "struct":
            yield from structs_in(member)


def value_for(rng, leaf):
    if leaf.kind in ("int", "bits", "be"):
        least = -(1 << leaf.width - 1) + (leaf.width == 64) if leaf.signed else 0
        most = (1 << leaf.width - leaf.signed) - 1
        return rng.choice([least, most, rng.randint(least, most)])
    if leaf.kind == "text":
        return "".join(rng.choices(string.ascii_letters, k=rng.randrange(leaf.width)))
    return {"bool": lambda: rng.randint(0, 1), "float": lambda: rng.randint(-4000, 4000) / 8,
            "enum": lambda: rng.choice(leaf.members)}[leaf.kind]()


def leaves(holder, path="", indices=()):
    """Each scalar or string: what it is known by in every version, its field and its path."""
    for member in holder.members:
        for own in itertools.product(*map(range, member.lengths)):
            here = f"{path}.{member.name}" + "".join(f"[{index}]" for index in own)
            if member.kind == "struct":
                yield from leaves(member, here, indices + own)
            else:
                yield (member.key, indices + own), member, here


def literal(leaf, value):
    if leaf.kind == "text":
        return f'"{value}"'
    return f"{value}{'LL' if value < 0 else 'ULL'}" if isinstance(value, int) else str(value)


def declaration(member):
    base = {"int": f"{'' if member.signed else 'u'}int{member.width}_t", "be": f"be{member.width}",
            "bits": f"{'' if member.signed else 'u'}int{max(8, 1 << (member.width - 1).bit_length())}_t",
            "float": "float" if member.width == 32 else "double",
            "text": "char", "bool": "_Bool"}.get(member.kind)
    if member.kind == "enum":
        base = f"enum {{ {', '.join(member.members)} }}"
    if member.kind == "struct":
        base = definition(member)
    shape = {"bits": f" : {member.width}", "text": f"[{member.width}]"}.get(member.kind, "")
    marks = [f'CTDC_FORMER_NAME("{name}")' for name in member.names[:-1]]
    if member.default is not None:
        marks.append(f"CTDC_DEFAULT({literal(member, member.default)})")
    return f"{base} {member.name}{''.join(f'[{n}]' for n in member.lengths)}{shape} {' '.join(marks)};\n"


def definition(holder, tag=""):
    fields = "".join(map(declaration, holder.members))
    return f"struct __attribute__(({holder.attribute})) {tag} {{\n{fields}}}"
