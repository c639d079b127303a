/* Each system builds shared libraries with no optimisation, and installs them under DESTDIR. */
#include "cli/projects/project.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* It is the same for both sides, since headers may hold it. Not even root can write there, so a
 * rule that ignores DESTDIR installs nothing on this machine. */
#define PREFIX "/proc/ctdc"

static const char *setting(const char *name, const char *value)
{
    return formatted("%s=%s", name, value);
}

static const char *from_environment(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static struct words in_source(const struct project_build *build, struct words command)
{
    struct words whole = WORDS("env", "-C", build->source, "-u", "MAKEFLAGS", "-u", "MAKELEVEL",
                               "NOCONFIGURE=1", setting("DESTDIR", build->stage),
                               setting("CFLAGS", from_environment("CFLAGS", "-O0")),
                               setting("CXXFLAGS", from_environment("CXXFLAGS", "-O0")));
    if (build->mutes_warnings) {
        add_word(&whole, formatted("CC=%s -w", from_environment("CC", "cc")));
        add_word(&whole, formatted("CXX=%s -w", from_environment("CXX", "c++")));
    }
    return both_words(whole, command);
}

/* `doing` is shown as progress, unless it is NULL. */
static bool step(const struct project_build *build, const char *doing, struct words command)
{
    const struct words whole = in_source(build, command);
    FILE *nothing = temporary_file("");
    if (doing)
        say("%s: %s", build->name, doing);
    fprintf(build->log, "$ %s\n", joined_words(&command));
    fflush(build->log);
    const bool succeeded =
        run_program("the program", &whole,
                    (struct streams){nothing, build->log, build->log, .is_detached = true});
    fclose(nothing);
    fseek(build->log, 0, SEEK_END);
    return succeeded;
}

static struct words with_options(const struct project_build *build, struct words command)
{
    return both_words(command, *build->options);
}

static const char *jobs(void)
{
    cpu_set_t processors;
    return formatted(
        "-j%d", sched_getaffinity(0, sizeof processors, &processors) ? 1 : CPU_COUNT(&processors));
}

static bool has_file(const char *folder, const char *name)
{
    return is_file(join_path(folder, name));
}

static bool generate_configure(const struct project_build *build)
{
    FOR_EACH (script, WORDS("./autogen.sh", "./bootstrap", "./bootstrap.sh"))
        if (has_file(build->source, script) && step(build, NULL, WORDS(script)))
            return true;
    return step(build, NULL, WORDS("autoreconf", "--force", "--install")) ||
           has_file(build->source, "configure");
}

static bool install_with_autotools(const struct project_build *build)
{
    say("%s: configuring with Autotools", build->name);
    return generate_configure(build) &&
           step(build, NULL,
                with_options(build,
                             WORDS("./configure", setting("--prefix", PREFIX), "--enable-shared",
                                   "--disable-static", "--disable-dependency-tracking"))) &&
           step(build, "building", WORDS("make", jobs())) &&
           step(build, "installing", WORDS("make", "install", setting("DESTDIR", build->stage)));
}

static bool install_with_meson(const struct project_build *build)
{
    const char *folder = join_path(build->scratch, "build");
    return step(build, "configuring with Meson",
                with_options(build, WORDS("meson", "setup", folder, setting("--prefix", PREFIX),
                                          "-Dbuildtype=plain", "-Ddefault_library=shared",
                                          "-Dwerror=false", "--wrap-mode=nodownload"))) &&
           step(build, "building and installing", WORDS("meson", "install", "-C", folder));
}

static bool install_with_cmake(const struct project_build *build)
{
    const char *folder = join_path(build->scratch, "build");
    return step(build, "configuring with CMake",
                with_options(build,
                             WORDS("cmake", "-S", ".", "-B", folder,
                                   setting("-DCMAKE_INSTALL_PREFIX", PREFIX),
                                   "-DCMAKE_BUILD_TYPE=None", "-DBUILD_SHARED_LIBS=ON",
                                   "-DBUILD_TESTING=OFF", "-DCMAKE_POLICY_VERSION_MINIMUM=3.5"))) &&
           step(build, "building", WORDS("cmake", "--build", folder, jobs())) &&
           step(build, "installing", WORDS("cmake", "--install", folder));
}

static struct words make(const struct project_build *build, const char *prefix, struct words words)
{
    const struct words command =
        both_words(WORDS("make", setting("PREFIX", prefix), setting("prefix", prefix)), words);
    return has_file(build->source, "configure") ? command : with_options(build, command);
}

/* A makefile may know neither DESTDIR nor PREFIX, and would then install on this machine. */
static bool installs_in_stage(const struct project_build *build, const char *prefix,
                              const char *root)
{
    const struct words whole = in_source(
        build, make(build, prefix,
                    WORDS("--dry-run", "--no-print-directory", "--keep-going", "install", root)));
    const struct answer answer = ask_program("the program", &whole, "");
    fputs(answer.errors, build->log);
    return strstr(answer.output.bytes, build->stage);
}

static bool install_with_make(const struct project_build *build)
{
    const char *root = setting("DESTDIR", build->stage);
    if (has_file(build->source, "configure") &&
        !step(build, "configuring",
              with_options(build, WORDS("./configure", setting("--prefix", PREFIX)))))
        return false;
    /* Not every makefile can be run in parallel. */
    if (!step(build, "building with Make", make(build, PREFIX, WORDS(jobs()))) &&
        !step(build, NULL, make(build, PREFIX, WORDS("-j1"))))
        return false;
    if (installs_in_stage(build, PREFIX, root))
        return step(build, "installing", make(build, PREFIX, WORDS("install", root)));
    if (installs_in_stage(build, build->stage, root))
        return step(build, "installing", make(build, build->stage, WORDS("install", root)));
    fputs("'make install' was not run, as it does not obey DESTDIR or PREFIX\n", build->log);
    return false;
}

/* Where a project has several, libtool's SONAME is the one that distributions ship. */
const struct build_system build_systems[] = {
    {"autotools", "Autotools", "configure.ac configure.in", install_with_autotools},
    {"cmake", "CMake", "CMakeLists.txt", install_with_cmake},
    {"meson", "Meson", "meson.build", install_with_meson},
    {"make", "Make", "Makefile GNUmakefile makefile configure", install_with_make},
    {0},
};

bool has_build_system(const char *folder, const struct build_system *system)
{
    FOR_EACH (file, split_at(system->files, " "))
        if (has_file(folder, file))
            return true;
    return false;
}
