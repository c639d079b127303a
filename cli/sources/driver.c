/* Clang cannot load the plugin, but lays out C as GCC does on the same machine. */
#include "cli/sources/driver.h"

#include "cli/base/process.h"
#include "cli/base/program.h"
#include "core/base/map.h"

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
        add_word(&compiler, ctd_format(program_arena, "%s", words.we_wordv[i]));
    wordfree(&words);
    return compiler;
}

static bool has_program(const struct words *compiler, const char *pattern)
{
    for (uint32_t i = 0; i < compiler->count; i++)
        if (!matches_pattern(compiler->items[i], "@(-*|*=*)") &&
            matches_pattern(basename(compiler->items[i]), pattern))
            return true;
    return false;
}

bool is_cxx_driver(const struct words *compiler)
{
    return has_program(compiler, "*++*");
}

/* Each question is put only once. */
static const struct answer *ask(const struct words *compiler, const struct words *flags,
                                const char *question)
{
    static struct ctd_map answers;
    struct words command = {0};
    add_words(&command, compiler);
    add_words(&command, flags);
    const struct words asked = split_words(question, question);
    add_words(&command, &asked);
    const char *key = joined_words(&command);
    struct answer *answer = ctd_map_get_name(&answers, key);
    if (!answer) {
        answer = ctd_alloc(program_arena, 1, sizeof *answer);
        *answer = ask_program("the compiler", &command, "");
        answers.arena = program_arena;
        ctd_map_add_name(&answers, key, answer);
    }
    return answer;
}

bool is_clang(const struct words *compiler)
{
    return !has_program(compiler, "?(*-)@(gcc|g++)?(-*)") &&
           strstr(first_line(ask(compiler, &(struct words){0}, "--version")->output.bytes),
                  "clang");
}

void tell_of_stand_in(void)
{
    static bool is_told;
    if (!is_told)
        say("note: Clang cannot load the plugin, so the headers are read with %s", TARGET_CC);
    is_told = true;
}

static const char *machine_of(const struct words *compiler, const struct words *flags)
{
    const char *triple = ask(compiler, flags, "-dumpmachine")->output.bytes;
    const char *machine = ctd_copy_text(program_arena, triple, strcspn(triple, "-\n"));
    return matches_pattern(machine, "@(i?86|x86_64)") ? "x86"
           : matches_pattern(machine, "arm?(v*)")     ? "arm"
                                                      : machine;
}

static bool is_refused(const char *flag, const char *errors)
{
    return strstr(errors, ctd_format(program_arena, "command-line option '%s'", flag));
}

void stand_in_for_clang(struct words *compiler, struct words *flags)
{
    const struct words gcc = split_words(TARGET_CC, "TARGET_CC");
    const struct words none = {0};
    const char *machine = machine_of(compiler, flags);
    if (strcmp(machine, machine_of(&gcc, &none)) != 0)
        fail(
            "Clang cannot load the plugin, and compiles for %s, which %s does not; set CC to a GCC "
            "for that target",
            machine, TARGET_CC);
    struct words given = {0};
    struct words shared = {0};
    for (uint32_t i = 0; i < compiler->count; i++)
        if (given.count || *compiler->items[i] == '-')
            add_word(&given, compiler->items[i]);
    add_words(&given, flags);
    for (uint32_t i = 0; i < given.count; i++)
        if (matches_pattern(given.items[i], "@(-target|-Xclang|-mllvm)"))
            i++;
        else if (!matches_pattern(given.items[i], "@(--target=*|-W!([apl],*))"))
            add_word(&shared, given.items[i]);
    struct words in_english = WORDS("env", "LC_ALL=C");
    add_words(&in_english, &gcc);
    const char *errors = ask(&in_english, &shared, "-E /dev/null")->errors;
    *compiler = gcc;
    /* None of these changes a type, and headers that only Clang has read use them freely. */
    *flags = WORDS("-D_Nullable=", "-D_Nonnull=", "-D_Null_unspecified=");
    if (matches_pattern(ask(&gcc, &none, "-dumpversion")->output.bytes, "1[123]*"))
        add_word(flags, "-D__has_feature(x)=0");
    for (uint32_t i = 0; i < shared.count; i++)
        if (!is_refused(shared.items[i], errors))
            add_word(flags, shared.items[i]);
    tell_of_stand_in();
}
