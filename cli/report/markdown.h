/* A result as Markdown, for a pull request or release notes. */
#ifndef CLI_MARKDOWN_H
#define CLI_MARKDOWN_H

#include "cli/base/words.h"

/* Adds to the list under `heading`. `message` may be NULL. */
void add_markdown_item(const char *heading, const char *name, const char *message);

/* Prints the summary, a paragraph for each line, and then the lists. */
void print_markdown(const struct words *summary);

#endif
