/* `git describe` will not do: it takes any tag, and many projects tag their releases on branches
 * that are never merged. The last release is the one that lacks the fewest of HEAD's commits. */
#include "cli/git/tags.h"

#include "cli/base/program.h"
#include "core/base/map.h"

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

static const char *prefix_of(const char *tag)
{
    return ctd_copy_text(program_arena, tag, (size_t)(version_in_tag(tag) - tag));
}

/* Those that pass the filters of for-each-ref, the latest first. */
static struct words versioned_tags(const struct repository *repository, struct words filters)
{
    struct words command = WORDS("for-each-ref", "--sort=-version:refname", "--sort=-creatordate",
                                 "--format=%(refname:strip=2)");
    struct words tags = {0};
    add_words(&command, &filters);
    add_word(&command, "refs/tags");
    const struct words all = split_at(ask_git(repository, command).output.bytes, "\n");
    for (uint32_t i = 0; i < all.count; i++)
        if (version_in_tag(all.items[i]))
            add_word(&tags, all.items[i]);
    return tags;
}

/* The prefix that most tags of two numbers or more have, such as "hwloc-". */
static const char *usual_prefix(const struct repository *repository)
{
    const struct words tags = versioned_tags(repository, (struct words){0});
    struct ctd_map counts = {.arena = program_arena};
    const char *usual = "";
    uint32_t most = 0;
    for (uint32_t i = 0; i < tags.count; i++) {
        const char *prefix = prefix_of(tags.items[i]);
        ctd_map_add_name(&counts, prefix, ctd_alloc(program_arena, 1, sizeof most));
        uint32_t *count = ctd_map_get_name(&counts, prefix);
        if (strpbrk(version_in_tag(tags.items[i]), "._") && ++*count > most) {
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
    const struct words tags = versioned_tags(repository, filters);
    struct words chosen = {0};
    for (uint32_t i = 0; i < tags.count; i++) {
        const char *prefix = prefix_of(tags.items[i]);
        if (!strcmp(prefix, usual) ||
            matches_pattern(prefix, "?(rel?(ease?(s))[-_/]|version[-_])?([vVrR]?([._]))") ||
            strcasestr(prefix, basename(repository->top)) == prefix)
            add_word(&chosen, tags.items[i]);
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
    static const char *const main_branches[] = {"origin/HEAD", "origin/main", "origin/master",
                                                "main", "master"};
    struct words filters = WORDS("--no-merged=HEAD", "--no-contains=HEAD");
    struct words chosen = {0};
    for (size_t i = 0; !own && i < CTD_COUNT_OF(main_branches); i++)
        if (find_object(repository, main_branches[i], "commit"))
            add_word(&filters, ctd_format(program_arena, "--no-merged=%s", main_branches[i]));
    const struct words tags = releases(repository, filters);
    const long long now = date_of(repository, "HEAD");
    for (uint32_t i = 0; i < tags.count && chosen.count < MOST_CANDIDATES; i++)
        if ((!own || strverscmp(version_in_tag(tags.items[i]), version_in_tag(own)) < 0) &&
            date_of(repository, ctd_format(program_arena, "refs/tags/%s", tags.items[i])) <= now)
            add_word(&chosen, tags.items[i]);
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
    const struct words aside = releases_aside(repository, own);
    tags.count = tags.count < MOST_CANDIDATES ? tags.count : MOST_CANDIDATES;
    add_words(&tags, &aside);
    const char *last = NULL;
    long long fewest = 0;
    for (uint32_t i = 0; i < tags.count; i++) {
        const char *tag = tags.items[i];
        const long long lacked = number_from_git(
            repository, WORDS("rev-list", "--count",
                              ctd_format(program_arena, "refs/tags/%s..HEAD", tag), "--"));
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
