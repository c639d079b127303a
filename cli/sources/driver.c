/* Clang cannot load the plugin, but lays out C as GCC does on the same machine. */
#include "cli/sources/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <wordexp.h>

struct words default_compiler(void)
{
    struct words compiler = {0};
    const char *text = getenv("CC");
    wordexp_t words;
    if (wordexp(text && *text ? text : "gcc", &words, WRDE_NOCMD) || !words.we_wordc)
        fail("CC must be a program and its arguments, with no shell syntax: '%s'", text);
    for (size_t i = 0; i < words.we_wordc; i++)
        add_word(&compiler, formatted("%s", words.we_wordv[i]));
    wordfree(&words);
    return compiler;
}

static bool has_program(const struct words *compiler, const char *pattern)
{
    FOR_EACH (word, *compiler)
        if (!matches_pattern(word, "@(-*|*=*)") && matches_pattern(basename(word), pattern))
            return true;
    return false;
}

bool is_cxx_driver(const struct words *compiler)
{
    return has_program(compiler, "*++*");
}

static struct answer ask(struct words command, struct words question)
{
    return ask_once("the compiler", both_words(command, question));
}

bool is_clang(const struct words *compiler)
{
    return !has_program(compiler, "?(*-)@(gcc|g++)?(-*)") &&
           strstr(first_line(ask(*compiler, WORDS("--version")).output.bytes), "clang");
}

void tell_of_stand_in(void)
{
    static bool is_told;
    if (!is_told)
        say("note: Clang cannot load the plugin, so the headers are read with %s", TARGET_CC);
    is_told = true;
}

static const char *machine_of(struct words command)
{
    const char *triple = ask(command, WORDS("-dumpmachine")).output.bytes;
    const char *machine = ctd_copy_text(program_arena, triple, strcspn(triple, "-\n"));
    return matches_pattern(machine, "@(i?86|x86_64)") ? "x86"
           : matches_pattern(machine, "arm?(v*)")     ? "arm"
                                                      : machine;
}

void stand_in_for_clang(struct words *compiler, struct words *flags)
{
    const struct words gcc = split_words(TARGET_CC, "TARGET_CC");
    const char *machine = machine_of(both_words(*compiler, *flags));
    if (strcmp(machine, machine_of(gcc)) != 0)
        fail(
            "Clang cannot load the plugin, and compiles for %s, which %s does not; set CC to a GCC "
            "for that target",
            machine, TARGET_CC);
    struct words given = {0};
    struct words shared = {0};
    FOR_EACH (word, *compiler)
        if (given.count || *word == '-')
            add_word(&given, word);
    add_words(&given, flags);
    for (uint32_t i = 0; i < given.count; i++)
        if (matches_pattern(given.items[i], "@(-target|-Xclang|-mllvm)"))
            i++;
        else if (!matches_pattern(given.items[i], "@(--target=*|-W!([apl],*))"))
            add_word(&shared, given.items[i]);
    const struct words in_english = both_words(WORDS("env", "LC_ALL=C"), gcc);
    const char *errors = ask(both_words(in_english, shared), WORDS("-E", "/dev/null")).errors;
    *compiler = gcc;
    /* None of these changes a type, and headers that only Clang has read use them freely. */
    *flags = WORDS("-D_Nullable=", "-D_Nonnull=", "-D_Null_unspecified=");
    if (matches_pattern(ask(gcc, WORDS("-dumpversion")).output.bytes, "1[123]*"))
        add_word(flags, "-D__has_feature(x)=0");
    FOR_EACH (flag, shared)
        if (!strstr(errors, formatted("command-line option '%s'", flag)))
            add_word(flags, flag);
    tell_of_stand_in();
}
