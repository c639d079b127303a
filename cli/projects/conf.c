/* Each line is "OPTION = VALUE", or the name alone of an option that takes none. */
#include "cli/projects/conf.h"

#include "cli/base/paths.h"

#include <string.h>

#define NAME "ctdc.conf"
#define AGAINST " against "

static const char *trimmed(const char *start, const char *end)
{
    while (start < end && ctd_is_space(*start))
        start++;
    while (end > start && ctd_is_space(end[-1]))
        end--;
    return text_between(start, end);
}

/* A value may be quoted whole, as it would be for a shell. */
static const char *unquoted(const char *value, const char *where)
{
    const struct words words =
        strchr("'\"", *value) ? split_words(value, where) : (struct words){0};
    return words.count == 1 ? words.items[0] : value;
}

static void read_accept(struct conf *conf, const char *value, const char *where)
{
    const char *against = strstr(value, AGAINST);
    if (!against)
        fail("%s: an accepted break holds for one baseline only; write 'accept = %s against TAG'",
             where, value);
    add_word(&conf->accepted, unquoted(trimmed(value, against), where));
    add_word(&conf->baselines, trimmed(against + strlen(AGAINST), strchr(value, '\0')));
}

static void read_line(struct conf *conf, const char *line, const char *where,
                      const struct option_spec *spec, const char *top)
{
    line += strspn(line, "-");
    const char *rest = line + strcspn(line, "= \t");
    const char *name = trimmed(line, rest);
    rest += strspn(rest, " \t");
    const char *value = trimmed(rest + (*rest == '='), strchr(rest, '\0'));
    while (spec->name && strcmp(spec->name, name) != 0)
        spec++;
    if (!spec->name && !matches_pattern(name, "@(flags|format|color)"))
        fail("%s: unknown option '%s'; see 'ctdc breaking --help'", where, name);
    if (spec->flag && !matches_pattern(value, "?(true|yes|false|no)"))
        fail("%s: '%s' is true or false, not '%s'", where, name, value);
    if (!spec->flag && !*value)
        fail("%s: '%s' needs a value", where, name);
    if (spec->flag) {
        if (!matches_pattern(value, "@(false|no)"))
            add_word(&conf->options, formatted("--%s", name));
    } else if (!strcmp(name, "accept")) {
        read_accept(conf, value, where);
    } else if (!strcmp(name, "flags")) {
        conf->flags = both_words(conf->flags, split_words(value, where));
    } else if (!strcmp(name, "build-option")) {
        FOR_EACH (option, split_words(value, where))
            add_word(&conf->options, formatted("--%s=%s", name, option));
    } else {
        value = !strcmp(name, "also") ? value : unquoted(value, where);
        add_word(
            &conf->options,
            formatted("--%s=%s", name,
                      matches_pattern(name, "@(lock|used-by)") ? resolve_path(top, value) : value));
    }
}

struct conf read_conf(const struct repository *repository, const struct option_spec *specs)
{
    struct conf conf = {0};
    const char *path = join_path(repository->top, NAME);
    const struct contents contents = exists(path) ? read_file(path) : (struct contents){"", 0};
    const char *at = contents.bytes;
    if (strlen(at) != contents.length)
        fail(NAME " is not UTF-8 text");
    at += strncmp(at, "\xEF\xBB\xBF", 3) ? 0 : 3;
    for (unsigned number = 1; *at; number++) {
        const char *end = strchrnul(at, '\n');
        const char *comment = at;
        while (comment < end && !(*comment == '#' && (comment == at || ctd_is_space(comment[-1]))))
            comment++;
        const char *line = trimmed(at, comment);
        if (*line)
            read_line(&conf, line, formatted(NAME ":%u", number), specs, repository->top);
        at = end + (*end == '\n');
    }
    return conf;
}

struct arguments parse_after_conf(const struct command *command, const struct option_spec *specs,
                                  const struct conf *conf, int argc, char **argv)
{
    struct words words = both_words(WORDS(argv[0]), conf->options);
    for (int i = 1; i <= argc; i++)
        add_word(&words, argv[i]);
    struct arguments arguments =
        parse_arguments(command, specs, (int)words.count - 1, (char **)words.items);
    arguments.compiler_flags = both_words(conf->flags, arguments.compiler_flags);
    return arguments;
}

const char *lasting_name(const struct repository *repository, const char *revision)
{
    const struct answer tag =
        ask_git(repository, WORDS("show-ref", "--verify", formatted("refs/tags/%s", revision)));
    return tag.succeeded ? revision
                         : formatted("%.12s", find_object(repository, revision, "commit"));
}

struct words accepted_against(const struct conf *conf, const struct repository *repository,
                              const char *revision)
{
    struct words names = {0};
    const char *commit = find_object(repository, revision, "commit");
    for (uint32_t i = 0; commit && i < conf->accepted.count; i++) {
        const char *baseline = find_object(repository, conf->baselines.items[i], "commit");
        if (baseline && !strcmp(baseline, commit))
            add_word(&names, conf->accepted.items[i]);
    }
    return names;
}
