/* ctdc.conf, which keeps a project's options at the top of its repository. */
#ifndef CLI_CONF_H
#define CLI_CONF_H

#include "cli/base/arguments.h"
#include "cli/git/repository.h"

struct conf {
    struct words options;  /* as they would be given on the command line */
    struct words flags;    /* likewise, after "--" */
    struct words accepted; /* each with its baseline, in step */
    struct words baselines;
};

/* `specs` are the command's options. Fails the command, with the line, on any mistake. */
struct conf read_conf(const struct repository *repository, const struct option_spec *specs);

/* Parses the command line as if the file's options came first. */
struct arguments parse_after_conf(const struct command *command, const struct option_spec *specs,
                                  const struct conf *conf, int argc, char **argv);

/* A tag as it is, and anything else, which may move, as the id of its commit. */
const char *lasting_name(const struct repository *repository, const char *revision);

/* The names that are accepted against this revision. */
struct words accepted_against(const struct conf *conf, const struct repository *repository,
                              const char *revision);

#endif
