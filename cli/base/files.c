/* Whole files, in and out. */
#include "cli/base/files.h"

#include "cli/base/program.h"
#include "disk/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

struct contents read_stream(FILE *stream, const char *name)
{
    struct ctd_text text = {.arena = program_arena};
    char chunk[1 << 16];
    size_t length;
    /* Fresh memory is slow to touch, so a file is not read into ever larger copies. */
    struct stat status;
    if (!fstat(fileno(stream), &status) && S_ISREG(status.st_mode))
        text.bytes =
            ctd_grow(program_arena, NULL, 1, 0, (size_t)status.st_size + 1, &text.capacity);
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

bool is_standard_output(const char *path)
{
    return !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

bool is_stream(const char *path)
{
    struct ctd_replacement file;
    return is_standard_output(path) || (!ctd_replacement_find(&file, program_arena, path) &&
                                        !ctd_replacement_is_possible(&file));
}

static void require_written(const char *path, bool failed)
{
    if (failed)
        fail("cannot write '%s': %s", path, strerror(errno));
}

/* Signals wait until the draft is in place or gone. */
static void replace_file(const char *path, const char *text)
{
    struct ctd_replacement file;
    sigset_t all;
    sigset_t before;
    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool failed = ctd_replacement_find(&file, program_arena, path) ||
                        ctd_replacement_begin(&file) ||
                        ctd_replacement_add(&file, text, strlen(text));
    const char *failure = failed ? NULL : ctd_replacement_finish(&file, true);
    const int error = errno;
    ctd_replacement_end(&file);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = error;
    if (failure)
        fail("cannot write '%s': cannot %s: %s", path, failure, strerror(errno));
    require_written(path, failed);
}

void write_file(const char *path, const char *text)
{
    if (is_standard_output(path)) {
        fputs(text, stdout);
    } else if (is_stream(path)) {
        FILE *stream = fopen(path, "a");
        require_written(path, !stream || fputs(text, stream) < 0 || fclose(stream));
    } else {
        replace_file(path, text);
    }
}

const char *real_path(const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return formatted("%s", resolved);
    const char *folder = dirname(ctd_copy_text(program_arena, path, strlen(path)));
    if (!strcmp(folder, path))
        fail("cannot find '%s': %s", path, strerror(errno));
    folder = real_path(folder);
    return formatted("%s/%s", strcmp(folder, "/") ? folder : "",
                     basename(ctd_copy_text(program_arena, path, strlen(path))));
}

const char *path_below(const char *folder, const char *path)
{
    const size_t length = strcmp(folder, "/") ? strlen(folder) : 0;
    return !strncmp(path, folder, length) && path[length] == '/' ? path + length + 1 : NULL;
}

const char *path_within(const char *folder, const char *path)
{
    return strcmp(folder, path) ? path_below(folder, path) : "";
}

/* The folder is locked, since the file may not exist yet and is replaced by another. A folder that
 * cannot be opened will fail the write, and a file system without locks has no turns to offer. */
void take_turn_at(const char *path)
{
    struct ctd_replacement file;
    if (ctd_replacement_find(&file, program_arena, path))
        return;
    char *copy = ctd_copy_text(program_arena, file.destination, strlen(file.destination));
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0)
        flock(folder, LOCK_EX);
}

const char *path_beside(const char *path, const char *name)
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    return slash ? formatted("%.*s/%s", (int)(slash - path), path, name) : name;
}

const char *resolve_path(const char *directory, const char *path)
{
    const char *real = real_path(*path == '/' ? path : formatted("%s/%s", directory, path));
    const char *below = path_below(real_path("."), real);
    return below ? below : real;
}

bool is_source_file(const char *path)
{
    static const char *const suffixes[] = {".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".i", ".ii"};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < CTD_COUNT_OF(suffixes); i++)
        if (!strcmp(suffix, suffixes[i]))
            return true;
    return strstr(path, "<stdin>");
}
