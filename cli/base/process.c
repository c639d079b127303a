/* Programs read and write temporary files, not pipes, so that nobody waits for anybody. */
#include "cli/base/process.h"

#include "cli/base/program.h"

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
    struct words arguments = {0};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    add_words(&arguments, command);
    add_word(&arguments, NULL);
    posix_spawn_file_actions_init(&actions);
    if (streams.input)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams.input), STDIN_FILENO);
    if (streams.errors)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams.errors), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(
        &actions, streams.output ? fileno(streams.output) : STDERR_FILENO, STDOUT_FILENO);
    const int error = posix_spawnp(&child, command->items[0], &actions, NULL,
                                   (char *const *)arguments.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error)
        fail("cannot run %s '%s': %s", role, command->items[0], strerror(error));
    return waitpid(child, &status, 0) == child && !status;
}
