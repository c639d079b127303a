"""Random JSON Schemas, and values that are near to what each accepts."""
import random

SCALARS = [None, True, False, 0, 1, 2, 3, 5, -1, 7, 1.0, 2.5, -0.5, 1e2, "", "a", "b", "aa", "ab",
           "b-", "a-a", "7", "yes", "true", "é", "a\u00a0", "A"]
KEYS = ["a", "b", "c", "A"]
PATTERNS = ["^a", "b$", "^[a-z]+$", "-", "^\\S*$", "^.$", "^(?!a)"]
DRAFTS = {4: "http://json-schema.org/draft-04/schema#", 7: "http://json-schema.org/draft-07/schema#",
          2020: "https://json-schema.org/draft/2020-12/schema"}
OF_TYPE = {"integer": (int,), "number": (int, float), "string": (str,), "boolean": (bool,)}


class Schemas:
    def __init__(self, seed, draft):
        self.random = random.Random(seed)
        self.draft = draft
        self.definitions = {}

    def chance(self, odds):
        return self.random.random() < odds

    def some(self, items, least, most):
        return self.random.sample(items, self.random.randint(least, min(most, len(items))))

    def keywords(self, kind, depth):
        """Each is made only if it is chosen."""
        pick = self.random.choice
        values = [value for value in SCALARS if type(value) in OF_TYPE.get(kind, ())]
        made = {
            "minimum": lambda: pick([0, 1, 1.5]), "maximum": lambda: pick([2, 3, 4.5, 100]),
            "minLength": lambda: pick([1, 2]), "maxLength": lambda: pick([1, 2]),
            "minItems": lambda: pick([1, 2]), "maxItems": lambda: pick([1, 2]),
            "minProperties": lambda: pick([1, 2]), "pattern": lambda: pick(PATTERNS),
            "exclusiveMinimum": lambda: pick([0, 1]), "multipleOf": lambda: 2,
            "enum": lambda: self.some(list(dict.fromkeys(values)), 1, 5) + [None] * self.chance(0.3),
            "const": lambda: pick(values), "uniqueItems": lambda: True,
            "required": lambda: self.some(KEYS, 1, 2),
            "additionalProperties": lambda: self.chance(0.3) and self.schema(depth - 1),
            "patternProperties": lambda: {"^b": self.schema(depth - 1)},
        }
        number = ["minimum", "maximum", "enum", "const"] + ["exclusiveMinimum"] * (self.draft > 4)
        usual, rare = {"integer": (number, "multipleOf"), "number": (number, "multipleOf"),
                       "boolean": ([], "const"),
                       "string": (["minLength", "maxLength", "pattern", "enum"], "const"),
                       "array": (["minItems", "maxItems"], "uniqueItems"),
                       "object": (["additionalProperties"],
                                  pick(["minProperties", "patternProperties", "required"]))}[kind]
        return {word: made[word]() for word in self.some(usual, 0, 2) + [rare] * self.chance(0.1)}

    def typed(self, kind, depth):
        schema = {"type": [kind, "null"] if self.chance(0.25) else kind, **self.keywords(kind, depth)}
        if kind == "array":
            schema["items"] = self.schema(depth - 1)
        if kind == "object" and self.chance(0.85):
            names = self.some(KEYS, 1, 3)
            schema["properties"] = {name: self.schema(depth - 1) for name in names}
            if self.chance(0.7):
                schema["required"] = self.some(names, 1, 2)
        return schema

    def schema(self, depth):
        kind = self.random.choice([*OF_TYPE] + ["array", "object", "object"] * (depth > 0))
        first = self.typed(kind, depth)
        way = self.random.choice(["plain"] * 8 + ["allOf", "allOf", "anyOf", "oneOf", "$ref", "null"])
        if way == "$ref":
            name = f"d{len(self.definitions)}"
            self.definitions[name] = first
            return {"$ref": f"#/definitions/{name}", **self.keywords(kind, 0)}
        if way == "null":
            return {self.random.choice(["anyOf", "oneOf"]): [first, {"type": "null"}]}
        return first if way == "plain" else {way: [first, self.typed(kind, depth)]}

    def value(self, schema):
        pick = self.random.choice
        if not isinstance(schema, dict) or self.chance(0.06):
            return pick(SCALARS + [[], {}, [1], {"a": 1}])
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].split("/")[-1]])
        for way in ("allOf", "anyOf", "oneOf"):
            if way in schema:
                return self.value(pick(schema[way]))
        kind = pick(schema["type"][:1] * 4 + schema["type"]) if type(schema["type"]) is list \
            else schema["type"]
        if kind == "array":
            return [self.value(schema["items"]) for _ in range(pick([0, 1, 1, 2, 3]))]
        if kind == "object":
            known = schema.get("properties", {})
            return {key: self.value(known.get(key, schema.get("additionalProperties")))
                    for key in KEYS if self.chance(0.8 if key in known else 0.12)}
        if "enum" in schema and self.chance(0.6):
            return pick(schema["enum"])
        wanted = OF_TYPE.get(kind, ()) + (float,) * (kind == "integer")
        return pick([value for value in SCALARS if type(value) in wanted] or [None])
