/* Programs read and write temporary files, not pipes, so that nobody waits for anybody. */
#include "cli/base/process.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

FILE *temporary_file(const char *text)
{
    FILE *file = tmpfile();
    if (!file || fputs(text, file) < 0 || fseek(file, 0, SEEK_SET))
        fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}

struct contents take_contents(FILE *file)
{
    rewind(file);
    const struct contents contents = read_stream(file, "a temporary file");
    fclose(file);
    return contents;
}

bool run_program(const char *role, const struct words *command, struct streams streams)
{
    struct words arguments = both_words(*command, (struct words){0});
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    pid_t child;
    int status;
    add_word(&arguments, NULL);
    posix_spawn_file_actions_init(&actions);
    if (streams.input)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams.input), STDIN_FILENO);
    if (streams.errors)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams.errors), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(
        &actions, streams.output ? fileno(streams.output) : STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    /* A signal that came before the program was noted would leave it running. */
    const sigset_t before = block_signals();
    posix_spawnattr_setsigmask(&attributes, &before);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK |
                                              (streams.is_detached ? POSIX_SPAWN_SETSID : 0));
    const int error = posix_spawnp(&child, command->items[0], &actions, &attributes,
                                   (char *const *)arguments.items, environ);
    running_program = error ? 0 : streams.is_detached ? -child : child;
    sigprocmask(SIG_SETMASK, &before, NULL);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error)
        fail("cannot run %s '%s': %s", role, command->items[0], strerror(error));
    const bool succeeded = waitpid(child, &status, 0) == child && !status;
    running_program = 0;
    return succeeded;
}

struct answer ask_program(const char *role, const struct words *command, const char *input)
{
    const struct streams streams = {
        .input = temporary_file(input), .output = temporary_file(""), .errors = temporary_file("")};
    const bool succeeded = run_program(role, command, streams);
    fclose(streams.input);
    return (struct answer){succeeded, take_contents(streams.output),
                           take_contents(streams.errors).bytes};
}

struct answer ask_once(const char *role, struct words command)
{
    static struct ctd_map answers;
    struct answer *answer = entry_in(&answers, joined_words(&command), sizeof *answer);
    if (!answer->errors)
        *answer = ask_program(role, &command, "");
    return *answer;
}

const char *first_line(const char *text)
{
    return ctd_copy_text(program_arena, text, strcspn(text, "\r\n"));
}
