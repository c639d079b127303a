"""Each word that idioms are inferred from changes what is inferred, and a word of no meaning does not."""
import os
import pathlib
import re

from checks import check, run, write

COLOURS = "P_RED, P_TAN, P_SKY, P_OAK, P_ELM, P_FIR"
COUNTED = "enum p { P_RED, P_TAN, P_COUNT };\n"
# For each sense: a header, a line of its lock, whether the word brings that line, and a word that does
# the opposite. W and w stand for the word, and P and p for a prefix of its own.
TRIALS = {
    "SAYS_COUNT": (f"enum p {{ {COLOURS}, P_W }};", "count P_W", True, "zebra"),
    "SAYS_WHAT_IS_COUNTED": (f"enum p {{ {COLOURS}, P_NUM_W }};", "count P_NUM_W", True, "zebra"),
    "SAYS_HIGHEST": ("#define P_RED 1\n#define P_TAN 2\n#define P_SHADE_W 2",
                     "count P_SHADE_W", True, "zebra"),
    "SAYS_END": (f"enum p {{ {COLOURS}, P_START, P_W }};", "count P_W", False, "count"),
    "OPPOSES_END": (f"enum p {{ {COLOURS}, P_W, P_END }};", "count P_END", False, "zebra"),
    "OPPOSES_LAST": ("enum p { P_W, P_TAN, P_LAST };", "count P_LAST", False, "zebra"),
    "OPPOSES_NUMBER": ("enum p { P_W, P_TAN, P_NUMBER };", "count P_NUMBER", False, "zebra"),
    "OPPOSES_COUNT": ("enum p { P_W, P_TAN, P_COUNT };", "count P_COUNT", False, "zebra"),
    "OPPOSES_MAX": ("enum p { P_W, P_TAN, P_MAX };", "count P_MAX", False, "zebra"),
    "SAYS_LENGTH": (COUNTED + "#define P_W (P_COUNT + 1)", "count P_W", True, "zebra"),
    "SAYS_OWN_RANGE": (COUNTED + "#define P_W P_COUNT", "count P_W", False, "zebra"),
    "SAYS_ALL": ("#define P_IN 1\n#define P_OUT 2\n#define P_W (P_IN | P_OUT)", "varies P_W", True, "zebra"),
    "SAYS_PLACEHOLDER": ("#define P_ERROR_W_7 7", "placeholder P_ERROR_W_7", True, "zebra"),
    "SAYS_VERSION": ("#define P_W 3", "version P_W", True, "zebra"),
    "SAYS_PART": ("#define P_VERSION_W 3", "version P_VERSION_W", True, "zebra"),
    "SAYS_FORM_OF_VERSION": ("#define P_VERSION_W 3", "version P_VERSION_W", True, "zebra"),
    "SAYS_STAMP": ('#define P_W "5e1f"', "version P_W", True, "zebra"),
    "SAYS_NEWEST": ("#define P_THIRD 3\n#define P_APIVER_W P_THIRD", "version P_APIVER_W", True, "zebra"),
    "SAYS_PROTOCOL": ("#define P_W_MAJOR 1\n#define P_W_MINOR 2\n#define P_W_PATCH 3",
                      "protocol P_W_MINOR", True, "zebra"),
    "SAYS_REQUEST": ("#define P_W_VERSION 3", "protocol P_W_VERSION", False, "zebra"),
    "SAYS_FILLING": ("struct p { int id; int reserved_w; };", "reserved struct p.reserved_w", True, "zebra"),
    "SAYS_QUANTITY": ("struct p { int id; int w_unused; };", "reserved struct p.w_unused", False, "zz"),
    "SAYS_PRIVATE": ("struct p { int id; int pump_w[2]; };", "private struct p.pump_w", True, "zebra"),
    "SAYS_STATE": ("struct p { int id; int pump_internal_w[2]; };",
                   "private struct p.pump_internal_w", True, "zebra"),
    "SAYS_NOT_PRIVATE": ("struct p { int id; int w_internal[2]; };",
                         "private struct p.w_internal", False, "zebra"),
    "SAYS_DETAIL": ("namespace p { int open(); namespace w { int help(); } }",
                    "p::w::help()", False, "zebra"),
    "SAYS_OWN_SIZE": ("struct p { unsigned w; int id; };", "grows struct p", True, "zebra"),
    "SAYS_SIZE": ("struct p_options { unsigned w; int id; };", "grows struct p_options", True, "zebra"),
    "SAYS_EXTENSIBLE": ("struct p_w { unsigned size; int id; };", "grows struct p_w", True, "zebra"),
    "SAYS_PAYLOAD": ("struct p_options { unsigned size; char *w; };",
                     "grows struct p_options", False, "zebra"),
    "SAYS_ELEMENTS": ("struct p { unsigned struct_size; }; int p_use(struct p *, int w);",
                      "grows struct p", False, "zebra"),
    "SAYS_GUARD": ("#define P_W\nint p_open(void);", "macro P_W", False, "zebra"),
}
# Their evidence lies in the whole header, so each word needs one to itself.
ALONE = {"SAYS_EXTENSIBLE", "SAYS_GUARD"}


def filled(text, word, index):
    prefix = "zq" + "".join(chr(ord("a") + int(digit)) for digit in f"{index:02}")
    values = {"P": prefix.upper(), "p": prefix, "W": word.upper(), "w": word}
    return re.sub("(?<![A-Za-z])[PpWw](?![A-Za-z])", lambda letter: values[letter[0]], text)


def words_of_exceptions(words):
    """The review asks this of a class that is gone, so no lock shows it."""
    command = [os.environ["CTDC"], "lock", "--interface", "-o", "thrown.h", "words.hpp"]
    write("words.hpp", "void f();" + "".join(f"struct p_{word} {{ int id; }};" for word in words))
    run(command)
    write("words.hpp", "void f();")
    return set(re.findall(r"'struct p_(\w+)'.*'catch'", run(command + ["--verify"])[1]))


def words_that_bring(sense, words):
    header, line, _, _ = TRIALS[sense]
    write("words.h", "".join(filled(header, word, i) + "\n" for i, word in enumerate(words)))
    language = "-xc++" if "namespace" in header else "-xc"
    status, lock = run([os.environ["CTDC"], "lock", "--interface", "words.h", "--", language])
    assert status == 0, lock
    return {word for i, word in enumerate(words)
            if re.search(re.escape(filled(line, word, i)) + "[;']", lock)}


source = pathlib.Path(os.environ["top_srcdir"], "lib/core/interface/model/vocabulary.c").read_text()
table = {sense: text.replace('"', "").split()
         for sense, text in re.findall(r'\[CTD_(\w+)\] =((?:\s*"[^"]*")+)', source)}
thrown = table.pop("SAYS_EXCEPTION")
check("each word that says exception counts", words_of_exceptions(thrown + ["zebra"]) == set(thrown))
check("each sense has a trial", table.keys() == TRIALS.keys(), table.keys() ^ TRIALS.keys())
for sense, words in table.items():
    _, _, brings, other = TRIALS[sense]
    groups = [[word] for word in words + [other]] if sense in ALONE else [words + [other]]
    found = set().union(*(words_that_bring(sense, group) for group in groups))
    wanted = set(words) if brings else {other}
    check(f"each word that {sense.lower().replace('_', ' ')} counts", found == wanted, found ^ wanted)
