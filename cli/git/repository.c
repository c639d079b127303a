/* Each command names its repository and working tree, so that the environment cannot. */
#include "cli/git/repository.h"

#include <stdlib.h>
#include <string.h>

static struct repository ask_place(const char *folder, const char **complaint)
{
    const struct words command =
        WORDS("git", "-C", folder, "rev-parse", "--show-toplevel", "--absolute-git-dir");
    const struct answer answer = ask_program("the program", &command, "");
    const struct words lines = split_at(answer.output.bytes, "\n");
    *complaint = first_line(answer.errors);
    if (!answer.succeeded || lines.count != 2)
        return (struct repository){0};
    return (struct repository){real_path(lines.items[0]), lines.items[1]};
}

/* git gives a hook GIT_DIR alone, which makes the top of whatever folder it is asked in. Only a
 * working tree that is named too is meant. */
struct repository find_repository(const char *folder, const char **complaint)
{
    static struct repository named;
    if (getenv("GIT_WORK_TREE"))
        named = ask_place(".", complaint);
    FOR_EACH (name,
              WORDS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"))
        unsetenv(name);
    const struct repository found = ask_place(folder, complaint);
    return named.top && !(found.top && path_below(named.top, found.top)) ? named : found;
}

struct answer feed_git(const struct repository *repository, struct words arguments,
                       const char *input)
{
    const struct words command = both_words(
        WORDS("git", "-C", repository->top, "--git-dir", repository->git_dir, "--work-tree", ".",
              "--no-optional-locks", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="),
        arguments);
    return ask_program("the program", &command, input);
}

struct answer ask_git(const struct repository *repository, struct words arguments)
{
    return feed_git(repository, arguments, "");
}

struct words list_from_git(const struct repository *repository, struct words arguments)
{
    struct words list = {0};
    const struct answer answer = ask_git(repository, arguments);
    if (!answer.succeeded)
        fail("'git %s' failed (%s)", arguments.items[0], first_line(answer.errors));
    for (size_t at = 0; at < answer.output.length; at += strlen(answer.output.bytes + at) + 1)
        add_word(&list, answer.output.bytes + at);
    return list;
}

const char *find_object(const struct repository *repository, const char *name, const char *type)
{
    const struct answer answer = ask_git(
        repository, WORDS("rev-parse", "--quiet", "--verify", formatted("%s^{%s}", name, type)));
    return answer.succeeded ? first_line(answer.output.bytes) : NULL;
}

bool is_shallow(const struct repository *repository)
{
    return *ask_git(repository, WORDS("rev-parse", "--is-shallow-repository")).output.bytes == 't';
}

void require_revision(const struct repository *repository, const char *name)
{
    if (!*name || *name == '-')
        fail("'%s' is not the name of a revision", name);
    if (find_object(repository, name, "tree"))
        return;
    if (is_shallow(repository))
        fail("this shallow clone has no revision '%s'; get it with 'git fetch --unshallow --tags'",
             name);
    fail("unknown revision '%s'", name);
}
