/* A remark: one finding, with all that any format says of it. */
#ifndef CLI_REMARK_H
#define CLI_REMARK_H

#include "cli/base/style.h"
#include "cli/base/words.h"
#include "cli/sources/place.h"

#include <jansson.h>

enum {
    MOST_NOTES = 4
};

struct note {
    struct source_place place;
    const char *text; /* NULL if this one is not used */
};

struct remark {
    enum style severity;
    const char *tag;
    const char *heading; /* under which a list groups it */
    const char *name;    /* of the declaration */
    const char *message; /* what is said of that */
    const char *text;    /* the whole line, as a compiler would word it */
    struct source_place place;
    struct note notes[MOST_NOTES]; /* the last only points at the other side */
};

/* A workflow command of GitHub Actions. */
void print_github_annotation(const struct remark *remark);

/* One result of SARIF 2.1.0; and the whole log, which takes over an array of those. */
json_t *sarif_result(const struct remark *remark);
json_t *sarif_log(json_t *results, bool was_checked);

/* Adds to the Markdown list under `heading`. `message` may be NULL. */
void add_markdown_item(const char *heading, const char *name, const char *message);

/* Prints the summary, a paragraph for each line, and then the lists. */
void print_markdown(const struct words *summary);

#endif
