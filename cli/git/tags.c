/* `git describe` will not do: it takes any tag, and many projects tag their releases on branches
 * that are never merged. The last release is the one that lacks the fewest of HEAD's commits. */
#include "cli/git/repository.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CANDIDATES = 20
};

const char *version_in_tag(const char *tag)
{
    for (const char *at = tag; *at; at++) {
        const bool starts_word = at == tag || strchr("-_/.", at[-1]);
        const char *version = at + (strchr("vVrR", *at) != NULL);
        if (starts_word && ctd_is_digit(*version))
            return matches_pattern(version,
                                   "+([0-9])*([._-]+([0-9]))?([a-z]|-stable|-release|-final)")
                       ? version
                       : NULL;
    }
    return NULL;
}

/* Those that pass the filters of for-each-ref, the latest first. */
static struct words versioned_tags(const struct repository *repository, struct words filters)
{
    const struct words command =
        both_words(WORDS("for-each-ref", "--sort=-version:refname", "--sort=-creatordate",
                         "--format=%(refname:strip=2)", "refs/tags"),
                   filters);
    struct words tags = {0};
    FOR_EACH (tag, split_at(ask_git(repository, command).output.bytes, "\n"))
        if (version_in_tag(tag))
            add_word(&tags, tag);
    return tags;
}

/* The prefix that most tags of two numbers or more have, such as "hwloc-". */
static const char *usual_prefix(const struct repository *repository)
{
    struct ctd_map counts = {.arena = program_arena};
    const char *usual = "";
    uint32_t most = 0;
    FOR_EACH (tag, versioned_tags(repository, (struct words){0})) {
        const char *prefix = text_between(tag, version_in_tag(tag));
        uint32_t *count = entry_in(&counts, prefix, sizeof *count);
        if (strpbrk(version_in_tag(tag), "._") && ++*count > most) {
            most = *count;
            usual = prefix;
        }
    }
    return usual;
}

/* A repository may also tag other things, such as an app or a binding. */
static struct words releases(const struct repository *repository, struct words filters)
{
    const char *usual = usual_prefix(repository);
    struct words chosen = {0};
    FOR_EACH (tag, versioned_tags(repository, filters)) {
        const char *prefix = text_between(tag, version_in_tag(tag));
        if (!strcmp(prefix, usual) ||
            matches_pattern(prefix, "?(rel?(ease?(s))[-_/]|version[-_])?([vVrR]?([._]))") ||
            strcasestr(prefix, basename(repository->top)) == prefix)
            add_word(&chosen, tag);
    }
    return chosen;
}

const char *own_release(const struct repository *repository)
{
    const struct words tags = releases(repository, WORDS("--points-at=HEAD"));
    return tags.count ? tags.items[0] : NULL;
}

static long long number_from_git(const struct repository *repository, struct words arguments)
{
    return strtoll(ask_git(repository, arguments).output.bytes, NULL, 10);
}

static long long date_of(const struct repository *repository, const char *revision)
{
    return number_from_git(repository, WORDS("rev-list", "-1", "--timestamp", revision, "--"));
}

/* Releases that HEAD does not descend from. One on the main branch is ahead of a stale topic
 * branch, and all that it added would seem to be gone. */
static struct words releases_aside(const struct repository *repository, const char *own)
{
    struct words filters = WORDS("--no-merged=HEAD", "--no-contains=HEAD");
    struct words chosen = {0};
    FOR_EACH (branch, WORDS("origin/HEAD", "origin/main", "origin/master", "main", "master"))
        if (!own && find_object(repository, branch, "commit"))
            add_word(&filters, formatted("--no-merged=%s", branch));
    const long long now = date_of(repository, "HEAD");
    FOR_EACH (tag, releases(repository, filters))
        if (chosen.count < MOST_CANDIDATES &&
            (!own || strverscmp(version_in_tag(tag), version_in_tag(own)) < 0) &&
            date_of(repository, formatted("refs/tags/%s", tag)) <= now)
            add_word(&chosen, tag);
    return chosen;
}

static _Noreturn void fail_for_want_of_tag(const struct repository *repository, const char *own)
{
    if (is_shallow(repository))
        fail("this shallow clone has no release tag before HEAD; get the tags with 'git fetch "
             "--unshallow --tags'");
    if (own)
        fail("there is no release tag before '%s', which is HEAD's own. To check what is not "
             "committed yet, pass --against %s",
             own, own);
    fail("there is no release tag, such as v1.0, before HEAD; name a revision with --against");
}

const char *last_release(const struct repository *repository)
{
    const char *own = own_release(repository);
    struct words tags = releases(repository, WORDS("--merged=HEAD", "--no-contains=HEAD"));
    tags.count = tags.count < MOST_CANDIDATES ? tags.count : MOST_CANDIDATES;
    const char *last = NULL;
    long long fewest = 0;
    FOR_EACH (tag, both_words(tags, releases_aside(repository, own))) {
        const long long lacked = number_from_git(
            repository, WORDS("rev-list", "--count", formatted("refs/tags/%s..HEAD", tag), "--"));
        if (!last || lacked < fewest ||
            (lacked == fewest && strverscmp(version_in_tag(tag), version_in_tag(last)) > 0)) {
            last = tag;
            fewest = lacked;
        }
    }
    if (!last)
        fail_for_want_of_tag(repository, own);
    if (own && ask_git(repository, WORDS("status", "--porcelain", "-uno")).output.length)
        say("note: HEAD is '%s'. To check only what is not committed yet, pass --against %s", own,
            own);
    return last;
}
