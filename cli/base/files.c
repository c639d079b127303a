/* Whole files, in and out. */
#include "cli/base/files.h"

#include "cli/base/program.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct contents read_stream(FILE *stream, const char *name)
{
    struct ctd_text text = {.arena = program_arena};
    char chunk[1 << 16];
    size_t length;
    do {
        length = fread(chunk, 1, sizeof chunk, stream);
        ctd_text_add(&text, chunk, length);
    } while (length == sizeof chunk);
    if (ferror(stream))
        fail("cannot read '%s': %s", name, strerror(errno));
    return (struct contents){text.bytes, text.length};
}

struct contents read_file(const char *path)
{
    if (!strcmp(path, "-"))
        return read_stream(stdin, "standard input");
    FILE *stream = fopen(path, "rb");
    if (!stream)
        fail("cannot read '%s': %s", path, strerror(errno));
    const struct contents contents = read_stream(stream, path);
    fclose(stream);
    return contents;
}

static mode_t mode_of_new_files(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Returns 0 or an errno. */
static int write_and_close(FILE *stream, const char *text, bool syncs)
{
    if (!stream)
        return errno;
    const bool failed =
        fputs(text, stream) < 0 || fflush(stream) || (syncs && fsync(fileno(stream)));
    const int error = failed ? errno : 0;
    return fclose(stream) && !failed ? errno : error;
}

/* Signals wait until the temporary file is renamed or gone. */
static int replace_file(const char *path, const char *text, mode_t mode)
{
    struct ctd_text temporary = {.arena = program_arena};
    sigset_t all;
    sigset_t before;
    ctd_text_printf(&temporary, "%s.XXXXXX", path);
    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const int descriptor = mkstemp(temporary.bytes);
    int error = descriptor < 0 ? errno : write_and_close(fdopen(descriptor, "w"), text, true);
    if (!error && (chmod(temporary.bytes, mode) || rename(temporary.bytes, path)))
        error = errno;
    if (error && descriptor >= 0)
        unlink(temporary.bytes);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return error;
}

void write_file(const char *path, const char *text)
{
    struct stat old;
    char resolved[PATH_MAX];
    int error;
    if (!path || !strcmp(path, "-")) {
        fputs(text, stdout);
        return;
    }
    if (stat(path, &old))
        error = replace_file(path, text, mode_of_new_files());
    else if (S_ISREG(old.st_mode))
        error =
            realpath(path, resolved) ? replace_file(resolved, text, old.st_mode & 07777) : errno;
    else
        error = write_and_close(fopen(path, "w"), text, false);
    if (error)
        fail("cannot write '%s': %s", path, strerror(error));
}
