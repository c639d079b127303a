/* Finds the plugin and the header, and starts the compiler without a shell. */
#include "cli/sources/compiler.h"

#include "cli/base/process.h"
#include "core/interface/model/name_words.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct installation {
    const char *plugin;
    const char *headers;
    const char *other_plugins; /* a folder for each compiler that `make install-plugin` has had */
};

/* In the build tree, or where `make install` put them, under DESTDIR or not. */
static struct installation find_installation(void)
{
    char home[PATH_MAX];
    if (!realpath("/proc/self/exe", home))
        return (struct installation){GCCPLUGINDIR "/ctdc.so", INCLUDEDIR, OTHERPLUGINSDIR};
    *strrchr(home, '/') = '\0';
    const struct installation built = {formatted("%s/../plugin/ctdc.so", home),
                                       formatted("%s/include", home),
                                       formatted("%s/../plugin/for", home)};
    if (!access(built.plugin, F_OK) && !access(built.headers, F_OK))
        return built;
    const size_t length = strlen(home);
    const bool is_staged =
        length > strlen(BINDIR) && !strcmp(home + length - strlen(BINDIR), BINDIR);
    home[is_staged ? length - strlen(BINDIR) : 0] = '\0';
    return (struct installation){formatted("%s%s/ctdc.so", home, GCCPLUGINDIR),
                                 formatted("%s%s", home, INCLUDEDIR),
                                 formatted("%s%s", home, OTHERPLUGINSDIR)};
}

static const char *ask_compiler(const struct words *compiler, const char *question)
{
    /* The second is for a compiler that does not know the first. */
    const struct words command = both_words(*compiler, WORDS(question, "-dumpversion"));
    return first_line(ask_once("the compiler", command).output.bytes);
}

/* Failing one for this compiler it is the first plugin, which says so if it does not suit. */
static const char *pick_plugin(const struct installation *own, const struct words *compiler)
{
    if (access(own->other_plugins, F_OK))
        return own->plugin;
    const char *other =
        formatted("%s/%s-%s/ctdc.so", own->other_plugins, ask_compiler(compiler, "-dumpmachine"),
                  ask_compiler(compiler, "-dumpfullversion"));
    return access(other, F_OK) ? own->plugin : other;
}

/* The compiler would take any file for C, and bury the mistake under errors about its bytes. */
static void require_source(const char *path)
{
    static const char magics[][sizeof "!<arch>"] = {"\177ELF", "!<arch>", "!<thin>", "gpch"};
    char start[sizeof *magics] = "";
    struct stat status;
    if (stat(path, &status))
        fail("cannot read '%s': %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        fail("'%s' is a directory; name the headers in it", path);
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return;
    const size_t length = fread(start, 1, sizeof start - 1, stream);
    fclose(stream);
    for (size_t i = 0; i < CTD_COUNT_OF(magics); i++)
        if (length >= strlen(magics[i]) && !strncmp(start, magics[i], strlen(magics[i])))
            fail("'%s' is compiled code, not a header or source file", path);
}

/* These would send the preprocessor's output elsewhere, or change its form. */
static void add_flags(struct words *command, const struct words *flags)
{
    for (uint32_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (!strcmp(flag, "-o"))
            i++;
        else if (strncmp(flag, "-o", 2) != 0 && !ctd_word_is_in(flag, "-P -C -CC"))
            add_word(command, flag);
    }
}

static bool names_cxx(const struct words *files)
{
    FOR_EACH (file, *files)
        if (matches_pattern(file, "*.@(hpp|hh|hxx|h++|H|cc|cpp|cxx|c++|C|ipp|tcc)"))
            return true;
    return false;
}

static struct words start_command(const struct compilation *compilation)
{
    const struct installation own = find_installation();
    bool has_plugin = false;
    struct words compiler = compilation->compiler ? *compilation->compiler : default_compiler();
    struct words flags =
        WORDS(is_cxx_driver(&compiler) || names_cxx(compilation->files) ? "-xc++" : "-xc");
    add_flags(&flags, compilation->flags);
    if (is_clang(&compiler))
        stand_in_for_clang(&compiler, &flags);
    /* A cached result would come without the types. */
    setenv("CCACHE_DISABLE", "1", 1);
    struct words command = both_words(compiler, flags);
    /* A build's own flags may name the plugin. */
    FOR_EACH (word, command)
        has_plugin |= matches_pattern(word, "-fplugin=@(ctdc|?(*/)ctdc.so)");
    if (!has_plugin) {
        const char *own_plugin = pick_plugin(&own, &compiler);
        if (access(own_plugin, R_OK))
            fail("cannot find the plugin at '%s'; name it after '--' with -fplugin=PATH",
                 own_plugin);
        add_word(&command, formatted("-fplugin=%s", own_plugin));
    }
    add_word(&command, "-idirafter");
    add_word(&command, own.headers);
    FOR_EACH (file, *compilation->files) {
        require_source(file);
        add_word(&command, "-include");
        add_word(&command, file);
    }
    return command;
}

static _Noreturn void fail_on_files(const struct compilation *compilation)
{
    struct compilation as_cxx = *compilation;
    const struct words flags = both_words(WORDS("-xc++"), *compilation->flags);
    as_cxx.flags = &flags;
    if (try_files(&as_cxx, "").succeeded)
        fail("these files compile only as C++; pass '-- -xc++', which a lock remembers");
    fail("the compiler failed%s, so nothing was checked",
         compilation->revision ? formatted(" on the files of '%s'", compilation->revision) : "");
}

struct contents dump_files(const struct compilation *compilation, const char *probes)
{
    FILE *dump = temporary_file("");
    const struct words command = both_words(
        start_command(compilation),
        WORDS(formatted("-fplugin-arg-ctdc-dump=/dev/fd/%d", fileno(dump)), "-fsyntax-only"));
    /* A probe of a macro that is no constant gives errors, which are no fault of the headers. */
    const struct words whole =
        both_words(command, probes ? WORDS("-fmax-errors=0", "-Wno-fatal-errors",
                                           "-fdiagnostics-plain-output", "-")
                                   : WORDS("/dev/null"));
    if (probes)
        ask_program("the compiler", &whole, probes);
    else if (!run_program("the compiler", &whole, (struct streams){0}))
        fail_on_files(compilation);
    const struct contents contents = take_contents(dump);
    if (contents.length)
        return contents;
    if (!probes)
        fail("'%s' did not run the ctdc plugin; CC must be GCC, and its flags must let it compile",
             command.items[0]);
    /* Without probes, the compiler says what is wrong with the headers themselves. */
    dump_files(compilation, NULL);
    fail("the compiler failed on the values of macros, so nothing was checked");
}

struct answer try_files(const struct compilation *compilation, const char *text)
{
    const struct words command =
        both_words(start_command(compilation),
                   WORDS("-fsyntax-only", "-fdiagnostics-plain-output", "-Wfatal-errors", "-"));
    return ask_program("the compiler", &command, text);
}

struct answer try_text(struct words flags, const char *text)
{
    return try_files(&(struct compilation){.files = &(struct words){0}, .flags = &flags}, text);
}

const char *preprocess_files(const struct compilation *compilation)
{
    FILE *output = temporary_file("");
    const struct words command =
        both_words(start_command(compilation), WORDS("-E", "-dD", "/dev/null"));
    if (!run_program("the compiler", &command, (struct streams){.output = output}))
        fail_on_files(compilation);
    return take_contents(output).bytes;
}
