/* Finds the plugin and the header, and starts the compiler without a shell. */
#include "cli/sources/compiler.h"

#include "cli/base/program.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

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
    const struct installation built = {ctd_format(program_arena, "%s/../plugin/ctdc.so", home),
                                       ctd_format(program_arena, "%s/include", home),
                                       ctd_format(program_arena, "%s/../plugin/for", home)};
    if (!access(built.plugin, F_OK) && !access(built.headers, F_OK))
        return built;
    const size_t length = strlen(home);
    const bool is_staged =
        length > strlen(BINDIR) && !strcmp(home + length - strlen(BINDIR), BINDIR);
    home[is_staged ? length - strlen(BINDIR) : 0] = '\0';
    return (struct installation){ctd_format(program_arena, "%s%s/ctdc.so", home, GCCPLUGINDIR),
                                 ctd_format(program_arena, "%s%s", home, INCLUDEDIR),
                                 ctd_format(program_arena, "%s%s", home, OTHERPLUGINSDIR)};
}

static void add_compiler(struct words *command)
{
    const char *compiler = getenv("CC");
    wordexp_t words;
    if (wordexp(compiler && *compiler ? compiler : "gcc", &words, WRDE_NOCMD) || !words.we_wordc)
        fail("CC must be a program and its arguments, with no shell syntax: '%s'", compiler);
    for (size_t i = 0; i < words.we_wordc; i++)
        add_word(command, ctd_format(program_arena, "%s", words.we_wordv[i]));
    wordfree(&words);
}

static FILE *temporary_file(void)
{
    FILE *stream = tmpfile();
    if (!stream)
        fail("cannot make a temporary file: %s", strerror(errno));
    return stream;
}

static void run(const struct words *command, int output)
{
    const char *program = command->items[0];
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    /* A cached result would come without the types. */
    setenv("CCACHE_DISABLE", "1", 1);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    const int error =
        posix_spawnp(&child, program, &actions, NULL, (char *const *)command->items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail("cannot run the compiler '%s': %s", program, strerror(error));
    if (waitpid(child, &status, 0) < 0 || status)
        fail("the compiler failed, so nothing was checked");
}

static const char *ask_compiler(const char *question)
{
    struct words command = {0};
    FILE *stream = temporary_file();
    add_compiler(&command);
    add_word(&command, question);
    add_word(&command, "-dumpversion"); /* for a compiler that does not know the question */
    add_word(&command, NULL);
    run(&command, fileno(stream));
    rewind(stream);
    const char *answer = read_stream(stream, "the compiler's output").bytes;
    fclose(stream);
    return ctd_copy_text(program_arena, answer, strcspn(answer, "\r\n"));
}

/* The plugin for $CC. Failing one of its own it is the first, which says so if it does not suit. */
static const char *pick_plugin(const struct installation *own)
{
    if (access(own->other_plugins, F_OK))
        return own->plugin;
    const char *other = ctd_format(program_arena, "%s/%s-%s/ctdc.so", own->other_plugins,
                                   ask_compiler("-dumpmachine"), ask_compiler("-dumpfullversion"));
    return access(other, F_OK) ? own->plugin : other;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

/* A build's own flags may name the plugin. */
static bool names_the_plugin(const char *flag)
{
    return !strncmp(flag, "-fplugin=", strlen("-fplugin=")) &&
           (ends_with(flag, "=ctdc") || ends_with(flag, "=ctdc.so") || ends_with(flag, "/ctdc.so"));
}

static bool is_cxx_driver(const struct words *compiler)
{
    for (uint32_t i = 0; i < compiler->count; i++)
        if (*compiler->items[i] != '-' && strstr(basename(compiler->items[i]), "++"))
            return true;
    return false;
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

static struct words build_command(const struct words *files, const struct words *flags, int dump)
{
    const struct installation own = find_installation();
    struct words command = {0};
    bool has_plugin = false;
    add_compiler(&command);
    add_word(&command, is_cxx_driver(&command) ? "-xc++" : "-xc");
    for (uint32_t i = 0; i < flags->count; i++)
        add_word(&command, flags->items[i]);
    for (uint32_t i = 0; i < command.count; i++)
        has_plugin |= names_the_plugin(command.items[i]);
    const char *plugin = has_plugin ? NULL : pick_plugin(&own);
    if (plugin && access(plugin, R_OK))
        fail("cannot find the plugin at '%s'; name it after '--' with -fplugin=PATH", plugin);
    if (plugin)
        add_word(&command, ctd_format(program_arena, "-fplugin=%s", plugin));
    add_word(&command, ctd_format(program_arena, "-fplugin-arg-ctdc-dump=/dev/fd/%d", dump));
    add_word(&command, "-idirafter");
    add_word(&command, own.headers);
    add_word(&command, "-fsyntax-only");
    for (uint32_t i = 0; i < files->count; i++) {
        require_source(files->items[i]);
        add_word(&command, "-include");
        add_word(&command, files->items[i]);
    }
    add_word(&command, "/dev/null");
    add_word(&command, NULL);
    return command;
}

struct contents dump_files(const struct words *files, const struct words *flags)
{
    FILE *dump = temporary_file();
    const struct words command = build_command(files, flags, fileno(dump));
    run(&command, STDERR_FILENO);
    rewind(dump);
    const struct contents contents = read_stream(dump, "the plugin's output");
    fclose(dump);
    if (!contents.length)
        fail("'%s' did not run the ctdc plugin; CC must be GCC, and its flags must let it compile",
             command.items[0]);
    return contents;
}
