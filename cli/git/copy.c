/* git checks a revision out through an index of its own, so that all is as in a clone. */
#include "cli/git/repository.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static struct answer read_tree(const struct repository *into, struct words arguments)
{
    return ask_git(
        into, both_words(WORDS("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false",
                               "read-tree", "--no-recurse-submodules", "--reset"),
                         arguments));
}

/* git has refused any path that leads elsewhere, and has made no link yet, when the stand-ins are
 * made. They are all one file, since a name costs a tenth of what a file does. */
static bool check_out_wanted(const struct copy *copy, const struct repository *into,
                             const char *name, const struct words *listing, const char *stand_in)
{
    struct ctd_text wanted = {.arena = program_arena};
    if (mknod(stand_in, S_IFSOCK, 0) || !read_tree(into, WORDS(name)).succeeded)
        return false;
    FOR_EACH (line, *listing) {
        const char *path = strchr(line, '\t') + 1;
        const char *to = join_path(into->top, path);
        if (strchr(path, '\n'))
            return false;
        if (strncmp(line, "100", strlen("100")) != 0 || copy->is_wanted(path))
            ctd_text_printf(&wanted, "./%s\n", path);
        else if (link(stand_in, to) && (make_folder(folder_of(to)), link(stand_in, to)))
            return false;
    }
    /* What a partial clone lacks would be fetched one file at a time. */
    const char *was_set = getenv("GIT_NO_LAZY_FETCH");
    setenv("GIT_NO_LAZY_FETCH", "1", 0);
    const struct answer answer =
        feed_git(into, WORDS("checkout-index", "--stdin"), ctd_text_string(&wanted));
    if (!was_set)
        unsetenv("GIT_NO_LAZY_FETCH");
    return answer.succeeded && !*answer.errors;
}

/* Returns git's complaint, or NULL. */
static const char *check_out(const struct copy *copy, const struct repository *into,
                             const char *name, const struct words *listing)
{
    const char *scratch = temporary_folder(NULL);
    struct answer answer = {.succeeded = true};
    setenv("GIT_INDEX_FILE", join_path(scratch, "index"), 1);
    /* Large files are no part of an interface, and would be downloaded. */
    setenv("GIT_LFS_SKIP_SMUDGE", "1", 1);
    if (!copy->is_wanted ||
        !check_out_wanted(copy, into, name, listing, join_path(scratch, "stand-in"))) {
        remove_tree(into->top);
        make_folder(into->top);
        answer = read_tree(into, WORDS("-u", name));
    }
    unsetenv("GIT_INDEX_FILE");
    return answer.succeeded ? NULL : first_line(answer.errors);
}

/* A submodule that has since been moved or removed is still kept, under its name. */
static const char *submodule_git_dir(const struct repository *repository,
                                     const struct repository *copy, const char *path,
                                     const char *commit)
{
    struct words places = WORDS(join_path(join_path(repository->top, path), ".git"));
    const char *modules =
        first_line(ask_git(repository, WORDS("rev-parse", "--git-common-dir")).output.bytes);
    modules = join_path(*modules == '/' ? modules : join_path(repository->top, modules), "modules");
    const char *end = formatted(".path\n%s", path);
    const struct contents settings =
        ask_git(copy, WORDS("config", "-z", "-f", ".gitmodules", "--list")).output;
    for (const char *at = settings.bytes; at < settings.bytes + settings.length;
         at += strlen(at) + 1) {
        const char *name = at + strcspn(at, ".") + 1;
        const char *found = strstr(at, end);
        if (found && found > name && !strcmp(found, end))
            add_word(&places, formatted("%s/%.*s", modules, (int)(found - name), name));
    }
    FOR_EACH (place, places)
        if (find_object(&(struct repository){copy->top, place}, commit, "commit"))
            return place;
    return NULL;
}

/* Each line of the listing is "MODE TYPE OBJECT\tPATH". */
static void add_revision(struct copy *copy, const struct repository *repository, const char *name,
                         const char *below)
{
    const struct repository into = {join_path(copy->folder, below), repository->git_dir};
    make_folder(into.top);
    const struct words listing = list_from_git(&into, WORDS("ls-tree", "-r", "-z", name));
    const char *complaint = check_out(copy, &into, name, &listing);
    uint32_t lacked = 0;
    FOR_EACH (line, listing) {
        const char *path = strchr(line, '\t') + 1;
        if (strncmp(line, "160000 ", strlen("160000 ")) != 0) {
            /* A clone may have been made without its large files, and can do without them. */
            if (!complaint || exists(join_path(into.top, path)))
                add_word(&copy->paths, join_path(below, path));
            else if (is_header(path) || find_object(&into, split_at(line, " \t").items[2], "blob"))
                fail("git cannot copy '%s' of '%s' (%s)", path, name, complaint);
            else
                lacked++;
            continue;
        }
        const char *commit = split_at(line, " \t").items[2];
        const struct repository submodule = {join_path(repository->top, path),
                                             submodule_git_dir(repository, &into, path, commit)};
        add_word(submodule.git_dir ? &copy->submodules : &copy->missing, join_path(below, path));
        if (submodule.git_dir)
            add_revision(copy, &submodule, commit, join_path(below, path));
    }
    if (complaint && !lacked)
        fail("git cannot copy '%s' (%s)", name, complaint);
}

struct copy copy_revision(const struct repository *repository, const char *name, const char *folder,
                          bool (*is_wanted)(const char *path))
{
    struct copy copy = {.folder = folder, .is_wanted = is_wanted};
    add_revision(&copy, repository, name, "");
    return copy;
}

/* It keeps its time, by which make tells what is out of date. */
static bool copy_file(const char *from, const char *to, const struct stat *status)
{
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    const int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode | S_IWUSR);
    ssize_t sent;
    while ((sent = source < 0 || copy < 0 ? -1 : sendfile(copy, source, NULL, INT_MAX)) > 0)
        ;
    return !sent && !futimens(copy, (struct timespec[]){status->st_atim, status->st_mtim}) &&
           !close(copy) && !close(source);
}

static void add_working_tree(struct copy *copy, const struct repository *repository,
                             const char *below)
{
    FOR_EACH (listed, list_from_git(repository, WORDS("ls-files", "-z", "--cached", "--others",
                                                      "--exclude-standard"))) {
        const char *from = join_path(repository->top, listed);
        const char *path = join_path(below, listed);
        const char *to = join_path(copy->folder, path);
        struct stat status;
        if (lstat(from, &status) || exists(to))
            continue;
        make_folder(S_ISDIR(status.st_mode) ? to : folder_of(to));
        if (S_ISDIR(status.st_mode) && exists(join_path(from, ".git")))
            add_working_tree(copy, &(struct repository){from, join_path(from, ".git")}, path);
        if (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode))
            continue;
        if (S_ISREG(status.st_mode) ? !copy_file(from, to, &status)
                                    : symlink(link_target(from), to))
            fail("cannot copy '%s': %s", from, strerror(errno));
        add_word(&copy->paths, path);
    }
}

struct copy copy_working_tree(const struct repository *repository, const char *folder)
{
    struct copy copy = {.folder = folder};
    make_folder(folder);
    add_working_tree(&copy, repository, "");
    return copy;
}

/* A build that cannot do without this says so itself. */
void give_history(const struct repository *repository, const char *commit, const char *folder)
{
    const struct repository clone = {folder, join_path(folder, ".git")};
    const struct words command = WORDS("git", "clone", "--quiet", "--bare", "--shared",
                                       "--template=", repository->git_dir, clone.git_dir);
    if (!ask_program("the program", &command, "").succeeded)
        return;
    ask_git(&clone, WORDS("config", "core.bare", "false"));
    ask_git(&clone, WORDS("remote", "remove", "origin"));
    ask_git(&clone, WORDS("update-ref", "--no-deref", "HEAD", commit));
    ask_git(&clone, WORDS("reset", "--quiet"));
}
