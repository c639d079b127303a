"""Seeded random pairs of structs that conform under `backward, widen`, with a copy written in C.

The generator knows which field feeds which because it derived the destination from the source, so
its copy owes nothing to the comparer. CTDC_SEEDS sets the number of pairs.
"""
import os
import random

WIDER = {
    "int8_t": ["int16_t", "int64_t", "float"], "uint8_t": ["int16_t", "uint32_t"],
    "int16_t": ["int32_t", "float"], "uint16_t": ["int32_t", "uint64_t"],
    "int32_t": ["int64_t", "double"], "uint32_t": ["int64_t"], "int64_t": [], "uint64_t": [],
    "float": ["double"], "double": [],
}


class Field:
    """Declarations for both sides, and code over `s` (source), `e` (expected) and `d` (actual)."""

    def __init__(self, source, destination, fill, copy, same):
        self.source, self.destination = source, destination
        self.fill, self.copy, self.same = fill, copy, same


class Generator:
    """Unless `is_sound`, a source also holds values that its own type rules out."""

    def __init__(self, seed, is_sound):
        self.excess = int(not is_sound)
        self.random = random.Random(seed)
        self.prefix = f"t{seed}"
        self.code = []
        self.count = 0

    def unique(self):
        self.count += 1
        return f"{self.prefix}_{self.count}"

    def scalar_types(self):
        source = self.random.choice(list(WIDER))
        return source, self.random.choice([source] + WIDER[source])

    def scalar(self, n):
        source, wide = self.scalar_types()
        return Field(f"{source} {n};", f"{wide} {n};", f"s->{n} = ({source})next();",
                     f"e->{n} = s->{n};", f"d->{n} == e->{n}")

    def bits(self, n):
        kind = self.random.choice(["int", "unsigned"])
        width = self.random.randint(2, 20)
        return Field(f"{kind} {n} : {width};", f"{kind} {n} : {width + self.random.randint(0, 5)};",
                     f"s->{n} = ({kind})next();", f"e->{n} = s->{n};", f"d->{n} == e->{n}")

    def boolean(self, n):
        return Field(f"int {n} CTDC_BOOLEAN;", f"bool {n};", f"s->{n} = (int)(next() % 2 * 256);",
                     f"e->{n} = s->{n} != 0;", f"d->{n} == e->{n}")

    def string(self, n):
        size = self.random.randint(1, 20)
        return Field(f"char {n}[{size}];", f"char {n}[{size + self.random.randint(0, 4)}];",
                     f"memset(s->{n}, 'a' + (int)(next() % 26), next() % {size + self.excess});",
                     f"memset(e->{n}, 0, sizeof e->{n}); "
                     f"for (int i = 0; i < {size}; i++) e->{n}[i] = s->{n}[i];",
                     f"!memcmp(d->{n}, e->{n}, sizeof d->{n})")

    def enum(self, n):
        tag, names = self.unique(), list("ABCDE")[:self.random.randint(1, 5)]
        more = names + ["NEW"]
        self.random.shuffle(more)
        self.code.append(f"enum s{tag} {{ {', '.join(f's{tag}_{x}' for x in names)} }};")
        self.code.append(f"enum d{tag} {{ {', '.join(f'd{tag}_{x}' for x in more)} }};")
        cases = " ".join(f"if (s->{n} == s{tag}_{x}) e->{n} = d{tag}_{x};" for x in names)
        return Field(f"enum s{tag} {n};", f"enum d{tag} {n};",
                     f"s->{n} = next() % {len(names) + self.excess};",
                     f"e->{n} = d{tag}_{more[0]}; {cases}",
                     f"d->{n} == e->{n}")

    def optional(self, n):
        forms = [("CTDC_MAYBE({t}) {n};", "{n}.present", "{n}.value"),
                 ("bool has_{n}; {t} {n} CTDC_PRESENT_IF(has_{n});", "has_{n}", "{n}")]
        types = self.scalar_types()
        source, has, value = (x.format(t=types[0], n=n) for x in self.random.choice(forms))
        fill = f"s->{has} = next() % 2; s->{value} = ({types[0]})next();"
        if self.random.random() < 0.3 and self.excess:
            return Field(source, f"{types[1]} {n} CTDC_DEFAULT(7);", fill,
                         f"e->{n} = 7; if (s->{has}) e->{n} = s->{value};", f"d->{n} == e->{n}")
        wide, flag, held = (x.format(t=types[1], n=n) for x in self.random.choice(forms))
        return Field(source, wide, fill,
                     f"e->{flag} = s->{has}; e->{held} = 0; if (s->{has}) e->{held} = s->{value};",
                     f"d->{flag} == e->{flag} && d->{held} == e->{held}")

    def unfed(self, n):
        value = self.random.randint(-100, 100)
        return Field("", f"int16_t {n} CTDC_DEFAULT({value});", "", f"e->{n} = {value};",
                     f"d->{n} == e->{n}")

    def unused(self, n):
        return Field(f"void *{n};" if self.excess else f"int {n};", "", "", "", "1")

    def ignored(self, n):
        return Field(f"int {n};", f"int {n} CTDC_IGNORE;", f"s->{n} = 1;", "", f"d->{n} == e->{n}")

    def nested(self, n, depth):
        tag = self.record(depth + 1)
        return Field(f"struct s{tag} {n};", f"struct d{tag} {n};", f"fill_{tag}(&s->{n});",
                     f"copy_{tag}(&e->{n}, &s->{n});", f"same_{tag}(&d->{n}, &e->{n})")

    def array(self, n, depth):
        tag, size = self.record(depth + 1), self.random.randint(1, 4)
        fill = f"for (int i = 0; i < {size}; i++) fill_{tag}(&s->{n}[i]);"
        copy = f"copy_{tag}(&e->{n}[i], &s->{n}[i]);"
        same = " && ".join(f"same_{tag}(&d->{n}[{i}], &e->{n}[{i}])" for i in range(size))
        if self.random.random() < 0.5:
            return Field(f"struct s{tag} {n}[{size}];", f"struct d{tag} {n}[{size}];", fill,
                         f"for (int i = 0; i < {size}; i++) {copy}", same)
        return Field(f"struct s{tag} {n}[{size}] CTDC_COUNTED_BY(n_{n}); int n_{n};",
                     f"uint8_t n_{n}; struct d{tag} {n}[{size + 1}] CTDC_COUNTED_BY(n_{n});",
                     f"{fill} s->n_{n} = (int)(next() % {size + 1 + 3 * self.excess}) "
                     f"- {self.excess};",
                     f"e->n_{n} = 0; "
                     f"for (int i = 0; i < s->n_{n} && i < {size}; i++, e->n_{n}++) {copy}",
                     f"d->n_{n} == e->n_{n} && {same}")

    def record(self, depth):
        flat = [self.scalar, self.scalar, self.bits, self.boolean, self.string, self.enum,
                self.optional, self.unfed, self.unused, self.ignored]
        fields = [self.scalar("f0")]
        for index in range(1, self.random.randint(2, 8)):
            if depth < 2 and self.random.random() < 0.25:
                fields.append(self.random.choice([self.nested, self.array])(f"f{index}", depth))
            else:
                fields.append(self.random.choice(flat)(f"f{index}"))
        is_flat = not any("struct" in field.source for field in fields)
        tag = self.unique()
        for side, part in (("s", "source"), ("d", "destination")):
            packed = "__attribute__((packed))" if is_flat and self.random.random() < 0.3 else ""
            order = self.random.sample(fields, len(fields)) if self.random.random() < 0.6 else fields
            self.code.append(
                f"struct {packed} {side}{tag} {{ {' '.join(getattr(f, part) for f in order)} }};")
        self.code += [
            f"static void fill_{tag}(struct s{tag} *s) {{ {' '.join(f.fill for f in fields)} }}",
            f"static void copy_{tag}(struct d{tag} *e, const struct s{tag} *s)",
            f"{{ {' '.join(f.copy for f in fields)} }}",
            f"static int same_{tag}(const struct d{tag} *d, const struct d{tag} *e)",
            f"{{ return {' && '.join(f.same for f in fields)}; }}"]
        return tag


HEAD = """
#include <ctdc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static uint64_t state = 1;
static uint64_t next(void) { state = state * 6364136223846793005u + 1; return state ^ state >> 31; }
"""


def program(trial, is_sound=False):
    """`trial` defines TRY(tag), and so try_TAG(). Returns the program, and what it should print."""
    pairs = int(os.environ.get("CTDC_SEEDS", "40"))
    code, tags = [HEAD, trial], []
    for seed in range(pairs):
        generator = Generator(seed, is_sound)
        tags.append(generator.record(0))
        code += generator.code + [f"TRY({tags[-1]})"]
    calls = " + ".join(f"try_{tag}()" for tag in tags)
    code.append(f'int main(void) {{ printf("%d agree", {calls}); }}\n')
    return "\n".join(code), f"{pairs} agree"
