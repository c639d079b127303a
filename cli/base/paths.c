/* Paths, and the folders that they name. */
#include "cli/base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *join_path(const char *folder, const char *name)
{
    if (!*folder || !*name)
        return *folder ? folder : name;
    return formatted("%s/%s", strcmp(folder, "/") ? folder : "", name);
}

const char *folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return slash ? "/" : ".";
    return text_between(path, slash);
}

const char *absolute_path(const char *path)
{
    const char *whole = *path == '/' ? "/" : real_path(".");
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        const char *name = ctd_copy_text(program_arena, path, length);
        if (!strcmp(name, ".."))
            whole = folder_of(link_target(whole) ? real_path(whole) : whole);
        else if (strcmp(name, ".") != 0)
            whole = join_path(whole, name);
    }
    return whole;
}

bool exists(const char *path)
{
    struct stat status;
    return !lstat(path, &status);
}

bool is_folder(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool is_file(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode);
}

bool is_header(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && matches_pattern(suffix, ".@(h|hh|hpp|hxx|h++|H)");
}

const char *link_target(const char *path)
{
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : ctd_copy_text(program_arena, target, (size_t)length);
}

bool same_contents(const char *left, const char *right)
{
    if (!is_file(left) || !is_file(right))
        return false;
    const struct contents one = read_file(left);
    const struct contents other = read_file(right);
    return one.length == other.length && !memcmp(one.bytes, other.bytes, one.length);
}

void make_folder(const char *path)
{
    if (is_folder(path))
        return;
    make_folder(folder_of(path));
    if (mkdir(path, S_IRWXU) && !(errno == EEXIST && is_folder(path)))
        fail("cannot make the folder '%s': %s", path, strerror(errno));
}

struct words names_in(const char *folder)
{
    struct words names = {0};
    DIR *stream = opendir(folder);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!matches_pattern(entry->d_name, ".?(.)"))
            add_word(&names, formatted("%s", entry->d_name));
    closedir(stream);
    sort_words(&names);
    return names;
}

static void add_files(struct words *files, const char *top, const char *below)
{
    FOR_EACH (name, names_in(join_path(top, below))) {
        const char *path = join_path(below, name);
        struct stat status;
        if (!lstat(join_path(top, path), &status) && S_ISDIR(status.st_mode))
            add_files(files, top, path);
        else
            add_word(files, path);
    }
}

struct words files_below(const char *folder)
{
    struct words files = {0};
    add_files(&files, folder, "");
    return files;
}
