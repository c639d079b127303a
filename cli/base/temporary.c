/* A signal handler cannot safely walk a folder, and a crash runs no handler. So a second process,
 * the sweeper, is told of each path, and removes them all when this one is done or gone. */
#include "cli/base/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_POLLS = 200,
    MILLISECONDS_A_POLL = 10,
};

volatile sig_atomic_t running_program;

static pid_t owner;
static pid_t sweeper;
static int to_sweeper;

static void remove_at(int parent, const char *name)
{
    if (!unlinkat(parent, name, 0) || errno != EISDIR)
        return;
    fchmodat(parent, name, S_IRWXU, 0);
    DIR *folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW));
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            remove_at(dirfd(folder), entry->d_name);
    closedir(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path)
{
    remove_at(AT_FDCWD, path);
}

/* Each path ends in a NUL, and an empty one ends the list. All signals are blocked here. */
static _Noreturn void sweep(FILE *stream)
{
    struct words paths = {0};
    char *path = NULL;
    size_t size = 0;
    setsid();
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (descriptor != fileno(stream))
            close(descriptor);
    while (getdelim(&path, &size, '\0', stream) > 1)
        add_word(&paths, formatted("%s", path));
    FOR_EACH (doomed, paths)
        remove_tree(doomed);
    _exit(0);
}

static void await_sweeper(void)
{
    if (getpid() == owner && write(to_sweeper, "", 1) == 1)
        waitpid(sweeper, NULL, 0);
    owner = 0;
}

static void end_by_signal(int number)
{
    const pid_t program = running_program;
    /* Only its first process can be waited for, so the rest of a build is polled. */
    if (program && !kill(program, SIGTERM)) {
        for (int i = 0; i < MOST_POLLS && !kill(program, 0); i++) {
            waitpid(program, NULL, WNOHANG);
            poll(NULL, 0, MILLISECONDS_A_POLL);
        }
        kill(program, SIGKILL);
    }
    await_sweeper();
    raise(number);
}

static void start_sweeper(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ};
    struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = (int)SA_RESETHAND};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) || (sweeper = fork()) < 0)
        fail("cannot start a process: %s", strerror(errno));
    close(ends[!sweeper]);
    if (!sweeper)
        sweep(fdopen(ends[0], "r"));
    owner = getpid();
    to_sweeper = ends[1];
    atexit(await_sweeper);
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < CTD_COUNT_OF(endings); i++) {
        struct sigaction before;
        if (!sigaction(endings[i], NULL, &before) && before.sa_handler == SIG_DFL)
            sigaction(endings[i], &action, NULL);
    }
}

sigset_t block_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

void remove_at_exit(const char *path)
{
    const sigset_t before = block_signals();
    const char *real = real_path(path);
    if (!sweeper)
        start_sweeper();
    if (write(to_sweeper, real, strlen(real) + 1) < 0)
        fail("cannot arrange to remove '%s': %s", real, strerror(errno));
    sigprocmask(SIG_SETMASK, &before, NULL);
}

const char *temporary_folder(const char *parent)
{
    const sigset_t before = block_signals();
    struct ctd_text path = {.arena = program_arena};
    parent = parent ? parent : getenv("TMPDIR");
    ctd_text_printf(&path, "%s/ctdc-XXXXXX", parent && *parent ? parent : P_tmpdir);
    if (!mkdtemp(path.bytes))
        fail("cannot make the temporary folder '%s': %s", path.bytes, strerror(errno));
    remove_at_exit(path.bytes);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return real_path(path.bytes);
}
